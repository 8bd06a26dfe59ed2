package kitcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// The steps that only a bot's source can answer.
const (
	bundlesStep = "makes one file for CodinGame"
	siteStep    = "uses only what CodinGame has"
)

// A source is a bot that was given as a source file or a project's folder.
type source struct {
	*toolchain.Project
	// given has the path as the user typed it, and the bot's arguments and variables.
	given bot.Command
}

// openSource returns nil for a boss or a program, and for a source that cannot be read, which fails to start anyway.
func openSource(ctx context.Context, botText string, prepared bot.Command) *source {
	given, err := bot.Split(botText)
	if err != nil {
		return nil
	}
	info, err := os.Stat(given.Args[0])
	isProgramOfThatName := err == nil && info.IsDir() && prepared.Path != "" && prepared.Source == ""
	if isProgramOfThatName {
		return nil
	}
	opened, err := players.OpenSource(ctx, given.Args[0])
	if err != nil {
		return nil
	}
	return &source{Project: opened, given: given}
}

// siteSteps reads the source for what would keep it off CodinGame.
func (s *source) siteSteps(ctx context.Context) []Step {
	problems := s.SiteProblems(ctx)
	steps := []Step{withoutRepeats(s.bundleStep(ctx), problems)}
	if len(problems) == 0 {
		return append(steps, Step{Name: siteStep, Status: passed})
	}
	for _, problem := range problems {
		step := Step{Name: siteStep, Status: failed, Detail: problem.Text, Advice: problem.Advice}
		if problem.IsDoubt {
			step.Status = warned
		}
		steps = append(steps, step)
	}
	return steps
}

// withoutRepeats drops from a step the lines that get steps of their own.
func withoutRepeats(step Step, problems []project.Problem) Step {
	isRepeat := func(line string) bool {
		return slices.ContainsFunc(problems, func(problem project.Problem) bool {
			return strings.HasPrefix(line, problem.Text)
		})
	}
	others := slices.DeleteFunc(strings.Split(step.Detail, "\n"), isRepeat)
	step.Detail = cmp.Or(strings.Join(others, "\n"), "it uses what CodinGame lacks; see below")
	return step
}

func (s *source) bundleStep(ctx context.Context) Step {
	text, err := s.Bundle(ctx)
	if tooLong, isTooLong := errors.AsType[*toolchain.BundleSizeError](err); isTooLong {
		advice := fmt.Sprintf("Take out at least %d characters: unused code, comments, or tables that the bot can compute.",
			tooLong.Characters-project.MaxBundleCharacters)
		return Step{Name: bundlesStep, Status: failed, Detail: err.Error(), Advice: advice}
	}
	if err != nil {
		return Step{Name: bundlesStep, Status: failed, Detail: err.Error()}
	}
	detail := fmt.Sprintf("%d of %d characters", utf8.RuneCountInString(text), project.MaxBundleCharacters)
	return Step{Name: bundlesStep, Status: passed, Detail: detail}
}
