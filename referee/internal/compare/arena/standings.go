package arena

import (
	"context"
	"maps"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/compare/ranking"
	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// A StandingsQuery shapes the standings. The zero value asks for all games, measured from the strongest bot.
type StandingsQuery struct {
	// Where is an expression that chooses games.
	Where string
	// Anchor names the bot from which Elo is measured.
	Anchor string
}

// Standings rank an arena's bots.
type Standings struct {
	League string     `json:"league"`
	Games  int        `json:"games"`
	Where  *Selection `json:"where,omitempty"`
	// Anchor is the bot from which Elo is measured.
	Anchor  string `json:"anchor"`
	Ranking []Row  `json:"ranking"`
	// IsSettled is true if a run would rest.
	IsSettled bool `json:"settled"`
	// Verdict is about the newest bot. OwnVerdict leaves out the opponents, and is there only if it says something else.
	Verdict    Verdict  `json:"verdict"`
	OwnVerdict *Verdict `json:"own_verdict,omitempty"`
}

// A Row is one bot of the standings.
type Row struct {
	ranking.Row
	store.Origin
	// Number counts the bots in the order in which they were added, from 1.
	Number int `json:"number"`
	// Faults counts the games in which it crashed, timed out or gave a bad order.
	Faults int `json:"faults"`
	// Stage is that of all its games, whatever the filter is.
	Stage string `json:"stage"`
	// Data has its own numbers.
	Data map[string]botdata.Summary `json:"pdata,omitempty"`
}

// sums are all that the standings need to know of the games.
type sums struct {
	matchups []board.Totals
	// numbers are by version.
	numbers map[int64]map[string]botdata.Summary
}

// Standings reads only sums, unless there is a filter. So its time does not grow with the number of games.
func (a *Arena) Standings(ctx context.Context, query StandingsQuery) (*Standings, error) {
	q, err := a.newInquiry(ctx, "", filter.Question{Where: query.Where})
	if err != nil {
		return nil, err
	}
	var anchor store.ArenaBot
	if query.Anchor != "" {
		anchor, err = a.Bot(ctx, query.Anchor)
		if err != nil {
			return nil, err
		}
	}
	all, err := a.storedSums(ctx)
	if err != nil {
		return nil, err
	}
	chosen := all
	if q.filter != nil {
		chosen, err = q.addUp(ctx)
		if err != nil {
			return nil, err
		}
	}

	standings := &Standings{League: a.League.Rules.Name}
	field := standings.rank(q.roster, chosen, anchor.ID)
	standings.Where = q.selection(standings.Games)
	standings.setStages(a.League.ID, q.roster, all.matchups)
	judge{arena: a, roster: q.roster, field: field, standings: standings}.giveVerdicts()
	return standings, nil
}

func (a *Arena) storedSums(ctx context.Context) (sums, error) {
	matchups, err := a.Matchups(ctx)
	if err != nil {
		return sums{}, err
	}
	numbers, err := a.OwnNumbers(ctx)
	if err != nil {
		return sums{}, err
	}
	stored := sums{matchups: matchups, numbers: map[int64]map[string]botdata.Summary{}}
	for _, number := range numbers {
		if stored.numbers[number.Version] == nil {
			stored.numbers[number.Version] = map[string]botdata.Summary{}
		}
		stored.numbers[number.Version][number.Name] = botdata.Summary{
			Games: number.Games,
			Mean:  number.Total / float64(number.Games),
			Min:   number.Smallest,
			Max:   number.Largest,
		}
	}
	return stored, nil
}

// addUp gives the sums of the games that match.
func (q *inquiry) addUp(ctx context.Context) (sums, error) {
	matchups := map[[2]int64]board.Totals{}
	numbers := make([]botdata.Totals, len(q.roster.active))
	for selected, err := range q.games(ctx) {
		if err != nil {
			return sums{}, err
		}
		// A matchup's first version has the smaller ID.
		firstSeat := slices.Index(selected.versions[:], slices.Min(selected.versions[:]))
		versions := [2]int64{selected.versions[firstSeat], selected.versions[1-firstSeat]}
		totals := matchups[versions]
		totals.Versions = versions
		totals.Record = totals.Plus(recordOf(selected.Result, firstSeat))
		for side, seat := range []int{firstSeat, 1 - firstSeat} {
			if selected.Result.Scores[seat] < 0 {
				totals.Faults[side]++
			}
			numbers[q.roster.indexes[versions[side]]].Add(selected.Numbers.Player(seat))
		}
		matchups[versions] = totals
	}

	chosen := sums{matchups: slices.Collect(maps.Values(matchups)), numbers: map[int64]map[string]botdata.Summary{}}
	for i, each := range q.roster.active {
		chosen.numbers[each.ID] = numbers[i].Summaries()
	}
	return chosen, nil
}

// rank measures from the strongest bot if the anchor is not in the roster. In the field that it returns, the players
// are indexes in the roster.
func (s *Standings) rank(bots roster, games sums, anchor int64) *rating.Field {
	var matchups []rating.Matchup
	faults := make([]int, len(bots.active))
	for _, totals := range games.matchups {
		if !bots.hasBoth(totals.Versions) {
			continue
		}
		first := bots.indexes[totals.Versions[0]]
		second := bots.indexes[totals.Versions[1]]
		matchups = append(matchups,
			rating.Matchup{A: int64(first), B: int64(second), Games: totals.Games, Points: totals.Points()})
		faults[first] += totals.Faults[0]
		faults[second] += totals.Faults[1]
		s.Games += totals.Games
	}
	field := rating.FitField(matchups)
	s.Ranking = []Row{}
	if len(bots.active) == 0 {
		return field
	}

	anchorIndex, isChosen := bots.indexes[anchor]
	if !isChosen {
		strongest, _ := field.Strongest(slices.Sorted(slices.Values(field.Players())))
		anchorIndex = int(strongest)
	}
	s.Anchor = bots.active[anchorIndex].Name
	names := bots.names()
	for _, ranked := range ranking.New(names, matchups, anchorIndex) {
		index := slices.Index(names, ranked.Name)
		each := bots.active[index]
		s.Ranking = append(s.Ranking,
			Row{Row: ranked, Origin: each.Origin, Number: index + 1, Faults: faults[index], Data: games.numbers[each.ID]})
	}
	return field
}

// setStages asks a board, so that the standings agree with what a run would do.
func (s *Standings) setStages(league int64, bots roster, matchups []board.Totals) {
	pairing := newBoard(league, matchups, nil)
	bots.seatOn(pairing, league)
	pairing.Refit()
	stages := pairing.Stages()

	s.IsSettled = len(s.Ranking) > 1
	for i, row := range s.Ranking {
		stage, hasOpponent := stages[bots.active[row.Number-1].ID]
		if !hasOpponent {
			stage = board.Placing
		}
		s.Ranking[i].Stage = stage
		s.IsSettled = s.IsSettled && stage == board.Settled
	}
}

// InOrderAdded returns the rows from the oldest bot to the newest.
func (s *Standings) InOrderAdded() []Row {
	rows := make([]Row, len(s.Ranking))
	for _, row := range s.Ranking {
		rows[row.Number-1] = row
	}
	return rows
}
