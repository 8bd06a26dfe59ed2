package worker

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

// TestMain lets the test executable be a compiler or a bot on any system, as `EXECUTABLE mock VERB ARGUMENT...`.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "mock" {
		os.Exit(runMock(os.Args[2], strings.Join(os.Args[3:], " ")))
	}
	os.Exit(m.Run())
}

// runMock returns the exit status.
func runMock(verb, argument string) int {
	switch verb {
	case "log":
		fmt.Fprintln(os.Stderr, argument)
	case "listen":
		_, _ = io.Copy(io.Discard, os.Stdin)
	case "read":
		source, err := os.ReadFile(argument)
		fmt.Fprintf(os.Stderr, "%s\n", source)
		if err != nil || strings.Contains(string(source), "typo") {
			return 1
		}
		if string(source) == "path" {
			fmt.Fprintln(os.Stderr, "in", argument)
		}
		if string(source) == "ponder" {
			_, _ = io.Copy(io.Discard, os.Stdin)
		}
		if _, answers, plays := strings.Cut(string(source), "answers "); plays {
			answer(answers)
		}
	case "answer":
		answer(argument)
	}
	return 0
}

// answer places the submarine on the top row, surfaces so many times, and then gives a bad order.
func answer(orders string) {
	input := bufio.NewScanner(os.Stdin)
	input.Scan()
	if !input.Scan() {
		return // It is being run as the compiler.
	}
	fmt.Println(strings.Index(input.Text(), "."), 0)
	count, _ := strconv.Atoi(orders)
	fmt.Print(strings.Repeat("SURFACE\n", count))
	fmt.Println("NONSENSE")
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// mock returns the command line of a mock.
func mock(t *testing.T, words string) string {
	executable, err := os.Executable()
	require.NoError(t, err)
	return bot.Quote(executable) + " mock " + words
}

// mockLanguage is a languages file. A bot in that language logs its own source, and does not build if that has a typo.
// If it ends in "answers N", the bot plays as [answer] says.
func mockLanguage(t *testing.T) string {
	return fmt.Sprintf("mock:\n  extensions: [.mock]\n  build: %[1]q\n  run: %[1]q\n", mock(t, "read {source}"))
}
