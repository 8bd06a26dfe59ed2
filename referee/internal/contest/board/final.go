package board

import (
	"math/rand/v2"
	"slices"
	"time"
)

// NoFinal takes the place of a final's ID for ordinary play.
const NoFinal = 0

// bossIndex is the boss's place among a group's finalists.
const bossIndex = 0

// A Final is a round robin in each league, among the versions that played when it began. A ladder stores it as JSON.
//
// Its pairs are called fixtures, and are numbered from 0. They come in rounds, in each of which all meet all on one
// seed.
type Final struct {
	ID int64 `json:"-"`
	// Games is how many games each two finalists of a group play.
	Games  int     `json:"games"`
	Seed   int64   `json:"seed,string"`
	Groups []Group `json:"groups"`
	// Scheduled counts the fixtures that have been queued so far.
	Scheduled int64     `json:"-"`
	StartedAt time.Time `json:"-"`
}

// A Group is one league's finalists, its boss first.
type Group struct {
	League    int64      `json:"league"`
	Name      string     `json:"name"`
	Finalists []Finalist `json:"finalists"`
}

// A Finalist is an entrant as it was when a final began.
type Finalist struct {
	Entrant int64  `json:"entrant"`
	Name    string `json:"name"`
	Version int64  `json:"version"`
	Number  int    `json:"number"`
	// Withdrawn is set if the entrant was removed before the ladder was opened again. It is never undone.
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Unbuildable is set beside Withdrawn if the reason was instead that no worker could build the version.
	Unbuildable bool `json:"unbuildable,omitempty"`
}

// DrawFinal makes a final of the players and their bosses. Games is how often every two of a league meet.
func DrawFinal(leagues []League, players []Player, games int, seed int64) Final {
	return Final{Games: games, Seed: seed, Groups: groupsOf(leagues, players)}
}

func groupsOf(leagues []League, players []Player) []Group {
	var groups []Group
	for level, members := range playersByLeague(leagues, players) {
		league := leagues[level]
		finalists := []Finalist{{Name: league.BossName, Version: league.BossVersion}}
		for _, player := range members {
			finalists = append(finalists, Finalist{
				Entrant: player.Entrant,
				Name:    player.Name,
				Version: player.Version,
				Number:  player.Number,
			})
		}
		groups = append(groups, Group{League: league.ID, Name: league.Name, Finalists: finalists})
	}
	return groups
}

// Pairings counts the fixtures of one round, over all groups.
func (f *Final) Pairings() int64 {
	var count int64
	for _, group := range f.Groups {
		count += group.Pairings()
	}
	return count
}

// Withdraw takes an entrant out of the final.
func (f *Final) Withdraw(entrant int64) {
	for _, group := range f.Groups {
		for i, finalist := range group.Finalists {
			if finalist.Entrant == entrant {
				group.Finalists[i].Withdrawn = true
			}
		}
	}
}

// LeaveOut takes a version that cannot be built out of the final.
func (f *Final) LeaveOut(version int64) {
	for _, group := range f.Groups {
		for i, finalist := range group.Finalists {
			if finalist.Version == version && i != bossIndex {
				group.Finalists[i].Withdrawn = true
				group.Finalists[i].Unbuildable = true
			}
		}
	}
}

// fixture returns the pair that has a number.
func (f *Final) fixture(number int64) Pair {
	round := number / f.Pairings()
	pairing := number % f.Pairings()

	// Within a round, the groups come one after another.
	level := 0
	for pairing >= f.Groups[level].Pairings() {
		pairing -= f.Groups[level].Pairings()
		level++
	}
	group := f.Groups[level]
	return Pair{League: group.League, Final: f.ID, Versions: group.versionsOf(pairing), Seed: f.seedOf(round)}
}

// seedOf must never change, or a final that is under way would go on with other seeds after an upgrade.
func (f *Final) seedOf(round int64) int64 {
	bits := rand.NewPCG(uint64(f.Seed), uint64(round)).Uint64()
	return int64(bits >> (64 - seedBits))
}

// Pairings counts the group's fixtures in one round.
func (g Group) Pairings() int64 {
	size := int64(len(g.Finalists))
	return size * (size - 1) / 2
}

// versionsOf returns who meets in one of the pairings of a round. The finalists stand in a ring. First each meets the
// next, then the next but one, and so on, so that at any moment all have played about equally often.
func (g Group) versionsOf(pairing int64) [2]int64 {
	size := int64(len(g.Finalists))
	distance := 1 + pairing/size
	first := pairing % size
	second := (first + distance) % size
	return [2]int64{g.Finalists[first].Version, g.Finalists[second].Version}
}

func (g Group) withdrawnVersions() map[int64]bool {
	versions := map[int64]bool{}
	for _, finalist := range g.Finalists {
		if finalist.Withdrawn {
			versions[finalist.Version] = true
		}
	}
	return versions
}

// Fixtures are the next stretch of a final's schedule.
type Fixtures struct {
	// Pairs leave out the fixtures of withdrawn finalists.
	Pairs []Pair
	// From and To are the final's count of scheduled fixtures before the stretch and after it.
	From int64
	To   int64
}

// NextFixtures returns up to limit more pairs of a final. It returns the same ones until [Board.SetScheduled] is
// called.
func (b *Board) NextFixtures(finalID int64, limit int) Fixtures {
	final := b.final(finalID)
	rounds := int64(final.Games / gamesPerPair)
	total := rounds * final.Pairings()

	next := Fixtures{From: final.Scheduled, To: final.Scheduled}
	for len(next.Pairs) < limit && next.To < total {
		pair := final.fixture(next.To)
		next.To++
		withdrawn := b.competition(pair.League, finalID).withdrawn
		if !withdrawn[pair.Versions[0]] && !withdrawn[pair.Versions[1]] {
			next.Pairs = append(next.Pairs, pair)
		}
	}
	return next
}

// SetScheduled notes how many of a final's fixtures have been queued.
func (b *Board) SetScheduled(finalID, count int64) {
	b.final(finalID).Scheduled = count
}

// final returns a final that must be in the roster.
func (b *Board) final(id int64) *Final {
	index := slices.IndexFunc(b.finals, func(final Final) bool { return final.ID == id })
	return &b.finals[index]
}
