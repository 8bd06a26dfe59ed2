package book

import (
	"slices"

	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

// A comparison lists how a league's rules differ from those of the league below.
type comparison struct {
	rulebook.Changes
	now    *subsim.Rules
	before *subsim.Rules
}

func changesFrom(before, now *subsim.Rules) (rulebook.Changes, error) {
	fleetBefore, err := fleetOf(before)
	if err != nil {
		return nil, err
	}
	fleetNow, err := fleetOf(now)
	if err != nil {
		return nil, err
	}
	c := comparison{now: now, before: before}
	c.sea()
	c.abilities(fleetNow, fleetBefore)
	c.designs(fleetNow, fleetBefore)
	c.play()
	c.errors()
	c.greeting()
	return c.Changes, nil
}

func (c *comparison) sea() {
	if c.now.Width != c.before.Width || c.now.Height != c.before.Height {
		c.Add("The map is %d squares wide and %d high, not %d by %d.",
			c.now.Width, c.now.Height, c.before.Width, c.before.Height)
	}
	fixedNow := fixedObstacles(c.now)
	fixedBefore := fixedObstacles(c.before)
	if added := without(fixedNow, fixedBefore); len(added) > 0 {
		c.Add("There is a new obstacle on %s.", listSquares(added, ""))
	}
	if removed := without(fixedBefore, fixedNow); len(removed) > 0 {
		c.Add("There is no longer a fixed obstacle on %s.", listSquares(removed, ""))
	}
	c.Amount("Each game has", c.now.RandomObstacles, c.before.RandomObstacles, "random obstacle")
}

func without(squares, others []square) []square {
	return slices.DeleteFunc(slices.Clone(squares), func(at square) bool { return slices.Contains(others, at) })
}

func (c *comparison) abilities(now, before fleet) {
	c.Amount("You command", len(now), len(before), "submarine")
	c.Switch(now.CanFire(), before.CanFire(), "New: you can fire torpedoes, with F.", "Torpedoes no longer work.")
	c.Switch(now.CanMine(), before.CanMine(), "New: you can lay mines, with D.", "There are no more mines.")
	c.Switch(now.CanSprint(), before.CanSprint(), "New: you can sprint, with R.", "You can no longer sprint.")
	c.Switch(now.CanPing(), before.CanPing(), "New: you can ping, with P.", "A ping no longer finds anything.")
	c.Switch(now.CanRepair(), before.CanRepair(),
		"New: you can surface to regain a shield, with U.", "You can no longer surface.")
}

func (c *comparison) designs(now, before fleet) {
	for i, t := range new(design).traits() {
		if now.describe(i) != before.describe(i) {
			c.Add("A submarine's %s is now %s. It was %s.", t.label, now.describe(i), before.describe(i))
		}
	}
	for id, sub := range now {
		var startBefore square
		if id < len(before) {
			startBefore = before[id].start
		}
		if sub.start == startBefore {
			continue
		}
		if sub.start == (square{}) {
			c.Add("You choose where submarine %d starts.", id)
		} else {
			c.Add("Submarine %d always starts on %v.", id, sub.start)
		}
	}
}

func (c *comparison) play() {
	c.Amount("A game lasts at most", c.now.MaxTurns, c.before.MaxTurns, "turn")
	c.Amount("Owning the only submarine afloat at the end earns", c.now.SurvivorPoints, c.before.SurvivorPoints, "point")
	c.Amount("A sonar with no charge reaches", c.now.UnchargedRange, c.before.UnchargedRange, "step")
	c.Switch(c.now.Blockers == "everything", c.before.Blockers == "everything",
		"Submarines and mines now block the paths of pings and torpedoes, as obstacles do.",
		"Submarines and mines no longer block the paths of pings and torpedoes. Only obstacles do.")
	c.Switch(c.now.Noise == "local", c.before.Noise == "local",
		"Only nearby enemies hear noise, so an S or R line now has four fields, not three.",
		"Everyone hears noise, but only as a count, so an S or R line now has three fields, not four.")
	c.Switch(c.now.SilentSprints, c.before.SilentSprints,
		"Nobody hears a sprint any more, so no R line is sent.", "Sprints can now be heard, in R lines.")
}

func (c *comparison) errors() {
	now := c.now.Errors
	before := c.before.Errors
	c.Amount("Your bot is removed once it has made", now.ToRemoval, before.ToRemoval, "error")
	c.Switch(now.Timing == "in-results", before.Timing == "in-results",
		"The reply to an illegal command now comes before the next B line, not after it.",
		"The reply to an illegal command now comes after the next B line, not before it.")
	c.Switch(now.UnknownWord == "invalid", before.UnknownWord == "invalid",
		"An unknown direction or equipment is now answered at once, not after the turn.",
		"An unknown direction or equipment is now answered after the turn, not at once.")
	c.Switch(now.RemovedPlayer == "listed", before.RemovedPlayer == "listed",
		"The P lines at the end now list a removed bot, with 0.", "The P lines at the end now leave out a removed bot.")
}

func (c *comparison) greeting() {
	c.Switch(c.now.BareJoin, c.before.BareJoin,
		"Where the league fixes every start, you may now join without giving squares.",
		"You must now give your squares when you join, even where the league fixes every start.")
	if c.now.Title != c.before.Title && c.now.Title != "" {
		c.Add(`The title in the C line is always "%s".`, c.now.Title)
	}
	if c.now.Title != c.before.Title && c.now.Title == "" {
		c.Add("The title in the C line differs from game to game.")
	}
	if c.now.MinPlayers != c.before.MinPlayers || c.now.MaxPlayers != c.before.MaxPlayers {
		c.Add("The V lines allow from %d to %d players.", c.now.MinPlayers, mostPlayers(c.now))
	}
	if c.now.TurnTimeoutMS != c.before.TurnTimeoutMS && c.now.TurnTimeoutMS != 0 {
		c.Add("A V line announces a TurnTimeout of %d ms, which does not affect your time limit.", c.now.TurnTimeoutMS)
	}
	if c.now.TurnTimeoutMS != c.before.TurnTimeoutMS && c.now.TurnTimeoutMS == 0 {
		c.Add("No V line announces a TurnTimeout any more.")
	}
}
