package store

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/run/record"
)

func TestTokensAreHashedAndRevocable(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		token := must(f.Invite(f.ctx, "Zoë O'Neil"))
		assert.Equal(f, "Zoë O'Neil", must(f.Holder(f.ctx, token)).Name)
		hashRows := rowType[string]{
			selection: "SELECT hash FROM tokens",
			fields:    func(hash *string) []any { return []any{hash} },
		}
		for _, hash := range must(hashRows.all(f.ctx, f.reads, "")) {
			assert.NotContains(f, hash, strings.TrimPrefix(token, tokenPrefix))
		}

		require.NoError(f, f.Revoke(f.ctx, must(f.Entrant(f.ctx, "zoë o'neil"))))
		_, err := f.Holder(f.ctx, token)
		assert.ErrorIs(f, err, ErrNotFound)

		first := must(f.NewOperatorToken(f.ctx, false))
		assert.Empty(f, must(f.NewOperatorToken(f.ctx, false)))
		second := must(f.NewOperatorToken(f.ctx, true))
		assert.Equal(f, Holder{ID: Operator}, must(f.Holder(f.ctx, second)))
		_, err = f.Holder(f.ctx, first)
		assert.ErrorIs(f, err, ErrNotFound)
	})
}

func TestTakenAndMalformedNamesAreRefused(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		must(f.Invite(f.ctx, "Zoë O'Neil"))
		names := []string{
			"zoe\u0308 o'neil", "", "a/b", "boss:wood2", "Boss of x", "=1", "a\x00", "\xff", strings.Repeat("a", 41),
		}
		for _, name := range names {
			_, err := f.Invite(f.ctx, name)
			assert.ErrorAs(f, err, new(*Refusal), name)
		}
		_, err := f.Entrant(f.ctx, "\x00\xff")
		assert.ErrorIs(f, err, ErrNotFound)
	})
}

func TestOnlyTheLatestGoodBuildPlays(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		oldPair := f.queuePair()
		assert.True(f, must(f.Promote(f.ctx, f.ada.Version, "gold")))
		second := must(f.submit(unlimited))
		third := must(f.submit(unlimited))
		fourth := must(f.submit(unlimited))
		_, err := f.submit(unlimited)
		assert.ErrorContains(f, err, "3 earlier submissions are still building")

		require.NoError(f, f.FinishBuild(f.ctx, fourth, Build{Refused: true, Log: "error \x00\xff"}))
		assert.Equal(f, 1, must(f.Entrant(f.ctx, "ada")).Number)
		require.NoError(f, f.FinishBuild(f.ctx, third, Build{}))
		require.NoError(f, f.FinishBuild(f.ctx, second, Build{}))
		ada := must(f.Entrant(f.ctx, "ada"))
		assert.Equal(f, 3, ada.Number)
		assert.Equal(f, "gold", ada.League)
		assert.False(f, must(f.Promote(f.ctx, oldPair.Versions[0], "legend")))
		assert.Empty(f, must(f.Tasks(f.ctx)), "the old version's pair is dropped")

		versions := must(f.Versions(f.ctx, ada.ID, unlimited, unlimited))
		require.Len(f, versions, 4)
		assert.Equal(f, Failed, versions[0].State)
		assert.Equal(f, "error \ufffd\ufffd", versions[0].Log)
		assert.Equal(f, "pass \xff", string(must(f.Source(f.ctx, ada.Version))))

		_, err = f.submit(4)
		assert.ErrorContains(f, err, "the limit is 4 submissions an hour")
		require.NoError(f, f.SetClosed(f.ctx, true))
		_, err = f.submit(unlimited)
		assert.ErrorContains(f, err, "closed")
	})
}

func TestAResultCountsOnce(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		for range 4 {
			task := f.queuePair()
			var workers sync.WaitGroup
			for range 3 {
				workers.Go(func() { f.finish(task) })
			}
			workers.Wait()
		}
		var ids []int64
		require.NoError(f, f.Results(f.ctx, 2, func(result Result) { ids = append(ids, result.ID) }))
		assert.Equal(f, []int64{3, 4, 5, 6, 7, 8}, ids)
		want := []Rivalry{{Opponent: "boss:wood2", Games: 8, Wins: 4, Draws: 0, Losses: 4}}
		assert.Equal(f, want, must(f.Rivalries(f.ctx, f.ada, 0, unlimited)))
		assert.Equal(f, f.matches()[2:5], must(f.Matches(f.ctx, MatchFilter{}, 7, 3)))

		task := f.queuePair()
		require.NoError(f, f.Remove(f.ctx, f.ada))
		f.finish(task)
		assert.Len(f, f.matches(), 8, "history stays, and grows no more")
	})
}

