package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// A browser sends the same cookie to every port of a host. So the cookie holds a list of tokens, in which each ladder
// changes only its own. Otherwise signing in to one would sign an entrant out of another.
const (
	tokenCookie     = "periscope_token"
	tokenSeparator  = "."
	maxCookieTokens = 8
)

func (r *request) cookieTokens() []string {
	cookie, err := r.Cookie(tokenCookie)
	if err != nil || cookie.Value == "" {
		return nil
	}
	tokens := strings.Split(cookie.Value, tokenSeparator)
	return tokens[:min(len(tokens), maxCookieTokens)]
}

// setTokenCookie replaces this ladder's token in the cookie. An empty token only takes the old one out.
func (s *server) setTokenCookie(w http.ResponseWriter, r *request, token string) {
	tokens := slices.DeleteFunc(r.cookieTokens(), func(held string) bool { return held == r.cookieToken })
	if token != "" {
		tokens = slices.Insert(tokens, 0, token)
	}
	seconds := int(store.SessionLifetime.Seconds())
	if len(tokens) == 0 {
		seconds = -1 // This deletes the cookie.
	}
	http.SetCookie(w, &http.Cookie{
		Name:     tokenCookie,
		Value:    strings.Join(tokens[:min(len(tokens), maxCookieTokens)], tokenSeparator),
		Path:     "/",
		MaxAge:   seconds,
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		Secure:   strings.HasPrefix(s.siteURL(r), "https:"),
	})
}
