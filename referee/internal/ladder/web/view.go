package web

import (
	"slices"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// noFinal stands in for a final's ID to mean the running standings, which count all games.
const noFinal = 0

// A View is the ladder as it stood a moment ago. It is never changed, so requests can share it.
type View struct {
	store.State
	// Standings has every league's, by the ID of a final. The running standings are under 0.
	Standings map[int64][]board.Standings
	Ratings   board.Ratings
	// FinalStarts has the time at which each final began, by its ID.
	FinalStarts map[int64]time.Time
	// Tasks are those that are queued or running.
	Tasks   []store.Task
	Workers []store.Worker
	// Matches counts all that have been played.
	Matches int64
	// RefitTook is how long the last fit of the ratings took.
	RefitTook time.Duration
}

// taskCounts sums up the queue.
type taskCounts struct {
	builds   int
	pairs    int
	practice int
	// failing counts the tasks that a worker has failed at.
	failing int
}

func (v *View) countTasks() taskCounts {
	var counts taskCounts
	for _, task := range v.Tasks {
		switch {
		case task.IsBuild():
			counts.builds++
		case task.IsPractice():
			counts.practice++
		default:
			counts.pairs++
		}
		if task.Failures > 0 {
			counts.failing++
		}
	}
	return counts
}

// countEntrants counts those who have a bot in a league, which is given by its index. The boss is not one of them.
func (v *View) countEntrants(league int) int {
	return len(v.Standings[noFinal][league].Rows) - 1
}

// languages lists, in alphabetical order, those that some worker can run.
func (v *View) languages() []string {
	languages := []string{}
	for _, worker := range v.Workers {
		languages = append(languages, worker.Languages...)
	}
	slices.Sort(languages)
	return slices.Compact(languages)
}

// An opponentGroup is the names in one league, its boss first.
type opponentGroup struct {
	League string
	Names  []string
}

func (v *View) opponentGroups() []opponentGroup {
	var groups []opponentGroup
	for _, standings := range v.Standings[noFinal] {
		var bosses, others []string
		for _, row := range standings.Rows {
			if row.Boss {
				bosses = append(bosses, row.Entrant)
			} else {
				others = append(others, row.Entrant)
			}
		}
		slices.Sort(others)
		groups = append(groups, opponentGroup{League: standings.League, Names: append(bosses, others...)})
	}
	return groups
}