func TestAMatchComesBackWholeButForOthersStderr(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		f.finish(f.queuePair())
		newest := func(showStderr [2]bool) string {
			replay := f.replay(f.matches()[0], showStderr)
			require.NoError(f, replay.Verify())
			replay.Players = f.sample.Players
			return encode(replay)
		}
		// These repeat other fields in the form of the CodinGame SDK, and are not stored.
		f.sample.Scores = nil
		f.sample.Errors = nil
		f.sample.Agents = nil
		whole := encode(f.sample)
		require.Contains(f, whole, `"stderr"`)
		assert.JSONEq(f, whole, newest(bothSeats()))
		assert.NotContains(f, newest(neitherSeat()), `"stderr"`)

		sizeOfOneLog := len(must(record.New(f.sample)).StderrLog)
		f.configure(&f.sample.League, int64(sizeOfOneLog))
		assert.Contains(f, newest(bothSeats()), `"stderr"`)
		assert.NotContains(f, encode(f.replay(f.matches()[1], bothSeats())), `"stderr"`)
	})
}

func TestOtherRulesRewriteNoHistory(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		f.finish(f.queuePair())
		firstID := f.league.ID
		reworded := f.sample.League
		reworded.Description = "Other words"
		f.configure(&reworded, 0)
		assert.Equal(f, firstID, f.league.ID)

		shorter := must(leagues.Load("wood2", leagues.Overrides{Set: []leagues.Override{
			{Key: "name", Value: reworded.Name},
			{Key: "rules.max_turns", Value: "4"},
		}}))
		f.configure(shorter, 0)
		assert.NotEqual(f, firstID, f.league.ID)
		match := f.matches()[0]
		assert.NoError(f, f.replay(match, neitherSeat()).Verify())

		// This is what a corrected engine would make of an old record.
		match.LeagueID = f.league.ID
		replay := f.replay(match, neitherSeat())
		assert.Error(f, replay.Verify())
		assert.Equal(f, f.sample.Result.Scores, replay.Result.Scores)
		assert.Len(f, replay.Turns, len(f.sample.Turns))
		assert.NotEmpty(f, encode(replay))
	})
}

func TestAFailedTaskIsTriedAgain(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		task := f.queuePair()
		ctx, stop := context.WithCancel(f.ctx)
		tries := 0
		failOnce := func(_ context.Context, given Task) error {
			assert.Equal(f, task.ID, given.ID)
			tries++
			if tries == 1 {
				assert.NoError(f, f.NoteFailure(ctx, given, 0, "disk full"))
				return errors.New("disk full")
			}
			assert.Equal(f, "disk full", given.Problem)
			f.finish(given)
			stop()
			return nil
		}
		require.NoError(f, f.Work(ctx, SlotsFor(1), slog.New(slog.DiscardHandler), failOnce))
		assert.Len(f, f.matches(), 2)
	})
}

func TestTheDelayOfARetryDoublesUpToHalfAMinute(t *testing.T) {
	for i, seconds := range []time.Duration{1, 2, 4, 8, 16, 30, 30} {
		longest := seconds * time.Second
		delay := retryDelay(i + 1)
		assert.GreaterOrEqual(t, delay, longest/2)
		assert.LessOrEqual(t, delay, longest)
	}
}

func TestPairsChosenForAnotherStateAreRefused(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		pair := f.queuePair()
		beforeFinal := must(f.State(f.ctx))
		final := must(f.StartFinal(f.ctx, func([]Entrant) Final {
			return Final{Games: 2, Groups: []board.Group{{Finalists: make([]board.Finalist, 2)}}}
		}))
		assert.ErrorIs(f, f.AddPairs(f.ctx, beforeFinal, []Task{pair}, 0, 0), ErrStale)
		assert.False(f, must(f.Promote(f.ctx, f.ada.Version, "gold")))

		inFinal := must(f.State(f.ctx))
		pair.Final = final.ID
		assert.NoError(f, f.AddPairs(f.ctx, inFinal, []Task{pair}, 0, 1))
		assert.ErrorIs(f, f.AddPairs(f.ctx, inFinal, []Task{pair}, 0, 1), ErrStale)
		assert.Len(f, must(f.Tasks(f.ctx)), 1)
	})
}
