package web

import (
	"fmt"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// slowBuild is how long a build takes before the pages remark on it.
const slowBuild = 10 * time.Second

// activityOf says what the ladder is doing for an entrant, or why it is doing nothing.
func (s *server) activityOf(r *request, entrant store.Entrant, progress Progress) ([]string, error) {
	if entrant.Removed {
		return []string{"The operator has removed this entrant."}, nil
	}
	if entrant.Kind == store.Boss {
		return []string{"This is a boss. Ratings in its league are measured from it, so it is always at 0."}, nil
	}
	view := s.View()
	var sentences []string
	for _, task := range view.Tasks {
		if !task.IsBuild() || task.Owner != entrant.ID {
			continue
		}
		version, err := s.Store.Version(r.Context(), task.Versions[0])
		if err != nil {
			return nil, err
		}
		sentences = append(sentences, s.describeBuild(view, task, version))
	}
	switch {
	case entrant.Version != 0:
		sentences = append(sentences, s.describePlay(view, entrant, progress)...)
	case len(sentences) == 0:
		sentences = append(sentences, "No version plays yet. The first that builds and survives its trial game will.")
	}
	return sentences, nil
}

func (s *server) describeBuild(view *View, task store.Task, version store.Version) string {
	label := fmt.Sprintf("v%d", version.Number)
	ahead := 0
	for _, other := range view.Tasks {
		if other.IsBuild() && other.ID < task.ID && !other.Held && other.Failures == 0 {
			ahead++
		}
	}
	slots := 0
	for _, worker := range view.Workers {
		slots += store.SlotsFor(worker.Jobs).Builds
	}
	switch {
	case task.Failures > 0:
		return label + " waits, because a worker failed at it through no fault of the source. It will be tried again, " +
			"and the operator can see the reason."
	case slots == 0:
		return label + " waits, because no worker is running."
	case task.Held:
		return label + " waits for an earlier version, since each entrant has one build at a time."
	case ahead >= slots:
		return fmt.Sprintf("%s waits to be built, behind %s.", label, count(ahead, "other build"))
	case time.Since(version.CreatedAt) > slowBuild:
		return fmt.Sprintf("%s is still being built and tried. A build may take up to %d seconds, "+
			"and a bot that thinks long has a long trial game.", label, s.Sandbox.BuildSeconds)
	default:
		return label + " is being built, and then plays a trial game."
	}
}

// describePlay is for the version that plays.
func (s *server) describePlay(view *View, entrant store.Entrant, progress Progress) []string {
	label := fmt.Sprintf("v%d", entrant.Number)
	if final := view.progressOf(view.Final); final != nil {
		return []string{describeFinal(label, *final, slices.Contains(final.LeftOut, entrant.Name))}
	}
	var sentences []string
	if reason := s.whyNoGames(view, entrant.Version); reason != "" {
		sentences = append(sentences, fmt.Sprintf("%s gets no games at the moment, because %s.", label, reason))
	}
	if progress.Place == nil {
		return append(sentences, fmt.Sprintf("%s is joining the standings of %s.", label, entrant.League))
	}
	if spell, _ := view.Ratings.Spell(entrant.Version, entrant.League); spell.Faults > 0 {
		sentences = append(sentences, fmt.Sprintf(
			"%s has crashed, timed out or given a bad order in %d of its %s. Its losses show the errors.",
			label, spell.Faults, count(spell.Games, "game")))
	}
	sentences = append(sentences, s.describeStage(label, *progress.Place))
	if progress.Hurdle != nil && progress.Place.Stage != board.Placing {
		sentences = append(sentences, describeHurdle(*progress.Place, *progress.Hurdle))
	}
	return sentences
}

func describeFinal(label string, final Final, isLeftOut bool) string {
	switch {
	case isLeftOut:
		return fmt.Sprintf("%s was left out of final %d, because no worker could build it any more.", label, final.ID)
	case final.Done:
		return fmt.Sprintf("Final %d has finished, and no more rated games are played.", final.ID)
	default:
		return fmt.Sprintf("Final %d has played %d of its %d games. Nobody moves up during a final.",
			final.ID, final.Played, final.Planned)
	}
}

// whyNoGames returns a clause, or "" if nothing holds the version up.
func (s *server) whyNoGames(view *View, version int64) string {
	blamed := slices.IndexFunc(view.Tasks, func(task store.Task) bool { return task.Blamed == version })
	switch {
	case view.Paused:
		return "the operator has paused the ladder"
	case len(view.Workers) == 0:
		return "no worker is running"
	case blamed < 0:
		return ""
	case view.Tasks[blamed].Failures > 0:
		return "a worker cannot build or start it; the operator can see why, and a new version may help"
	default:
		return "a worker is building it"
	}
}

func (s *server) describeStage(label string, place Place) string {
	switch place.Stage {
	case board.Placing:
		return fmt.Sprintf("%s is placing: it has played %d of the %d games that give it a first rating in %s.",
			label, place.Games, s.Policy.PlacementGames, place.League)
	case board.Settling:
		return label + " is settling: it plays on until its rating is certain enough."
	default:
		return label + " is settled: it has had all the games that it needs, " +
			"and plays only when another bot needs an opponent."
	}
}

func describeHurdle(place Place, hurdle board.Hurdle) string {
	if place.Rating == nil || place.High <= 0 {
		return "It is weaker than the boss, so it takes a stronger version to move up."
	}
	sentence := fmt.Sprintf("To move up, it needs a lead of %s Elo over the boss, and it has %s.",
		formatElo(hurdle.Elo), formatElo(place.Elo))
	if place.Stage == board.Settling {
		sentence += " The lead that it needs shrinks as it plays more."
	}
	if hurdle.Attempt > 1 {
		sentence += fmt.Sprintf(" As attempt %d at this league, it needs more than a first attempt would.", hurdle.Attempt)
	}
	return sentence
}
