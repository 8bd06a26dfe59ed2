package web

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/classlist"
)

// An Enrolment is what came of a class list.
type Enrolment struct {
	// Names are all that the list has, and Notes say how it was read.
	Names []string `json:"names"`
	Notes []string `json:"notes"`
	// Links are for those who were not enrolled before. A dry run has none.
	Links []Link `json:"links"`
}

// enrolList takes the body of the request as a class list.
func (s *server) enrolList(r *request) (Enrolment, error) {
	isDryRun, err := r.isSet("dry_run")
	if err != nil {
		return Enrolment{}, err
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, classlist.MaxBytes+1))
	if err != nil {
		return Enrolment{}, badRequest("the upload was cut short")
	}
	list, err := parseList(data, strings.Split(r.param("columns"), ","))
	if _, isInDoubt := errors.AsType[*classlist.ColumnError](err); isInDoubt {
		return Enrolment{}, badRequest("%v, and give their numbers as columns", err)
	}
	if err != nil {
		return Enrolment{}, badRequest("%v", err)
	}
	if err := s.noteKnownNames(r, &list); err != nil {
		return Enrolment{}, err
	}
	enrolment := Enrolment{Names: list.Names, Notes: list.Notes, Links: []Link{}}
	if isDryRun {
		return enrolment, nil
	}
	links, err := s.Store.Enrol(r.Context(), list.Names)
	if err != nil {
		return Enrolment{}, err
	}
	enrolment.Links = s.describeLinks(r, links)
	return enrolment, nil
}

// noteKnownNames adds notes on what enrolling does to those whom the ladder has already.
func (s *server) noteKnownNames(r *request, list *classlist.List) error {
	roll, err := s.Store.RollCall(r.Context())
	if err != nil {
		return err
	}
	isListed := map[string]bool{}
	for _, name := range list.Names {
		isListed[store.NameKey(name)] = true
	}
	var enrolled, removed []string
	for _, entrant := range roll {
		switch {
		case !isListed[store.NameKey(entrant.Name)]:
		case entrant.Removed:
			removed = append(removed, entrant.Name)
		default:
			enrolled = append(enrolled, entrant.Name)
		}
	}
	if len(enrolled) > 0 {
		list.Notes = append(list.Notes, "Enrolled already, and so given no new link: "+strings.Join(enrolled, ", ")+".")
	}
	if len(removed) > 0 {
		list.Notes = append(list.Notes, "Removed earlier, and brought back by this list: "+strings.Join(removed, ", ")+".")
	}
	return nil
}

// parseList takes the numbers of the columns as text, and passes over those that are empty.
func parseList(data []byte, columnTexts []string) (classlist.List, error) {
	var columns []int
	for _, text := range columnTexts {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		column, err := strconv.Atoi(text)
		if err != nil || slices.Contains(columns, column) {
			return classlist.List{}, badRequest("columns: expected different numbers, as in 2,1, found %q", game.Excerpt(text))
		}
		columns = append(columns, column)
	}
	return classlist.Parse(data, columns)
}

// A listStep is the form that shows a class list until it can be read.
type listStep struct {
	List string
	// Columns are to be chosen from, if the list leaves a doubt.
	Columns []classlist.Column
}

// A namesStep is the form that shows the names, to be checked before they are enrolled.
type namesStep struct {
	Names string
	Count int
	Notes []string
}

func (s *server) previewList(w http.ResponseWriter, r *request) error {
	pasted := r.textArea("list")
	file, err := r.upload()
	if err != nil {
		return err
	}
	data := []byte(pasted)
	if file != nil && strings.TrimSpace(pasted) != "" {
		s.showListAgain(w, r, data, errors.New("both a file and pasted text came; send one of them"))
		return nil
	}
	if file != nil {
		data = file.data
	}
	list, err := parseList(data, r.PostForm["columns"])
	if err != nil {
		s.showListAgain(w, r, data, err)
		return nil
	}
	if err := s.noteKnownNames(r, &list); err != nil {
		return err
	}
	content := namesStep{Names: strings.Join(list.Names, "\n"), Count: len(list.Names), Notes: list.Notes}
	render(s, w, r, page[namesStep]{template: "enrolnames", Title: "Check the names", Content: content})
	return nil
}

func (s *server) showListAgain(w http.ResponseWriter, r *request, data []byte, cause error) {
	form := page[listStep]{template: "enrollist", Title: "Class list", Content: listStep{List: editable(data)}}
	if strings.Contains(form.Content.List, "\ufffd") {
		form.Content.List = "" // Its accents are lost, so it must be sent again.
	}
	if doubt, isInDoubt := errors.AsType[*classlist.ColumnError](cause); isInDoubt {
		form.Content.Columns = doubt.Columns
	} else {
		form.Problem = badRequest("%v", cause)
	}
	render(s, w, r, form)
}

func (s *server) takeEnrolForm(w http.ResponseWriter, r *request) error {
	text := r.textArea("names")
	names, links, err := s.enrolNames(r, text)
	if err != nil {
		form := page[namesStep]{template: "enrolnames", Title: "Check the names", Content: namesStep{Names: text}}
		form.Problem = s.problemOf(r, err)
		render(s, w, r, form)
		return nil
	}
	isNew := map[string]bool{}
	for _, link := range links {
		isNew[link.Name] = true
	}
	known := slices.DeleteFunc(names, func(name string) bool { return isNew[name] })
	return s.showLinks(w, r, s.describeLinks(r, links), known)
}

func (s *server) enrolNames(r *request, text string) ([]string, []store.Link, error) {
	names, err := classlist.ParseNames(text)
	if err != nil {
		return nil, nil, badRequest("%v", err)
	}
	links, err := s.Store.Enrol(r.Context(), names)
	return names, links, err
}
