package web

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
)

const (
	tokenCookie  = "periscope_token"
	defaultLimit = 100
	maxLimit     = 1000
)

// A request knows who made it.
type request struct {
	*http.Request
	// holder is nil for a spectator.
	holder *store.Holder
}

// identify refuses a bad token in a header. A bad one in a cookie only leaves the browser signed out.
func (s *server) identify(raw *http.Request) (*request, error) {
	r := &request{Request: raw}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = "" // it is a proxy's affair
	}
	cookie, noCookie := r.Cookie(tokenCookie)
	fromCookie := token == "" && noCookie == nil
	if fromCookie {
		token = cookie.Value
	}
	if token == "" {
		return r, nil
	}
	err := s.signIn(r, token)
	if fromCookie && errors.As(err, new(*problem)) {
		return r, nil
	}
	return r, err
}

func (s *server) signIn(r *request, token string) error {
	holder, err := s.Store.Holder(r.Context(), strings.TrimSpace(token))
	if errors.Is(err, store.ErrNotFound) {
		return &problem{http.StatusUnauthorized, "the token is unknown, or has been revoked"}
	} else if err == nil {
		r.holder = &holder
	}
	return err
}

// owns reports whether the request may see what is private to an entrant. The operator owns all.
func (r *request) owns(entrant int64) bool {
	return r.holder != nil && (r.holder.ID == store.Operator || r.holder.ID == entrant)
}

func (r *request) mustOwn(entrant int64) error {
	switch {
	case r.holder == nil:
		return &problem{http.StatusUnauthorized, "this needs a token"}
	case entrant == store.Operator && !r.owns(entrant):
		return &problem{http.StatusForbidden, "only the operator may do this"}
	case !r.owns(entrant):
		return &problem{http.StatusForbidden, "this is another entrant's"}
	}
	return nil
}

func badRequest(format string, args ...any) error {
	return &problem{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

// number reads a parameter of the query. IDs have 31 bits.
func (r *request) number(name string, fallback, least, most int64) (int64, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < least || n > most {
		return 0, badRequest("%s: expected a whole number from %d to %d, found %q", name, least, most, game.Excerpt(text))
	}
	return n, nil
}

func (r *request) id() (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 32)
	if err != nil {
		return 0, store.ErrNotFound
	}
	return id, nil
}

// A Page is part of a list.
type Page[T any] struct {
	Items []T `json:"items"`
	// Next is the address of the rest, if there is more.
	Next string `json:"next,omitempty"`
}

// paged fetches one item too many, to learn whether there is more. The cursor is the ID that the items lie below, or
// without idOf an offset.
func paged[T any](r *request, idOf func(T) int64, fetch func(cursor int64, limit int) ([]T, error)) (page Page[T], err error) {
	var start int64
	if idOf != nil {
		start = math.MaxInt32
	}
	cursor, err := r.number("cursor", start, 0, math.MaxInt32)
	if err != nil {
		return page, err
	}
	limit, err := r.number("limit", defaultLimit, 1, maxLimit)
	if err != nil {
		return page, err
	}
	if page.Items, err = fetch(cursor, int(limit)+1); len(page.Items) > int(limit) {
		if page.Items, cursor = page.Items[:limit], cursor+limit; idOf != nil {
			cursor = idOf(page.Items[limit-1])
		}
		query := r.URL.Query()
		query.Set("cursor", strconv.FormatInt(cursor, 10))
		page.Next = r.URL.EscapedPath() + "?" + query.Encode()
	}
	return page, err
}

func pageOf[T any](r *request, items []T) (Page[T], error) {
	return paged(r, nil, func(offset int64, limit int) ([]T, error) {
		rest := items[min(int(offset), len(items)):]
		return append([]T{}, rest[:min(limit, len(rest))]...), nil
	})
}
