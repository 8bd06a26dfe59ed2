package catalog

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
)

// ErrNoStarter marks a language that a game has no starter in.
var ErrNoStarter = errors.New("there is no starter")

// WriteStarter writes a game's starter bot into a folder, and returns its path. It never replaces a file.
func WriteStarter(g *Game, language, dir string) (string, error) {
	language = strings.ToLower(language)
	if meant, ok := map[string]string{"c++": "cpp", "js": "javascript", "py": "python", "python3": "python", "golang": "go"}[language]; ok {
		language = meant
	}
	name, ok := g.Starters[language]
	if !ok {
		return "", fmt.Errorf("%w in %q; choose %s", ErrNoStarter, language, strings.Join(slices.Sorted(maps.Keys(g.Starters)), ", "))
	}
	text, err := fs.ReadFile(starters.Files(), name)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	target := filepath.Join(dir, path.Base(name))
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s exists, and was left as it is", target)
	} else if err != nil {
		return "", err
	}
	_, err = file.Write(text)
	return target, errors.Join(err, file.Close())
}
