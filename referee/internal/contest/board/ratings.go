package board

import (
	"maps"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// Ratings are those of every version that has played, as of one fit. They never change once made.
type Ratings struct {
	// Hurdles are by version. They are for those that play now, in any league but the highest.
	Hurdles map[int64]Hurdle

	leagues []ratedLeague
}

// A ratedLeague shares two maps with a competition, whose next fit replaces them and does not change them.
type ratedLeague struct {
	name    string
	ratings map[int64]rating.Rating
	records map[int64]Record
	faults  map[int64]int
}

// A Spell is how one version has done in one league.
type Spell struct {
	League string `json:"league"`
	rating.Rating
	Record
	// Faults counts the games in which it crashed, timed out or gave a bad order.
	Faults int `json:"faults"`
}

// Ratings returns those of the last fit.
func (b *Board) Ratings() Ratings {
	ratings := Ratings{Hurdles: map[int64]Hurdle{}}
	for level, players := range playersByLeague(b.leagues, b.players) {
		league := b.leagues[level]
		running := b.competition(league.ID, NoFinal)
		rated := ratedLeague{
			name:    league.Name,
			ratings: running.ratings,
			records: running.records,
			faults:  maps.Clone(running.faults),
		}
		ratings.leagues = append(ratings.leagues, rated)
		if b.isTop(level) {
			break
		}
		for _, player := range players {
			hurdle := running.hurdleOf(player)
			hurdle.Elo = roundToTenths(hurdle.Elo)
			ratings.Hurdles[player.Version] = hurdle
		}
	}
	return ratings
}

// Spells returns one for each league in which a version has played, from the lowest to the highest.
func (r Ratings) Spells(version int64) []Spell {
	spells := []Spell{}
	for _, league := range r.leagues {
		record := league.records[version]
		if record.Games > 0 {
			spells = append(spells, Spell{
				League: league.name,
				Rating: *rounded(league.ratings[version]),
				Record: record,
				Faults: league.faults[version],
			})
		}
	}
	return spells
}

// Spell returns a version's in one league, and whether it has played there.
func (r Ratings) Spell(version int64, league string) (Spell, bool) {
	for _, spell := range r.Spells(version) {
		if spell.League == league {
			return spell, true
		}
	}
	return Spell{}, false
}
