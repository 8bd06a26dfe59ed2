package bench

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

const (
	// A ladder's pace is measured over timedGames, once it has played warmUpGames.
	warmUpGames = 100
	timedGames  = 1000
)

// A runningLadder is a referee that serves a ladder, with a client that has the operator's token.
type runningLadder struct {
	b      *testing.B
	cmd    *exec.Cmd
	client ladder.Client
}

// startLadder serves one league, with a margin and a limit on games that keep it playing for ever.
func startLadder(b *testing.B, dir string, flags ...string) *runningLadder {
	args := []string{
		"ladder", "serve", "--listen=127.0.0.1:0", "--leagues=bronze=./walker", "--margin=1", "--max-games=1000000",
	}
	cmd := exec.Command("./referee", append(args, flags...)...)
	cmd.Dir = dir
	cmd.Stderr = os.Stderr
	cmd.Env = append(os.Environ(), "PERISCOPE_CACHE="+filepath.Join(dir, "cache"))
	stdout, err := cmd.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, cmd.Start())
	return &runningLadder{b: b, cmd: cmd, client: readClient(stdout)}
}

// readClient reads what a ladder prints as it starts: the operator's token if the ladder is new, and then its address.
func readClient(stdout io.Reader) ladder.Client {
	tokenPattern := regexp.MustCompile(`psc_\w+`)
	addressPattern := regexp.MustCompile(`http://[\d.:]+`)
	var client ladder.Client
	lines := bufio.NewScanner(stdout)
	for client.Server == "" && lines.Scan() {
		if token := tokenPattern.FindString(lines.Text()); token != "" {
			client.Token = token
		}
		client.Server = addressPattern.FindString(lines.Text())
	}
	return client
}

func (l *runningLadder) stop() {
	_ = l.cmd.Process.Signal(os.Interrupt)
	_ = l.cmd.Wait()
}

func (l *runningLadder) call(method, path string, body io.Reader, result any) {
	require.NoError(l.b, l.client.Call(l.b.Context(), method, path, body, result))
}

// enterWalkers adds four entrants, each of which submits the walker's source.
func (l *runningLadder) enterWalkers() {
	source, err := os.ReadFile("testdata/walker.c")
	require.NoError(l.b, err)
	for _, name := range []string{"a", "b", "c", "d"} {
		l.call("POST", "/entrants/"+name, nil, io.Discard)
		l.call("POST", "/submissions?filename=walker.c&entrant="+name, bytes.NewReader(source), io.Discard)
	}
}

// awaitMatches waits until the ladder has played the wanted number of matches, and returns its count.
func (l *runningLadder) awaitMatches(fewest int64) int64 {
	const pollInterval = 100 * time.Millisecond
	var status web.Status
	for status.Matches < fewest {
		time.Sleep(pollInterval)
		l.call("GET", "/status", nil, &status)
	}
	return status.Matches
}

// A ladderSetup is one way to run a ladder.
type ladderSetup struct {
	name       string
	postgreSQL bool
	sandboxed  bool
}

// BenchmarkLadder compares the pace of a ladder of four walkers with that of a series. With SQLite, it also reports
// how much of the database one match takes.
func BenchmarkLadder(b *testing.B) {
	dir := build(b)
	setups := []ladderSetup{
		{name: "SQLite"},
		{name: "PostgreSQL", postgreSQL: true},
		{name: "sandboxed", sandboxed: true},
	}
	for _, setup := range setups {
		b.Run(setup.name, func(b *testing.B) { benchmarkLadder(b, dir, setup) })
	}
}

func benchmarkLadder(b *testing.B, dir string, setup ladderSetup) {
	var ratios, gamesPerSecond, kbPerMatch []float64
	for b.Loop() {
		series := measure(b, dir, "./referee", "series", "./walker", "./walker", "--games", strconv.Itoa(timedGames))
		seriesPace := timedGames / series.seconds

		dataDir := b.TempDir()
		flags := []string{"--data", dataDir, "--trusted=" + strconv.FormatBool(!setup.sandboxed)}
		if setup.postgreSQL {
			flags = append(flags, "--database", rig.Database(b))
		}
		running := startLadder(b, dir, flags...)
		running.enterWalkers()
		matchesBefore := running.awaitMatches(warmUpGames)
		start := time.Now()
		matchesAfter := running.awaitMatches(matchesBefore + timedGames)
		ladderPace := float64(matchesAfter-matchesBefore) / time.Since(start).Seconds()
		running.stop()

		ratios = append(ratios, ladderPace/seriesPace)
		gamesPerSecond = append(gamesPerSecond, ladderPace)
		if database, err := os.Stat(filepath.Join(dataDir, store.FileName)); err == nil {
			kbPerMatch = append(kbPerMatch, float64(database.Size())/float64(matchesAfter)/1000)
		}
	}
	hideLoopTime(b)
	b.ReportMetric(median(ratios), "ladder/series")
	b.ReportMetric(median(gamesPerSecond), "games/s")
	if len(kbPerMatch) > 0 {
		b.ReportMetric(median(kbPerMatch), "KB/match")
	}
}
