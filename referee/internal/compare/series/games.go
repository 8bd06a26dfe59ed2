package series

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"

	"github.com/periscope-referee/periscope/leagues/game"
	compact "github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

// ErrNoRecord is the error of a game that cannot be opened, since only its result was stored.
var ErrNoRecord = errors.New("an earlier release played it, and kept only its result")

// A StoredGame is one game of a series folder.
type StoredGame struct {
	// Number counts from 1.
	Number int
	Seed   int64
	// Bots has each seat's index in the series' list of bots, and Names each seat's name.
	Bots   [2]int
	Names  [2]string
	Result game.Result

	dir    fs.FS
	plan   *Plan
	record *record
}

// Games yields the games of a series folder in the order in which they ended. An error is the last that it yields.
func Games(dir fs.FS) iter.Seq2[StoredGame, error] {
	return func(yield func(StoredGame, error) bool) {
		plan, err := readPlan(dir)
		if err != nil {
			yield(StoredGame{}, err)
			return
		}
		pairings := plan.pairings()
		names := plan.names()
		for line, err := range resultLines(dir, plan) {
			if err != nil {
				yield(StoredGame{}, err)
				return
			}
			if line.record == nil {
				continue
			}
			played := plan.fixture(pairings, line.record.Game)
			if !yield(newStoredGame(dir, plan, names, line.record, played), nil) {
				return
			}
		}
	}
}

func newStoredGame(dir fs.FS, plan *Plan, names []string, stored *record, played fixture) StoredGame {
	return StoredGame{
		Number: stored.Game + 1,
		Seed:   stored.Seed,
		Bots:   played.bots,
		Names:  [2]string{names[played.bots[0]], names[played.bots[1]]},
		Result: stored.Result,
		dir:    dir,
		plan:   plan,
		record: stored,
	}
}

// FindGame returns the game of a number. If the folder has none, the error is [fs.ErrNotExist].
func FindGame(dir fs.FS, number int) (StoredGame, error) {
	for stored, err := range Games(dir) {
		if err != nil || stored.Number == number {
			return stored, err
		}
	}
	return StoredGame{}, fmt.Errorf("the series has no game %d: %w", number, fs.ErrNotExist)
}

// HasReplay is false if [StoredGame.Replay] would fail with [ErrNoRecord].
func (g StoredGame) HasReplay() bool { return g.record.Replay != "" || g.record.Archived != nil }

// Replay reads the game's kept replay, which has all of its stderr, or else derives one from its record.
func (g StoredGame) Replay() (*replays.Replay, error) {
	replay, err := g.readKept()
	if err != nil && g.record.Archived != nil {
		replay, err = g.derive()
	}
	if err != nil {
		return nil, fmt.Errorf("game %d: %w", g.Number, err)
	}
	return replay, nil
}

func (g StoredGame) readKept() (*replays.Replay, error) {
	if g.record.Replay == "" {
		return nil, ErrNoRecord
	}
	file, err := g.dir.Open(path.Join(ReplayDir, path.Base(g.record.Replay)))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return replays.Read(file)
}

func (g StoredGame) derive() (*replays.Replay, error) {
	parts, err := readArchived(g.dir, g.record.Archived)
	if err != nil {
		return nil, err
	}
	parts.Revision = g.plan.Engine
	header := compact.Header{League: g.plan.League, Seed: g.Seed, PlayedAt: g.record.Archived.PlayedAt}
	for seat, bot := range g.Bots {
		header.Players = append(header.Players, replays.Player{Name: g.Names[seat], Command: g.plan.Bots[bot].Command})
	}
	return parts.Replay(header, func(int) bool { return true })
}
