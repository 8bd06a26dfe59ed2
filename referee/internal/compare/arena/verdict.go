package arena

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// The outcomes of a verdict.
const (
	Better = "better"
	Worse  = "worse"
	// Unclear means that the interval has 0 in it.
	Unclear = "unclear"
	// None means that there is nothing to compare.
	None = "none"
)

// A Verdict says whether the newest of some bots is better than the best of those before it.
type Verdict struct {
	Bot     string `json:"bot,omitempty"`
	Rival   string `json:"rival,omitempty"`
	Outcome string `json:"outcome"`
	// Rating is the bot's lead over the rival. It is nil if the outcome is None.
	*rating.Rating
	Text string `json:"text"`
}

// Verdicts lists the one or two that there are.
func (s *Standings) Verdicts() []Verdict {
	if s.OwnVerdict == nil {
		return []Verdict{s.Verdict}
	}
	return []Verdict{s.Verdict, *s.OwnVerdict}
}

// A judge knows the bots by their indexes in the roster.
type judge struct {
	arena     *Arena
	roster    roster
	field     *rating.Field
	standings *Standings
}

func (j judge) giveVerdicts() {
	var all, own []int64
	for i, each := range j.roster.active {
		all = append(all, int64(i))
		if !each.IsOpponent {
			own = append(own, int64(i))
		}
	}
	overall := j.compareNewest(all, "the best before it")
	j.standings.Verdict = overall
	ofOwn := j.compareNewest(own, "your best version before it")
	if ofOwn.Outcome != None && (ofOwn.Bot != overall.Bot || ofOwn.Rival != overall.Rival) {
		j.standings.OwnVerdict = &ofOwn
	}
}

// compareNewest takes bots from the oldest to the newest, and the words for the best before that.
func (j judge) compareNewest(bots []int64, role string) Verdict {
	if len(bots) < 2 {
		return Verdict{Outcome: None, Text: "A ranking needs two bots; " + j.arena.Command("add NAME BOT") + " adds one."}
	}
	newest := bots[len(bots)-1]
	verdict := Verdict{Bot: j.roster.active[newest].Name, Outcome: None}
	rival, hasRival := j.field.Strongest(bots[:len(bots)-1])
	lacksGames := !hasRival || !slices.Contains(j.field.Players(), newest)
	where := j.standings.Where
	switch {
	case where != nil && where.DependsOnPlay:
		verdict.Text = "Games chosen by how they went cannot say which bot is better."
	case where != nil && lacksGames:
		verdict.Text = fmt.Sprintf("No game of %s matches.", verdict.Bot)
	case lacksGames:
		verdict.Text = fmt.Sprintf("%s has no games yet; %s plays them.", verdict.Bot, j.arena.Command("run"))
	default:
		j.compare(&verdict, newest, rival, role)
	}
	return verdict
}

func (j judge) compare(verdict *Verdict, newest, rival int64, role string) {
	lead := j.field.Lead(newest, rival)
	verdict.Rival = j.roster.active[rival].Name
	verdict.Rating = &lead
	rest := fmt.Sprintf("%s, %s: %+.0f Elo (99%% interval %+.0f to %+.0f).",
		verdict.Rival, role, lead.Elo, lead.Low, lead.High)
	rows := j.standings.InOrderAdded()
	areSettled := rows[newest].Stage == board.Settled && rows[rival].Stage == board.Settled
	verdict.Outcome = outcomeOf(lead)
	switch {
	case verdict.Outcome != Unclear:
		verdict.Text = fmt.Sprintf("%s is %s than %s", verdict.Bot, verdict.Outcome, rest)
	case areSettled:
		verdict.Text = fmt.Sprintf("%s cannot be told apart from %s %s narrows the interval.",
			verdict.Bot, rest, j.arena.Command("run --games N"))
	default:
		verdict.Text = fmt.Sprintf("It is too early to say whether %s is better than %s", verdict.Bot, rest)
	}
}

func outcomeOf(lead rating.Rating) string {
	switch {
	case lead.Low > 0:
		return Better
	case lead.High < 0:
		return Worse
	}
	return Unclear
}
