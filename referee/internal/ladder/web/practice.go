package web

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// maxRandomSeed keeps a seed that the ladder chooses short enough to type in again.
const maxRandomSeed = 1_000_000

// unratedGames lists the trial and practice games of the entrant whom the path names.
func (s *server) unratedGames(r *request) (Page[store.UnratedGame], error) {
	idOf := func(game store.UnratedGame) int64 { return game.ID }
	return pageByID(r, idOf, func(before int64, limit int) ([]store.UnratedGame, error) {
		entrant, err := s.ownEntrant(r)
		if err != nil {
			return nil, err
		}
		return s.Store.UnratedGames(r.Context(), entrant.ID, before, limit)
	})
}

// unratedGame returns the one whose ID is in the path.
func (s *server) unratedGame(r *request) (store.UnratedGame, error) {
	id, err := r.pathID()
	if err != nil {
		return store.UnratedGame{}, err
	}
	game, err := s.Store.UnratedGame(r.Context(), id)
	if err != nil {
		return store.UnratedGame{}, err
	}
	if err := r.mustOwn(game.OwnerID); err != nil {
		return store.UnratedGame{}, err
	}
	return game, nil
}

func (s *server) askForPractice(r *request) (store.UnratedGame, error) {
	fixture, err := s.practiceFixture(r)
	if err != nil {
		return store.UnratedGame{}, err
	}
	id, err := s.Store.AskForPractice(r.Context(), fixture, s.PracticePerHour)
	if err != nil {
		return store.UnratedGame{}, err
	}
	return s.Store.UnratedGame(r.Context(), id)
}

func (s *server) practiceFixture(r *request) (store.Fixture, error) {
	entrant, err := s.ownEntrant(r)
	if err != nil {
		return store.Fixture{}, err
	}
	version, err := s.practiceVersion(r, entrant)
	if err != nil {
		return store.Fixture{}, err
	}
	opponent, err := s.practiceOpponent(r, entrant)
	if err != nil {
		return store.Fixture{}, err
	}
	league, err := s.practiceLeague(r, entrant, opponent)
	if err != nil {
		return store.Fixture{}, err
	}
	seat, err := r.number("seat", 0, 0, 1)
	if err != nil {
		return store.Fixture{}, err
	}
	seed, err := r.number("seed", rand.Int64N(maxRandomSeed), math.MinInt64, math.MaxInt64)
	if err != nil {
		return store.Fixture{}, err
	}
	return store.Fixture{
		Owner:    entrant.ID,
		League:   league.ID,
		Version:  version.ID,
		Opponent: opponent.Version,
		Seat:     int(seat),
		Seed:     seed,
	}, nil
}

// practiceVersion is the one that the request numbers, or else the one that plays.
func (s *server) practiceVersion(r *request, entrant store.Entrant) (store.Version, error) {
	number, err := r.number("version", int64(entrant.Number), 1, maxID)
	if err != nil {
		return store.Version{}, err
	}
	if number == 0 {
		return store.Version{}, conflict("%s has no version that plays; submit one, or choose another", entrant.Name)
	}
	version, err := s.Store.VersionNumbered(r.Context(), entrant.ID, number)
	if err != nil {
		return store.Version{}, err
	}
	if version.State != store.Ready {
		return store.Version{}, conflict("version %d is %s, and only one that is ready can play", number, version.State)
	}
	return version, nil
}

// practiceOpponent is the one that the request names, or else the boss of the entrant's league.
func (s *server) practiceOpponent(r *request, entrant store.Entrant) (store.Entrant, error) {
	boss := s.Leagues[store.LevelOf(s.Leagues, entrant.League)].BossName
	opponent, err := s.entrantNamed(r, cmp.Or(r.param("opponent"), boss))
	if err != nil {
		return store.Entrant{}, err
	}
	isFormerBoss := opponent.Kind == store.Boss && s.levelOfBoss(opponent.Name) < 0
	if opponent.Version == 0 || opponent.Removed || isFormerBoss {
		return store.Entrant{}, conflict("%s has no bot that plays", opponent.Name)
	}
	return opponent, nil
}

func (s *server) levelOfBoss(name string) int {
	return slices.IndexFunc(s.Leagues, func(league store.League) bool { return league.BossName == name })
}

// practiceLeague is the one that the request names. Or else it is the higher of the two bots' leagues, since a bot may
// use orders that a lower league lacks.
func (s *server) practiceLeague(r *request, entrant, opponent store.Entrant) (store.League, error) {
	if name := r.param("league"); name != "" {
		level, err := s.levelNamed(name)
		return s.Leagues[level], err
	}
	opponentLevel := store.LevelOf(s.Leagues, opponent.League)
	if opponent.Kind == store.Boss {
		opponentLevel = s.levelOfBoss(opponent.Name)
	}
	return s.Leagues[max(store.LevelOf(s.Leagues, entrant.League), opponentLevel)], nil
}

type practiceContent struct {
	Entrant store.Entrant
	// Versions are those that can be chosen, and Leagues the opponents by their league.
	Versions []store.Version
	Leagues  []opponentGroup
	// Asked is the form as it was last sent.
	Asked   practiceForm
	PerHour int
	Games   Page[store.UnratedGame]
}

type practiceForm struct {
	Version  string
	Opponent string
	League   string
	Seed     string
	Seat     string
}

func (s *server) practicePage(r *request) (page[practiceContent], error) {
	entrant, err := s.ownEntrant(r)
	if err != nil {
		return page[practiceContent]{}, err
	}
	games, err := s.unratedGames(r)
	if err != nil {
		return page[practiceContent]{}, err
	}
	versions, err := s.Store.Versions(r.Context(), entrant.ID, maxID, MaxLimit)
	if err != nil {
		return page[practiceContent]{}, fmt.Errorf("list the versions: %w", err)
	}
	content := practiceContent{
		Entrant:  entrant,
		Versions: slices.DeleteFunc(versions, func(version store.Version) bool { return version.State != store.Ready }),
		Leagues:  s.View().opponentGroups(),
		PerHour:  s.PracticePerHour,
		Games:    games,
		Asked: practiceForm{
			Version:  cmp.Or(r.param("version"), fmt.Sprint(entrant.Number)),
			Opponent: cmp.Or(r.param("opponent"), s.Leagues[store.LevelOf(s.Leagues, entrant.League)].BossName),
			League:   r.param("league"),
			Seed:     r.param("seed"),
			Seat:     r.param("seat"),
		},
	}
	return page[practiceContent]{template: "practice", Title: "Practice", Content: content}, nil
}

// takePracticeForm leaves the form as it was filled in, since the next game is likely to be much the same.
func (s *server) takePracticeForm(w http.ResponseWriter, r *request) error {
	_, refusal := s.askForPractice(r)
	if refusal == nil {
		redirect(w, r, r.URL.EscapedPath()+"?"+r.PostForm.Encode())
		return nil
	}
	form, err := s.practicePage(r)
	if err != nil {
		return err
	}
	form.Problem = s.problemOf(r, refusal)
	render(s, w, r, form)
	return nil
}
