package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

func TestSubmissionsRunInTheSandbox(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	// The data folder lies within a mount, as it might within /usr. The bot must see the mount, but not the data.
	c := newContest(t, "--leagues=wood2", "--placement-games=2", "--max-games=2",
		"--sandbox-mounts=shelf", "--data=shelf/data")
	require.NoError(t, os.Mkdir(filepath.Join(c.dir, "shelf"), 0o755))
	c.start()
	assert.Contains(t, c.banner, "Sandbox freezing")

	c.write("shelf/manual", "")
	c.enter("ada", fmt.Sprintf("cd %s; find shelf -type f >&2; echo $PERISCOPE_LADDER_TOKEN. >&2; %s", c.dir, surfacer))
	c.awaitFirstMatch()
	replay := c.get(c.operator.Token, "/api/v1/matches/1/replay").body
	assert.Contains(t, replay, `"stderr":"shelf/manual\n.\n"`)
}

func TestWhatCannotPlayIsRefusedAndABrokenToolchainIsNobodysFault(t *testing.T) {
	t.Parallel()
	needSandbox(t, "gcc", "python3")
	c := newContest(t, "--leagues=wood2", "--placement-games=2", "--max-games=2")
	// This stands in for a version manager whose compiler lies out of the sandbox's sight.
	brokenCompiler := c.write("g++", "#!/bin/sh\nexec /nowhere/g++\n")
	require.NoError(t, os.Chmod(brokenCompiler, 0o755))
	c.environ = append(c.environ, "PATH="+c.dir+":"+os.Getenv("PATH"))
	c.start()
	token := c.invite("ada")

	badSyntax := c.write("typo.py", "def broken(:")
	assert.Contains(t, c.runToFail("submit", badSyntax, "--token", token), "SyntaxError")
	tooLarge := c.write("big.c", "int big[10000000] = {1}; int main(void) { return big[1]; }")
	assert.Contains(t, c.runToFail("submit", tooLarge, "--token", token), "the limit is 32")

	c.run("submit", c.write("sound.cpp", "int main() {}"), "--token", token, "--no-wait")
	c.await("the worker's failure", func() bool { return c.status().Failing > 0 })
	newest := fetch[web.Page[store.Version]](c, "/entrants/ada/versions").Items[0]
	assert.Equal(t, store.Building, newest.State)

	chatty := c.write("bot.say", strings.Replace(surfacer, "SURFACE", "MSG $(printf %040000d 0)", 1))
	assert.Regexp(t, "(?s)bad order.*200 bytes", c.runToFail("submit", chatty, "--token", token),
		"long answers are not stored")
}

// checkSurvives causes each crash twice: just after a submission, and during a final. It checks that nothing was lost
// or doubled. A final has a known number of games, so one too few or too many shows.
func (c *contest) checkSurvives(crashes ...func()) {
	const gamesPerPairing = 16
	c.crashAfterSubmissions(crashes)
	c.run("final", fmt.Sprint("--games=", gamesPerPairing))
	seenEarlier := c.crashDuringFinal(crashes)
	c.await("the final", func() bool {
		status := c.status()
		return status.Final.Done && status.Pairs == 0
	})

	all := c.matches()
	assert.Subset(c, all, seenEarlier)
	timesPlayed := map[string]int{}
	for _, match := range all {
		assert.GreaterOrEqual(c, min(match.Seats[0].Score, match.Seats[1].Score), 0, "no bot is blamed")
		if match.Final != 0 {
			fixture := fmt.Sprint(match.Seats[0].Entrant, match.Seats[1].Entrant, match.Seed)
			timesPlayed[fixture]++
		}
	}
	finalists := len(crashes) + 1 // There is one entrant for each crash, and the boss.
	pairings := finalists * (finalists - 1) / 2
	assert.Len(c, timesPlayed, gamesPerPairing*pairings)
	for fixture, times := range timesPlayed {
		assert.Equal(c, 1, times, fixture)
	}
}

