// Package filter chooses games by an expression such as `lost and map.land > 0.2`, over the names of package facts.
package filter

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
)

const (
	// MaxLength is the most characters that an expression may have.
	MaxLength = 2000
	// maxLoggedNames bounds the names that are remembered for an error's sake.
	maxLoggedNames = 3 * botdata.MaxKeysOverGames
)

// A Filter is a compiled expression. Only one goroutine at a time may use it.
type Filter struct {
	text    string
	program *vm.Program
	// values has an entry for each name in the expression.
	values map[string]any
	// unseen has the expression's names of bots' numbers that no game has had so far, and logged those that games had.
	unseen []string
	logged map[string]bool
	games  int
}

// Compile checks an expression. It cannot check the names of bots' numbers: see [Filter.CheckLogged].
func Compile(text string, vocabulary facts.Vocabulary) (*Filter, error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, fmt.Errorf("the expression has more than %d characters", MaxLength)
	}
	names, err := namesIn(text, vocabulary)
	if err != nil {
		return nil, err
	}
	f := &Filter{text: text, values: map[string]any{}, logged: map[string]bool{}}
	for _, name := range names {
		f.values[name] = facts.Example(name)
		if facts.IsLogged(name) {
			f.unseen = append(f.unseen, name)
		}
	}
	f.program, err = expr.Compile(text, expr.Env(f.values), expr.Patch(nameJoiner{}), expr.AsBool())
	if err != nil {
		return nil, inOneLine(err)
	}
	return f, nil
}

// inOneLine drops the lines in which the library repeats the expression.
func inOneLine(err error) error {
	if located, hasPlace := errors.AsType[*file.Error](err); hasPlace {
		if strings.Contains(located.Message, `Operator("=")`) {
			return fmt.Errorf("a comparison needs ==, and not =, at character %d", located.From+1)
		}
		return fmt.Errorf("%s, at character %d", located.Message, located.From+1)
	}
	if strings.HasPrefix(err.Error(), "expected bool") {
		return errors.New("the expression must be true or false of a game, as turns > 100 is")
	}
	return err
}

func (f *Filter) String() string { return f.text }

// Uses reports whether the expression has a name of some kind.
func (f *Filter) Uses(isOfKind func(name string) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(f.values)), isOfKind)
}

// DependsOnPlay reports whether the bots' play decides which games match, so that those are no fair sample.
func (f *Filter) DependsOnPlay() bool {
	return f.Uses(func(name string) bool { return !facts.IsSetting(name) })
}

// Matches tests one game.
func (f *Filter) Matches(game facts.Game) (bool, error) {
	f.noteLogged(game)
	for name := range f.values {
		f.values[name] = game.Value(name)
	}
	result, err := expr.Run(f.program, f.values)
	if err != nil {
		return false, fmt.Errorf("game %d: %w", game.Number, inOneLine(err))
	}
	return result == true, nil
}

func (f *Filter) noteLogged(game facts.Game) {
	f.games++
	if len(f.unseen) == 0 {
		return
	}
	for name := range game.Quantities() {
		f.unseen = slices.DeleteFunc(f.unseen, func(unseen string) bool { return unseen == name })
		if facts.IsLogged(name) && len(f.logged) < maxLoggedNames {
			f.logged[name] = true
		}
	}
}

// CheckLogged fails if games have been tested, and the expression names a bot's number that none of them had.
func (f *Filter) CheckLogged() error {
	if f.games == 0 || len(f.unseen) == 0 {
		return nil
	}
	name := f.unseen[0]
	known := slices.Sorted(maps.Keys(f.logged))
	if len(known) == 0 {
		return fmt.Errorf("no game has %q, since the bots logged no numbers", name)
	}
	if nearest, found := textfile.Nearest(name, known); found {
		return fmt.Errorf("no game has %q; did you mean %s?", name, nearest)
	}
	return fmt.Errorf("no game has %q; the bots logged %s", name, strings.Join(known, ", "))
}
