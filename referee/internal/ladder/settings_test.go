package ladder

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func load(t *testing.T, name, text string, args ...string) (*Settings, error) {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags, ServerScope)
	require.NoError(t, flags.Parse(append(args, "--config", path)))
	s, err := Load(flags)
	if err == nil {
		_, err = s.setup(t.Context())
	}
	return s, err
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	t.Setenv("PERISCOPE_LADDER_MARGIN", "2")
	t.Setenv("PERISCOPE_LADDER_SANDBOX_PROCESSES", "42")
	for name, text := range map[string]string{
		"a.yaml": "\ufeffJobs: 1\r\nmargin: 1\r\ndata: here\r\ntrusted: true\r\nleagues: [wood1, gold = boss:admiral]\r\nsandbox:\r\n  processes: 41\r\n",
		"a.toml": "jobs = 1\nmargin = 1\ndata = 'here'\ntrusted = true\nleagues = ['wood1', 'gold=boss:admiral']\n[sandbox]\nprocesses = 41",
		"a.json": `{"jobs": 1, "margin": 1, "data": "here", "trusted": true, "leagues": "wood1, gold=boss:admiral", "sandbox": {"processes": 41}}`,
	} {
		s, err := load(t, name, text, "--sandbox-processes=43")
		require.NoError(t, err)
		assert.Equal(t, []any{1, 2, 43, true, []string{"wood1=", "gold=boss:admiral"}, filepath.Join(filepath.Dir(s.File), "here")},
			[]any{s.Jobs, s.Policy.Margin, s.Sandbox.Limits.Processes, s.Trusted, s.Leagues, s.Data}, name)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"job: 1":                      `a.yaml: job: unknown key; did you mean "jobs"?`,
		"jobs: many":                  `a.yaml: jobs: expected a whole number from 0 to 1024, found "many"`,
		"jobs:":                       "jobs: has no value",
		"trusted: maybe":              "trusted: expected true or false",
		"database: ladder.db":         "database: expected a URL",
		"public_url: example.org":     "public_url: expected an address",
		"max_games: 10":               "must be at least placement_games",
		"leagues: []":                 "leagues: expected 1 to 32",
		"leagues: [gold, bronze]":     "two leagues have this name",
		"leagues: [wood2=boss:wood3]": "there is no boss:wood3",
		"leagues: [wod2]":             `did you mean "wood2"?`,
	} {
		_, err := load(t, "a.yaml", text)
		assert.ErrorContains(t, err, want)
	}
	t.Setenv("PERISCOPE_LADDER_JOB", "1")
	_, err := load(t, "a.yaml", "")
	assert.ErrorContains(t, err, `did you mean "PERISCOPE_LADDER_JOBS"?`)
}
