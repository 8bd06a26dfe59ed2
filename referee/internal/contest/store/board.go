package store

import "github.com/periscope-referee/periscope/referee/internal/contest/board"

// The store keeps these types of the board's just as they are. The functions below convert the others.
type (
	// A Final is a round robin in each league.
	Final = board.Final
	// A Result is what ratings need to know of a match.
	Result = board.Result
)

// BoardLeagues returns what a board needs to know of leagues.
func BoardLeagues(leagues []League) []board.League {
	var converted []board.League
	for _, league := range leagues {
		converted = append(converted, board.League{
			ID:          league.ID,
			Name:        league.Rules.Name,
			BossName:    league.BossName,
			BossVersion: league.BossVersion,
		})
	}
	return converted
}

// Players returns the entrants that a board ranks: those who have a bot, are not removed, and are no boss.
func Players(entrants []Entrant) []board.Player {
	var players []board.Player
	for _, entrant := range entrants {
		if entrant.Version == 0 || entrant.Removed || entrant.Kind == Boss {
			continue
		}
		players = append(players, board.Player{
			Entrant: entrant.ID,
			Name:    entrant.Name,
			League:  entrant.League,
			Version: entrant.Version,
			Number:  entrant.Number,
		})
	}
	return players
}

// QueuedPairs returns the tasks that are pairs, as a board sees them.
func QueuedPairs(tasks []Task) []board.QueuedPair {
	var queue []board.QueuedPair
	for _, task := range tasks {
		if !task.IsPair() {
			continue
		}
		queue = append(queue, board.QueuedPair{
			Pair:    board.Pair{League: task.League, Final: task.Final, Versions: task.Versions, Seed: task.Seed},
			Failing: task.IsStuck(),
			Blamed:  task.Blamed,
		})
	}
	return queue
}

// PairTasks returns the tasks of playing the pairs that a board has chosen.
func PairTasks(pairs []board.Pair) []Task {
	var tasks []Task
	for _, pair := range pairs {
		tasks = append(tasks, Task{League: pair.League, Final: pair.Final, Versions: pair.Versions, Seed: pair.Seed})
	}
	return tasks
}
