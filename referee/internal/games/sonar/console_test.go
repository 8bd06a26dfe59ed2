package sonar

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

// firstInput is what seat 1 is sent for its first turn, after seat 0 has hit its stern.
const firstInput = `4 2 1 0
2 1 1 1
E c3,c2*
1 0 c2=HIT NA AIMED
`

// answerFirstTurn returns the reply of a person who types some text, and their screen.
func answerFirstTurn(t *testing.T, typed string) (bot.Reply, string) {
	var screen strings.Builder
	reply, err := NewConsole(strings.NewReader(typed), &screen).Answer(t.Context(), firstInput)
	require.NoError(t, err)
	return reply, screen.String()
}

func TestTheConsoleShowsThePreviousAndTheCurrentPosition(t *testing.T) {
	reply, screen := answerFirstTurn(t, " B5 \r\n")
	assert.Equal(t, "B5", reply.Line)
	assert.Nil(t, reply.Fault)

	previous, current, found := strings.Cut(screen, "CURRENT position, after turn 1\n")
	require.True(t, found, screen)
	assert.Contains(t, previous, "PREVIOUS position, at the start\n")
	assert.Contains(t, previous, "c    o O . . . . . .   c\n")
	assert.Contains(t, current, "c    . x O . . . . .   c\n")
	assert.Contains(t, current, "On turn 1, seat 0 fired at c2: hit yours\n")
	assert.Contains(t, current, "Yours will be on: E c4 c3*\n")
}

const secondInput = `4 1 1 2
E c5,c4*
2 1 a5=HIT a5 RANDOM
3 0 d1=2 a6 AIMED
`

func TestARecalledTurnLeadsToTheSameScreenAsAPlayedOne(t *testing.T) {
	var played, recalled strings.Builder
	player := NewConsole(strings.NewReader("random\nrandom\n"), &played)
	_, err := player.Answer(t.Context(), firstInput)
	require.NoError(t, err)
	played.Reset()
	latecomer := NewConsole(strings.NewReader("random\n"), &recalled)
	require.NoError(t, latecomer.Recall(firstInput))

	for _, console := range []*Console{player, latecomer} {
		_, err := console.Answer(t.Context(), secondInput)
		require.NoError(t, err)
	}
	assert.Equal(t, played.String(), recalled.String())
}

func TestTheConsoleRemembersTheFleetBetweenTurns(t *testing.T) {
	var screen strings.Builder
	console := NewConsole(strings.NewReader("random\nrandom\n"), &screen)
	_, err := console.Answer(t.Context(), firstInput)
	require.NoError(t, err)
	screen.Reset()
	_, err = console.Answer(t.Context(), secondInput)
	require.NoError(t, err)

	previous, current, _ := strings.Cut(screen.String(), "CURRENT position, after turn 3\n")
	assert.Contains(t, previous, "c    . . x O . . . .   c\n")
	assert.Contains(t, previous, "a    . . . # . . . .   a\n")
	assert.Contains(t, current, "a    . . . . # . . .   a\n")
	assert.Contains(t, current, "On turn 2, you fired at a5: hit (by lot)\nOn turn 3, seat 0 fired at d1: 2\n")
}

func TestTheConsoleAsksAgainAfterEachTypo(t *testing.T) {
	overlong := "b5" + strings.Repeat(" ", 10_000)
	typos := []string{"z9", "", "a3,b4", "\x1b[2J", overlong}
	reply, screen := answerFirstTurn(t, strings.Join(typos, "\n")+"\nrandom\n")
	assert.Equal(t, "random", reply.Line)
	assert.Equal(t, len(typos)+1, strings.Count(screen, "Turn 2, shots: up to 1."))
	assert.NotContains(t, screen, "\x1b")
}

func TestQuittingOrEndingTheInputLeavesTheGame(t *testing.T) {
	for _, typed := range []string{"Quit\n", ""} {
		reply, _ := answerFirstTurn(t, typed)
		assert.Equal(t, &game.Fault{Kind: game.Crash, Text: game.Left}, reply.Fault)
	}
}

func TestAnInterruptEndsTheWaitForAMove(t *testing.T) {
	keyboard, silentPerson := io.Pipe()
	defer func() { _ = silentPerson.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := NewConsole(keyboard, io.Discard).Answer(ctx, firstInput)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestTheFarewellTellsTheTurnsThatThePersonHasNotSeen(t *testing.T) {
	var screen strings.Builder
	replay := replayOf(t, firstHit, miss, sinking, `[{"type": "advance", "cells": ["a7"]}]`)
	NewConsole(strings.NewReader(""), &screen).Farewell(replay, 1)

	story, board, _ := strings.Cut(screen.String(), "The game is over. This is how all stood:\n")
	assert.Equal(t, `
On turn 2, you fired at b5: 1
On turn 3, seat 0 fired at c5: sunk yours
That was the end of your fleet.
`, story)
	assert.Contains(t, board, "A E a7 a6\n")
}
