package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// contentSecurityPolicy allows no inline script and nothing from other sites, in case an entrant's text ever gets onto
// a page unescaped.
const contentSecurityPolicy = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'"

// A page is what a handler wants shown.
type page[T any] struct {
	// template names a file in the folder pages, without its extension. It is executed with the Content.
	template string
	Title    string
	Content  T
	// Problem, if set, is shown above the content, and gives the response its status.
	Problem *problem
}

// noContent is the content of a page whose template needs no data.
type noContent struct{}

// IsProblem is true of a page that has nothing but its problem.
func (p page[T]) IsProblem() bool { return p.template == "problem" }

// A layout is the data of the template that surrounds every page.
type layout[T any] struct {
	Page        page[T]
	LadderTitle string
	// Holder is who is signed in, or nil.
	Holder *store.Holder
	// SignIn is the address of the form that signs a reader in, and then returns to this page.
	SignIn string
	State  store.State
	// CannotStore is set while a disk is full or broken.
	CannotStore bool
}

// asPage serves what a handler returns as a page.
func asPage[T any](s *server, handle func(*request) (page[T], error)) http.Handler {
	return s.forBrowser(func(w http.ResponseWriter, r *request) error {
		shown, err := handle(r)
		if err != nil {
			return err
		}
		render(s, w, r, shown)
		return nil
	})
}

// forBrowser finds out who is signed in, and has respond answer them. It shows any error as a page.
func (s *server) forBrowser(respond responder) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, raw *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		r := &request{Request: raw}
		err := s.identifyAndRespond(w, r, respond)
		switch {
		case err == nil:
		case errors.Is(err, errGoHome):
			redirect(w, r, "/")
		case errors.Is(err, errTokenNeeded) && r.Method == http.MethodGet:
			redirect(w, r, r.signInAddress())
		default:
			render(s, w, r, problemPage(r, s.problemOf(r, err)))
		}
	})
}

func problemPage(r *request, failure *problem) page[noContent] {
	title := "This cannot be shown"
	switch {
	case failure.status == http.StatusUnauthorized && r.Method != http.MethodGet:
		title = "You are not signed in"
		failure = newProblem(failure.status, "nothing was changed; sign in, and try again")
	case r.Method != http.MethodGet:
		title = "This was not done"
	case failure.status == http.StatusNotFound:
		title = "Not found"
	}
	return page[noContent]{template: "problem", Title: title, Problem: failure}
}

// render sends a page. It makes the whole page first, so that a template that fails cannot leave half of one.
func render[T any](s *server, w http.ResponseWriter, r *request, shown page[T]) {
	var document bytes.Buffer
	// The view may not have a change that the operator has just made. It serves if the database is away.
	state, err := s.Store.State(r.Context())
	if err != nil {
		state = s.View().State
	}
	data := layout[T]{
		Page:        shown,
		LadderTitle: s.Title,
		Holder:      r.holder,
		SignIn:      r.signInAddress(),
		State:       state,
		CannotStore: len(s.troubles()) > 0,
	}
	if err := s.assets.templates[shown.template].Execute(&document, data); err != nil {
		sendProblem(w, s.problemOf(r, fmt.Errorf("render the page %s: %w", shown.template, err)))
		return
	}
	status := http.StatusOK
	if shown.Problem != nil {
		status = shown.Problem.status
	}
	w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
	w.WriteHeader(status)
	sendBody(w, document.Bytes())
}

func staticFile(contentType string, data []byte) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		sendBody(w, data)
	})
}
