package web

import (
	"encoding/base64"
	"errors"
	"html/template"
	"net/http"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/referee/internal/show/viewer"
)

// A Link signs an entrant in once. It is shown only in the answer that makes it.
type Link struct {
	Name      string    `json:"name"`
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// An Identity says whose a token is. The operator has no name.
type Identity struct {
	Name     string `json:"name,omitempty"`
	Operator bool   `json:"operator"`
}

func (s *server) me(r *request) (Identity, error) {
	if r.holder == nil {
		return Identity{}, errTokenNeeded
	}
	return Identity{Name: r.holder.Name, Operator: r.isOperator()}, nil
}

func (s *server) describeLinks(r *request, stored []store.Link) []Link {
	links := []Link{}
	for _, link := range stored {
		links = append(links, Link{Name: link.Name, URL: s.siteURL(r) + joinPath + link.Secret, ExpiresAt: link.ExpiresAt})
	}
	return links
}

func (s *server) newLink(r *request) (Link, error) {
	entrant, err := s.ownEntrant(r)
	if err != nil {
		return Link{}, err
	}
	links, err := s.Store.NewLinks(r.Context(), []store.Entrant{entrant})
	if err != nil {
		return Link{}, err
	}
	return s.describeLinks(r, links)[0], nil
}

// renewLinks makes one for each person who has not used theirs. Those whose access was revoked get none.
func (s *server) renewLinks(r *request) (Page[Link], error) {
	roll, err := s.Store.RollCall(r.Context())
	if err != nil {
		return Page[Link]{}, err
	}
	var waiting []store.Entrant
	for _, attendance := range roll {
		if attendance.Access == store.AccessLink || attendance.Access == store.AccessExpiredLink {
			waiting = append(waiting, attendance.Entrant)
		}
	}
	links, err := s.Store.NewLinks(r.Context(), waiting)
	if err != nil {
		return Page[Link]{}, err
	}
	return Page[Link]{Items: s.describeLinks(r, links)}, nil
}

func (s *server) useLink(r *request) (Invitation, error) {
	token, err := s.Store.UseLink(r.Context(), r.PathValue("secret"))
	if err != nil {
		return Invitation{}, explainDeadLink(err)
	}
	if err := s.signIn(r, token); err != nil {
		return Invitation{}, err
	}
	return Invitation{Name: r.holder.Name, Token: token}, nil
}

func explainDeadLink(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return newProblem(http.StatusNotFound,
			"this sign-in link has been used, has expired, or was replaced; the operator can give you a new one")
	}
	return err
}

func (s *server) newToken(r *request) (Invitation, error) {
	entrant, err := s.ownEntrant(r)
	if err != nil {
		return Invitation{}, err
	}
	token, err := s.Store.NewToken(r.Context(), entrant)
	if err != nil {
		return Invitation{}, err
	}
	return Invitation{Name: entrant.Name, Token: token}, nil
}

type linksContent struct {
	Title string
	Links []Link
	// Known names those on a class list who were enrolled already.
	Known []string
	// CSV holds the links themselves, since the server cannot give them again.
	CSV template.URL
	// IsLocal is set if the links' address works only on this machine.
	IsLocal bool
	Back    string
}

func (s *server) showLinks(w http.ResponseWriter, r *request, links []Link, known []string) error {
	records := [][]string{{"name", "link", "expires"}}
	for _, link := range links {
		records = append(records, []string{termtext.Cell(link.Name), link.URL, link.ExpiresAt.Format(time.DateOnly)})
	}
	const forExcel = true
	file, err := encodeCSV(records, forExcel)
	if err != nil {
		return err
	}
	content := linksContent{
		Title:   s.Title,
		Links:   links,
		Known:   known,
		CSV:     template.URL("data:text/csv;base64," + base64.StdEncoding.EncodeToString(file)),
		IsLocal: s.PublicURL == "" && viewer.IsLocal(r.Host),
		Back:    r.ownAddress(),
	}
	render(s, w, r, page[linksContent]{template: "links", Title: "Sign-in links", Content: content})
	return nil
}

func (s *server) takeLinkForm(w http.ResponseWriter, r *request) error {
	link, err := s.newLink(r)
	if err != nil {
		return err
	}
	return s.showLinks(w, r, []Link{link}, nil)
}

type tokenContent struct {
	Invitation
	Server string
	Back   string
}

func (s *server) takeTokenForm(w http.ResponseWriter, r *request) error {
	ask := func(r *request) (*question, error) {
		entrant, err := s.ownEntrant(r)
		return &question{
			Title:       "Make a token for " + entrant.Name + "?",
			Consequence: "A token works like a password, in any browser and on the command line. It replaces any earlier one.",
			Button:      "Make a token",
			Back:        r.ownAddress(),
		}, err
	}
	return s.askFirst(ask, func(w http.ResponseWriter, r *request) error {
		invitation, err := s.newToken(r)
		if err != nil {
			return err
		}
		s.showToken(w, r, invitation)
		return nil
	})(w, r)
}

// showToken keeps the browser signed in if the new token replaces its own.
func (s *server) showToken(w http.ResponseWriter, r *request, invitation Invitation) {
	if r.holder.Name == invitation.Name && !r.holder.BySession {
		s.setTokenCookie(w, r, invitation.Token)
	}
	content := tokenContent{Invitation: invitation, Server: s.siteURL(r), Back: r.ownAddress()}
	render(s, w, r, page[tokenContent]{template: "token", Title: "A new token", Content: content})
}
