package players

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// AddSnapshots freezes the lineup's players, so that other machines can play them.
func (l Lineup) AddSnapshots(ctx context.Context, players []match.Player) error {
	for i, player := range players {
		snapshot, err := l.snapshotOf(ctx, player)
		if err != nil {
			return fmt.Errorf("the bot %s cannot be sent to workers: %w", bot.Quote(player.Name), err)
		}
		players[i].Snapshot = snapshot
	}
	return nil
}

func (l Lineup) snapshotOf(ctx context.Context, player match.Player) (*match.Snapshot, error) {
	database, err := filepath.Abs(filepath.Join(store.DefaultArena, store.ArenaFileName))
	if err != nil {
		return nil, fmt.Errorf("find the current folder: %w", err)
	}
	copied, err := Freeze(ctx, l.League, player.Command, frozen.Options{IsSandboxed: l.Sandboxed, Database: database})
	if err != nil {
		return nil, err
	}
	for _, leak := range copied.Leaks() {
		notice.Sayf(ctx, "%s: %s, and workers may lack that file", player.Name, leak)
	}
	packed, err := copied.Pack()
	if err != nil {
		return nil, err
	}
	return &match.Snapshot{
		ID:   fmt.Sprintf("%x", sha256.Sum256(packed)),
		Load: func(context.Context) ([]byte, error) { return packed, nil },
	}, nil
}

// ThawStranger is [Thawer.Thaw] for a bot that anyone may have written. All but a boss go into the sandbox, where they
// see their own files and none that they name on this machine.
func (t *Thawer) ThawStranger(ctx context.Context, stored *frozen.Bot, box *sandbox.Sandbox) (match.Player, error) {
	if stored.Boss != "" {
		return t.Thaw(ctx, stored)
	}
	command, folder, err := stored.ThawEnclosed(ctx)
	if err != nil {
		return match.Player{}, err
	}
	// The bot finds its current folder as it did at home: among its files, unless it was in a sandbox there too.
	enclosure := toolchain.Enclosure{Folder: folder}
	if !stored.IsSandboxed {
		enclosure.Current = command.Dir
	}
	prepared, err := prepareCommand(ctx, command, toolchain.New(box).Within(enclosure))
	return match.Player{Run: prepared.Command}, err
}
