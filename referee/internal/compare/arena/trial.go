package arena

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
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

// playTrial has the frozen copy itself play the league's boss, so that a file that is missing from it shows now. It
// returns how the game ended, or an error if the bot failed at once.
func playTrial(ctx context.Context, league *leagues.League, name string, copied *frozen.Bot) (string, error) {
	newcomer, err := players.NewThawer(league).Thaw(ctx, copied)
	if err != nil {
		return "", fmt.Errorf("its frozen copy cannot start: %w", err)
	}
	newcomer.Name = name
	boss, err := players.Resolve(ctx, league, players.BossOf(league), nil)
	if err != nil {
		return "", err
	}
	launcher := bot.NewLauncher()
	defer launcher.Close()
	spec := match.Spec{League: league, Seed: trial.Seed, Players: []match.Player{newcomer, boss}}
	replay, err := trial.Play(ctx, trial.TimeLimit(league), func(ctx context.Context) (*replays.Replay, error) {
		return match.Play(ctx, launcher, spec)
	})
	if errors.Is(err, trial.ErrTooLong) {
		return "It was cut short, because it took long.", nil
	}
	if err != nil {
		return "", fmt.Errorf("play its trial game: %w", err)
	}

	fault, hasFault := trial.Fault(replay)
	if hasFault && trial.IsAtOnce(replay, fault) {
		return "", errors.New(explainFault(boss.Name, fault, copied))
	}
	if hasFault {
		notice.Sayf(ctx, "%s is added, but %s", name, explainFault(boss.Name, fault, copied))
	}
	return report.Summarize(replay).Verdict, nil
}

func explainFault(boss string, fault game.Fault, copied *frozen.Bot) string {
	const stderrLines = 10
	text := fmt.Sprintf("its trial game against %s, on seed %d, ended in a fault on turn %d: %s",
		boss, trial.Seed, fault.Turn, fault.Text)
	if stderr := strings.TrimSpace(crash.LastLines(fault.Stderr, stderrLines)); stderr != "" {
		text += "\nIts stderr ends:\n" + stderr
	}
	if fault.Kind == game.Crash && len(copied.Files) > 0 {
		text += fmt.Sprintf("\nIt played from a copy of %s. If it needs another file, add that with --with FILE.",
			listFiles(copied.Names()))
	}
	return text
}
