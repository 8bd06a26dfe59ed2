package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/games"
)

const operatorAddress = "/operator"

type operatorContent struct {
	Status Status
	Finals []Final
	About  string
	Bosses []string
	Roster Page[store.Attendance]
	// OnlyMissing is set if the roster has only those who have no bot.
	OnlyMissing bool
	// People counts those who are enrolled, and Missing those of them who have no bot.
	People  int
	Missing int
	// Troubles are what keeps the ladder from storing things, in the words of its log.
	Troubles []string
}

func (s *server) operatorPage(r *request) (page[operatorContent], error) {
	status, err := s.status(r)
	if err != nil {
		return page[operatorContent]{}, err
	}
	about, err := s.about(r)
	if err != nil {
		return page[operatorContent]{}, err
	}
	roll, err := s.rollCall(r)
	if err != nil {
		return page[operatorContent]{}, err
	}
	content := operatorContent{
		Status:   status,
		Finals:   s.View().allFinals(),
		About:    about.Markdown,
		Bosses:   games.Of(s.Leagues[0].Rules.Game).Bosses,
		Troubles: s.troubles(),
	}
	for _, attendance := range roll {
		if attendance.Kind == store.Person && !attendance.Removed {
			content.People++
		}
		if isMissing(attendance) {
			content.Missing++
		}
	}
	content.OnlyMissing, err = r.isSet("missing")
	if err != nil {
		return page[operatorContent]{}, err
	}
	content.Roster, err = pageOfRoll(r, roll)
	return page[operatorContent]{template: "operator", Title: "Operator", Content: content}, err
}

// operatorForm makes a form refuse everyone but the operator.
func operatorForm(respond responder) responder {
	return func(w http.ResponseWriter, r *request) error {
		if err := r.mustOwn(store.Operator); err != nil {
			return err
		}
		return respond(w, r)
	}
}

// control has a form do what a call of the API does, and then return to the operator's page.
func control[T any](handle func(*request) (T, error)) responder {
	return func(w http.ResponseWriter, r *request) error {
		if _, err := handle(r); err != nil {
			return err
		}
		redirect(w, r, operatorAddress)
		return nil
	}
}

func operatorQuestion(step, consequence string) *question {
	return &question{Title: step + "?", Consequence: consequence, Button: step, Back: operatorAddress}
}

func (s *server) askToClose(*request) (*question, error) {
	return operatorQuestion("Close submissions now",
		"Nobody can submit, or go back to an earlier version, until you open them again. The bots play on."), nil
}

func (s *server) askToOpen(r *request) (*question, error) {
	status, err := s.status(r)
	if err != nil || status.Final == nil {
		return nil, err
	}
	consequence := "Its results stay, but the standings go back to counting all games, and entrants can submit again."
	if !status.Final.Done {
		consequence = fmt.Sprintf("It has played only %d of its %d games, and can never be finished. ",
			status.Final.Played, status.Final.Planned) + consequence
	}
	return operatorQuestion(fmt.Sprintf("End final %d and open submissions", status.Final.ID), consequence), nil
}

func (s *server) askForFinal(r *request) (*question, error) {
	games, err := r.finalGames()
	if err != nil {
		return nil, err
	}
	view := s.View()
	pairings := 0
	var unplaced []string
	for level, standings := range view.Standings[noFinal] {
		pairings += len(standings.Rows) * (len(standings.Rows) - 1) / 2
		if level < len(s.Leagues)-1 {
			unplaced = append(unplaced, mayYetMoveUp(standings)...)
		}
	}
	consequence := fmt.Sprintf("Submissions close, and nobody moves up any more. "+
		"Every two bots of a league play %d games, which makes %d in all.", games, games*int64(pairings))
	if len(unplaced) > 0 {
		const mostNamed = 10
		consequence += fmt.Sprintf(" The ladder has not finished deciding whether %s should move up, among them %s.",
			count(len(unplaced), "bot"), strings.Join(unplaced[:min(len(unplaced), mostNamed)], ", "))
	}
	return operatorQuestion("Start the final", consequence), nil
}

func (s *server) askToRevoke(r *request) (*question, error) {
	entrant, err := s.entrant(r)
	return operatorQuestion("Revoke the access of "+entrant.Name,
		"Their token and link stop working, and their browsers are signed out. Their bot plays on. "+
			"A new link lets them in again."), err
}

func (s *server) askToRemove(r *request) (*question, error) {
	entrant, err := s.entrant(r)
	return operatorQuestion("Remove "+entrant.Name,
		"They are signed out, and leave the standings. If there is a final, they are out of it for good. "+
			"Their versions and games are kept, and enrolling the name again brings them back."), err
}

func (s *server) askToRenewLinks(*request) (*question, error) {
	return operatorQuestion("Make new links",
		"Everyone who has not used their link gets a new one. The links that you have handed out to them stop working."), nil
}

func (s *server) takeRenewLinksForm(w http.ResponseWriter, r *request) error {
	links, err := s.renewLinks(r)
	if err != nil {
		return err
	}
	return s.showLinks(w, r, links.Items, nil)
}

func (s *server) askForOperatorToken(*request) (*question, error) {
	return operatorQuestion("Replace the operator's token",
		"The old token stops working, in every other browser and on the command line."), nil
}

func (s *server) takeOperatorTokenForm(w http.ResponseWriter, r *request) error {
	invitation, err := s.newOperatorToken(r)
	if err != nil {
		return err
	}
	s.showToken(w, r, invitation)
	return nil
}
