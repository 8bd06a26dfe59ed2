package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// joinPath starts the path of a sign-in link.
const joinPath = "/join/"

type signInContent struct {
	// Next is the page to return to, if any.
	Next string
}

func signInPage(r *request) page[signInContent] {
	return page[signInContent]{template: "signin", Title: "Sign in", Content: signInContent{Next: r.returnAddress()}}
}

// signInAddress leads to the form, and from there back to the page that a request asked for.
func (r *request) signInAddress() string {
	isWorthReturningTo := r.Method == http.MethodGet && r.URL.Path != "/" && !strings.HasPrefix(r.URL.Path, joinPath)
	switch {
	case r.URL.Path == "/sign-in":
		return r.URL.RequestURI()
	case isWorthReturningTo:
		return "/sign-in?next=" + url.QueryEscape(r.URL.RequestURI())
	default:
		return "/sign-in"
	}
}

// returnAddress is empty unless the parameter next is a path of this site. Browsers read a backslash as a slash.
func (r *request) returnAddress() string {
	next := r.param("next")
	_, err := url.Parse(next)
	if err != nil || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) {
		return ""
	}
	return next
}

func (s *server) showSignInForm(w http.ResponseWriter, r *request) error {
	render(s, w, r, signInPage(r))
	return nil
}

func (s *server) takeSignInForm(w http.ResponseWriter, r *request) error {
	if err := s.signInBrowser(w, r, r.PostForm.Get("token")); err != nil {
		form := signInPage(r)
		form.Problem = s.problemOf(r, err)
		render(s, w, r, form)
		return nil
	}
	redirect(w, r, cmp.Or(r.returnAddress(), r.ownAddress()))
	return nil
}

// signInBrowser takes a token or a whole sign-in link, as it was pasted.
func (s *server) signInBrowser(w http.ResponseWriter, r *request, pasted string) error {
	token := strings.TrimSpace(pasted)
	if _, secret, isLink := strings.Cut(token, joinPath); isLink {
		session, err := s.Store.UseLink(store.WithoutToken(r.Context()), secret)
		if err != nil {
			return explainDeadLink(err)
		}
		token = session
	}
	if err := s.signIn(r, token); err != nil {
		return err
	}
	s.setTokenCookie(w, r, token)
	return nil
}

// joinPage only offers a button, because mail programs and chats open a link before its reader does.
func (s *server) joinPage(r *request) (page[store.Holder], error) {
	holder, err := s.Store.LinkHolder(r.Context(), r.PathValue("secret"))
	if err != nil && r.holder != nil {
		// People keep their link as a bookmark.
		return page[store.Holder]{}, errGoHome
	}
	if err != nil {
		return page[store.Holder]{}, explainDeadLink(err)
	}
	return page[store.Holder]{template: "join", Title: "Sign in", Content: holder}, nil
}

func (s *server) join(w http.ResponseWriter, r *request) error {
	if err := s.signInBrowser(w, r, joinPath+r.PathValue("secret")); err != nil {
		return err
	}
	redirect(w, r, "/")
	return nil
}

func (s *server) signOut(w http.ResponseWriter, r *request) error {
	ask := func(r *request) (*question, error) {
		if r.holder == nil || !r.holder.BySession {
			return nil, nil
		}
		return &question{
			Title: "Sign out?",
			Consequence: "The link that signed you in worked only once. To get back in, you need a new link or a token. " +
				"You can make either on your own page before you go, or ask the operator for a link later.",
			Button: "Sign out",
			Back:   entrantAddress(r.holder.Name) + "#access",
		}, nil
	}
	return s.askFirst(ask, s.endSession)(w, r)
}

func (s *server) endSession(w http.ResponseWriter, r *request) error {
	if r.holder != nil && r.holder.BySession {
		if err := s.Store.EndSession(r.Context(), r.token); err != nil {
			return fmt.Errorf("sign out: %w", err)
		}
	}
	s.setTokenCookie(w, r, "")
	redirect(w, r, "/")
	return nil
}

// siteURL is the ladder's address as entrants reach it, with no slash at the end.
func (s *server) siteURL(r *request) string {
	switch {
	case s.PublicURL != "":
		return strings.TrimSuffix(s.PublicURL, "/")
	case r.TLS != nil:
		return "https://" + r.Host
	default:
		return "http://" + r.Host
	}
}
