package viewer

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/series"
)

// gamesFromGame is the address of a series' list of games, relative to that of one of them.
const gamesFromGame = "./"

// A gamesPage is one page of the games of a series that pass a filter.
type gamesPage struct {
	// Show is the filter. The losses are those of the first bot.
	Show string
	Form whereForm
	// Total counts the games that match the form's expression, and Matching those of them that pass the filter.
	Total    int
	Matching int
	// Page counts from 1.
	Page int
	Rows []gameRow

	query      url.Values
	folderName string
}

func (*gamesPage) templateName() string { return "games.html" }
func (p *gamesPage) title() string      { return p.folderName }

// A gameRow is one line in the list of a series' or an arena's games. Its arrays are by seat.
type gameRow struct {
	Number int
	Seed   int64
	Names  [2]string
	Result game.Result
	// Link is the address of its replay, or empty if it has none.
	Link string
}

// Won reports whether a seat won the game.
func (r gameRow) Won(seat int) bool { return r.Result.Winner != nil && *r.Result.Winner == seat }

func (s seriesSite) renderGames(request *http.Request) ([]byte, error) {
	query := request.URL.Query()
	wantedPage, _ := strconv.Atoi(query.Get("page")) // What is not a number gives 0, and so the first page.
	list := &gamesPage{
		Show:       cmp.Or(query.Get("show"), showAll),
		Page:       max(1, wantedPage),
		query:      query,
		folderName: s.root.Name(),
	}
	wanted := queryOf(request)
	wanted.Tracking = false // A list shows nothing of it.
	list.Form.Question = wanted.Question
	for stored, err := range series.Select(request.Context(), s.root.FS(), wanted) {
		if err != nil {
			list.Form.Problem = err
			break
		}
		list.Total++
		list.add(stored)
	}
	slices.SortFunc(list.Rows, func(a, b gameRow) int { return cmp.Compare(a.Number, b.Number) })
	return renderStatic(list)
}

func (s seriesSite) renderGame(request *http.Request) ([]byte, error) {
	number, err := strconv.Atoi(request.PathValue("number"))
	if err != nil {
		return nil, fmt.Errorf("games are found by their numbers: %w", fs.ErrNotExist)
	}
	stored, err := series.FindGame(s.root.FS(), number)
	if err != nil {
		return nil, err
	}
	replay, err := stored.Replay()
	if err != nil {
		return nil, err
	}
	return Page(replay, s.navigationAround(request, number))
}

// navigationAround finds the games with the nearest numbers that pass the filter in the request's address.
func (s seriesSite) navigationAround(request *http.Request, number int) Navigation {
	query := request.URL.Query()
	wanted := queryOf(request)
	wanted.Tracking = false
	var previous, next, earlierGames int
	for stored, err := range series.Select(request.Context(), s.root.FS(), wanted) {
		if err != nil {
			break // The list will show it.
		}
		if !passesFilter(stored, query.Get("show")) {
			continue
		}
		if stored.Number < number {
			earlierGames++
		}
		if !stored.HasReplay() {
			continue
		}
		if stored.Number < number {
			previous = max(previous, stored.Number)
		}
		if stored.Number > number && (next == 0 || stored.Number < next) {
			next = stored.Number
		}
	}
	return Navigation{
		Back:     listAt(gamesFromGame, query, earlierGames),
		Previous: gameLink(previous, query),
		Next:     gameLink(next, query),
	}
}

// add keeps only the rows of this page, since a series may have millions.
func (p *gamesPage) add(stored series.StoredGame) {
	row := gameRow{Number: stored.Number, Seed: stored.Seed, Names: stored.Names, Result: stored.Result}
	if stored.HasReplay() {
		row.Link = gameLink(stored.Number, p.query)
	}
	if !passesFilter(stored, p.Show) {
		return
	}
	if p.Matching/rowsPerPage == p.Page-1 {
		p.Rows = append(p.Rows, row)
	}
	p.Matching++
}

func passesFilter(stored series.StoredGame, show string) bool {
	switch show {
	case showLosses:
		seat := slices.Index(stored.Bots[:], 0)
		winner := stored.Result.Winner
		return seat >= 0 && winner != nil && *winner != seat
	case showFaults:
		return len(stored.Result.Faults) > 0
	default:
		return true
	}
}

// Pages is how many pages the matching games fill.
func (p *gamesPage) Pages() int { return max(1, (p.Matching+rowsPerPage-1)/rowsPerPage) }

// Link returns the address of a page under a filter.
func (p *gamesPage) Link(show string, pageNumber int) string {
	query := maps.Clone(p.query)
	query.Set("show", show)
	query.Set("page", strconv.Itoa(pageNumber))
	return "?" + query.Encode()
}

// Previous returns the address of the page before this one, or nothing if there is none.
func (p *gamesPage) Previous() string {
	if p.Page == 1 {
		return ""
	}
	return p.Link(p.Show, min(p.Page-1, p.Pages()))
}

// Next returns the address of the page after this one, or nothing if there is none.
func (p *gamesPage) Next() string {
	if p.Page >= p.Pages() {
		return ""
	}
	return p.Link(p.Show, p.Page+1)
}
