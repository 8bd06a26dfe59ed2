package web

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// maxID is the largest ID that the database can hold.
const maxID = math.MaxInt32

// A request is an HTTP request that knows who made it.
type request struct {
	*http.Request
	// holder is the owner of the request's token. It is nil for a spectator.
	holder *store.Holder
	token  string
	// cookieToken is this ladder's among those that the browser sent.
	cookieToken string
}

// A responder answers a request. If it returns an error, it has written nothing, and the error is sent instead.
type responder func(http.ResponseWriter, *request) error

func (s *server) identifyAndRespond(w http.ResponseWriter, r *request, respond responder) error {
	if err := s.identify(r); err != nil {
		return err
	}
	return respond(w, r)
}

// identify sets the request's holder, if it has a token. A bad token in a header is refused, while a bad one in a
// cookie only leaves the browser signed out.
func (s *server) identify(r *request) error {
	if token := r.bearerToken(); token != "" {
		return s.signIn(r, token)
	}
	for _, token := range r.cookieTokens() {
		err := s.signIn(r, token)
		if _, isRefused := errors.AsType[*problem](err); !isRefused {
			r.cookieToken = token
			return err
		}
	}
	return nil
}

// bearerToken ignores other kinds of authorization, which are meant for a proxy in front of the ladder.
func (r *request) bearerToken() string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return token
}

// signIn makes the owner of a token the request's holder.
func (s *server) signIn(r *request, token string) error {
	token = strings.TrimSpace(token)
	holder, err := s.Store.Holder(r.Context(), token)
	if errors.Is(err, store.ErrNotFound) {
		return newProblem(http.StatusUnauthorized, store.ErrRevoked.Error())
	}
	if err != nil {
		return fmt.Errorf("look up the token: %w", err)
	}
	r.holder = &holder
	r.token = token
	r.Request = r.WithContext(store.WithToken(r.Context(), token))
	return nil
}

func (r *request) isEntrant() bool {
	return r.holder != nil && !r.isOperator()
}

// ownAddress is the page of whoever is signed in.
func (r *request) ownAddress() string {
	if r.isOperator() {
		return operatorAddress
	}
	return entrantAddress(r.holder.Name)
}

func (r *request) isOperator() bool {
	return r.holder != nil && r.holder.ID == store.Operator
}

// owns reports whether the request may see what is private to an entrant. The operator may see everything.
func (r *request) owns(entrantID int64) bool {
	if r.holder == nil {
		return false
	}
	return r.isOperator() || r.holder.ID == entrantID
}

// mustOwn refuses everyone but an entrant and the operator. Given [store.Operator], it allows only the operator.
func (r *request) mustOwn(entrantID int64) error {
	switch {
	case r.owns(entrantID):
		return nil
	case r.holder == nil:
		return errTokenNeeded
	case entrantID == store.Operator:
		return forbidden("only the operator may do this")
	default:
		return forbidden("this is another entrant's")
	}
}

// param reads a parameter from the form, if one has been parsed, or else from the query.
func (r *request) param(name string) string {
	return strings.TrimSpace(cmp.Or(r.PostForm.Get(name), r.URL.Query().Get(name)))
}

// isSet reads a parameter that is true or false, and false if it is missing.
func (r *request) isSet(name string) (bool, error) {
	text := r.param(name)
	isTrue, err := strconv.ParseBool(cmp.Or(text, "false"))
	if err != nil {
		return false, badRequest("%s: expected true or false, found %q", name, game.Excerpt(text))
	}
	return isTrue, nil
}

// number reads a parameter that is a whole number. It returns the fallback if the request has none.
func (r *request) number(name string, fallback, least, most int64) (int64, error) {
	text := r.param(name)
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || number < least || number > most {
		return 0, badRequest("%s: expected a whole number from %d to %d, found %q", name, least, most, game.Excerpt(text))
	}
	return number, nil
}

// pathID reads the {id} of the path. Text that cannot be an ID is treated as an ID that nothing has.
func (r *request) pathID() (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 32)
	if err != nil {
		return 0, store.ErrNotFound
	}
	return id, nil
}
