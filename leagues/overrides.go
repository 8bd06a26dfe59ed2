package leagues

import (
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/textfile"
)

// Overrides change a league after its files are read: first the environment, then Set from first to last.
type Overrides struct {
	// Environ is an environment, as [os.Environ] gives it. PERISCOPE_TIME_TURN_MS sets time.turn_ms, and so on for
	// every key under rules and time.
	Environ []string
	Set     []Override
}

// An Override gives one key a value.
type Override struct {
	Key, Value string
	// Source names the flag or variable that asked for it, for messages.
	Source string
}

func (o Override) String() string { return fmt.Sprintf("%s=%s (%s)", o.Key, o.Value, o.Source) }

func (o Overrides) settings(all keys) ([]setting, error) {
	settings, err := environmentSettings(o.Environ, all)
	if err != nil {
		return nil, err
	}
	for _, override := range o.Set {
		s := setting{strings.ToLower(strings.TrimSpace(override.Key)), override.Value, override.Source}
		if s.key == "game" || s.key == "extends" {
			return nil, s.errorf("only a league file can set this")
		}
		settings = append(settings, s)
	}
	return settings, nil
}

// environmentSettings refuses a variable that looks like ours but names no key, as a typo would otherwise go unseen.
func environmentSettings(environ []string, all keys) ([]setting, error) {
	isOurs := func(variable string) bool {
		return strings.HasPrefix(variable, "PERISCOPE_RULES_") || strings.HasPrefix(variable, "PERISCOPE_TIME_")
	}
	variables := all.names()
	for i, name := range variables {
		variables[i] = "PERISCOPE_" + strings.ToUpper(strings.ReplaceAll(name, ".", "_"))
	}

	var settings []setting
	for _, entry := range environ {
		variable, value, _ := strings.Cut(entry, "=")
		if !isOurs(variable) || value == "" {
			continue
		}
		i := slices.Index(variables, variable)
		if i < 0 {
			known := slices.DeleteFunc(variables, func(v string) bool { return !isOurs(v) })
			return nil, fmt.Errorf("%s: unknown variable%s", game.Excerpt(variable), textfile.Suggest(variable, known))
		}
		settings = append(settings, setting{all[i].name, value, variable})
	}
	return settings, nil
}
