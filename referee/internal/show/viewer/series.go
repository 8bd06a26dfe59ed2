package viewer

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/compare/losses"
	"github.com/periscope-referee/periscope/referee/internal/compare/series"
	"github.com/periscope-referee/periscope/referee/internal/games"
)

// reportFromList is the address of a series' report, relative to that of the list of its replays.
const reportFromList = "../"

// A seriesSite is a series folder that is being served.
type seriesSite struct {
	root *os.Root
}

// seriesHandler serves the report of a series folder, as it stands at each visit, its games and the replays that it
// kept.
func seriesHandler(root, replayRoot *os.Root) http.Handler {
	site := seriesSite{root: root}
	mux := http.NewServeMux()
	mux.Handle("/replays/", http.StripPrefix("/replays", folderHandler(replayRoot, reportFromList)))
	mux.Handle("GET /games/{$}", pageHandler(reportFromList, site.renderGames))
	mux.Handle("GET /games/{number}", pageHandler(gamesFromGame, site.renderGame))
	mux.Handle("GET /{$}", pageHandler("", site.renderReport))
	return mux
}

func queryOf(request *http.Request) series.Query {
	return series.Query{Question: questionOf(request), RatiosOf: games.Ratios, ObserverOf: games.Observer}
}

// renderReport shows all games if the question fails, so that the user can mend it in the form.
func (s seriesSite) renderReport(request *http.Request) ([]byte, error) {
	query := queryOf(request)
	form := whereForm{Question: query.Question}
	report, err := series.Load(request.Context(), s.root.FS(), query)
	if err != nil && query.Question != (filter.Question{}) {
		form.Problem = err
		query.Question = filter.Question{}
		report, err = series.Load(request.Context(), s.root.FS(), query)
	}
	if err != nil {
		return nil, err
	}
	return renderStatic(seriesPage{Report: report, Form: form, folderName: s.root.Name()})
}

// A seriesPage shows the report of a series.
type seriesPage struct {
	*series.Report
	Form       whereForm
	folderName string
}

func (seriesPage) templateName() string { return "series.html" }
func (p seriesPage) title() string      { return p.folderName }

// GamesLink returns the address of the list of the report's games, under one of the list's own filters.
func (p seriesPage) GamesLink(show string) string {
	query := url.Values{"show": {show}}
	if p.Where != nil {
		query.Set("where", p.Where.Expression)
	}
	return "games/?" + query.Encode()
}

// Why returns the section on one of the report's studies.
func (p seriesPage) Why(study losses.Study) whySection {
	section := whySection{Study: study, list: "games/", query: url.Values{}}
	if p.HasTracker {
		section.TrackingLink = p.Form.trackingLink()
	}
	return section
}

// LinkTo returns the address of a fault's replay, opened on the turn of the fault.
func (seriesPage) LinkTo(fault series.Fault) string {
	name := url.PathEscape(filepath.Base(fault.Replay))
	return fmt.Sprintf("replays/match/%s#turn=%d", name, fault.Turn)
}

// Chart returns the chart of a pairing's Elo estimate.
func (seriesPage) Chart(pairing series.Pairing) eloChart {
	return newEloChart(pairing)
}
