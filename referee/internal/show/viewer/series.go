package viewer

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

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

func (s seriesSite) renderReport(*http.Request) ([]byte, error) {
	report, err := series.Load(s.root.FS(), games.Ratios)
	if err != nil {
		return nil, err
	}
	return renderStatic(seriesPage{Report: report, folderName: s.root.Name()})
}

// A seriesPage shows the report of a series.
type seriesPage struct {
	*series.Report
	folderName string
}

func (seriesPage) templateName() string { return "series.html" }
func (p seriesPage) title() string      { return p.folderName }

// LinkTo returns the address of a fault's replay, opened on the turn of the fault.
func (seriesPage) LinkTo(fault series.Fault) string {
	name := url.PathEscape(filepath.Base(fault.Replay))
	return fmt.Sprintf("replays/match/%s#turn=%d", name, fault.Turn)
}

// Chart returns the chart of a pairing's Elo estimate.
func (seriesPage) Chart(pairing series.Pairing) eloChart {
	return newEloChart(pairing)
}
