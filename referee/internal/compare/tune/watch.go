package tune

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/stats/tuning"
)

const (
	// If the values have changed nothing in doubtTrials trials, the user is told. After hopelessTrials the run ends.
	doubtTrials    = 8
	hopelessTrials = 40
	// A bot that plays at random never plays alike, so after silentTrials the user is told if no effect has shown.
	silentTrials = 250

	readingAdvice = "the bot must read each from the environment variable of its name, " +
		"or get it from {NAME} in its command"
)

// A watch notices early that a run is in vain.
type watch struct {
	hasDoubted bool
}

// look is called after each trial of the tuning. It returns an error if more trials cannot help.
func (w *watch) look(s *search, say func(string)) error {
	matters := func(finding tuning.Finding) bool { return finding.Matters }
	if len(s.trials) == silentTrials && !slices.ContainsFunc(s.answer(), matters) {
		say(fmt.Sprintf("No parameter has shown an effect in %d games. The effects may be small; "+
			"but make sure that the values arrive: %s.", s.games(), readingAdvice))
	}
	hasPlayed := func(each trial) bool { return !each.hasFault(0) || !each.hasFault(1) }
	if len(s.trials) >= doubtTrials && !slices.ContainsFunc(s.trials, hasPlayed) {
		first := s.trials[0].Faults[0]
		return fmt.Errorf("the bot has failed with all values that were tried, as on turn %d: %s",
			first.Turn, strings.TrimSuffix(first.Text+"; "+first.Error, "; "))
	}

	alike := 0
	for _, each := range s.trials {
		if !each.IsAlike {
			return nil
		}
		if !slices.Equal(each.Values[0], each.Values[1]) {
			alike++
		}
	}
	finding := fmt.Sprintf("the parameters have changed no answer in %d games; %s", s.games(), readingAdvice)
	if alike >= hopelessTrials {
		return errors.New(finding)
	}
	if alike >= doubtTrials && !w.hasDoubted {
		w.hasDoubted = true
		say("So far, " + finding + ".")
	}
	return nil
}

// Unmentioned names the parameters that stand neither in a bot's command nor in its files. A bot can still put such a
// name together as it runs.
func Unmentioned(parameters []Parameter, copied *frozen.Bot) []string {
	if len(copied.Files) == 0 {
		return nil
	}
	texts := [][]byte{[]byte(strings.Join(slices.Concat(copied.Args, copied.Env), " "))}
	for _, file := range copied.Files {
		// Programs for .NET have their text in UTF-16.
		texts = append(texts, bytes.ReplaceAll(file.Content, []byte{0}, nil))
	}
	var names []string
	for _, parameter := range parameters {
		if !slices.ContainsFunc(texts, func(text []byte) bool { return bytes.Contains(text, []byte(parameter.Name)) }) {
			names = append(names, parameter.Name)
		}
	}
	return names
}

// checkNotPreset refuses a BOT that sets a parameter's variable, since that would override the tuned value.
func checkNotPreset(parameters []Parameter, command string) error {
	for _, parameter := range parameters {
		preset := regexp.MustCompile(`^\s*(\w+=\S*\s+)*` + regexp.QuoteMeta(parameter.Name) + `=[^{\s]*\s`)
		if preset.MatchString(command) {
			return fmt.Errorf("the BOT sets %s, which is to be tuned; leave that out, since its start is given with its range",
				parameter.Name)
		}
	}
	return nil
}
