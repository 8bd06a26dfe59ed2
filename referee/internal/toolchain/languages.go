// Package toolchain makes bots of source files: it knows each language's commands, and builds and caches programs.
package toolchain

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/viper"

	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/player-kit/starters"
	"github.com/periscope-referee/periscope/referee/internal/bot"
)

// A Language says how its source files are built and run.
type Language struct {
	Name       string   `json:"name" mapstructure:"-"`
	Extensions []string `json:"extensions"`
	// Build is empty for a language that runs from source.
	Build string `json:"build,omitempty"`
	Run   string `json:"run"`
	// Custom is set if the user's file has a say in it.
	Custom bool `json:"custom,omitempty" mapstructure:"-"`
}

// UserFile is where a user can override the built-in languages and add others.
func UserFile() string {
	if path := os.Getenv("PERISCOPE_LANGUAGES"); path != "" {
		return path
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "periscope", "languages.yaml")
}

// Languages returns the built-in languages with the user's file laid over them, key by key. The user's come first.
func Languages() ([]Language, error) {
	builtin, err := fs.ReadFile(starters.Files(), "languages.yaml")
	if err != nil {
		return nil, err
	}
	path := UserFile()
	custom, err := textfile.Read(path)
	if err != nil && (!errors.Is(err, fs.ErrNotExist) || os.Getenv("PERISCOPE_LANGUAGES") != "") {
		return nil, err
	}
	languages, err := merge(builtin, custom)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return languages, nil
}

func merge(builtin []byte, custom string) ([]Language, error) {
	all, user := viper.New(), viper.New()
	all.SetConfigType("yaml")
	user.SetConfigType("yaml")
	if err := errors.Join(all.ReadConfig(bytes.NewReader(builtin)), user.ReadConfig(strings.NewReader(custom))); err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(slices.Values(user.AllKeys())) {
		if _, field, _ := strings.Cut(key, "."); field == "run.program" || field == "build.program" {
			return nil, fmt.Errorf("%s: a command that starts with { needs quotes around it", strings.TrimSuffix(key, ".program"))
		} else if !slices.Contains([]string{"extensions", "build", "run"}, field) {
			return nil, fmt.Errorf("%s: unknown key; a language has extensions, build and run", key)
		}
	}
	var byName map[string]Language
	if err := errors.Join(all.MergeConfigMap(user.AllSettings()), all.Unmarshal(&byName)); err != nil {
		return nil, err
	}

	var languages []Language
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		language := byName[name]
		language.Name, language.Custom = name, user.IsSet(name)
		if err := language.tidy(); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		languages = append(languages, language)
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(languages, func(a, b Language) int { return cmp.Compare(rank[a.Custom], rank[b.Custom]) })
	return languages, nil
}

func (l *Language) tidy() error {
	if len(l.Extensions) == 0 || l.Run == "" {
		return errors.New("a language needs extensions and run")
	}
	for i, extension := range l.Extensions {
		l.Extensions[i] = "." + strings.ToLower(strings.TrimLeft(strings.TrimSpace(extension), "*."))
	}
	for _, line := range []string{l.Build, l.Run} {
		if _, err := bot.Split(line); line != "" && err != nil {
			return err
		}
	}
	return nil
}

// command fills in a command line's placeholders after it is split, so that no file's name can become syntax.
func (l *Language) command(line string, placeholders ...string) (bot.Command, error) {
	command, err := bot.Split(line)
	if err != nil {
		return command, err
	}
	fill := strings.NewReplacer(placeholders...)
	for _, words := range [][]string{command.Args, command.Env} {
		for i, word := range words {
			words[i] = fill.Replace(word)
		}
	}
	if command, err = command.Locate(); err != nil {
		return command, fmt.Errorf("%s needs %s, which is not installed or not on the PATH; `referee kit languages` shows how to use another command",
			l.Name, command.Args[0])
	}
	return command, nil
}
