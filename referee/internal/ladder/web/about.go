package web

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/periscope-referee/periscope/leagues/textfile"
)

const maxAboutKiB = 64

// About is the operator's own words on the contest.
type About struct {
	Markdown string `json:"markdown"`
}

func (s *server) about(r *request) (About, error) {
	markdown, err := s.Store.About(r.Context())
	return About{Markdown: markdown}, err
}

// putAbout takes the body of the request as Markdown.
func (s *server) putAbout(r *request) (About, error) {
	data, err := io.ReadAll(r.Body)
	if isBodyTooLarge(err) {
		return About{}, aboutTooLarge()
	}
	if err != nil {
		return About{}, badRequest("the upload was cut short")
	}
	text, err := textfile.ToUTF8(data)
	if err != nil {
		return About{}, badRequest("%v", err)
	}
	if err := s.storeAbout(r, string(text)); err != nil {
		return About{}, err
	}
	return s.about(r)
}

func (s *server) takeAboutForm(w http.ResponseWriter, r *request) error {
	markdown := r.textArea("markdown")
	if err := s.storeAbout(r, markdown); err != nil {
		render(s, w, r, page[string]{template: "about", Title: "About", Content: markdown, Problem: s.problemOf(r, err)})
		return nil
	}
	redirect(w, r, "/")
	return nil
}

func (s *server) storeAbout(r *request, markdown string) error {
	if len(markdown) > maxAboutKiB<<10 {
		return aboutTooLarge()
	}
	if !utf8.ValidString(markdown) || strings.ContainsRune(markdown, 0) {
		return badRequest("the text is not UTF-8; save it as that")
	}
	plainLines := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	return s.Store.SetAbout(r.Context(), strings.TrimSpace(plainLines.Replace(markdown)))
}

func aboutTooLarge() *problem {
	return newProblem(http.StatusRequestEntityTooLarge, fmt.Sprintf("the text may have at most %d KiB", maxAboutKiB))
}
