package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"referee": main, "recite": recite, "status": status})
}

// TestScripts uses the referee as a user does. Set UPDATE_SCRIPTS=1 to rewrite the expected files.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// No bot may lose on time because the machine is busy, nor pause as it exits under the race detector.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("PATIENT", "--clock=none")
			return nil
		},
	})
}

// recite is a bot that gives its arguments as answers. One that starts with ! goes to stderr, and ? waits for ever.
// With nothing left to say, it exits with status 7.
func recite() {
	input := bufio.NewScanner(os.Stdin)
	unread := 16
	for _, answer := range os.Args[1:] {
		for ; unread > 0; unread-- {
			input.Scan()
		}
		if text, ok := strings.CutPrefix(answer, "!"); ok {
			fmt.Fprintln(os.Stderr, strings.ReplaceAll(os.ExpandEnv(text), "ESC", "\x1b"))
			continue
		}
		if answer == "?" {
			_, _ = io.Copy(io.Discard, os.Stdin)
		}
		fmt.Println(strings.ReplaceAll(answer, "ESC", "\x1b"))
		unread = 3
	}
	os.Exit(7)
}

// status runs the referee, and prints its exit status last.
func status() {
	fmt.Println("status", run())
}
