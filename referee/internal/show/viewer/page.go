// Package viewer shows replays in a browser: one match, a folder of them, a series, an arena or a tuning run.
//
// The page of a match holds all that it needs, so it is the same whether it is served or exported.
package viewer

import (
	"bytes"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"sync"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// A page is the data of one of the templates in the folder web.
type page interface {
	templateName() string
	title() string
}

// A document is what a template is given: its page as Content, and what frame.html puts around every page.
type document struct {
	Title   string
	Policy  string
	Style   template.CSS
	Script  template.JS
	Content page
}

// parseTemplates waits for the first page, so that commands that show none start sooner.
var parseTemplates = sync.OnceValues(func() (*template.Template, error) {
	return template.ParseFS(webFiles, "web/*.html")
})

// render returns a page as HTML.
func render(content page, inline assets) ([]byte, error) {
	templates, err := parseTemplates()
	if err != nil {
		return nil, fmt.Errorf("parse the viewer's templates: %w", err)
	}
	data := document{
		Title:   content.title(),
		Policy:  inline.policy(),
		Style:   template.CSS(inline.style),
		Script:  template.JS(inline.script),
		Content: content,
	}
	var html bytes.Buffer
	if err := templates.ExecuteTemplate(&html, content.templateName(), data); err != nil {
		return nil, fmt.Errorf("fill in the page: %w", err)
	}
	return html.Bytes(), nil
}

// renderStatic returns a page that runs no script as HTML.
func renderStatic(content page) ([]byte, error) {
	inline, err := staticAssets()
	if err != nil {
		return nil, err
	}
	return render(content, inline)
}

// renderLive returns a page that keeps itself up to date as HTML.
func renderLive(content page) ([]byte, error) {
	inline, err := liveAssets()
	if err != nil {
		return nil, err
	}
	return render(content, inline)
}

// revisionHandler serves a number that changes whenever a live page would, so that the page is fetched only then.
func revisionHandler(revision func(*http.Request) (int64, error)) http.HandlerFunc {
	return func(response http.ResponseWriter, request *http.Request) {
		number, err := revision(request)
		if err != nil {
			http.Error(response, err.Error(), http.StatusInternalServerError)
			return
		}
		response.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(response, number)
	}
}

// A problemPage says why another page cannot be shown.
type problemPage struct {
	Problem error
	// Back is the address of the list to return to, or empty.
	Back string
}

func (problemPage) templateName() string { return "problem.html" }
func (problemPage) title() string        { return "This cannot be shown" }

// pageHandler serves the HTML that build returns. If build fails, it serves a page that names the error, with a link
// to the address back unless that is empty.
func pageHandler(back string, build func(*http.Request) ([]byte, error)) http.HandlerFunc {
	return func(response http.ResponseWriter, request *http.Request) {
		html, err := build(request)
		if err != nil {
			sendProblem(response, problemPage{Problem: err, Back: back})
			return
		}
		sendHTML(response, http.StatusOK, html)
	}
}

func sendProblem(response http.ResponseWriter, problem problemPage) {
	html, err := renderStatic(problem)
	if err != nil {
		http.Error(response, err.Error(), http.StatusInternalServerError)
		return
	}
	status := http.StatusUnprocessableEntity
	if errors.Is(problem.Problem, fs.ErrNotExist) || errors.Is(problem.Problem, store.ErrNotFound) {
		status = http.StatusNotFound
	}
	sendHTML(response, status, html)
}

func sendHTML(response http.ResponseWriter, status int, html []byte) {
	response.Header().Set("Content-Type", "text/html; charset=utf-8")
	response.Header().Set("Cache-Control", "no-cache")
	response.WriteHeader(status)
	_, _ = response.Write(html) // This fails only if the browser has left.
}
