package board

import (
	"maps"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// A competition is a set of games that are rated together: all those of a league, or those of its group in one final.
// Its maps are by version.
type competition struct {
	// matchups is a slice so that a fit can run through it quickly. matchupIndex finds an entry in it.
	matchups     []matchup
	matchupIndex map[opponents]int
	// games counts every result so far, even one that came after the last fit.
	games map[int64]int
	// faults counts the games that a version lost by crashing, timing out or giving a bad order.
	faults map[int64]int
	// versions lists, by entrant, those that have played.
	versions map[int64][]int64
	// The games of withdrawn finalists are left out of the fit, so that all others have still played equally often.
	withdrawn map[int64]bool

	// ratings and records are from the last fit, and stale is set if there has been a change since.
	ratings map[int64]rating.Rating
	records map[int64]Record
	stale   bool
	// places are from the last fit too. Only a league with no boss has them.
	places map[int64]place
}

type competitionKey struct {
	league int64
	final  int64
}

// opponents are two versions, of which the first has the smaller ID.
type opponents struct {
	first  int64
	second int64
}

func opponentsOf(a, b int64) opponents {
	return opponents{first: min(a, b), second: max(a, b)}
}

// A matchup is all the games between two versions.
type matchup struct {
	opponents
	// record is the first version's.
	record Record
}

// A Record counts one side's games.
type Record struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// count adds a game that the side led by the given points.
func (r *Record) count(lead int64) {
	r.Games++
	switch {
	case lead > 0:
		r.Wins++
	case lead < 0:
		r.Losses++
	default:
		r.Draws++
	}
}

// Plus adds up two records.
func (r Record) Plus(other Record) Record {
	return Record{
		Games:  r.Games + other.Games,
		Wins:   r.Wins + other.Wins,
		Draws:  r.Draws + other.Draws,
		Losses: r.Losses + other.Losses,
	}
}

// Reversed returns the opponent's record of the same games.
func (r Record) Reversed() Record {
	r.Wins, r.Losses = r.Losses, r.Wins
	return r
}

// Points are one for a win, and a half for a draw.
func (r Record) Points() float64 {
	return float64(r.Wins) + float64(r.Draws)/2
}

func newCompetition() *competition {
	return &competition{
		matchupIndex: map[opponents]int{},
		games:        map[int64]int{},
		faults:       map[int64]int{},
		versions:     map[int64][]int64{},
	}
}

// matchupOf returns an empty one for versions that have not met. It is valid until the next call.
func (c *competition) matchupOf(pair opponents) *matchup {
	index, haveMet := c.matchupIndex[pair]
	if !haveMet {
		index = len(c.matchups)
		c.matchupIndex[pair] = index
		c.matchups = append(c.matchups, matchup{opponents: pair})
	}
	return &c.matchups[index]
}

func (c *competition) add(result Result) {
	pair := opponentsOf(result.Versions[0], result.Versions[1])
	lead := result.Scores[0] - result.Scores[1]
	if result.Versions[0] != pair.first {
		lead = -lead
	}
	c.matchupOf(pair).record.count(lead)
	for seat, version := range result.Versions {
		if c.games[version] == 0 {
			entrant := result.Entrants[seat]
			c.versions[entrant] = append(c.versions[entrant], version)
		}
		c.games[version]++
		if result.Scores[seat] < 0 {
			c.faults[version]++
		}
	}
	c.stale = true
}

func (c *competition) addTotals(totals Totals) {
	pair := opponentsOf(totals.Versions[0], totals.Versions[1])
	record := totals.Record
	if totals.Versions[0] != pair.first {
		record = record.Reversed()
	}
	met := c.matchupOf(pair)
	met.record = met.record.Plus(record)
	for side, version := range totals.Versions {
		c.games[version] += totals.Games
		c.faults[version] += totals.Faults[side]
	}
	c.stale = true
}

func (c *competition) setWithdrawn(versions map[int64]bool) {
	if !maps.Equal(versions, c.withdrawn) {
		c.stale = true
	}
	c.withdrawn = versions
}

func (c *competition) gamesBetween(pair opponents) int {
	index, haveMet := c.matchupIndex[pair]
	if !haveMet {
		return 0
	}
	return c.matchups[index].record.Games
}

func (c *competition) recordAgainst(version, opponent int64) Record {
	pair := opponentsOf(version, opponent)
	index, haveMet := c.matchupIndex[pair]
	if !haveMet {
		return Record{}
	}
	if version == pair.first {
		return c.matchups[index].record
	}
	return c.matchups[index].record.Reversed()
}

// fit works out the records, and the ratings as leads over the boss. It does nothing if they are up to date.
func (c *competition) fit(boss int64) {
	if !c.stale {
		return
	}
	counted := make([]rating.Matchup, 0, len(c.matchups))
	records := make(map[int64]Record, len(c.games))
	for _, m := range c.matchups {
		if c.withdrawn[m.first] || c.withdrawn[m.second] {
			continue
		}
		counted = append(counted, rating.Matchup{A: m.first, B: m.second, Games: m.record.Games, Points: m.record.Points()})
		records[m.first] = records[m.first].Plus(m.record)
		records[m.second] = records[m.second].Plus(m.record.Reversed())
	}
	if boss == NoBoss {
		c.ratings, c.places = fitOrder(counted)
	} else {
		c.ratings = rating.Fit(counted, boss)
	}
	c.records = records
	c.stale = false
}

func (c *competition) ratingOf(version int64) rating.Rating {
	fitted, isRated := c.ratings[version]
	if !isRated {
		return rating.Unknown()
	}
	return fitted
}
