package frozen

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

// enter makes a new folder the current one, with files whose names and texts take turns in the list.
func enter(t *testing.T, namesAndTexts ...string) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	t.Chdir(dir)
	t.Setenv("PERISCOPE_CACHE", t.TempDir())
	for i := 0; i < len(namesAndTexts); i += 2 {
		require.NoError(t, os.MkdirAll(filepath.Dir(namesAndTexts[i]), 0o777))
		require.NoError(t, os.WriteFile(namesAndTexts[i], []byte(namesAndTexts[i+1]), 0o666))
	}
	return dir
}

func freeze(t *testing.T, words ...string) (*Bot, error) {
	frozen, _, err := Freeze(t.Context(), bot.Command{Args: words}, Options{})
	return frozen, err
}

// interpreter returns a binary outside the bot's folder.
func interpreter(t *testing.T) string {
	self, err := os.Executable()
	require.NoError(t, err)
	return self
}

func TestAProjectIsFrozenWithItsManifestsAndNothingElse(t *testing.T) {
	projects := map[string][]string{
		"C++": {"p/src/main.cpp", "#include \"sea.h\"\nint main() { int x; std::cin >> x; }", "p/include/sea.h", "int f();",
			"p/CMakeLists.txt", "include_directories(include)"},
		"C#": {"p/Bot.csproj", `<Project Sdk="Microsoft.NET.Sdk"></Project>`, "p/Sea.cs", "class Sea {}",
			"p/Player.cs", "class Player { static void Main() { new Sea(); System.Console.ReadLine(); } }"},
		"Go": {"p/go.mod", "module bot\n", "p/sea/sea.go", "package sea\n",
			"p/main.go", "package main\nimport _ \"bot/sea\"\nfunc main() {}\n"},
		"Java": {"p/src/Player.java", "import sea.Sea; class Player { public static void main(String[] a) { new Sea(); } }",
			"p/src/sea/Sea.java", "package sea; public class Sea {}"},
		"Python": {"p/bot.py", "from sea import map\ninput()", "p/sea/__init__.py", "", "p/sea/map.py", ""},
		"Ruby":   {"p/bot.rb", "require_relative 'lib/sea'\ngets", "p/lib/sea.rb", ""},
		"Rust": {"p/Cargo.toml", "[package]\nname = \"bot\"\nedition = \"2021\"\n", "p/src/sea.rs", "",
			"p/src/main.rs", "mod sea;\nfn main() {}"},
		"TypeScript": {"p/tsconfig.json", `{"compilerOptions": {"baseUrl": "lib"}}`, "p/lib/sea.ts", "export const x = 1;",
			"p/main.ts", "import { x } from 'sea';\nreadline();"},
	}
	for language, files := range projects {
		t.Run(language, func(t *testing.T) {
			enter(t, append(files, "p/README.md", "", "matches/1.json", "")...)
			frozen, err := freeze(t, "./p")
			require.NoError(t, err)
			for i := 0; i < len(files); i += 2 {
				if !strings.HasSuffix(files[i], "CMakeLists.txt") {
					assert.Equal(t, files[i+1], string(frozen.Files[files[i]].Content))
					assert.Contains(t, frozen.Files, files[i])
				}
			}
			assert.LessOrEqual(t, len(frozen.Files), len(files)/2)
		})
	}
}

func TestACommandIsFrozenWithWhatItNames(t *testing.T) {
	dir := enter(t, "bot.py", "import sea", "sea.py", "open('table.bin')", "table.bin", "", "old.py", "",
		"a.cfg", "", "b.cfg", "", "classes/x/Player.class", "", "classes/.hidden", "")
	frozen, err := freeze(t, interpreter(t), "bot.py", "--first=a.cfg", "--second="+filepath.Join(dir, "b.cfg"),
		"-cp", "classes", "--depth=3")
	require.NoError(t, err)
	assert.Equal(t, []string{"a.cfg", "b.cfg", "bot.py", "classes/x/Player.class", "sea.py", "table.bin"}, frozen.Paths())
	assert.Equal(t,
		[]string{interpreter(t), "bot.py", "--first=a.cfg", "--second={frozen}/b.cfg", "-cp", "classes", "--depth=3"},
		frozen.Args)

	command, err := frozen.Thaw(t.Context())
	require.NoError(t, err)
	assert.NotEqual(t, dir, command.Dir)
	assert.FileExists(t, filepath.Join(command.Dir, "table.bin"))
	assert.FileExists(t, strings.TrimPrefix(command.Args[3], "--second="))
}

