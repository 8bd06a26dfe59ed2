package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
)

func standingsOf(t *testing.T, dir string) arena.Standings {
	var standings arena.Standings
	require.NoError(t, json.Unmarshal([]byte(referee(t, "arena", "show", "--json", "--dir", dir)), &standings))
	return standings
}

func TestAKilledArenaLosesNoGameAndFinishesItsPairs(t *testing.T) {
	t.Parallel()
	dir := newArena(t, "wood2", "wood1", "bronze")
	opened, err := arena.Open(t.Context(), dir)
	require.NoError(t, err)
	defer opened.Close()
	storedGames := func() int {
		standings, err := opened.Standings(t.Context(), arena.StandingsQuery{})
		require.NoError(t, err)
		return standings.Games
	}

	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL} {
		cmd := exec.Command("referee", "arena", "run", "--jobs=2", "--dir", dir)
		goal := storedGames() + 3
		require.NoError(t, cmd.Start())
		require.Eventually(t, func() bool { return storedGames() >= goal }, time.Minute, 5*time.Millisecond)
		require.NoError(t, cmd.Process.Signal(signal))
		assert.Equal(t, signal == syscall.SIGINT, cmd.Wait() == nil, "Ctrl-C is the normal end")
		assert.GreaterOrEqual(t, storedGames(), goal)
	}

	owed, err := opened.OwedGames(t.Context())
	require.NoError(t, err)
	referee(t, "arena", "run", "--dir", dir, "--games", strconv.Itoa(len(owed)+2))
	list, err := opened.Games(t.Context(), arena.GamesQuery{Limit: arena.MaxListed})
	require.NoError(t, err)
	assert.Len(t, list.Games, storedGames(), "the sums count each game once")
	fromGames, err := opened.Standings(t.Context(), arena.StandingsQuery{Where: "game > 0"})
	require.NoError(t, err)
	assert.Equal(t, standingsOf(t, dir).Ranking, fromGames.Ranking)
	seatings := map[string]bool{}
	for _, game := range list.Games {
		seatings[fmt.Sprint(game.Seed, game.Names)] = true
		replay, err := opened.Game(t.Context(), int64(game.Number))
		require.NoError(t, err)
		assert.NoError(t, replay.Verify())
	}
	assert.Len(t, seatings, len(list.Games))
	for _, game := range list.Games {
		assert.True(t, seatings[fmt.Sprint(game.Seed, [2]string{game.Names[1], game.Names[0]})], "game %d", game.Number)
	}
}

func TestARunRestsAndTakesUpNewBots(t *testing.T) {
	t.Parallel()
	dir := newArena(t, "wood2")
	cmd := exec.Command("referee", "arena", "run", "--jobs=2", "--dir", dir)
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	defer func() { _ = cmd.Process.Kill() }()
	lines := bufio.NewScanner(stderr)
	await := func(text string) {
		for !strings.Contains(lines.Text(), text) {
			require.True(t, lines.Scan(), "the run ended before it said %q", text)
		}
	}

	await("A game needs two bots. Resting")
	second, err := exec.Command("referee", "arena", "run", "--dir", dir).CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(second), "another `referee arena run` is playing")

	// This bot surfaces until it sinks, so its games are short and its place is soon clear.
	script := filepath.Join(t.TempDir(), "sinker")
	const sinker = "#!/bin/sh\nread w h s; read top; for i in $(seq 2 $h); do read row; done\n" +
		"land=${top%%.*}; echo ${#land} 0\nwhile read a && read b && read c; do echo SURFACE; done\n"
	require.NoError(t, os.WriteFile(script, []byte(sinker), 0o666))
	referee(t, "arena", "add", "sinker", "sh "+script, "--dir", dir)
	require.NoError(t, os.Remove(script))
	await("sinker joins.")
	await("sinker is worse than wood2")
	await("All bots are settled. Resting")
	standings := standingsOf(t, dir)
	assert.True(t, standings.IsSettled)
	assert.Less(t, standings.Games, 300)

	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	await("Letting the running games finish")
	require.NoError(t, cmd.Wait())
	assert.Equal(t, standings.Games, standingsOf(t, dir).Games)
}

func TestABotThatCannotStartIsLeftOutOfARun(t *testing.T) {
	t.Parallel()
	dir := newArena(t, "wood2", "wood1")
	// The program is found on the PATH as the bot is added, and not afterwards.
	tools := t.TempDir()
	require.NoError(t, os.Symlink("/usr/bin/env", filepath.Join(tools, "vanishing")))
	add := exec.Command("referee", "arena", "add", "gone", "vanishing referee boss wood2", "--dir", dir)
	add.Env = append(add.Environ(), "PATH="+tools+":"+os.Getenv("PATH"))
	require.NoError(t, add.Run())

	output := referee(t, "arena", "run", "--games=4", "--dir", dir)
	assert.Contains(t, output, "gone is left out of this run, because it cannot start: vanishing is neither")
	assert.Contains(t, output, "3 bots, 4 games")
}
