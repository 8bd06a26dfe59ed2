package book

import (
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

// A comparison lists how the rules in force differ from those of the league below.
type comparison struct {
	rulebook.Changes
}

func changesFrom(before, now *ocean.Rules) rulebook.Changes {
	var c comparison
	c.torpedo(now.Torpedo, before.Torpedo)
	c.sonar(now.Sonar, before.Sonar)
	c.silence(now.Silence, before.Silence)
	c.mine(now.Mine, before.Mine)
	c.Switch(now.Allows(ocean.Msg), before.Allows(ocean.Msg),
		"New order: MSG shows a text to spectators.", "MSG is gone, and using it loses the game.")
	c.Amount("Submarines start with", now.Life, before.Life, "life")
	c.Amount("Surfacing costs", now.SurfaceDamage, before.SurfaceDamage, "life")
	c.Amount("A game lasts at most", now.MaxTurns, before.MaxTurns, "turn")
	c.Amount("A game ends after at most", now.MaxOrders, before.MaxOrders, "order")
	return c.Changes
}

func (c *comparison) torpedo(now, before *ocean.TorpedoRules) {
	switch {
	case now != nil && before != nil:
		c.Amount("A torpedo needs", now.Charges, before.Charges, "charge")
		c.Amount("A torpedo travels up to", now.Range, before.Range, "step")
		c.blast("A torpedo", now.Blast, before.Blast)
	case now != nil:
		c.Add("New order: TORPEDO explodes on a cell up to %s away. It needs %s.",
			rulebook.Count(now.Range, "step"), rulebook.Count(now.Charges, "charge"))
	case before != nil:
		c.removed(ocean.Torpedo)
	}
}

func (c *comparison) sonar(now, before *ocean.SonarRules) {
	switch {
	case now != nil && before != nil:
		c.Amount("The sonar needs", now.Charges, before.Charges, "charge")
	case now != nil:
		c.Add("New order: SONAR tells you whether your opponent is in a sector. It needs %s.",
			rulebook.Count(now.Charges, "charge"))
	case before != nil:
		c.removed(ocean.Sonar)
	}
}

func (c *comparison) silence(now, before *ocean.SilenceRules) {
	switch {
	case now != nil && before != nil:
		c.Amount("A silent run needs", now.Charges, before.Charges, "charge")
		c.Amount("A silent run goes up to", now.Range, before.Range, "cell")
	case now != nil:
		c.Add("New order: SILENCE moves you up to %s in a line, and hides the direction and the distance. It needs %s.",
			rulebook.Count(now.Range, "cell"), rulebook.Count(now.Charges, "charge"))
	case before != nil:
		c.removed(ocean.Silence)
	}
}

func (c *comparison) mine(now, before *ocean.MineRules) {
	switch {
	case now != nil && before != nil:
		c.Amount("A mine needs", now.Charges, before.Charges, "charge")
		c.blast("A mine", now.Blast, before.Blast)
	case now != nil:
		c.Add("New order: MINE lays a hidden mine next to you. It needs %s.", rulebook.Count(now.Charges, "charge"))
		c.Add("New order: TRIGGER explodes one of your mines, from any distance.")
	case before != nil:
		c.removed(ocean.Mine)
		c.Add("TRIGGER is gone, and using it loses the game.")
	}
}

func (c *comparison) blast(weapon string, now, before ocean.Blast) {
	c.Amount(weapon+" that explodes on a submarine takes", now.DirectDamage, before.DirectDamage, "life")
	c.Amount(weapon+" that explodes next to a submarine takes", now.SplashDamage, before.SplashDamage, "life")
}

func (c *comparison) removed(device ocean.Verb) {
	c.Add("%v is gone, and using it or charging it loses the game.", device)
}
