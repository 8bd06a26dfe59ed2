package games

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/player-kit/starters"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/replays/atomicfile"
)

// ErrNoStarter marks a language that a game has no starter in.
var ErrNoStarter = errors.New("there is no starter")

// Starters returns the path of each language's starter bot in package starters.
// A starter is the file named bot or Player in the language's folder.
func Starters(game *entry.Game) map[string]string {
	byLanguage := map[string]string{}
	for _, name := range []string{"bot.*", "Player.*"} {
		// Glob fails only on a malformed pattern.
		files, _ := fs.Glob(starters.Files(), path.Join(game.StarterDir, "*", name))
		for _, file := range files {
			language := path.Base(path.Dir(file))
			byLanguage[language] = file
		}
	}
	return byLanguage
}

// StarterLanguages lists the languages in which any game has a starter.
func StarterLanguages() []string {
	var languages []string
	for _, game := range All() {
		for language := range Starters(game) {
			languages = append(languages, language)
		}
	}
	slices.Sort(languages)
	return slices.Compact(languages)
}

// WriteStarter writes a game's starter bot into a folder, and returns its path. It never replaces a file.
func WriteStarter(game *entry.Game, language, dir string) (string, error) {
	available := Starters(game)
	language = usualName(language)
	starter, found := available[language]
	if !found {
		choices := strings.Join(slices.Sorted(maps.Keys(available)), ", ")
		return "", fmt.Errorf("%w in %q; choose %s", ErrNoStarter, language, choices)
	}
	source, err := fs.ReadFile(starters.Files(), starter)
	if err != nil {
		return "", fmt.Errorf("read the starter: %w", err)
	}

	target := filepath.Join(dir, path.Base(starter))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", fmt.Errorf("make the bot's folder: %w", err)
	}
	err = atomicfile.WriteNew(target, source)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s exists, and was left as it is", target)
	}
	return target, err
}

// usualName accepts the other names that people give a language.
func usualName(language string) string {
	language = strings.ToLower(language)
	switch language {
	case "c++":
		return "cpp"
	case "c#", "cs":
		return "csharp"
	case "kt":
		return "kotlin"
	case "ts":
		return "typescript"
	case "js":
		return "javascript"
	case "py", "python3":
		return "python"
	case "golang":
		return "go"
	case "sh":
		return "bash"
	case "pl":
		return "perl"
	case "rb":
		return "ruby"
	}
	return language
}
