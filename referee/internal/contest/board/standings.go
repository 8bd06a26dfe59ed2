package board

import (
	"cmp"
	"math"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// Standings are those of a league, or of its group in a final. They never change once made.
type Standings struct {
	League string
	Rows   []Row
	// Played and Planned count a final's games.
	Played  int
	Planned int
	// LeftOut names the finalists whose bots no worker could build.
	LeftOut []string
}

// A Row is one entrant's line in the standings.
type Row struct {
	Rank    int    `json:"rank"`
	Entrant string `json:"entrant"`
	// Version is the number of the version that plays, or 0 for the boss.
	Version int  `json:"version,omitempty"`
	Boss    bool `json:"boss,omitempty"`
	// Rating is nil before the first game.
	*rating.Rating
	Record
	// Stage is empty for the boss, and in a final.
	Stage string `json:"stage,omitempty"`
}

// Standings returns those of every league as of the last fit, by final. The running ones are under [NoFinal].
func (b *Board) Standings() map[int64][]Standings {
	byFinal := map[int64][]Standings{}
	for level, group := range groupsOf(b.leagues, b.players) {
		byFinal[NoFinal] = append(byFinal[NoFinal], b.runningStandings(group, b.isTop(level)))
	}
	for _, final := range b.finals {
		for _, group := range final.Groups {
			byFinal[final.ID] = append(byFinal[final.ID], b.finalStandings(group, final))
		}
	}
	return byFinal
}

func (b *Board) runningStandings(group Group, inTopLeague bool) Standings {
	rows := rankedRows(group, b.competition(group.League, NoFinal))
	for i, row := range rows {
		if row.Boss {
			continue
		}
		estimate := rating.Unknown()
		if row.Rating != nil {
			estimate = *row.Rating
		}
		rows[i].Stage = b.policy.stage(row.Games, estimate, inTopLeague)
	}
	return Standings{League: group.Name, Rows: rows}
}

func (b *Board) finalStandings(group Group, final Final) Standings {
	rows := rankedRows(group, b.competition(group.League, final.ID))
	appearances := 0
	for _, row := range rows {
		appearances += row.Games
	}
	pairings := len(rows) * (len(rows) - 1) / 2
	var leftOut []string
	for _, finalist := range group.Finalists {
		if finalist.Unbuildable {
			leftOut = append(leftOut, finalist.Name)
		}
	}
	return Standings{
		LeftOut: leftOut,
		League:  group.Name,
		Rows:    rows,
		Played:  appearances / 2, // Each game is in two rows.
		Planned: pairings * final.Games,
	}
}

// rankedRows returns a row for each member of a group who has not withdrawn, the strongest first.
func rankedRows(group Group, results *competition) []Row {
	var rows []Row
	for i, finalist := range group.Finalists {
		if finalist.Withdrawn {
			continue
		}
		row := Row{
			Entrant: finalist.Name,
			Version: finalist.Number,
			Boss:    i == bossIndex,
			Record:  results.records[finalist.Version],
		}
		if row.Games > 0 || row.Boss {
			row.Rating = rounded(results.ratings[finalist.Version])
		}
		rows = append(rows, row)
	}
	rank(rows)
	return rows
}

// rank sorts rows and numbers them. Rows of equal Elo share a rank, and go by name.
func rank(rows []Row) {
	slices.SortFunc(rows, func(x, y Row) int {
		return cmp.Or(cmp.Compare(rankingElo(y), rankingElo(x)), cmp.Compare(x.Entrant, y.Entrant))
	})
	for i := range rows {
		if i > 0 && rankingElo(rows[i]) == rankingElo(rows[i-1]) {
			rows[i].Rank = rows[i-1].Rank
		} else {
			rows[i].Rank = i + 1
		}
	}
}

// rankingElo puts those who have no rating last.
func rankingElo(row Row) float64 {
	if row.Rating == nil {
		return math.Inf(-1)
	}
	return row.Elo
}

func rounded(exact rating.Rating) *rating.Rating {
	return &rating.Rating{
		Elo:  roundToTenths(exact.Elo),
		Low:  roundToTenths(exact.Low),
		High: roundToTenths(exact.High),
	}
}

func roundToTenths(elo float64) float64 {
	tenths := math.Round(elo * 10)
	if tenths == 0 {
		return 0 // A negative zero would be printed as "-0".
	}
	return tenths / 10
}
