package viewer

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/tune"
)

// A tuningSite is the folder of a tuning run that is being served.
type tuningSite struct {
	root *os.Root
}

// tuningHandler serves a run's report, live, and the replays that it has kept.
func tuningHandler(root, replayRoot *os.Root) http.Handler {
	site := tuningSite{root: root}
	mux := http.NewServeMux()
	mux.Handle("/replays/", http.StripPrefix("/replays", folderHandler(replayRoot, reportFromList)))
	mux.Handle("GET /{$}", pageHandler("", site.renderReport))
	mux.Handle("GET /revision", revisionHandler(site.revision))
	return mux
}

func (s tuningSite) revision(*http.Request) (int64, error) {
	info, err := s.root.Stat(tune.ReportFile)
	if err != nil {
		return 0, err
	}
	return info.ModTime().UnixNano(), nil
}

func (s tuningSite) renderReport(request *http.Request) ([]byte, error) {
	revision, err := s.revision(request)
	if err != nil {
		return nil, err
	}
	report, err := tune.ReadReport(s.root.FS())
	if err != nil {
		return nil, err
	}
	return renderLive(tuningPage{Report: report, Revision: revision, folderName: s.root.Name()})
}

// A tuningPage shows the report of a tuning run.
type tuningPage struct {
	*tune.Report
	Revision   int64
	folderName string
}

func (tuningPage) templateName() string { return "tuning.html" }
func (p tuningPage) title() string      { return p.folderName }

// A parameterChart shows how one parameter's guess and window moved as games were played. Its axis is the whole range.
type parameterChart struct {
	tune.ParameterReport
	// Line and Band are lists of SVG points: the guess, and the outline of the window.
	Line string
	Band string
	// StartY is the height of the start, as a percentage.
	StartY string
}

// Charts has one for each parameter.
func (p tuningPage) Charts() []parameterChart {
	var charts []parameterChart
	for i, parameter := range p.Parameters {
		y := func(value float64) float64 { return chartSize * (1 - parameter.Position(value)) }
		var guesses, upperEdge, lowerEdge []string
		for _, point := range p.History {
			x := chartSize * float64(point.Games) / math.Max(1, float64(p.PlannedGames))
			guesses = append(guesses, svgPoint(x, y(point.Windows[i].Guess)))
			upperEdge = append(upperEdge, svgPoint(x, y(point.Windows[i].High)))
			lowerEdge = append(lowerEdge, svgPoint(x, y(point.Windows[i].Low)))
		}
		slices.Reverse(lowerEdge)
		charts = append(charts, parameterChart{
			ParameterReport: parameter,
			Line:            strings.Join(guesses, " "),
			Band:            strings.Join(slices.Concat(upperEdge, lowerEdge), " "),
			StartY:          percentage(y(parameter.Start)),
		})
	}
	return charts
}

// Label writes a value short enough for the chart's margin.
func (parameterChart) Label(value float64) string { return fmt.Sprintf("%.4g", value) }

// Value is the tuned value, or the guess at it.
func (c parameterChart) Value() string { return tune.Format(c.Best) }
