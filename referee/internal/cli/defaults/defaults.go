// Package defaults lays a command's flags over the periscope.yaml in the current folder.
package defaults

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
)

// FileName is looked for in the current folder alone.
const FileName = "periscope.yaml"

// Settings give each key its flag's value if that was given, or else the file's, or else the flag's default.
// They remember what a command has taken from the file.
type Settings struct {
	config *viper.Viper
	flags  *pflag.FlagSet
	// taken has the file's keys and values as they are announced.
	taken []string
}

// OfFlags returns settings that come from the flags alone.
func OfFlags(flags *pflag.FlagSet) *Settings {
	config := viper.New()
	for key := range valueReaders() {
		if flag := flags.Lookup(flagOf(key)); flag != nil {
			_ = config.BindPFlag(key, flag) // it fails only for nil
		}
	}
	return &Settings{config: config, flags: flags}
}

// Read reads the file, if there is one. It needs the names of all commands' flags to explain a key that it refuses.
func Read(ctx context.Context, flags *pflag.FlagSet, flagNames []string) (*Settings, error) {
	values, err := readValues(ctx, flagNames)
	if err != nil {
		return nil, err
	}
	settings := OfFlags(flags)
	if err := settings.config.MergeConfigMap(values); err != nil {
		return nil, fmt.Errorf("%s: %w", FileName, err)
	}
	return settings, nil
}

func (s *Settings) comesFromFile(key string) bool {
	return s.config.InConfig(key) && !s.flags.Changed(flagOf(key))
}

// take notes that a key is used, and reports whether its value is the file's.
func (s *Settings) take(key string) bool {
	if !s.comesFromFile(key) {
		return false
	}
	s.taken = append(s.taken, key+": "+s.config.GetString(key))
	return true
}

// League returns the league's name or file. It fails if that is the file's and cannot be loaded.
func (s *Settings) League() (string, error) {
	name := s.config.GetString("league")
	if !s.comesFromFile("league") {
		return name, nil
	}
	if _, err := leagues.Load(name, leagues.Overrides{}); err != nil {
		return "", fmt.Errorf("%s: league: %w", FileName, err)
	}
	s.take("league")
	return name, nil
}

// LeagueInFile returns the league that the file names, for a command that does not use it.
func (s *Settings) LeagueInFile() (name string, isSet bool) {
	return s.config.GetString("league"), s.comesFromFile("league")
}

// TimeLimits returns the file's changes to the league, without those to a key that flags or variables have changed.
func (s *Settings) TimeLimits(stronger []leagues.Override) []leagues.Override {
	limits := []struct{ key, leagueKey string }{
		{key: "clock", leagueKey: "time.clock"},
		{key: "turn_ms", leagueKey: "time.turn_ms"},
		{key: "first_turn_ms", leagueKey: "time.first_turn_ms"},
		{key: "forgive", leagueKey: "time.forgiven_overruns"},
	}
	var overrides []leagues.Override
	for _, limit := range limits {
		if slices.ContainsFunc(stronger, func(other leagues.Override) bool { return other.Key == limit.leagueKey }) {
			continue
		}
		if s.take(limit.key) {
			value := s.config.GetString(limit.key)
			overrides = append(overrides, leagues.Override{Key: limit.leagueKey, Value: value, Source: FileName})
		}
	}
	return overrides
}

// Sandbox reports whether the bots go into a sandbox.
func (s *Settings) Sandbox() bool {
	s.take("sandbox")
	return s.config.GetBool("sandbox")
}

// Jobs returns how many games are played at once. With --sandbox the user distrusts the bots, whose folder this may be,
// and the limits on memory are for each bot. So the file cannot then ask for more jobs than there are cores.
func (s *Settings) Jobs() int {
	jobs := s.config.GetInt("jobs")
	cores := runtime.GOMAXPROCS(0)
	isDistrusted := s.flags.Changed("sandbox") && s.config.GetBool("sandbox")
	if isDistrusted && s.comesFromFile("jobs") && jobs > cores {
		return cores
	}
	s.take("jobs")
	return jobs
}

// Games returns the file's number of games, or the fallback if it has none or the flag was given.
func (s *Settings) Games(fallback int) int {
	if !s.take("games") {
		return fallback
	}
	return s.config.GetInt("games")
}

// Keep returns which games' replays are kept.
func (s *Settings) Keep() string {
	s.take("keep")
	return s.config.GetString("keep")
}

// HasFile reports whether a file was read that sets anything.
func (s *Settings) HasFile() bool {
	return slices.ContainsFunc(s.config.AllKeys(), s.config.InConfig)
}

// Announce tells the user what has been taken from the file, if anything.
func (s *Settings) Announce(ctx context.Context) {
	if len(s.taken) > 0 {
		notice.Sayf(ctx, "using %s for %s", FileName, strings.Join(s.taken, ", "))
	}
}
