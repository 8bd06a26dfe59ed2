package web

import (
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"slices"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

// Rules are all that it takes to write a bot for one league.
type Rules struct {
	League string `json:"league"`
	Boss   string `json:"boss"`
	// Below is the league that the changes are measured from. It is empty for the lowest.
	Below string `json:"below,omitempty"`
	rulebook.Book
}

// PictureHTML is safe, because the picture is drawn from the league's numbers alone.
func (r Rules) PictureHTML() template.HTML { return template.HTML(r.Picture) }

// writeRules returns those of every league, from the lowest to the highest.
func writeRules(options Options) ([]Rules, error) {
	var all []Rules
	var below *leagues.League
	for _, league := range options.Leagues {
		book, err := games.Rulebook(league.Rules, below)
		if err != nil {
			return nil, fmt.Errorf("write the rules of %s: %w", league.Rules.Name, err)
		}
		book.Sections = append(book.Sections, ladderLimits(options))
		rules := Rules{League: league.Rules.Name, Boss: league.BossName, Book: book}
		if below != nil {
			rules.Below = below.Name
		}
		all = append(all, rules)
		below = league.Rules
	}
	return all, nil
}

func ladderLimits(options Options) rulebook.Section {
	const text = `- A bot is one source file of at most %d MiB, and may take %d seconds to build.
- It may use %d MiB of memory, and %d processes and threads.
- Count on nothing but its language's standard library. A practice-only version can try whether more is installed.
- It has no network and no data files, and keeps nothing from one game to the next.
- Its answers may have 200 bytes each on average, plus 32 KiB in a whole game.
- You can submit %d times an hour, and ask for %d practice games an hour.
`
	limits := options.Sandbox
	markdown := fmt.Sprintf(text, maxSourceMiB, limits.BuildSeconds, limits.MemoryMiB, limits.Processes,
		options.SubmissionsPerHour, options.PracticePerHour)
	return rulebook.Section{ID: "ladder", Title: "This ladder's limits", Markdown: markdown}
}

// levelNamed returns the index of a league, or an error that is shown as not found.
func (s *server) levelNamed(name string) (int, error) {
	level := slices.IndexFunc(s.Leagues, func(league store.League) bool { return league.Rules.Name == name })
	if level < 0 {
		return 0, fmt.Errorf("league %q: %w", game.Excerpt(name), store.ErrNotFound)
	}
	return level, nil
}

func (s *server) rules(r *request) (Rules, error) {
	level, err := s.levelNamed(r.PathValue("league"))
	if err != nil {
		return Rules{}, err
	}
	return s.rulebooks[level], nil
}

type rulesContent struct {
	Rules
	All      []Rules
	Starters []Starter
}

func (s *server) rulesPage(r *request) (page[rulesContent], error) {
	rules, err := s.rules(r)
	if err != nil {
		return page[rulesContent]{}, err
	}
	content := rulesContent{Rules: rules, All: s.rulebooks, Starters: s.activeStarters()}
	return page[rulesContent]{template: "rules", Title: "Rules of " + rules.League, Content: content}, nil
}

// toOwnLeague leads to a page of the reader's league. For anyone else, the rules are those of the lowest league, and
// the standings those of the highest that has been reached.
func (s *server) toOwnLeague(subpage string) responder {
	return func(w http.ResponseWriter, r *request) error {
		league := s.Leagues[0].Rules.Name
		if subpage == "" {
			league = allStandings{leagues: s.View().Standings[noFinal]}.highestReached()
		}
		if r.isEntrant() {
			entrant, err := s.entrantNamed(r, r.holder.Name)
			if err != nil {
				return err
			}
			league = entrant.League
		}
		address := leagueAddress(league) + subpage
		if final := r.param("final"); final != "" {
			address += "?final=" + url.QueryEscape(final)
		}
		redirect(w, r, address)
		return nil
	}
}
