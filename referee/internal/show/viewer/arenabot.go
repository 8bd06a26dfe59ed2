package viewer

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
)

// A botPage shows one of an arena's bots.
type botPage struct {
	livePage
	*arena.BotReport
}

func (botPage) templateName() string { return "arenabot.html" }
func (p botPage) title() string      { return p.Name }

func (s arenaSite) renderBot(request *http.Request) ([]byte, error) {
	var content botPage
	var err error
	content.livePage, err = s.ask(request, func(question filter.Question) error {
		content.BotReport, err = s.arena.Report(request.Context(), request.PathValue("name"), question)
		return err
	})
	if err != nil {
		return nil, err
	}
	if content.Form.Tracking {
		// Tracking all games again every few seconds would take a core from the games.
		return renderStatic(content)
	}
	return renderLive(content)
}

// GamesLink returns the address of the list of the page's games that meet a condition, which may be empty.
func (p botPage) GamesLink(condition string) string {
	query := url.Values{"bot": {p.Name}}
	if condition == "" {
		return withFilter("/games/", query, p.Where)
	}
	if p.Where != nil {
		condition = fmt.Sprintf("(%s) and %s", p.Where.Expression, condition)
	}
	query.Set("where", condition)
	return "/games/?" + query.Encode()
}

// AnchorLink returns the address of the standings as measured from this bot.
func (p botPage) AnchorLink() string { return "/?" + url.Values{"anchor": {p.Name}}.Encode() }

// OpponentsTable leads to this page for each opponent alone.
func (p botPage) OpponentsTable() linkedTable {
	return newLinkedTable(p.OpponentTable(), func(row int) string {
		return "?" + url.Values{"where": {p.Filter(p.Opponents[row])}}.Encode()
	})
}

// Why is for a report that has a study.
func (p botPage) Why() whySection {
	section := whySection{Study: *p.Study, list: "/games/", query: url.Values{"bot": {p.Name}}}
	if p.CanTrack {
		section.TrackingLink = p.Form.trackingLink()
	}
	return section
}
