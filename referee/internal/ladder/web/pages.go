package web

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// These say how many items of each list an entrant's page shows. It links to the rest.
const (
	versionsShown  = 10
	opponentsShown = 10
	matchesShown   = 20
)

type standingsContent struct {
	// Finals are all that there have been, the newest first.
	Finals []Final
	// Reader is the name of the entrant who is signed in, if any.
	Reader string
	// Leagues are all that can be chosen, and Standings those of the one that is shown.
	Leagues   []board.Standings
	Standings Standings
	Scale     eloScale
	// AskedFinal is the final that the query asked for, if any. The page's links keep to it.
	AskedFinal string
	// CanPromote is false in the highest league, and in a final.
	CanPromote bool
}

// standingsPage shows the league that the path names.
func (s *server) standingsPage(r *request) (page[standingsContent], error) {
	all, err := s.chooseStandings(r)
	if err != nil {
		return page[standingsContent]{}, err
	}
	league := r.PathValue("league")
	standings, err := all.page(r, league)
	if err != nil {
		return page[standingsContent]{}, err
	}
	highest := all.leagues[len(all.leagues)-1].League
	content := standingsContent{
		Finals:     s.View().allFinals(),
		Leagues:    all.leagues,
		Standings:  standings,
		Scale:      newEloScale(standings.Items),
		AskedFinal: r.URL.Query().Get("final"),
		CanPromote: league != highest && all.final == nil,
	}
	if r.isEntrant() {
		content.Reader = r.holder.Name
	}
	return page[standingsContent]{template: "standings", Title: league, Content: content}, nil
}

type entrantContent struct {
	Entrant store.Entrant
	// IsOwn is set if the reader may act for the entrant, and IsSelf if the reader is the entrant.
	IsOwn     bool
	IsSelf    bool
	Progress  Progress
	Chart     *chart
	Versions  Page[Version]
	Opponents Page[store.Rivalry]
	Matches   Page[Match]
}

func (s *server) entrantPage(r *request) (page[entrantContent], error) {
	entrant, err := s.entrant(r)
	if err != nil {
		return page[entrantContent]{}, err
	}
	content := entrantContent{Entrant: entrant, IsOwn: r.actsFor(entrant)}
	content.IsSelf = content.IsOwn && r.isEntrant()
	content.Progress, err = s.progressOf(r, entrant)
	if err != nil {
		return page[entrantContent]{}, err
	}
	content.Chart, err = s.chartOf(r, content.Progress.Place)
	if err != nil {
		return page[entrantContent]{}, err
	}
	content.Versions, err = s.versions(r.forFirst(versionsShown))
	if err != nil {
		return page[entrantContent]{}, err
	}
	content.Opponents, err = s.opponents(r.forFirst(opponentsShown))
	if err != nil {
		return page[entrantContent]{}, err
	}
	content.Matches, err = s.matches(r.forFirst(matchesShown))
	return page[entrantContent]{template: "entrant", Title: entrant.Name, Content: content}, err
}

// actsFor reports whether the request may submit for an entrant.
func (r *request) actsFor(entrant store.Entrant) bool {
	return r.owns(entrant.ID) && entrant.Kind == store.Person && !entrant.Removed
}

// chartOf ends the stored history with the rating as it is now.
func (s *server) chartOf(r *request, place *Place) (*chart, error) {
	history, err := s.ratingPoints(r.forFirst(chartPoints))
	if err != nil {
		return nil, err
	}
	points := history.Items
	slices.Reverse(points)
	if place != nil && place.Rating != nil && !place.Boss {
		now := store.RatingPoint{Version: place.Version, League: place.League, Games: place.Games, Rating: *place.Rating}
		points = append(points, now)
	}
	return newChart(points), nil
}

type listContent[T any] struct {
	Heading string
	Entrant string
	List    Page[T]
}

func (s *server) versionsPage(r *request) (page[listContent[Version]], error) {
	return listPage(r, "versions", "Versions", s.versions)
}

func (s *server) opponentsPage(r *request) (page[listContent[store.Rivalry]], error) {
	return listPage(r, "opponents", "Head to head", s.opponents)
}

// listPage makes a page that has nothing on it but one of an entrant's lists.
func listPage[T any](
	r *request, template, title string, fetch func(*request) (Page[T], error),
) (page[listContent[T]], error) {
	list, err := fetch(r)
	if err != nil {
		return page[listContent[T]]{}, err
	}
	content := listContent[T]{Heading: title, Entrant: r.PathValue("name"), List: list}
	return page[listContent[T]]{template: template, Title: title, Content: content}, nil
}

type versionContent struct {
	Version Version
	Entrant store.Entrant
	// Owned is set if the reader may see the private parts, and CanAct if the reader may submit for the entrant.
	Owned  bool
	CanAct bool
	Source string
	// Waiting says what a version that is building waits for.
	Waiting string
	// IsRepeat is set if the reader has just submitted this version's source again.
	IsRepeat bool
	// FaultTurn is the turn on which a fault ended its trial game, if one did.
	FaultTurn int
}

func (s *server) versionPage(r *request) (page[versionContent], error) {
	version, err := s.version(r)
	if err != nil {
		return page[versionContent]{}, err
	}
	entrant, err := s.entrantNamed(r, version.Entrant)
	if err != nil {
		return page[versionContent]{}, err
	}
	content := versionContent{Version: version, Entrant: entrant, Owned: r.owns(entrant.ID), CanAct: r.actsFor(entrant)}
	content.IsRepeat = r.param("again") != ""
	// The page does without the source if that is another's, or if the version is a command and has none.
	if file, err := s.source(r); err == nil {
		content.Source = editable(file.data)
	}
	if version.TrialID != 0 && version.Log != "" {
		trial, err := s.Store.UnratedGame(r.Context(), version.TrialID)
		if err != nil {
			return page[versionContent]{}, err
		}
		content.FaultTurn = trial.Turn
	}
	view := s.View()
	for _, task := range view.Tasks {
		if task.IsBuild() && task.Versions[0] == version.ID {
			content.Waiting = s.describeBuild(view, task, version.Version)
		}
	}
	title := fmt.Sprintf("%s v%d", version.Entrant, version.Number)
	return page[versionContent]{template: "version", Title: title, Content: content}, nil
}
