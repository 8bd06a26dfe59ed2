// Package runners gives a match's result in the forms that psyleague and cgarena expect, with the data that bots
// logged for them. docs/runners.md describes both.
package runners

// A ranking is the part of a result that both runners share. Each list has one number for each seat.
type ranking struct {
	// Ranks counts the seats that scored higher, so the winner has 0.
	Ranks []int `json:"ranks"`
	// Errors is 1 for a bot that failed, and otherwise 0.
	Errors []int `json:"errors"`
}

func rankingOf(scores []int) ranking {
	ranks := make([]int, len(scores))
	failures := make([]int, len(scores))
	for seat, score := range scores {
		for _, other := range scores {
			if other > score {
				ranks[seat]++
			}
		}
		if score < 0 {
			failures[seat] = 1
		}
	}
	return ranking{Ranks: ranks, Errors: failures}
}
