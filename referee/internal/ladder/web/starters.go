package web

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/starters"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/games"
)

// A Starter is a whole bot for the ladder's game, to begin from.
type Starter struct {
	Language string `json:"language"`
	Filename string `json:"filename"`
	// Source is the address of its file.
	Source string `json:"source"`

	embeddedPath string
}

// activeStarters lists those in the languages that some worker can run. A language that the operator added has none.
func (s *server) activeStarters() []Starter {
	paths := games.Starters(games.Of(s.Leagues[0].Rules.Game))
	active := []Starter{}
	for _, language := range s.View().languages() {
		if file, exists := paths[language]; exists {
			active = append(active, Starter{
				Language:     language,
				Filename:     path.Base(file),
				Source:       API + "/starters/" + url.PathEscape(language),
				embeddedPath: file,
			})
		}
	}
	return active
}

func (s *server) starters(r *request) (Page[Starter], error) {
	return pageOfSlice(r, s.activeStarters())
}

func (s *server) starterIn(language string) (Starter, []byte, error) {
	active := s.activeStarters()
	i := slices.IndexFunc(active, func(starter Starter) bool { return starter.Language == language })
	if i < 0 {
		return Starter{}, nil, fmt.Errorf("a starter in %q: %w", game.Excerpt(language), store.ErrNotFound)
	}
	source, err := fs.ReadFile(starters.Files(), active[i].embeddedPath)
	if err != nil {
		return Starter{}, nil, fmt.Errorf("read the starter: %w", err)
	}
	return active[i], source, nil
}

func (s *server) starterFile(r *request) (download, error) {
	starter, source, err := s.starterIn(r.PathValue("language"))
	return download{name: starter.Filename, contentType: "text/plain; charset=utf-8", data: source}, err
}

type starterContent struct {
	Starter
	Text string
}

func (s *server) starterPage(r *request) (page[starterContent], error) {
	starter, source, err := s.starterIn(r.PathValue("language"))
	content := starterContent{Starter: starter, Text: string(source)}
	return page[starterContent]{template: "starter", Title: "Starter", Content: content}, err
}
