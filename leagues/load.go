package leagues

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/viper"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/schemas"
)

// Load returns a built-in league, by name, alias or level, or the league in a YAML, TOML or JSON file.
// An error names the key at fault and the file, variable or flag that set it.
func Load(name string, overrides Overrides) (*League, error) {
	chain, err := readChain(name)
	if err != nil {
		return nil, err
	}
	definition, err := gameOf(chain)
	if err != nil {
		return nil, err
	}
	top := chain[len(chain)-1]
	m := merger{config: viper.New(), keys: keysOf(definition.NewRules()), sources: map[string]string{}, top: top.source}

	for _, f := range chain[:len(chain)-1] {
		// A league inherits its base's numbers, but not what it is called.
		f.take("name")
		f.take("description")
		if err := m.apply(f.settings); err != nil {
			return nil, err
		}
	}
	m.config.SetDefault("name", strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	changes, err := overrides.settings(m.keys)
	if err != nil {
		return nil, err
	}
	if err := m.apply(slices.Concat(top.settings, changes)); err != nil {
		return nil, err
	}
	m.config.Set("game", definition.Name)

	league, err := m.league(!top.builtin || len(changes) > 0)
	if err != nil {
		return nil, err
	}
	for _, s := range changes {
		league.Overrides = append(league.Overrides, Override{s.key, fmt.Sprint(s.value), s.source})
	}
	return league, nil
}

// gameOf returns the game that the base of a chain names. The rest may only repeat it.
func gameOf(chain []file) (game.Definition, error) {
	var definition game.Definition
	for i := range chain {
		s := chain[i].take("game")
		if s == nil && i == 0 {
			return definition, noGame(chain[0])
		}
		if s == nil {
			continue
		}
		name, err := textfile.Scalar(s.value)
		if err != nil {
			return definition, s.errorf("%w", err)
		}
		named, err := FindGame(strings.ToLower(name))
		if err != nil {
			return definition, s.errorf("%w", err)
		}
		if i > 0 && named.Name != definition.Name {
			return definition, s.errorf("a league of %s cannot extend one of %s", named.Name, definition.Name)
		}
		definition = named
	}
	return definition, nil
}

func noGame(f file) error {
	for _, s := range f.settings {
		if meant, found := textfile.Nearest(s.key, []string{"extends", "game", "name", "time"}); found && meant != s.key {
			return s.errorf("unknown key; did you mean %q?", meant)
		}
	}
	return fmt.Errorf("%s: game: is missing; name a game, or set extends to a league such as %s", f.source, Default)
}

// A merger lays settings over one another and remembers where each came from.
type merger struct {
	config  *viper.Viper
	keys    keys
	sources map[string]string
	// top is blamed for what no source set.
	top string
}

func (m *merger) apply(settings []setting) error {
	for _, s := range settings {
		value, err := m.keys.convert(s)
		if err != nil {
			return err
		}
		if value != nil {
			m.config.Set(s.key, value)
			m.sources[s.key] = s.source
		}
	}
	return nil
}

// league checks and decodes what was merged. Compiling the schema is a tenth of a quick match's cost, so an untouched
// built-in league is spared it; a test validates those.
func (m *merger) league(custom bool) (*League, error) {
	for _, k := range m.keys {
		needed := !k.optional && (k.section == "" || m.config.IsSet(strings.TrimSuffix(k.section, ".")))
		if needed && !m.config.IsSet(k.name) {
			return nil, m.refuse(k.name, "is missing; set it, or extend a league that does")
		}
	}
	document, err := json.Marshal(m.config.AllSettings())
	if err == nil && custom {
		err = schemas.League().Validate(document)
	}
	if violation, ok := errors.AsType[*schemas.Violation](err); ok {
		return nil, m.refuse(violation.Path, violation.Problem)
	}
	var league League
	if err == nil {
		err = json.Unmarshal(document, &league)
	}
	if err == nil {
		err = league.Rules.Validate()
	}
	if impossible, ok := errors.AsType[*game.RuleError](err); ok {
		return nil, m.refuse("rules."+impossible.Key, impossible.Problem)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.top, err)
	}
	return &league, nil
}

func (m *merger) refuse(key, problem string) error {
	source, set := m.sources[key]
	if !set {
		source = m.top
	}
	return setting{key: key, source: source}.errorf("%s", problem)
}
