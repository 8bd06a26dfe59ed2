package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

func TestSubmissionsRunInTheSandbox(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	// The data folder lies within a mount, as it might within /usr.
	c := newContest(t, "--leagues=wood2", "--placement-games=2", "--max-games=2", "--sandbox-mounts=shelf", "--data=shelf/data")
	require.NoError(t, os.Mkdir(filepath.Join(c.dir, "shelf"), 0o755))
	assert.Contains(t, c.start().banner, "Sandbox freezing")
	c.write("shelf/manual", "")
	c.enter("ada", fmt.Sprintf("cd %s; find shelf -type f >&2; echo $PERISCOPE_LADDER_TOKEN. >&2", c.dir))
	c.await("a match", func() bool { return c.status().Matches > 0 })
	_, replay := c.ask(c.operator.Token, "GET", "/api/v1/matches/1/replay", "")
	assert.Contains(t, replay, `"stderr":"shelf/manual\n.\n"`)
}

func TestWhatCannotPlayIsRefusedAndABrokenToolchainIsNobodysFault(t *testing.T) {
	t.Parallel()
	needSandbox(t, "gcc", "python3")
	c := newContest(t, "--leagues=wood2", "--placement-games=2", "--max-games=2")
	// This stands in for a version manager whose compiler lies out of the sandbox's sight.
	require.NoError(t, os.Chmod(c.write("g++", "#!/bin/sh\nexec /nowhere/g++\n"), 0o755))
	c.environ = append(c.environ, "PATH="+c.dir+":"+os.Getenv("PATH"))
	token := c.start().invite("ada").Token
	for name, want := range map[string][2]string{
		"typo.py": {"def broken(:", "SyntaxError"}, "big.c": {"int big[10000000] = {1}; int main(void) { return big[1]; }", "the limit is 32"},
	} {
		output, err := c.command("submit", c.write(name, want[0]), "--token", token).CombinedOutput()
		assert.Error(t, err)
		assert.Contains(t, string(output), want[1])
	}
	c.run("submit", c.write("sound.cpp", "int main() {}"), "--token", token, "--no-wait")
	c.await("the worker's failure", func() bool { return c.status().Failing > 0 })
	assert.Equal(t, store.Building, fetch[web.Page[store.Version]](c, "/entrants/ada/versions").Items[0].State)

	c.enter("bo", "echo 7 7; yes MSG $(printf %020000d 0)")
	c.await("a match", func() bool { return c.status().Matches > 0 })
	assert.Less(t, c.matches()[0].Turn, 6, "long answers are not stored turn after turn")
}

// survive has each blow struck while matches run, and checks that nothing was lost or doubled.
// A final has a known number of games, so one too few or too many shows.
func (c *contest) survive(blows ...func()) {
	random := rand.New(rand.NewPCG(1, 1))
	for i, blow := range blows {
		name := fmt.Sprint("bot", i)
		c.run("submit", c.write("bot.say", "exec referee boss wood2 #"+name), "--token", c.invite(name).Token, "--no-wait")
		blow()
		c.await("the accepted submission", func() bool { return c.row("wood2", name).Version == 1 })
	}
	const games = 16
	c.run("final", fmt.Sprint("--games=", games))
	var seen []store.Match
	for _, blow := range blows {
		more := 1 + random.IntN(8)
		target := c.status().Final.Played + more
		c.await("more games", func() bool { final := c.status().Final; return final.Played >= target || final.Done })
		seen = append(seen, c.matches()...)
		blow()
	}
	c.await("the final", func() bool { status := c.status(); return status.Final.Done && status.Pairs == 0 })

	all, counts := c.matches(), map[string]int{}
	assert.Subset(c, all, seen)
	for _, match := range all {
		assert.GreaterOrEqual(c, min(match.Seats[0].Score, match.Seats[1].Score), 0, "no bot is blamed")
		if match.Final != 0 {
			counts[fmt.Sprint(match.Seats[0].Entrant, match.Seats[1].Entrant, match.Seed)]++
		}
	}
	assert.Len(c, counts, games*len(blows)*(len(blows)+1)/2)
	for fixture, count := range counts {
		assert.Equal(c, 1, count, fixture)
	}
}

func (c *contest) killAndRestart() {
	kill(c.server)
	c.start()
}

func TestKillingTheServerLosesNothingOnSQLite(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2").start()
	c.survive(c.killAndRestart, c.killAndRestart, func() {
		// This blow takes the disk too, just after a backup.
		c.run("pause")
		backup := filepath.Join(c.TempDir(), "backup.db")
		c.run("backup", backup)
		kill(c.server)
		data := "--data=" + c.TempDir()
		c.run("restore", backup, data)
		c.flags, c.environ = append(c.flags, data), append(c.environ, "PERISCOPE_LADDER_DATA"+strings.TrimPrefix(data, "--data"))
		c.start().run("resume")
	})
}

func TestKillingAnythingLosesNothingOnPostgreSQL(t *testing.T) {
	t.Parallel()
	database := rig.NewCluster(t)
	c := newContest(t, "--leagues=wood2", "--jobs=0", "--lease-seconds=2", "--database", database.URL).start()
	output, _ := c.command("serve", "--listen=127.0.0.1:0", "--database", database.URL).CombinedOutput()
	assert.Contains(t, string(output), "another server is running")
	// Each worker has a disk of its own.
	join := func() *exec.Cmd {
		machine := newContest(t)
		worker, _ := machine.launch("Worker", "worker", "--jobs=1", "--trusted", "--database", database.URL)
		return worker
	}
	workers := []*exec.Cmd{join(), join()}
	c.await("both workers", func() bool { return len(c.status().Workers) == 2 })
	c.survive(c.killAndRestart, func() {
		kill(workers[0])
		workers = []*exec.Cmd{workers[1], join()}
	}, func() {
		database.Crash()
		status, _ := c.ask("", "GET", "/healthz", "")
		assert.Equal(t, 503, status)
		database.Start()
		c.await("health", func() bool { status, _ := c.ask("", "GET", "/healthz", ""); return status == 200 })
	})
	c.await("the dead workers to be forgotten", func() bool { return len(fetch[web.Status](c, "/status").Workers) == 2 })
}
