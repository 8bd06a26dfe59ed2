package toolchain

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/program"
)

// A shebang is the #! line of an executable script.
type shebang struct {
	// words are the interpreter and its arguments, without any env before them.
	words []string
	// hasCarriageReturn is set if a Windows line ending would become part of the interpreter's name.
	hasCarriageReturn bool
}

// shebangOf returns false for a file that is no executable script.
func shebangOf(path string) (shebang, bool) {
	const longestLine = 256
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return shebang{}, false
	}
	file, err := os.Open(path)
	if err != nil {
		return shebang{}, false
	}
	defer file.Close()
	line, _ := bufio.NewReader(io.LimitReader(file, longestLine)).ReadString('\n')
	line, isScript := strings.CutPrefix(line, "#!")
	if !isScript {
		return shebang{}, false
	}

	words := strings.Fields(line)
	if len(words) > 1 && filepath.Base(words[0]) == "env" {
		words = words[1:]
	}
	return shebang{words: words, hasCarriageReturn: len(words) == 1 && strings.HasSuffix(line, "\r\n")}, true
}

// fromPath returns the line with the interpreter of the same name that is on the PATH.
func (s shebang) fromPath() shebang {
	if len(s.words) > 0 {
		s.words = slices.Concat([]string{filepath.Base(s.words[0])}, s.words[1:])
	}
	return s
}

// adapt returns the language with this line's interpreter in place of its own. It returns nil unless the two are
// versions of one program, and the language's bots can play from a snapshot as they would in their own place.
func (s shebang) adapt(language *Language) *Language {
	if language == nil || language.Build != "" || !language.support().KeepsPaths || len(s.words) == 0 {
		return nil
	}
	usual, arguments, _ := strings.Cut(language.Run, " ")
	if program.Name(usual) != program.Name(s.words[0]) {
		return nil
	}
	adapted := *language
	adapted.Run = arguments
	for _, word := range slices.Backward(s.words) {
		adapted.Run = bot.Quote(word) + " " + adapted.Run
	}
	return &adapted
}
