// Package ladder runs a contest: it ties the store, the board, workers and the web pages together.
package ladder

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
)

// DefaultListen is where a ladder is served, and looked for, unless told otherwise.
const DefaultListen = "127.0.0.1:8640"

// Settings say how a ladder runs. The usage texts in settingKeys explain each of them.
type Settings struct {
	// File is the path of the settings file, or "" if there is none.
	File      string
	Data      string
	Database  string
	Listen    string
	PublicURL string
	TLSCert   string
	TLSKey    string
	Title     string
	Jobs      int
	Trusted   bool
	// Leagues run from lowest to highest. Each is a league's name or file, which "=BOT" may follow to choose its boss.
	Leagues            []string
	Policy             board.Policy
	SubmissionsPerHour int
	PracticePerHour    int
	StderrMiB          int
	LeaseSeconds       int
	Sandbox            sandbox.Options

	// hasChosenLeagues is false if Leagues has its default.
	hasChosenLeagues bool
}

func defaultSettings() *Settings {
	return &Settings{
		Data:               "ladder",
		Listen:             DefaultListen,
		Title:              "Periscope ladder",
		Jobs:               runtime.GOMAXPROCS(0),
		Leagues:            []string{"wood2", "wood1", "bronze"},
		Policy:             board.Policy{PlacementGames: 40, Margin: 50, MaxGames: 1000},
		SubmissionsPerHour: 60,
		PracticePerHour:    30,
		StderrMiB:          1024,
		LeaseSeconds:       30,
		Sandbox: sandbox.Options{
			Limits: sandbox.DefaultLimits(),
			Mounts: filepath.SplitList(os.Getenv("PERISCOPE_SANDBOX_MOUNTS")),
		},
	}
}

// validate checks what the type and bounds of a single setting cannot.
func (s *Settings) validate() error {
	if s.Database != "" && !store.Location(s.Database).IsPostgres() {
		return errors.New("database: expected a URL that starts with postgres://; for SQLite, set data")
	}
	if s.PublicURL != "" && !isSiteRoot(s.PublicURL) {
		return errors.New("public_url: expected an address with no path, such as https://ladder.example.org")
	}
	if (s.TLSCert == "") != (s.TLSKey == "") {
		return errors.New("tls_cert and tls_key: HTTPS needs both")
	}
	if s.Policy.MaxGames < s.Policy.PlacementGames {
		return errors.New("max_games: must be at least placement_games")
	}
	return nil
}

func isSiteRoot(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	hasPath := parsed.Path != "" && parsed.Path != "/"
	return strings.HasPrefix(parsed.Scheme, "http") && parsed.Host != "" && !hasPath
}

// Location is where the ladder is kept.
func (s *Settings) Location() store.Location {
	return store.Location(cmp.Or(s.Database, filepath.Join(s.Data, store.FileName)))
}

func (s *Settings) lease() time.Duration { return time.Duration(s.LeaseSeconds) * time.Second }
