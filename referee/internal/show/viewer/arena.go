package viewer

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
)

// What a page has room for. The JSON of `arena show` has the rest.
const (
	pageCrosstableBots = 24
	pageDataColumns    = 32
)

// An arenaSite is an arena that is being served.
type arenaSite struct {
	arena *arena.Arena
}

// arenaHandler serves an arena's standings, a page for each bot, and its games.
func arenaHandler(opened *arena.Arena) http.Handler {
	site := arenaSite{arena: opened}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", pageHandler("", site.renderStandings))
	mux.Handle("GET /bots/{name}", pageHandler("/", site.renderBot))
	mux.Handle("GET /games/{$}", pageHandler("/", site.renderGames))
	mux.Handle("GET /games/{number}", pageHandler("/games/", site.renderGame))
	mux.Handle("GET /revision", revisionHandler(site.revision))
	return mux
}

func (s arenaSite) revision(request *http.Request) (int64, error) {
	state, err := s.arena.State(request.Context())
	return state.Revision, err
}

// A livePage is the part that an arena's live pages share.
type livePage struct {
	// Revision is read before the games are, so a change in between is shown at the next look.
	Revision int64
	Form     whereForm
}

// ask answers a request's question. If the question makes no sense, it answers the plain one, and puts the problem into
// the form, so that the user can mend it there.
func (s arenaSite) ask(request *http.Request, answer func(filter.Question) error) (livePage, error) {
	state, err := s.arena.State(request.Context())
	if err != nil {
		return livePage{}, err
	}
	live := livePage{Revision: state.Revision, Form: whereForm{Question: questionOf(request)}}
	err = answer(live.Form.Question)
	if _, isInQuestion := errors.AsType[arena.QuestionError](err); isInQuestion {
		live.Form.Problem = err
		err = answer(filter.Question{})
	}
	return live, err
}

// withFilter adds to an address the expression that a report is under, if any.
func withFilter(address string, query url.Values, where *arena.Selection) string {
	if where != nil {
		query.Set("where", where.Expression)
	}
	return withQuery(address, query)
}

// An arenaPage shows the standings.
type arenaPage struct {
	livePage
	*arena.Standings
	folderName string
}

func (arenaPage) templateName() string { return "arena.html" }
func (p arenaPage) title() string      { return p.folderName }

func (s arenaSite) renderStandings(request *http.Request) ([]byte, error) {
	content := arenaPage{folderName: s.arena.Dir}
	anchor := request.URL.Query().Get("anchor")
	var err error
	content.livePage, err = s.ask(request, func(question filter.Question) error {
		content.Standings, err = s.arena.Standings(request.Context(),
			arena.StandingsQuery{Where: question.Where, Anchor: anchor})
		return err
	})
	if err != nil {
		return nil, err
	}
	if anchor != "" {
		content.Form.Kept = url.Values{"anchor": {anchor}}
	}
	return renderLive(content)
}

// A linkedTable has a heading, and rows whose first cells lead somewhere.
type linkedTable struct {
	Heading []string
	Rows    []linkedRow
}

type linkedRow struct {
	Label string
	Link  string
	Cells []string
}

// newLinkedTable takes cells with a heading first, and the address for each row below that.
func newLinkedTable(cells [][]string, linkOf func(row int) string) linkedTable {
	table := linkedTable{Heading: cells[0]}
	for i, row := range cells[1:] {
		table.Rows = append(table.Rows, linkedRow{Label: row[0], Link: linkOf(i), Cells: row[1:]})
	}
	return table
}

func (p arenaPage) botLink(name string) string {
	return withFilter("/bots/"+url.PathEscape(name), url.Values{}, p.Where)
}

// RankingTable leads to each bot's page.
func (p arenaPage) RankingTable() linkedTable {
	cells, _ := p.Table(pageDataColumns)
	return newLinkedTable(cells, func(row int) string { return p.botLink(p.Ranking[row].Name) })
}

// CrosstableCells has a heading first.
func (p arenaPage) CrosstableCells() [][]string { return p.Crosstable(pageCrosstableBots) }

// GamesLink returns the address of the list of the page's games.
func (p arenaPage) GamesLink() string { return withFilter("/games/", url.Values{}, p.Where) }

// Chart returns the chart of strength over versions.
func (p arenaPage) Chart() versionChart { return newVersionChart(p.InOrderAdded(), p.botLink) }

type textPart struct {
	Text      string
	IsCommand bool
}

// SplitAtCommands takes a sentence that has backticks around its commands.
func (arenaPage) SplitAtCommands(text string) []textPart {
	var parts []textPart
	for i, part := range strings.Split(text, "`") {
		parts = append(parts, textPart{Text: part, IsCommand: i%2 == 1})
	}
	return parts
}
