package facts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
)

// A Vocabulary is the names that the games of one league have, apart from those that bots make up.
type Vocabulary struct {
	// Shared names are about the game or the bot. The names in BySeat may also follow "enemy.".
	Shared []string
	BySeat []string
	// Choices has the values that a name can take, if those are text and are known.
	Choices map[string][]string
}

// NewVocabulary takes the names of the bots that play, or nil if those are not yet known.
func NewVocabulary(league *leagues.League, observer Observer, bots []string) (Vocabulary, error) {
	unplayed, err := league.Rules.NewGame(game.Setup{Seats: 2})
	if err != nil {
		return Vocabulary{}, fmt.Errorf("find the game's counters: %w", err)
	}
	const shared = "won lost drawn cause first_hit turns seat game seed bot opponent map.land map.width map.height"
	v := Vocabulary{Shared: strings.Fields(shared), BySeat: []string{"score", "faulted"}}
	v.BySeat = append(v.BySeat, slices.Sorted(maps.Keys(unplayed.Result().Counters[0]))...)
	if observer.Track != nil {
		v.BySeat = append(v.BySeat, positionsName, locatedName)
	}

	causes := []game.Cause{game.Sunk, game.TurnLimit, game.Timeout, game.Crash, game.BadOrder}
	v.Choices = map[string][]string{
		"first_hit": {HitByMe, HitByEnemy, HitByBoth, HitByNobody, HitUnknown},
		"bot":       bots,
		"opponent":  bots,
	}
	for _, cause := range append(causes, observer.Endings...) {
		v.Choices["cause"] = append(v.Choices["cause"], string(cause))
	}
	return v, nil
}

// Names lists them all, with the enemy's.
func (v Vocabulary) Names() []string {
	names := slices.Concat(v.Shared, v.BySeat)
	for _, name := range v.BySeat {
		names = append(names, enemyPrefix+name)
	}
	return names
}

// Example returns a value of the type that a name has.
func Example(name string) any {
	empty := &Match{Result: game.Result{Scores: make([]int, 2), Counters: make([]map[string]int, 2)}}
	return Game{Match: empty}.Value(name)
}

// IsLogged reports whether a name is that of a bot's own number.
func IsLogged(name string) bool {
	return strings.HasPrefix(name, gamePrefix) || strings.HasPrefix(strings.TrimPrefix(name, enemyPrefix), playerPrefix)
}

// IsEnemys reports whether a name is about the other seat.
func IsEnemys(name string) bool { return strings.HasPrefix(name, enemyPrefix) }

// IsTracking reports whether a name needs a match's Tracking.
func IsTracking(name string) bool {
	return strings.HasPrefix(strings.TrimPrefix(name, enemyPrefix), trackingPrefix)
}

// IsAboutMap reports whether a name needs a match's Map.
func IsAboutMap(name string) bool { return strings.HasPrefix(name, mapPrefix) }

// IsSetting reports whether a name's value is fixed before the game is played. What bots log about the game is taken to
// describe its map.
func IsSetting(name string) bool {
	isFixed := slices.Contains([]string{"game", "seed", "seat", "bot", "opponent"}, name)
	return isFixed || IsAboutMap(name) || strings.HasPrefix(name, gamePrefix)
}

// Spell writes a name as an expression must have it: with brackets around a key that starts with a digit.
func Spell(name string) string {
	dot := strings.LastIndexByte(name, '.')
	key := name[dot+1:]
	if dot < 0 || strings.IndexAny(key, "0123456789") != 0 {
		return name
	}
	return fmt.Sprintf("%s[%q]", name[:dot], key)
}
