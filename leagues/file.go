package leagues

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/textfile"
)

// maxChain limits how many leagues may extend one another.
const maxChain = 32

// A setting is one value, with the file, variable or flag that it came from.
type setting struct {
	key    string
	value  any
	source string
}

func (s setting) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s: %w", s.source, game.Excerpt(s.key), fmt.Errorf(format, args...))
}

// A file is one league file, built in or not.
type file struct {
	source   string
	builtin  bool
	settings []setting
}

// readChain reads a league and all that it extends, the base first.
func readChain(name string) ([]file, error) {
	var chain []file
	var extends *setting
	for {
		f, err := readFile(name)
		if err == nil {
			err = checkChain(chain, f)
		}
		if err != nil && extends != nil {
			err = extends.errorf("%w", err)
		}
		if err != nil {
			return nil, err
		}
		extends = f.take("extends")
		if chain = append(chain, f); extends == nil {
			slices.Reverse(chain)
			return chain, nil
		}
		if name, err = textfile.Scalar(extends.value); err != nil {
			return nil, extends.errorf("%w", err)
		}
		if formatOf(name) != "" && !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(f.source), name)
		}
	}
}

func checkChain(chain []file, next file) error {
	var sources []string
	cycle := false
	for _, f := range chain {
		sources = append(sources, f.source)
		cycle = cycle || sameFile(f.source, next.source)
	}
	if cycle {
		return fmt.Errorf("the leagues form a cycle: %s -> %s", strings.Join(sources, " -> "), next.source)
	}
	if len(chain) == maxChain {
		return fmt.Errorf("more than %d leagues extend one another", maxChain)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// take removes a setting and returns it, or nil.
func (f *file) take(key string) *setting {
	i := slices.IndexFunc(f.settings, func(s setting) bool { return s.key == key })
	if i < 0 {
		return nil
	}
	taken := f.settings[i]
	f.settings = slices.Delete(f.settings, i, i+1)
	return &taken
}

func readFile(name string) (file, error) {
	if builtin, found := findBuiltin(name); found {
		data, err := builtinFiles.ReadFile(builtin + ".yaml")
		if err != nil {
			return file{}, err
		}
		return parseFile(file{source: "league " + builtin, builtin: true}, "yaml", string(data))
	}
	format := formatOf(name)
	if format == "" {
		return file{}, fmt.Errorf("unknown league %q%s (a league file's name ends in .yaml, .yml, .toml or .json)",
			game.Excerpt(name), textfile.Suggest(name, builtinNames()))
	}
	text, err := textfile.Read(name)
	if err != nil {
		return file{}, err
	}
	return parseFile(file{source: name}, format, text)
}

func formatOf(path string) string {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".yaml", ".yml":
		return "yaml"
	case ".toml", ".json":
		return extension[1:]
	}
	return ""
}

func parseFile(f file, format, text string) (file, error) {
	values, err := textfile.Settings(format, text)
	if err != nil {
		return file{}, fmt.Errorf("%s: %w", f.source, err)
	}
	delete(values, "$schema") // for editors
	if len(values) == 0 {
		return file{}, fmt.Errorf("%s: the file has no settings", f.source)
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		f.settings = append(f.settings, setting{key, values[key], f.source})
	}
	return f, nil
}
