package board

// A League is one level of the ladder.
type League struct {
	ID       int64
	Name     string
	BossName string
	// BossVersion is the version from which the league's ratings are measured, or [NoBoss].
	BossVersion int64
}

// NoBoss marks the league of an arena, in which all that counts is the order of the players.
const NoBoss = 0

// A Player is an entrant who has a bot to play with, and is no boss.
type Player struct {
	Entrant int64
	Name    string
	// League is the name of the player's league. Any name that the board does not know stands for the lowest.
	League string
	// Version is the ID of the bot that plays, and Number its place among the entrant's versions, from 1.
	Version int64
	Number  int
}

// gamesPerPair is one from each seat.
const gamesPerPair = 2

// A Pair is two games between two versions on one seed, with the seats swapped in the second.
type Pair struct {
	League int64
	// Final is the ID of the final that the pair belongs to, or [NoFinal].
	Final    int64
	Versions [2]int64
	Seed     int64
}

// A QueuedPair has been chosen, and has no result yet.
type QueuedPair struct {
	Pair
	// Failing is set if a worker has tried to play the pair and could not, or is still building one of its bots.
	Failing bool
	// Blamed is the version that could not be started, or 0 if that is not known.
	Blamed int64
}

// A Result is what ratings need to know of one game.
type Result struct {
	ID     int64
	League int64
	// Final is the ID of the final that the game belongs to, or [NoFinal].
	Final int64
	// These are by seat. The higher score wins.
	Entrants [2]int64
	Versions [2]int64
	Scores   [2]int64
	// ThinkingMS is how long each bot took for all its answers. It is 0 in a database from before that was kept.
	ThinkingMS [2]int64
}

// Totals add up the games between two versions. The arrays are in the order of Versions.
type Totals struct {
	Versions [2]int64
	// Record is the first version's.
	Record
	Faults     [2]int
	ThinkingMS [2]int64
}
