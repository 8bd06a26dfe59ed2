package web

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/games"
)

// These count the games that each two finalists play.
const (
	minFinalGames     = 2
	defaultFinalGames = 20
)

// operator makes a handler refuse everyone but the operator.
func operator[T any](handle func(*request) (T, error)) func(*request) (T, error) {
	return func(r *request) (T, error) {
		if err := r.mustOwn(store.Operator); err != nil {
			var none T
			return none, err
		}
		return handle(r)
	}
}

// An Invitation is the only answer in which a token is ever shown. The operator's has no name.
type Invitation struct {
	Name  string `json:"name"`
	Token string `json:"token"`
}

func (s *server) invite(r *request) (Invitation, error) {
	name := r.PathValue("name")
	token, err := s.Store.Invite(r.Context(), name)
	if err != nil {
		return Invitation{}, err
	}
	return Invitation{Name: name, Token: token}, nil
}

// onEntrant makes a handler that changes the entrant in the path, and answers with the entrant as it then is.
func (s *server) onEntrant(change func(context.Context, store.Entrant) error) func(*request) (store.Entrant, error) {
	return func(r *request) (store.Entrant, error) {
		entrant, err := s.entrant(r)
		if err != nil {
			return store.Entrant{}, err
		}
		if err := change(r.Context(), entrant); err != nil {
			return store.Entrant{}, err
		}
		return s.entrant(r)
	}
}

// setting makes a handler that turns one of the ladder's switches on or off, and answers with the new status.
func (s *server) setting(set func(context.Context, bool) error, on bool) func(*request) (Status, error) {
	return func(r *request) (Status, error) {
		if err := set(r.Context(), on); err != nil {
			return Status{}, err
		}
		return s.status(r)
	}
}

func (s *server) newOperatorToken(r *request) (Invitation, error) {
	const replace = true
	token, err := s.Store.NewOperatorToken(r.Context(), replace)
	return Invitation{Token: token}, err
}

// addBoss enters a built-in bot under a name. No other command can be entered from afar, since it would run outside
// the sandbox.
func (s *server) addBoss(r *request) (store.Entrant, error) {
	name := cmp.Or(r.PathValue("name"), r.param("name"))
	boss := strings.TrimPrefix(r.param("boss"), "boss:")
	bosses := games.Of(s.Leagues[0].Rules.Game).Bosses
	if !slices.Contains(bosses, boss) {
		return store.Entrant{}, badRequest("boss: expected one of %s, found %q",
			strings.Join(bosses, ", "), game.Excerpt(boss))
	}
	if err := s.Store.AddCommand(r.Context(), name, "boss:"+boss); err != nil {
		return store.Entrant{}, err
	}
	return s.entrantNamed(r, name)
}

func (s *server) setDeadline(r *request) (Status, error) {
	text := r.param("at")
	if text == "" && r.param("utc") != "" {
		text = r.param("utc") + ":00Z" // This is the form's own field, from a browser that runs no scripts.
	}
	// In a query, a plus sign that was not escaped arrives as a space.
	deadline, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	if err != nil {
		return Status{}, badRequest("at: expected a time such as 2030-01-31T18:00:00+01:00, found %q", game.Excerpt(text))
	}
	if !deadline.After(time.Now()) {
		return Status{}, badRequest("that time has passed; choose a later one, or close submissions now")
	}
	if err := s.Store.SetDeadline(r.Context(), deadline); err != nil {
		return Status{}, err
	}
	return s.status(r)
}

func (s *server) dropDeadline(r *request) (Status, error) {
	if err := s.Store.SetDeadline(r.Context(), time.Time{}); err != nil {
		return Status{}, err
	}
	return s.status(r)
}

func (r *request) finalGames() (int64, error) {
	games, err := r.number("games", defaultFinalGames, minFinalGames, store.MaxFinalGames)
	if err != nil {
		return 0, err
	}
	if games%2 != 0 {
		return 0, badRequest("games: must be even, because each seed is played once from each seat")
	}
	return games, nil
}

func (s *server) startFinal(r *request) (Status, error) {
	games, err := r.finalGames()
	if err != nil {
		return Status{}, err
	}
	draw := func(entrants []store.Entrant) board.Final {
		return board.DrawFinal(store.BoardLeagues(s.Leagues), store.Players(entrants), int(games), rand.Int64())
	}
	if _, err := s.Store.StartFinal(r.Context(), draw); err != nil {
		return Status{}, err
	}
	return s.status(r)
}
