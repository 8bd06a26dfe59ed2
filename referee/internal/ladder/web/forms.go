package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// confirmedField is set in a form that comes from the page which asked whether to go ahead.
const confirmedField = "confirmed"

// forForm is forBrowser for a form that has been sent. Its fields count as the request's parameters.
func (s *server) forForm(respond responder) http.Handler {
	return s.forBrowser(func(w http.ResponseWriter, r *request) error {
		if err := r.parseForm(); err != nil {
			return err
		}
		return respond(w, r)
	})
}

func (r *request) parseForm() error {
	err := r.ParseMultipartForm(maxBodyBytes)
	if isBodyTooLarge(err) {
		return fileTooLarge()
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return badRequest("the form cannot be read")
	}
	return nil
}

// textArea returns what was typed into one. A browser ends every line of it with CR LF.
func (r *request) textArea(name string) string {
	return strings.ReplaceAll(r.PostForm.Get(name), "\r\n", "\n")
}

// An upload is a file that came with a form.
type upload struct {
	name string
	data []byte
}

// upload returns nil if no file was chosen.
func (r *request) upload() (*upload, error) {
	file, header, err := r.FormFile("file")
	if err != nil {
		return nil, nil
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, fmt.Errorf("read the uploaded file: %w", err)
	}
	return &upload{name: header.Filename, data: data}, nil
}

// A question asks whether to go ahead with a step that is hard to undo.
type question struct {
	Title string
	// Consequence says what the step does, and Button names the step.
	Consequence string
	Button      string
	// Back is where one goes who declines.
	Back string
	// Fields are the form's own, which are sent again.
	Fields url.Values
}

// askFirst has a form wait for a yes. If ask returns nil, there is nothing to ask.
func (s *server) askFirst(ask func(*request) (*question, error), respond responder) responder {
	return func(w http.ResponseWriter, r *request) error {
		if r.PostForm.Has(confirmedField) {
			return respond(w, r)
		}
		asked, err := ask(r)
		if err != nil {
			return err
		}
		if asked == nil {
			return respond(w, r)
		}
		asked.Fields = r.PostForm
		render(s, w, r, page[*question]{template: "confirm", Title: asked.Title, Content: asked})
		return nil
	}
}

func redirect(w http.ResponseWriter, r *request, address string) {
	http.Redirect(w, r.Request, address, http.StatusSeeOther)
}

func entrantAddress(name string) string { return "/entrants/" + url.PathEscape(name) }

func leagueAddress(name string) string { return "/leagues/" + url.PathEscape(name) }