// crashAfterSubmissions enters one bot before each crash, and expects it to be built all the same.
func (c *contest) crashAfterSubmissions(crashes []func()) {
	for i, crash := range crashes {
		name := fmt.Sprint("bot", i)
		source := c.write("bot.say", "exec referee boss wood2 #"+name)
		c.run("submit", source, "--token", c.invite(name), "--no-wait")
		crash()
		c.await("the accepted submission", func() bool { return c.row("wood2", name).Version == 1 })
	}
}

// crashDuringFinal lets a few more games be played before each crash. It returns the matches that it saw before them.
func (c *contest) crashDuringFinal(crashes []func()) []store.Match {
	const maxGamesBetween = 8
	random := rand.New(rand.NewPCG(1, 1))
	var seen []store.Match
	for _, crash := range crashes {
		target := c.status().Final.Played + 1 + random.IntN(maxGamesBetween)
		c.await("more games", func() bool {
			final := c.status().Final
			return final.Played >= target || final.Done
		})
		seen = append(seen, c.matches()...)
		crash()
	}
	return seen
}

func (c *contest) killAndRestart() {
	kill(c.server)
	c.start()
}

// loseDiskAndRestore kills the server just after a backup, and starts it again from the backup in a new folder.
func (c *contest) loseDiskAndRestore() {
	c.run("pause")
	backup := filepath.Join(c.TempDir(), "backup.db")
	c.run("backup", backup)
	kill(c.server)

	newData := c.TempDir()
	c.run("restore", backup, "--data="+newData)
	c.flags = append(c.flags, "--data="+newData)
	c.environ = append(c.environ, "PERISCOPE_LADDER_DATA="+newData)
	c.start()
	c.run("resume")
}

func TestKillingTheServerLosesNothingOnSQLite(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2").start()
	c.checkSurvives(c.killAndRestart, c.killAndRestart, c.loseDiskAndRestore)
}

func TestKillingAnythingLosesNothingOnPostgreSQL(t *testing.T) {
	t.Parallel()
	database := rig.NewCluster(t)
	c := newContest(t, "--leagues=wood2", "--jobs=0", "--lease-seconds=2", "--database", database.URL).start()
	secondServer := c.runToFail("serve", "--listen=127.0.0.1:0", "--database", database.URL)
	assert.Contains(t, secondServer, "another server is running")

	older := startWorker(t, database.URL)
	newer := startWorker(t, database.URL)
	hasTwoWorkers := func() bool { return len(c.status().Workers) == 2 }
	c.await("both workers", hasTwoWorkers)

	replaceWorker := func() {
		kill(older)
		older = newer
		newer = startWorker(t, database.URL)
	}
	crashDatabase := func() {
		database.Crash()
		assert.Equal(t, http.StatusServiceUnavailable, c.get(spectator, "/healthz").status)
		database.Start()
		c.await("health", func() bool { return c.get(spectator, "/healthz").status == http.StatusOK })
	}
	c.checkSurvives(c.killAndRestart, replaceWorker, crashDatabase)
	c.await("the dead workers to be forgotten", hasTwoWorkers)

	c.await("the lock to be taken again", database.HasAdvisoryLock)
	secondServer = c.runToFail("serve", "--listen=127.0.0.1:0", "--database", database.URL)
	assert.Contains(t, secondServer, "another server is running")
}

func TestOtherWorkersPlayABotThatOneCannotBuild(t *testing.T) {
	t.Parallel()
	database := rig.Database(t)
	c := newContest(t, "--trusted", "--leagues=wood2", "--jobs=1", "--lease-seconds=6", "--database", database).start()
	c.enterFussyBot()
	picky := newContest(t)
	picky.makePicky()
	picky.launch("Worker", "worker", "--jobs=1", "--trusted", "--database", database)
	c.await("both workers", func() bool { return len(c.status().Workers) == 2 })

	c.run("final", "--games=40")
	c.await("the final", func() bool { return c.status().Final.Done })
	assert.Equal(t, map[string]string{"boss:wood2": "80", "fussy": "80", "plain": "80"}, c.gamesByEntrant())
}

// startWorker gives the worker a folder of its own, as if it were on another machine.
func startWorker(t *testing.T, databaseURL string) *exec.Cmd {
	machine := newContest(t)
	worker, _ := machine.launch("Worker", "worker", "--jobs=1", "--trusted", "--database", databaseURL)
	return worker
}
