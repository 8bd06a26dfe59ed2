package viewer

import (
	"maps"
	"net/http"
	"net/url"

	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/compare/losses"
)

// questionOf reads the parameters "where" and "tracking" of an address.
func questionOf(request *http.Request) filter.Question {
	parameters := request.URL.Query()
	return filter.Question{Where: parameters.Get("where"), Tracking: parameters.Has("tracking")}
}

// A whereForm is the field for a filter, with the Problem if its expression failed.
type whereForm struct {
	filter.Question
	Problem error
	// Kept are the page's other parameters, which a new filter leaves as they are.
	Kept url.Values
}

// trackingLink returns the address of the form's page with the tracker's figures, or nothing if it has them.
func (f whereForm) trackingLink() string {
	if f.Tracking {
		return ""
	}
	return "?" + url.Values{"where": {f.Where}, "tracking": {"on"}}.Encode() + "#why"
}

// A whySection answers "Why do I lose?".
type whySection struct {
	losses.Study
	// TrackingLink is empty if the tracker has nothing to add.
	TrackingLink string
	// list is the address of the list of games, and query has its parameters apart from the filter.
	list  string
	query url.Values
}

// Link returns the address of the list of the games behind a line.
func (s whySection) Link(line losses.Line) string {
	query := maps.Clone(s.query)
	query.Set("where", s.Filter(line))
	return s.list + "?" + query.Encode()
}
