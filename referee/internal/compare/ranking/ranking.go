// Package ranking puts bots in order by all their games against each other, and lays those out as a crosstable.
package ranking

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// A Ranking lists bots from the strongest to the weakest. Those with no game come last.
type Ranking []Row

// A Row is one bot of a ranking.
type Row struct {
	// Rank counts from 1.
	Rank int    `json:"rank"`
	Name string `json:"name"`
	// Rating is the lead over the anchor.
	rating.Rating
	IsAnchor bool `json:"anchor,omitempty"`
	Tally
	// Against has the games against each bot, in the order of the ranking.
	Against []Tally `json:"against"`
}

// A Tally is some games of one bot.
type Tally struct {
	Games int `json:"games"`
	// Points are one for a win, and a half for a draw.
	Points float64 `json:"points"`
}

func (t *Tally) add(games int, points float64) {
	t.Games += games
	t.Points += points
}

// String gives the share of the points.
func (t Tally) String() string {
	if t.Games == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*t.Points/float64(t.Games))
}

// New ranks bots. The anchor and the IDs in the matchups are indexes in names.
func New(names []string, matchups []rating.Matchup, anchor int) Ranking {
	played := slices.DeleteFunc(slices.Clone(matchups), func(m rating.Matchup) bool { return m.Games == 0 })
	ratings := rating.Fit(played, int64(anchor))
	rows := make([]Row, len(names))
	order := make([]int, len(names))
	for i, name := range names {
		fitted, isRated := ratings[int64(i)]
		if !isRated {
			fitted = rating.Unknown()
		}
		rows[i] = Row{Name: name, Rating: fitted, IsAnchor: i == anchor, Against: make([]Tally, len(names))}
		order[i] = i
	}
	for _, m := range played {
		rows[m.A].add(m.Games, m.Points)
		rows[m.B].add(m.Games, float64(m.Games)-m.Points)
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(min(rows[b].Games, 1), min(rows[a].Games, 1)), cmp.Compare(rows[b].Elo, rows[a].Elo))
	})

	ranked := make(Ranking, len(names))
	places := make([]int, len(names))
	for place, bot := range order {
		places[bot] = place
		ranked[place] = rows[bot]
		ranked[place].Rank = place + 1
	}
	for _, m := range played {
		ranked[places[m.A]].Against[places[m.B]].add(m.Games, m.Points)
		ranked[places[m.B]].Against[places[m.A]].add(m.Games, float64(m.Games)-m.Points)
	}
	return ranked
}

// Among leaves out all other bots, as rows and as opponents. The ranks stay as they are.
func (r Ranking) Among(isKept func(Row) bool) Ranking {
	var kept Ranking
	for _, row := range r {
		if !isKept(row) {
			continue
		}
		against := row.Against
		row.Against = nil
		for i, opponent := range r {
			if isKept(opponent) {
				row.Against = append(row.Against, against[i])
			}
		}
		kept = append(kept, row)
	}
	return kept
}

// Table gives the ranking as rows of cells. The first row is the heading.
func (r Ranking) Table() [][]string {
	table := [][]string{{"Ranking", "Elo", "99% interval", "Score", "Games"}}
	for _, row := range r {
		elo := fmt.Sprintf("%+.0f", row.Elo)
		interval := fmt.Sprintf("%+.0f to %+.0f", row.Low, row.High)
		switch {
		case row.Games == 0:
			elo = "-"
			interval = "-"
		case row.IsAnchor:
			elo = "0"
			interval = "anchor"
		}
		table = append(table, []string{row.label(), elo, interval, row.String(), strconv.Itoa(row.Games)})
	}
	return table
}

// Crosstable gives each row's score against each column, which is headed by a bot's rank. The first row is the heading.
func (r Ranking) Crosstable() [][]string {
	table := [][]string{{"Crosstable"}}
	for _, row := range r {
		table[0] = append(table[0], strconv.Itoa(row.Rank))
		cells := []string{row.label()}
		for _, tally := range row.Against {
			cells = append(cells, tally.String())
		}
		table = append(table, cells)
	}
	return table
}

func (r Row) label() string { return fmt.Sprintf("%d. %s", r.Rank, r.Name) }
