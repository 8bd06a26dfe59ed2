package web

import (
	"bytes"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// pastedStem is the file name, without its extension, that a pasted source gets. Java needs a file to be named after
// its public class, and on CodinGame that class is Player.
const pastedStem = "Player"

// A draft is what the editor holds.
type draft struct {
	Language string
	// Filename is that of the file which the source came from, if any.
	Filename string
	Source   string
	// Log is why the version that is being edited failed.
	Log          string
	PracticeOnly bool
}

type submitContent struct {
	draft
	// For is the entrant whom the operator submits for.
	For string
	// IsLate is set if the operator submits after submissions have closed.
	IsLate bool
	// NeedsToken is set if the form came back because nobody is signed in.
	NeedsToken bool
	Languages  []languageChoice
	Starters   []Starter
	PerHour    int
}

type languageChoice struct {
	Name       string
	Extensions []string
}

func (s *server) submitPage(r *request, text draft) (page[submitContent], error) {
	known, err := toolchain.Languages()
	if err != nil {
		return page[submitContent]{}, fmt.Errorf("read the languages: %w", err)
	}
	content := submitContent{
		draft:      text,
		For:        r.param("entrant"),
		IsLate:     r.isOperator() && s.View().Closed,
		NeedsToken: r.holder == nil,
		Starters:   s.activeStarters(),
		PerHour:    s.SubmissionsPerHour,
	}
	if r.isEntrant() && content.For == r.holder.Name {
		content.For = ""
	}
	offered := s.View().languages()
	for _, language := range known {
		// The draft's own language stays a choice even while no worker offers it.
		if slices.Contains(offered, language.Name) || language.Name == text.Language {
			content.Languages = append(content.Languages, languageChoice{Name: language.Name, Extensions: language.Extensions})
		}
	}
	return page[submitContent]{template: "submit", Title: "Submit", Content: content}, nil
}

func (s *server) showSubmitForm(w http.ResponseWriter, r *request) error {
	if r.isOperator() && r.param("entrant") == "" {
		return badRequest("as the operator, you submit for an entrant: choose one on the operator's page")
	}
	entrantID, err := s.submitter(r)
	if err != nil {
		return err
	}
	text, err := s.firstDraft(r, entrantID)
	if err != nil {
		return err
	}
	form, err := s.submitPage(r, text)
	if err != nil {
		return err
	}
	render(s, w, r, form)
	return nil
}

// firstDraft is a starter or an earlier version, if the query names one. Or else it has only the language of the
// entrant's newest version.
func (s *server) firstDraft(r *request, entrantID int64) (draft, error) {
	if language := r.param("starter"); language != "" {
		starter, source, err := s.starterIn(language)
		return draft{Language: language, Filename: starter.Filename, Source: string(source)}, err
	}
	number, err := r.number("from", 0, 1, maxID)
	if err != nil {
		return draft{}, err
	}
	if number == 0 {
		newest, err := s.newestVersion(r, entrantID)
		return draft{Language: newest.Language}, err
	}
	version, err := s.Store.VersionNumbered(r.Context(), entrantID, number)
	if err != nil {
		return draft{}, err
	}
	source, err := s.Store.Source(r.Context(), version.ID)
	return draft{
		Language:     version.Language,
		Filename:     version.Filename,
		Source:       editable(source),
		Log:          version.Log,
		PracticeOnly: version.PracticeOnly,
	}, err
}

// takeSubmitForm gives the source back with any refusal, so that nothing typed is lost.
func (s *server) takeSubmitForm(w http.ResponseWriter, r *request) error {
	text, version, refusal := s.submitFromForm(w, r)
	if refusal == nil {
		address := fmt.Sprintf("/versions/%d", version.ID)
		if time.Since(version.CreatedAt) > store.DoubleClick {
			address += "?again=true"
		}
		redirect(w, r, address)
		return nil
	}
	shown := s.problemOf(r, refusal)
	if shown.status == http.StatusUnauthorized {
		r.holder = nil
		shown = newProblem(shown.status, "you are not signed in any more, so nothing was submitted; your code is still here")
	}
	form, err := s.submitPage(r, text)
	if err != nil {
		return err
	}
	form.Problem = shown
	render(s, w, r, form)
	return nil
}

// submitFromForm takes the file that was chosen, or else the editor's text. It returns the draft even with an error.
func (s *server) submitFromForm(w http.ResponseWriter, r *request) (draft, store.Version, error) {
	if err := r.parseForm(); err != nil {
		return draft{}, store.Version{}, err
	}
	text, file, err := s.readSubmitForm(r)
	if err != nil {
		return text, store.Version{}, err
	}
	if token := r.PostForm.Get("token"); token != "" && r.holder == nil {
		if err := s.signInBrowser(w, r, token); err != nil {
			return text, store.Version{}, err
		}
	}
	entrantID, err := s.submitter(r)
	if err != nil {
		return text, store.Version{}, err
	}
	if file.name == "" {
		return text, store.Version{}, badRequest("choose the source's language")
	}
	version, err := s.submit(r, entrantID, file.name, bytes.NewReader(file.data))
	return text, version, err
}

// readSubmitForm returns the form both as a draft and as a file, which has no name if it has no language.
func (s *server) readSubmitForm(r *request) (draft, upload, error) {
	text := draft{
		Language:     r.PostForm.Get("language"),
		Filename:     r.PostForm.Get("filename"),
		Source:       r.textArea("source"),
		PracticeOnly: r.PostForm.Has("practice_only"),
	}
	file, err := r.upload()
	if err != nil {
		return text, upload{}, err
	}
	if file == nil {
		return text, upload{name: text.fileName(), data: []byte(text.Source)}, nil
	}
	if strings.TrimSpace(text.Source) != "" {
		return text, upload{}, badRequest("both a file and the editor's text came, so neither was submitted; " +
			"submit again to send the text, or empty the editor and choose the file again")
	}
	text.Source = editable(file.data)
	text.Filename = baseName(file.name)
	if language, err := s.languageOf(text.Filename); err == nil {
		text.Language = language
	}
	return text, *file, nil
}

// fileName keeps the name of the file that a draft came from, as long as that fits its language.
func (d draft) fileName() string {
	language, err := toolchain.LanguageNamed(d.Language)
	if err != nil {
		return ""
	}
	if slices.Contains(language.Extensions, strings.ToLower(path.Ext(d.Filename))) {
		return d.Filename
	}
	return pastedStem + language.Extensions[0]
}

// editable returns a file as text for a form, or "" if it is no text.
func editable(data []byte) string {
	text, err := textfile.ToUTF8(data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return ""
	}
	return strings.ToValidUTF8(string(text), "\ufffd")
}
