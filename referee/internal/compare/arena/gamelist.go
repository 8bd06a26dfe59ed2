package arena

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

const (
	// MaxListed is the most games that one list can have.
	MaxListed = 100_000
	// countedGames is how many games a list that is full still goes through, only to count those that match.
	countedGames = 20_000
)

// A GamesQuery asks for a part of the list of games, which starts with the newest.
type GamesQuery struct {
	// Bot is the one whose games are wanted, or is empty for all.
	Bot   string
	Where string
	Skip  int
	Limit int
}

// A GameList answers a [GamesQuery].
type GameList struct {
	Games []ListedGame `json:"games"`
	// Matching counts the games that match, listed or not. If MayBeMore is set, not all games were looked at.
	Matching  int  `json:"matching"`
	MayBeMore bool `json:"may_be_more,omitempty"`
}

// A ListedGame is one game. Its arrays are by seat.
type ListedGame struct {
	Number int         `json:"game"`
	Seed   int64       `json:"seed,string"`
	Names  [2]string   `json:"names"`
	Result game.Result `json:"result"`
	// Replay is its file, if that has been written.
	Replay string `json:"replay,omitempty"`
}

// Games lists those that match a query.
func (a *Arena) Games(ctx context.Context, query GamesQuery) (*GameList, error) {
	q, err := a.newInquiry(ctx, query.Bot, filter.Question{Where: query.Where})
	if err != nil {
		return nil, err
	}
	list := &GameList{Games: []ListedGame{}}
	for selected, err := range q.games(ctx) {
		if err != nil {
			return nil, err
		}
		list.Matching++
		isFull := len(list.Games) == query.Limit
		if isFull && q.seen > countedGames {
			list.MayBeMore = true
			break
		}
		if !isFull && list.Matching > query.Skip {
			list.Games = append(list.Games,
				ListedGame{Number: selected.Number, Seed: selected.Seed, Names: selected.Names, Result: selected.Result})
		}
	}
	return list, nil
}

// A Place is where a game stands in a list. Newer and Older are the numbers of its neighbours, or 0 for none.
type Place struct {
	Index int
	Newer int
	Older int
}

// PlaceInList takes a bot and an expression as [GamesQuery] does.
func (a *Arena) PlaceInList(ctx context.Context, bot, where string, number int) (Place, error) {
	q, err := a.newInquiry(ctx, bot, filter.Question{Where: where})
	if err != nil {
		return Place{}, err
	}
	var place Place
	for selected, err := range q.games(ctx) {
		if err != nil {
			return Place{}, err
		}
		if selected.Number < number {
			place.Older = selected.Number
			break
		}
		if selected.Number > number {
			place.Newer = selected.Number
			place.Index++
		}
		if place.Index == MaxListed {
			return Place{}, nil
		}
	}
	return place, nil
}

// WriteReplays writes the listed games into a folder, and notes their files in the list.
func (a *Arena) WriteReplays(ctx context.Context, list *GameList, dir string) error {
	for i, listed := range list.Games {
		replay, err := a.Game(ctx, int64(listed.Number))
		if err != nil {
			return err
		}
		// A file of this name can only be the same game.
		path := filepath.Join(dir, fmt.Sprintf("%06d-seed%d.json", listed.Number, listed.Seed))
		if err := replay.Overwrite(path); err != nil {
			return fmt.Errorf("write the replay of game %d: %w", listed.Number, err)
		}
		list.Games[i].Replay = path
	}
	return nil
}

// Count says how many games match.
func (l *GameList) Count() string {
	if l.MayBeMore {
		return "at least " + count(l.Matching, "game")
	}
	return count(l.Matching, "game")
}

func (l *GameList) String() string {
	if len(l.Games) == 0 {
		return "No game matches.\n"
	}
	table := termtext.NewTable()
	heading := []string{"Game", "Seat 0", "Seat 1", "Result", "Cause", "Turn", "Seed"}
	if l.Games[0].Replay != "" {
		heading = append(heading, "Replay")
	}
	table.Row(heading...)
	for _, listed := range l.Games {
		result := listed.Result
		table.Row(strconv.Itoa(listed.Number), listed.Names[0], listed.Names[1],
			fmt.Sprintf("%d : %d", result.Scores[0], result.Scores[1]), string(result.Cause), strconv.Itoa(result.Turn),
			strconv.FormatInt(listed.Seed, 10), listed.Replay)
	}
	if len(l.Games) < l.Matching {
		table.Row(fmt.Sprintf("These are the newest %d of %s; --limit N gives more.", len(l.Games), l.Count()))
	}
	return table.String()
}
