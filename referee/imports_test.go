package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/periscope-referee/periscope/"
	// libraries stands for all modules but ours. The standard library is always allowed.
	libraries = "(libraries)"
)

// An importRule says what the packages in a folder, and below it, may import.
type importRule struct {
	// folder may end in /*, for any one subfolder.
	folder string
	// allowed lists folders, each of which stands for all below it too. A leading @ is short for referee/internal/.
	allowed string
}

// importRules are those of docs/architecture.md. The first rule that fits a package decides.
func importRules() []importRule {
	const public = libraries + " maps schemas leagues replays "
	return []importRule{
		{"maps", ""},
		{"schemas", libraries},
		{"leagues/game", ""},
		{"leagues/textfile", libraries + " leagues/textfile"},
		{"leagues/*", "maps leagues/game"},
		{"leagues", libraries + " maps schemas leagues"},
		{"replays/atomicfile", libraries},
		{"replays", "schemas leagues replays"},
		{"player-kit", "maps leagues/* player-kit"},
		{"@stats", libraries + " @stats"},
		{"@run/bot", libraries + " leagues @run/bot @run/program"},
		{"@run/match", "leagues replays @run/bot @run/fingerprint"},
		{"@run/project", "leagues/textfile"},
		{"@run/pairs", "leagues replays @run/bot @run/match"},
		{"@compare/replaydir", "leagues replays @compare/series @contest/store @run/imported @run/rerun @show/termtext"},
		{"@compare/arena", public + "@compare @contest @games @run @stats @show/report @show/termtext"},
		{"@compare/tune", public + "@compare @run @stats @show/termtext"},
		{"@compare", public + "@compare @run/bot @run/fingerprint @run/match @run/pairs @run/record " +
			"@stats @show/termtext"},
		{"@contest/board", "leagues @stats"},
		{"@contest/store", public + "@contest @run/record @run/sandbox @stats"},
		{"@farm", public + "@contest/store @farm @games @run"},
		{"referee", public + "player-kit referee/internal"},
	}
}

func expand(folder string) string { return strings.Replace(folder, "@", "referee/internal/", 1) }

func isWithin(dir, folder string) bool {
	if parent, isAnySubfolder := strings.CutSuffix(folder, "/*"); isAnySubfolder {
		return strings.HasPrefix(dir, parent+"/")
	}
	return dir == folder || strings.HasPrefix(dir, folder+"/")
}

func (r importRule) allows(importPath string) bool {
	imported, isOurs := strings.CutPrefix(importPath, module)
	if !isOurs {
		host, _, _ := strings.Cut(importPath, "/")
		isStandard := !strings.Contains(host, ".")
		return isStandard || strings.Contains(r.allowed, libraries)
	}
	return slices.ContainsFunc(strings.Fields(r.allowed), func(folder string) bool {
		return isWithin(imported, expand(folder))
	})
}

// goFiles lists the module's Go files, by their paths from its root.
func goFiles(t *testing.T) []string {
	var files []string
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, ".go") {
			files = append(files, name)
		}
		return nil
	})
	require.NoError(t, err)
	require.Greater(t, len(files), 100)
	return files
}

func TestImportsRunOneWay(t *testing.T) {
	rules := importRules()
	for _, name := range goFiles(t) {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") {
			continue
		}
		fitting := slices.IndexFunc(rules, func(rule importRule) bool {
			return isWithin(path.Dir(name), expand(rule.folder))
		})
		require.NotEqual(t, -1, fitting, "%s is outside the layout", name)

		file, err := parser.ParseFile(token.NewFileSet(), path.Join("..", name), nil, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			importPath := strings.Trim(spec.Path.Value, `"`)
			assert.True(t, rules[fitting].allows(importPath), "%s must not import %s", name, importPath)
		}
	}
}
