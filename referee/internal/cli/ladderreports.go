package cli

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// alignedRows collects rows of cells, and lines them up in columns. A cell may hold anyone's text, so each is made safe
// for a terminal.
type alignedRows struct {
	lines []string
}

func (a *alignedRows) add(cells ...any) {
	var texts []string
	for _, cell := range cells {
		texts = append(texts, termtext.Line(fmt.Sprint(cell)))
	}
	a.lines = append(a.lines, strings.Join(texts, "\t"))
}

func (a *alignedRows) String() string {
	const gap = 2
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	for _, line := range a.lines {
		fmt.Fprintln(columns, line)
	}
	_ = columns.Flush() // Writing to a Builder cannot fail.
	return text.String()
}

// A confirmation is the report of a command that has only one line to say.
type confirmation struct {
	Text string `json:"done"`
	// Token is printed straight after Text. It is a field of its own so that a script can read it from the JSON.
	Token string `json:"token,omitempty"`
}

func (c confirmation) String() string { return termtext.Line(c.Text+c.Token) + "\n" }

type submissionReport struct {
	web.Version
	TrialURL string `json:"trial_url,omitempty"`
}

func (r submissionReport) String() string {
	var outcome string
	switch {
	case r.State == store.Building:
		outcome = "is accepted, and will be built."
	case r.State == store.Failed:
		outcome = "failed, and replaces nothing:"
	case r.Playing:
		outcome = "is built, and plays now."
	default:
		outcome = "is built, and is not the one that plays."
	}
	text := termtext.Line(fmt.Sprintf("Version %d of %s %s", r.Number, r.Entrant, outcome)) + "\n"
	if r.TrialVerdict != "" {
		text += termtext.Line("Its trial game: "+r.TrialVerdict) + "\n"
	}
	text += termtext.Block("  ", r.Log)
	if r.TrialURL != "" {
		text += termtext.Line("Watch it at "+r.TrialURL) + "\n"
	}
	return text
}

type enrolmentReport struct {
	web.Enrolment
	isDryRun bool
}

func (r enrolmentReport) String() string {
	linkOf := map[string]string{}
	for _, link := range r.Links {
		linkOf[link.Name] = link.URL
	}
	var rows alignedRows
	for _, name := range r.Names {
		if r.isDryRun {
			rows.add(name)
		} else {
			rows.add(name, cmp.Or(linkOf[name], "is enrolled already"))
		}
	}
	return termtext.Block("# ", strings.Join(r.Notes, "\n")) + rows.String()
}

type linkReport web.Link

func (r linkReport) String() string { return termtext.Line(r.URL) + "\n" }

type invitationsReport []web.Invitation

func (r invitationsReport) String() string {
	var rows alignedRows
	for _, invitation := range r {
		rows.add(invitation.Name, invitation.Token)
	}
	return rows.String()
}

type standingsReport []web.Standings

func (r standingsReport) String() string {
	var leagues []string
	for _, standings := range r {
		leagues = append(leagues, formatStandings(standings))
	}
	return strings.Join(leagues, "\n")
}

func formatStandings(standings web.Standings) string {
	heading := "League " + standings.League
	if standings.Final != nil {
		heading += ", " + describeFinal(standings.Final)
	}
	var rows alignedRows
	rows.add(heading)
	rows.add("#", "Entrant", "Elo", "99% interval", "Games", "Won", "Drawn", "Lost", "")
	for _, row := range standings.Items {
		name := row.Entrant
		if !row.Boss {
			name = fmt.Sprintf("%s v%d", row.Entrant, row.Version)
		}
		elo, interval := formatRating(row)
		rows.add(row.Rank, name, elo, interval, row.Games, row.Wins, row.Draws, row.Losses, row.Stage)
	}
	return rows.String()
}

// formatRating gives the boss no interval, since it is at 0 by definition.
func formatRating(row board.Row) (elo, interval string) {
	if row.Boss {
		return "0", ""
	}
	if row.Rating == nil {
		return "", ""
	}
	return fmt.Sprintf("%+.0f", row.Elo), fmt.Sprintf("%+.0f to %+.0f", row.Low, row.High)
}

func describeFinal(final *web.Final) string {
	if len(final.LeftOut) == 0 {
		return describeProgress(final)
	}
	return fmt.Sprintf("%s, without the bots that no worker could build: %s",
		describeProgress(final), strings.Join(final.LeftOut, ", "))
}

func describeProgress(final *web.Final) string {
	switch {
	case final.Abandoned:
		return fmt.Sprintf("final %d, ended unfinished after %d of %d games", final.ID, final.Played, final.Planned)
	case final.Done:
		return fmt.Sprintf("final %d, finished after %d games", final.ID, final.Played)
	case final.Planned == 0:
		return fmt.Sprintf("final %d, beginning", final.ID)
	default:
		return fmt.Sprintf("final %d, after %d of %d games", final.ID, final.Played, final.Planned)
	}
}

type statusReport web.Status

func (r statusReport) String() string {
	pairing := "on"
	if r.Paused {
		pairing = "paused"
	}
	submissions := "open"
	if !r.Deadline.IsZero() {
		submissions = "open until " + r.Deadline.Local().Format("2006-01-02 15:04 MST")
	}
	if r.Closed {
		submissions = "closed"
	}
	var rows alignedRows
	rows.add(r.Title)
	rows.add("Matches", fmt.Sprintf("%s, %d played", pairing, r.Matches))
	rows.add("Submissions", submissions)
	rows.add("Queue", fmt.Sprintf("%d builds and %d pairs, of which %d are failing", r.Builds, r.Pairs, r.Failing))
	if r.CannotStore {
		rows.add("Trouble", "a disk is full or broken; the operator's page says which")
	}
	if r.Final != nil {
		rows.add("Playing", describeFinal(r.Final))
	}
	for _, worker := range r.Workers {
		rows.add("Worker", describeWorker(worker))
	}
	return rows.String()
}

func describeWorker(worker store.Worker) string {
	sandbox := "no sandbox"
	if worker.Sandboxed {
		sandbox = "sandboxed"
	}
	languages := strings.Join(worker.Languages, ", ")
	return fmt.Sprintf("%s: %d at once, %s, for [%s]", worker.ID, worker.Jobs, sandbox, languages)
}