func TestABuiltProgramIsFrozenWithItsRuntimeSettings(t *testing.T) {
	enter(t, "out/bot.exe", "", "out/bot.dll", "", "out/bot.runtimeconfig.json", "", "out/bot.deps.json", "Lib.dll",
		"out/Lib.dll", "", "out/bot.pdb", "")
	frozen, err := freeze(t, filepath.Join("out", "bot.exe"))
	require.NoError(t, err)
	assert.Equal(t, []string{"Lib.dll", "bot.deps.json", "bot.dll", "bot.exe", "bot.runtimeconfig.json"}, frozen.Names())
	assert.Equal(t, []string{"{frozen}/out/bot.exe"}, frozen.Args)
}

func TestAClassPathOfTheCurrentFolderTakesOnlyCode(t *testing.T) {
	enter(t, "Player.class", "", "run.jar", "", "matches/1.json", "", "arena/arena.db", "")
	frozen, err := freeze(t, interpreter(t), "-cp", "."+string(filepath.ListSeparator)+"run.jar", "Player")
	require.NoError(t, err)
	assert.Equal(t, []string{"Player.class", "run.jar"}, frozen.Paths())
}

func TestABotThatWouldStillReadItsOriginalIsRefused(t *testing.T) {
	dir := enter(t, "sea.h", "")
	source := fmt.Sprintf("#include \"%s\"\nint main() {}", filepath.ToSlash(filepath.Join(dir, "sea.h")))
	require.NoError(t, os.WriteFile("bot.cpp", []byte(source), 0o666))
	_, err := freeze(t, "bot.cpp")
	assert.ErrorContains(t, err, "a copy of it would still read")
	assert.ErrorContains(t, err, "sea.h")
}

func TestAWrapperComesWithWhatItStarts(t *testing.T) {
	enter(t, "run.sh", "exec python3 real/bot.py", "real/bot.py", "import sea", "real/sea.py", "open('../data/w.txt')",
		"data/w.txt", "", "lib/a.jar", "")
	frozen, err := freeze(t, "run.sh", "-cp", "lib/*")
	require.NoError(t, err)
	assert.Equal(t, []string{"data/w.txt", "lib/a.jar", "real/bot.py", "real/sea.py", "run.sh"}, frozen.Paths())
	assert.Empty(t, frozen.Leaks())
}

func TestAnAbsolutePathIsALeak(t *testing.T) {
	dir := filepath.ToSlash(enter(t, "w.txt", ""))
	source := fmt.Sprintf("#!/usr/bin/env python3\nopen('%s/w.txt')\nopen('/dev/null')\nopen('/no/such/file')", dir)
	require.NoError(t, os.WriteFile("bot.py", []byte(source), 0o666))
	frozen, err := freeze(t, "bot.py", "cd "+dir+" && go", "--weights="+dir+"/w.txt")
	require.NoError(t, err)
	leaks := frozen.Leaks()
	require.Len(t, leaks, 2)
	assert.Contains(t, leaks[0], "the command names "+dir+" by its absolute path")
	assert.Contains(t, leaks[1], "bot.py names "+dir+"/w.txt by its absolute path")
}

func TestAnExportedCommandKeepsItsFolders(t *testing.T) {
	enter(t, "out/bot.jar", "")
	frozen, err := freeze(t, interpreter(t), "-jar", "out/bot.jar")
	require.NoError(t, err)
	require.NoError(t, frozen.Export("exported"))
	assert.FileExists(t, "exported/out/bot.jar")
}

func TestTheLimitOnSizeNamesTheFile(t *testing.T) {
	enter(t, "bot.py", "open('book.bin')", "book.bin", "")
	require.NoError(t, os.Truncate("book.bin", maxMiB<<20))
	_, err := freeze(t, "bot.py")
	assert.ErrorIs(t, err, errTooLarge)
	assert.ErrorContains(t, err, "book.bin")
}

func TestPackingKeepsEverything(t *testing.T) {
	original := &Bot{
		Recipe: Recipe{Args: []string{"{frozen}/a/run", "x"}, Env: []string{"A=1"}, Dir: "{frozen}", IsSandboxed: true},
		Files: map[string]File{
			"a/run":    {Content: []byte("\x00\xff"), IsExecutable: true},
			recipeName: {Content: []byte("1")},
		},
	}
	packed, err := original.Pack()
	require.NoError(t, err)
	unpacked, err := Unpack(packed)
	require.NoError(t, err)
	assert.Equal(t, original, unpacked)
	_, err = Unpack(packed[:len(packed)/2])
	assert.ErrorContains(t, err, "unpack the frozen bot")
}

func TestNoFileIsWrittenOutsideItsFolder(t *testing.T) {
	enter(t)
	escaping := &Bot{Recipe: Recipe{Args: []string{"x"}}, Files: map[string]File{"../x": {}, "y": {}}}
	assert.Error(t, escaping.Export("out"))
	_, err := escaping.Thaw(t.Context())
	assert.Error(t, err)
	assert.NoFileExists(t, "x")
}
