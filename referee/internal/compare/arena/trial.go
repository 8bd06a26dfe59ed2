package arena

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/trial"
	"github.com/periscope-referee/periscope/referee/internal/show/report"
	"github.com/periscope-referee/periscope/replays"
)

const withAdvice = "if it needs a file that is not frozen, add that with --with FILE"

// A tryout has a frozen copy play the league's boss, so that a file that is missing from it shows at once.
type tryout struct {
	league *leagues.League
	name   string
	copied *frozen.Bot
	// original is the BOT of which the copy has just been made, or empty if there is none to compare with.
	original string

	launcher *bot.Launcher
}

// run says how the game ended, and why the copy may not be faithful. It fails if the bot failed at once.
func (t *tryout) run(ctx context.Context) (verdict string, cautions []string, err error) {
	t.launcher = bot.NewLauncher()
	defer t.launcher.Close()
	newcomer, err := players.NewThawer(t.league).Thaw(ctx, t.copied)
	if err != nil {
		return "", nil, fmt.Errorf("its frozen copy cannot start: %w", err)
	}
	replay, err := t.play(ctx, newcomer)
	if errors.Is(err, trial.ErrTooLong) {
		return "It was cut short, because it took long.", nil, nil
	}
	if err != nil {
		return "", nil, fmt.Errorf("play its trial game: %w", err)
	}

	difference := t.differenceFromOriginal(ctx, replay)
	fault, hasFault := trial.Fault(replay)
	if hasFault && trial.IsAtOnce(replay, fault) {
		explanation := t.explain(fault)
		if difference != "" {
			explanation += fmt.Sprintf("\nThe original does better than its copy of %s; %s.",
				listFiles(t.copied.Names()), withAdvice)
		}
		return "", nil, errors.New(explanation)
	}
	if hasFault {
		notice.Sayf(ctx, "%s is added, but %s", t.name, t.explain(fault))
	}

	if difference != "" {
		cautions = append(cautions, fmt.Sprintf("its copy differs from the original in %s; %s", difference, withAdvice))
	}
	changed, err := t.copied.Restore(ctx)
	if len(changed) > 0 {
		cautions = append(cautions, fmt.Sprintf(
			"it changes %s as it plays; each command restores that, but the games of one run share it", listFiles(changed)))
	}
	return report.Summarize(replay).Verdict, cautions, errors.Join(err, ctx.Err())
}

func (t *tryout) play(ctx context.Context, newcomer match.Player) (*replays.Replay, error) {
	newcomer.Name = t.name
	boss, err := players.Resolve(ctx, t.league, players.BossOf(t.league), nil)
	if err != nil {
		return nil, err
	}
	spec := match.Spec{League: t.league, Seed: trial.Seed, Players: []match.Player{newcomer, boss}}
	return trial.Play(ctx, trial.TimeLimit(t.league), func(ctx context.Context) (*replays.Replay, error) {
		return match.Play(ctx, t.launcher, spec)
	})
}

// differenceFromOriginal names something that the original does alike in two games, and the copy did otherwise. A bot
// that falls back on a default when a file is missing would else pass unnoticed. It is empty if nothing is found.
func (t *tryout) differenceFromOriginal(ctx context.Context, ofCopy *replays.Replay) string {
	if t.original == "" {
		return ""
	}
	original, err := players.Resolve(ctx, t.league, t.original, nil)
	if err != nil {
		return ""
	}
	copied := traitsOf(ofCopy)
	first, err := t.play(ctx, original)
	if err != nil || maps.Equal(traitsOf(first), copied) {
		return ""
	}
	second, err := t.play(ctx, original)
	if err != nil {
		return ""
	}
	once := traitsOf(first)
	again := traitsOf(second)
	for _, trait := range slices.Sorted(maps.Keys(once)) {
		if once[trait] == again[trait] && once[trait] != copied[trait] {
			return trait
		}
	}
	return ""
}

// traitsOf has what the new bot did in a trial game, by the words for each part of it.
func traitsOf(replay *replays.Replay) map[string]string {
	var answers strings.Builder
	for _, turn := range replay.Turns {
		if turn.Seat == trial.Seat {
			answers.WriteString(turn.Line + "\n")
		}
	}
	fault, _ := trial.Fault(replay)
	traits := map[string]string{"its answers": answers.String(), "whether it fails": string(fault.Kind)}
	for key, value := range botdata.Of(replay).Player(trial.Seat) {
		traits["pdata."+key] = fmt.Sprint(value)
	}
	return traits
}

func (t *tryout) explain(fault game.Fault) string {
	const stderrLines = 10
	text := fmt.Sprintf("its trial game against %s, in league %s on seed %d, ended in a fault on turn %d: %s",
		players.BossOf(t.league), t.league.Name, trial.Seed, fault.Turn, fault.Text)
	if stderr := strings.TrimSpace(crash.LastLines(fault.Stderr, stderrLines)); stderr != "" {
		text += "\nIts stderr ends:\n" + stderr
	}
	return text
}
