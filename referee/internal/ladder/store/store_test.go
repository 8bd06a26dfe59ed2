package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
	"github.com/periscope-referee/periscope/replays"
)

// A bench is a ladder with one league and the entrant ada.
type bench struct {
	*testing.T
	*Store
	ctx    context.Context
	league League
	ada    Entrant
	// sample has stderr, a fault and a forgiven overrun.
	sample *replays.Replay
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func emptyLocation(t *testing.T, postgres bool) Location {
	if postgres {
		return Location(rig.Database(t))
	}
	return Location(filepath.Join(t.TempDir(), "odd ?#% name", FileName))
}

func onEachDatabase(t *testing.T, test func(b *bench)) {
	t.Parallel()
	for name, postgres := range map[string]bool{"SQLite": false, "PostgreSQL": true} {
		t.Run(name, func(t *testing.T) {
			b := &bench{T: t, ctx: t.Context(), Store: must(Create(t.Context(), emptyLocation(t, postgres)))}
			defer b.Close()
			b.sample = must(replays.ReadFile("../../../../replays/testdata/version1.json.gz"))
			b.configure(&b.sample.League, 1<<20)
			must(b.Invite(b.ctx, "ada"))
			b.ada = must(b.Entrant(b.ctx, " ADA "))
			test(b)
		})
	}
}

func (b *bench) configure(rules *leagues.League, stderrLimit int64) {
	setup := Setup{Leagues: []League{{Rules: rules, Boss: "boss:wood2"}}}
	require.NoError(b, b.Configure(b.ctx, &setup, stderrLimit))
	b.league = setup.Leagues[0]
}

func (b *bench) lastTask() Task {
	tasks := must(b.Tasks(b.ctx))
	return tasks[len(tasks)-1]
}

func (b *bench) submit(perHour int) (Task, error) {
	if _, err := b.Submit(b.ctx, Submission{b.ada.ID, "python", "bot.py", []byte("pass \xff")}, perHour); err != nil {
		return Task{}, err
	}
	return b.lastTask(), nil
}

// pair queues ada, who gets a bot if she has none, against the boss.
func (b *bench) pair() Task {
	if b.ada.Version == 0 {
		require.NoError(b, b.FinishBuild(b.ctx, must(b.submit(9)), ""))
		b.ada = must(b.Entrant(b.ctx, "ada"))
	}
	pairs := []Task{{League: b.league.ID, Versions: [2]int64{b.ada.Version, b.league.BossVersion}, Seed: b.sample.Seed}}
	require.NoError(b, b.AddPairs(b.ctx, must(b.State(b.ctx)), pairs, 0, 0))
	return b.lastTask()
}

func (b *bench) finish(task Task) {
	assert.NoError(b, b.FinishPair(b.ctx, task, [2]*replays.Replay{b.sample, b.sample}))
}

func (b *bench) matches() []Match { return must(b.Matches(b.ctx, b.ada.ID, math.MaxInt32, 100)) }

func TestTokensAreHashedAndRevocable(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		token := must(b.Invite(b.ctx, "Zoë O'Neil"))
		assert.Equal(b, "Zoë O'Neil", must(b.Holder(b.ctx, token)).Name)
		assert.NotContains(b, fmt.Sprintf("%s", must(all[blob](b.ctx, b.reads, "SELECT hash FROM tokens"))), token[4:])
		for _, name := range []string{"zoe\u0308 o'neil", "", "a/b", "boss:wood2", "Boss of x", "=1", "a\x00", "\xff", strings.Repeat("a", 41)} {
			_, err := b.Invite(b.ctx, name)
			assert.ErrorAs(b, err, new(*Refusal), name)
		}
		require.NoError(b, b.Revoke(b.ctx, must(b.Entrant(b.ctx, "zoë o'neil"))))
		_, err := b.Holder(b.ctx, token)
		assert.ErrorIs(b, err, ErrNotFound)
		_, err = b.Entrant(b.ctx, "\x00\xff")
		assert.ErrorIs(b, err, ErrNotFound)

		first := must(b.NewOperatorToken(b.ctx, false))
		assert.Empty(b, must(b.NewOperatorToken(b.ctx, false)))
		assert.Equal(b, Holder{ID: Operator}, must(b.Holder(b.ctx, must(b.NewOperatorToken(b.ctx, true)))))
		_, err = b.Holder(b.ctx, first)
		assert.ErrorIs(b, err, ErrNotFound)
	})
}

