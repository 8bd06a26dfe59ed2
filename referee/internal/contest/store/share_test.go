package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// held says of each task, from the oldest on, whether it waits with no job.
func (f *fixture) held() []bool {
	var held []bool
	for _, task := range must(f.Tasks(f.ctx)) {
		assert.Equal(f, task.Held, task.Job == 0)
		state, _, err := f.JobState(f.ctx, task)
		require.NoError(f, err)
		assert.Equal(f, JobWaiting, state, "no sweep may take it for lost")
		held = append(held, task.Held)
	}
	return held
}

func TestEachEntrantHasOneBuildUnderWay(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		first := must(f.submit(unlimited))
		second := must(f.submit(unlimited))
		must(f.submit(unlimited))
		must(f.Invite(f.ctx, "bo"))
		must(f.Submit(f.ctx, Submission{Entrant: must(f.Entrant(f.ctx, "bo")).ID}, unlimited))
		assert.Equal(f, []bool{false, true, true, false}, f.held())

		require.NoError(f, f.FinishBuild(f.ctx, first, Build{}))
		assert.Equal(f, []bool{false, true, false}, f.held())
		require.NoError(f, f.NoteFailure(f.ctx, second, 0, "the compiler is broken"))
		assert.Equal(f, []bool{false, false, false}, f.held())
	})
}

func TestPracticeGamesHaveAQuotaAndCountForNothing(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		f.finish(f.queuePair())
		fixture := Fixture{
			Owner: f.ada.ID, League: f.league.ID, Version: f.ada.Version, Opponent: f.league.BossVersion,
			Seat: 1, Seed: f.sample.Seed,
		}
		for range MaxPendingPractice {
			must(f.AskForPractice(f.ctx, fixture, unlimited))
		}
		_, err := f.AskForPractice(f.ctx, fixture, unlimited)
		assert.ErrorContains(f, err, "3 earlier practice games")
		assert.Equal(f, []bool{false, true, true}, f.held())
		assert.Empty(f, QueuedPairs(must(f.Tasks(f.ctx))))

		require.NoError(f, f.FinishPractice(f.ctx, must(f.Tasks(f.ctx))[0], f.sample))
		_, err = f.AskForPractice(f.ctx, fixture, MaxPendingPractice)
		assert.ErrorContains(f, err, "the limit is 3 practice games an hour")
		played := must(f.UnratedGame(f.ctx, 1))
		assert.Equal(f, "ada", played.Seats[1].Entrant)
		assert.NoError(f, must(f.UnratedReplay(f.ctx, played, bothSeats())).Verify())
		assert.Len(f, f.matches(), 2)

		// A restart keeps those that are still owed, and a removal drops them.
		f.configure(&f.sample.League, 0)
		assert.Equal(f, []bool{false, true}, f.held())
		require.NoError(f, f.Remove(f.ctx, f.ada))
		assert.Empty(f, f.held())
		assert.Equal(f, []UnratedGame{played}, must(f.UnratedGames(f.ctx, f.ada.ID, unlimited, unlimited)))
	})
}

func TestTheSameKeyAndSourceMakeOneVersion(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		submission := Submission{Entrant: f.ada.ID, Source: []byte("pass"), Key: "form"}
		first := must(f.Submit(f.ctx, submission, 1))
		assert.Equal(f, first, must(f.Submit(f.ctx, submission, 1)))
		submission.Source = []byte("edited after going back")
		assert.NotEqual(f, first, must(f.Submit(f.ctx, submission, unlimited)))
	})
}

func TestADeadlineClosesSubmissionsUntilTheyAreOpened(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		f.queuePair()
		require.NoError(f, f.SetDeadline(f.ctx, time.Now().Add(time.Hour)))
		must(f.submit(unlimited))

		require.NoError(f, f.SetDeadline(f.ctx, time.Now().Add(-time.Second)))
		_, err := f.submit(unlimited)
		assert.ErrorContains(f, err, "closed")
		assert.ErrorContains(f, f.Activate(f.ctx, must(f.Version(f.ctx, f.ada.Version))), "closed")

		require.NoError(f, f.SetClosed(f.ctx, false))
		assert.Zero(f, must(f.State(f.ctx)).Deadline)
		must(f.submit(unlimited))
	})
}

func TestMatchesAreFiltered(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		f.finish(f.queuePair())
		require.NoError(f, f.FinishBuild(f.ctx, must(f.submit(unlimited)), Build{}))
		f.ada = must(f.Entrant(f.ctx, "ada"))
		f.finish(f.queuePair())

		idsOf := func(filter MatchFilter) (ids []int64) {
			filter.Entrant = f.ada.ID
			for _, match := range must(f.Matches(f.ctx, filter, unlimited, unlimited)) {
				ids = append(ids, match.ID)
			}
			return ids
		}
		// The same seat wins every game, and ada has seat 0 in those with an odd ID.
		winner := int64(*f.sample.Result.Winner)
		assert.Equal(f, []int64{2, 1}, idsOf(MatchFilter{Version: 1}))
		assert.Equal(f, []int64{3 + winner, 1 + winner}, idsOf(MatchFilter{Outcome: Won}))
		boss := must(f.Entrant(f.ctx, "boss:wood2")).ID
		assert.Equal(f, []int64{4 - winner}, idsOf(MatchFilter{Version: 2, Opponent: boss, Outcome: Lost}))
		assert.Empty(f, idsOf(MatchFilter{Opponent: f.ada.ID}))
		assert.Empty(f, idsOf(MatchFilter{Outcome: Drawn}))
	})
}
