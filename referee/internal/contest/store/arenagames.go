package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

// An ArenaGame is a finished game, ready to be stored. Its arrays are by seat.
type ArenaGame struct {
	Versions [2]int64
	Replay   *replays.Replay
	Record   record.Record
	// Facts is JSON for filters. The store does not read it.
	Facts      []byte
	OwnNumbers [2]map[string]float64
}

// AddGames stores games, all or none. A bot's own numbers are added up for at most maxNames names.
func (a *Arena) AddGames(ctx context.Context, games []ArenaGame, maxNames int) error {
	return a.store.write(ctx, "store the games", func(tx *transaction) error {
		id, err := tx.nextID("matches")
		if err != nil {
			return err
		}
		for _, game := range games {
			if err := tx.addArenaGame(id, a.League.ID, game); err != nil {
				return err
			}
			id++
		}
		return tx.addOwnNumbers(games, maxNames)
	})
}

func (tx *transaction) addArenaGame(id, league int64, game ArenaGame) error {
	if err := tx.addMatch(id, Task{League: league}, game.Versions, game.Replay); err != nil {
		return err
	}
	if err := tx.addRecord(id, game.Record); err != nil {
		return err
	}
	if err := tx.exec("INSERT INTO facts (id, data) VALUES ($1, $2)", id, string(game.Facts)); err != nil {
		return fmt.Errorf("add the game's facts: %w", err)
	}
	if err := tx.addToMatchup(game); err != nil {
		return fmt.Errorf("add the game to the sums: %w", err)
	}
	if err := tx.settleOwedGame(game); err != nil {
		return fmt.Errorf("note the other game of the pair: %w", err)
	}
	return nil
}

func (tx *transaction) addToMatchup(game ArenaGame) error {
	first := 0
	if game.Versions[0] > game.Versions[1] {
		first = 1
	}
	second := 1 - first
	scores := game.Replay.Result.Scores
	thinkingMS := ThinkingMS(game.Replay)
	return tx.exec(`
		INSERT INTO matchups AS m (version0, version1, wins, draws, losses, faults0, faults1, thinking0, thinking1)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (version0, version1) DO UPDATE SET
			wins = m.wins + $3, draws = m.draws + $4, losses = m.losses + $5, faults0 = m.faults0 + $6,
			faults1 = m.faults1 + $7, thinking0 = m.thinking0 + $8, thinking1 = m.thinking1 + $9`,
		game.Versions[first], game.Versions[second],
		toInteger(scores[first] > scores[second]), toInteger(scores[first] == scores[second]),
		toInteger(scores[first] < scores[second]), toInteger(scores[first] < 0), toInteger(scores[second] < 0),
		thinkingMS[first], thinkingMS[second])
}

// settleOwedGame strikes a game off if it was owed. If it was not, it is the first of its pair, and the other is owed.
func (tx *transaction) settleOwedGame(game ArenaGame) error {
	wasOwed, err := tx.changesRow("DELETE FROM owed_games WHERE version0 = $1 AND version1 = $2 AND seed = $3",
		game.Versions[0], game.Versions[1], game.Replay.Seed)
	if err != nil || wasOwed {
		return err
	}
	return tx.exec("INSERT INTO owed_games (version0, version1, seed) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
		game.Versions[1], game.Versions[0], game.Replay.Seed)
}

// addOwnNumbers adds up the games' numbers first, so that each name takes one statement.
func (tx *transaction) addOwnNumbers(games []ArenaGame, maxNames int) error {
	byVersion := map[int64]map[string]OwnNumber{}
	for _, game := range games {
		for seat, version := range game.Versions {
			if byVersion[version] == nil {
				byVersion[version] = map[string]OwnNumber{}
			}
			for name, value := range game.OwnNumbers[seat] {
				byVersion[version][name] = byVersion[version][name].plus(value)
			}
		}
	}
	for version, numbers := range byVersion {
		// In sorted order, so that chance does not decide which names still fit.
		for _, name := range slices.Sorted(maps.Keys(numbers)) {
			if err := tx.addOwnNumber(version, name, numbers[name], maxNames); err != nil {
				return fmt.Errorf("add up the bot's own numbers: %w", err)
			}
		}
	}
	return nil
}

func (tx *transaction) addOwnNumber(version int64, name string, number OwnNumber, maxNames int) error {
	values := []any{version, name, number.Games, number.Total, number.Smallest, number.Largest}
	isKnown, err := tx.changesRow(`
		UPDATE own_numbers
		SET games = games + $3, total = total + $4, smallest = min(smallest, $5), largest = max(largest, $6)
		WHERE version_id = $1 AND name = $2`,
		values...)
	if err != nil || isKnown {
		return err
	}
	return tx.exec(`
		INSERT INTO own_numbers (version_id, name, games, total, smallest, largest)
		SELECT $1, $2, $3, $4, $5, $6 WHERE (SELECT count(*) FROM own_numbers WHERE version_id = $1) < $7`,
		append(values, maxNames)...)
}