func TestOnlyTheLatestGoodBuildPlays(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		old := b.pair()
		assert.True(b, must(b.Promote(b.ctx, b.ada.Version, "gold")))
		builds := []Task{must(b.submit(9)), must(b.submit(9)), must(b.submit(9))}
		_, err := b.submit(9)
		assert.ErrorContains(b, err, "3 earlier submissions are still building")
		require.NoError(b, b.FinishBuild(b.ctx, builds[2], "error \x00\xff"))
		assert.Equal(b, 1, must(b.Entrant(b.ctx, "ada")).Number)
		require.NoError(b, b.FinishBuild(b.ctx, builds[1], ""))
		require.NoError(b, b.FinishBuild(b.ctx, builds[0], ""))
		now := must(b.Entrant(b.ctx, "ada"))
		assert.Equal(b, []any{3, "gold"}, []any{now.Number, now.League})
		assert.False(b, must(b.Promote(b.ctx, old.Versions[0], "legend")))
		assert.Empty(b, must(b.Tasks(b.ctx)), "the old version's pair is dropped")

		versions := must(b.Versions(b.ctx, b.ada.ID, math.MaxInt32, 9))
		assert.Equal(b, []any{4, Failed, "error \ufffd\ufffd"}, []any{len(versions), versions[0].State, versions[0].Log})
		assert.Equal(b, "pass \xff", string(must(b.Source(b.ctx, now.Version))))
		_, err = b.submit(4)
		assert.ErrorContains(b, err, "the limit is 4 submissions an hour")
		require.NoError(b, b.SetClosed(b.ctx, true))
		_, err = b.submit(9)
		assert.ErrorContains(b, err, "closed")
	})
}

func TestAResultCountsOnce(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		var workers sync.WaitGroup
		for range 4 {
			task := b.pair()
			for range 3 {
				workers.Go(func() { b.finish(task) })
			}
			workers.Wait()
		}
		var ids []int64
		require.NoError(b, b.Results(b.ctx, 2, func(r Result) { ids = append(ids, r.ID) }))
		assert.Equal(b, []int64{3, 4, 5, 6, 7, 8}, ids)
		assert.Equal(b, []Rivalry{{"boss:wood2", 8, 4, 0, 4}}, must(b.Rivalries(b.ctx, b.ada, 0, 9)))
		assert.Equal(b, b.matches()[2:5], must(b.Matches(b.ctx, 0, 7, 3)))

		task := b.pair()
		require.NoError(b, b.Remove(b.ctx, b.ada))
		b.finish(task)
		assert.Len(b, b.matches(), 8, "history stays, and grows no more")
	})
}

func TestAMatchComesBackWholeButForOthersStderr(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		b.finish(b.pair())
		stored := func(overheard [2]bool) string {
			replay := must(b.Replay(b.ctx, b.matches()[0], overheard))
			require.NoError(b, replay.Verify())
			replay.Players = b.sample.Players
			return string(must(replay.Encode()))
		}
		b.sample.Scores, b.sample.Errors, b.sample.Agents = nil, nil, nil
		whole := string(must(b.sample.Encode()))
		require.Contains(b, whole, `"stderr"`)
		assert.JSONEq(b, whole, stored([2]bool{true, true}))
		assert.NotContains(b, stored([2]bool{}), `"stderr"`)

		// The limit holds one match's stderr, and not two.
		b.configure(&b.sample.League, int64(len(must(packOf(b.sample)).stderr)))
		assert.Contains(b, stored([2]bool{true, true}), `"stderr"`)
		assert.NotContains(b, string(must(must(b.Replay(b.ctx, b.matches()[1], [2]bool{true, true})).Encode())), `"stderr"`)
	})
}

func TestOtherRulesRewriteNoHistory(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		b.finish(b.pair())
		first, renamed := b.league.ID, b.sample.League
		renamed.Description = "Other words"
		b.configure(&renamed, 0)
		assert.Equal(b, first, b.league.ID)
		harsh := must(leagues.Load("wood2", leagues.Overrides{Set: []leagues.Override{{Key: "name", Value: renamed.Name}, {Key: "rules.max_turns", Value: "4"}}}))
		b.configure(harsh, 0)
		assert.NotEqual(b, first, b.league.ID)
		assert.NoError(b, must(b.Replay(b.ctx, b.matches()[0], [2]bool{})).Verify())

		// This is what a corrected engine would make of an old record.
		match := b.matches()[0]
		match.LeagueID = b.league.ID
		replay := must(b.Replay(b.ctx, match, [2]bool{}))
		assert.Error(b, replay.Verify())
		assert.Equal(b, []any{b.sample.Result.Scores, len(b.sample.Turns)}, []any{replay.Result.Scores, len(replay.Turns)})
		must(replay.Encode())
	})
}

