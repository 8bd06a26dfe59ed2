package web

import (
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// leadersShown is how many rows of each league the front page has.
const leadersShown = 5

type homeContent struct {
	Title string
	// Rules are those of the reader's league, or of the lowest.
	Rules    Rules
	About    string
	Starters []Starter

	IsOperator bool
	// Entrant is nil unless one is signed in.
	Entrant  *store.Entrant
	Progress Progress

	// Final is the current one, whose standings the Leagues then have. They go from the highest to the lowest.
	Final   *Final
	Leagues []leaders
	Finals  []Final
}

type leaders struct {
	League string
	Rows   []board.Row
	// Others counts the rows that are left out.
	Others int
}

func (s *server) homePage(r *request) (page[homeContent], error) {
	about, err := s.about(r)
	if err != nil {
		return page[homeContent]{}, err
	}
	all, err := s.chooseStandings(r)
	if err != nil {
		return page[homeContent]{}, err
	}
	content := homeContent{
		Title:      s.Title,
		Rules:      s.rulebooks[0],
		About:      about.Markdown,
		Starters:   s.activeStarters(),
		IsOperator: r.isOperator(),
		Final:      all.final,
		Finals:     s.View().allFinals(),
	}
	for _, standings := range slices.Backward(all.leagues) {
		shown := min(leadersShown, len(standings.Rows))
		content.Leagues = append(content.Leagues,
			leaders{League: standings.League, Rows: standings.Rows[:shown], Others: len(standings.Rows) - shown})
	}
	if r.isEntrant() {
		if err := s.addOwnProgress(r, &content); err != nil {
			return page[homeContent]{}, err
		}
	}
	return page[homeContent]{template: "home", Title: content.Rules.Game, Content: content}, nil
}

func (s *server) addOwnProgress(r *request, content *homeContent) error {
	entrant, err := s.entrantNamed(r, r.holder.Name)
	if err != nil {
		return err
	}
	content.Entrant = &entrant
	content.Rules = s.rulebooks[store.LevelOf(s.Leagues, entrant.League)]
	content.Progress, err = s.progressOf(r, entrant)
	return err
}

type helpContent struct {
	Policy          board.Policy
	PracticePerHour int
	Server          string
}

func (s *server) helpPage(r *request) (page[helpContent], error) {
	content := helpContent{Policy: s.Policy, PracticePerHour: s.PracticePerHour, Server: s.siteURL(r)}
	return page[helpContent]{template: "help", Title: "How the ladder works", Content: content}, nil
}
