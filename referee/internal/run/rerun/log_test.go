package rerun

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAnUnfinishedLineIsEnded(t *testing.T) {
	for written, want := range map[string]string{"": "", "done\n": "done\n", "done\nhalf": "done\nhalf\n"} {
		var terminal strings.Builder
		stderr := &log{to: &terminal}
		fmt.Fprint(stderr, written)
		stderr.endLine()
		assert.Equal(t, want, terminal.String())
	}
}

func TestATurnWithStderrGetsAHeadingOnALineOfItsOwn(t *testing.T) {
	var terminal strings.Builder
	stderr := &log{to: &terminal}
	stderr.beginTurn(TurnNumber{Turn: 2, OwnTurn: 1})
	fmt.Fprint(stderr, "ha")
	fmt.Fprint(stderr, "lf")
	stderr.beginTurn(TurnNumber{Turn: 4, OwnTurn: 2})
	stderr.beginTurn(TurnNumber{Turn: 6, OwnTurn: 3})
	fmt.Fprint(stderr, "whole\n")

	want := "--- turn 2 (the bot's turn 1) ---\nhalf\n--- turn 6 (the bot's turn 3) ---\nwhole\n"
	assert.Equal(t, want, terminal.String())
}