func TestAFailedTaskIsTriedAgain(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		task, tries := b.pair(), 0
		ctx, stop := context.WithCancel(b.ctx)
		require.NoError(b, b.Work(ctx, 1, 1, slog.New(slog.DiscardHandler), func(_ context.Context, given Task) error {
			assert.Equal(b, task.ID, given.ID)
			if tries++; tries == 1 {
				return errors.Join(errors.New("disk full"), b.NoteFailure(ctx, given, 0, "disk full"))
			}
			assert.Equal(b, "disk full", given.Problem)
			b.finish(given)
			stop()
			return nil
		}))
		assert.Len(b, b.matches(), 2)
	})
}

func TestPairsChosenForAnotherStateAreRefused(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		pair, seen := b.pair(), must(b.State(b.ctx))
		final := must(b.StartFinal(b.ctx, func([]Entrant) Final { return Final{Games: 2, Groups: []Group{{Finalists: make([]Finalist, 2)}}} }))
		assert.ErrorIs(b, b.AddPairs(b.ctx, seen, []Task{pair}, 0, 0), ErrStale)
		assert.False(b, must(b.Promote(b.ctx, b.ada.Version, "gold")))
		seen, pair.Final = must(b.State(b.ctx)), final.ID
		assert.NoError(b, b.AddPairs(b.ctx, seen, []Task{pair}, 0, 1))
		assert.ErrorIs(b, b.AddPairs(b.ctx, seen, []Task{pair}, 0, 1), ErrStale)
		assert.Len(b, must(b.Tasks(b.ctx)), 1)
	})
}

func TestABackupRestoresIntoEitherDatabase(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		b.finish(b.pair())
		owed, path := b.pair(), filepath.Join(b.TempDir(), "backup.db")
		require.NoError(b, b.Backup(b.ctx, path))
		assert.ErrorContains(b, b.Backup(b.ctx, path), "exists")
		assert.ErrorContains(b, Restore(b.ctx, path, b.location), "holds a ladder")

		location := emptyLocation(b.T, b.location.IsPostgres())
		assert.ErrorContains(b, Restore(b.ctx, "store.go", location), "is no backup")
		require.NoError(b, Restore(b.ctx, path, location))
		restored := must(Open(b.ctx, location))
		defer restored.Close()
		assert.Equal(b, must(b.Entrants(b.ctx)), must(restored.Entrants(b.ctx)))
		assert.Equal(b, must(b.Replay(b.ctx, b.matches()[0], [2]bool{true, true})), must(restored.Replay(b.ctx, b.matches()[0], [2]bool{true, true})))
		task := must(restored.Tasks(b.ctx))[0]
		state, _, err := restored.JobState(b.ctx, task)
		assert.Equal(b, []any{owed.ID, JobLost, nil}, []any{task.ID, state, err})
	})
}

func TestADatabaseOfVersion1Opens(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		location := emptyLocation(b.T, b.location.IsPostgres())
		require.NoError(b, Restore(b.ctx, "testdata/version1.db", location))
		old := must(Create(b.ctx, location))
		defer old.Close()
		ada := must(old.Entrant(b.ctx, "ada"))
		assert.Contains(b, string(must(old.Source(b.ctx, ada.Version))), "YOUR STRATEGY")
		assert.Len(b, must(old.Finals(b.ctx)), 1)
		matches := must(old.Matches(b.ctx, 0, math.MaxInt32, 100))
		assert.NotEmpty(b, matches)
		for _, match := range matches {
			assert.NoError(b, must(old.Replay(b.ctx, match, [2]bool{true, true})).Verify())
		}
	})
}

func TestALaterReleasesDatabaseIsRefused(t *testing.T) {
	onEachDatabase(t, func(b *bench) {
		must(b.writes.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)"))
		_, err := Create(b.ctx, b.location)
		assert.ErrorContains(b, err, "format version 999")
		if info, err := os.Stat(string(b.location)); err == nil && os.PathSeparator == '/' {
			assert.Zero(b, info.Mode()&0o077, "sources are private")
		}
	})
}
