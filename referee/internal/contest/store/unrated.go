package store

import (
	"context"
	"fmt"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

// The kinds of unrated game.
const (
	// A TrialGame is played by each new version, before it replaces another.
	TrialGame = "trial"
	// A PracticeGame is one that an entrant has asked for.
	PracticeGame = "practice"
)

// MaxPendingPractice is how many practice games an entrant may be waiting for.
const MaxPendingPractice = 3

// An UnratedGame counts for no rating, and only its owner and the operator see it. Its ID is not that of a match.
type UnratedGame struct {
	Match
	Kind    string `json:"kind"`
	OwnerID int64  `json:"-"`
	// Seat is the owner's.
	Seat int `json:"seat"`
	// Pending is set until the game has been played. It has no result until then.
	Pending bool `json:"pending"`
}

// A Fixture is who plays an unrated game, and on what.
type Fixture struct {
	Owner  int64
	League int64
	// Version is the owner's, and takes the Seat.
	Version  int64
	Opponent int64
	Seat     int
	Seed     int64
}

// Seated returns the two versions by seat.
func (f Fixture) Seated() [2]int64 {
	if f.Seat == 0 {
		return [2]int64{f.Version, f.Opponent}
	}
	return [2]int64{f.Opponent, f.Version}
}

func unratedGameRows() rowType[UnratedGame] {
	return rowType[UnratedGame]{
		name:      "the unrated games",
		selection: "SELECT " + matchColumns + ", m.kind, m.owner_id, m.seat, m.cause = '' FROM unrated_games m " + matchJoins,
		fields: func(g *UnratedGame) []any {
			return append(g.fields(), &g.Kind, &g.OwnerID, &g.Seat, &g.Pending)
		},
	}
}

// UnratedGame returns one, or [ErrNotFound].
func (s *Store) UnratedGame(ctx context.Context, id int64) (UnratedGame, error) {
	return unratedGameRows().one(ctx, s.reads, "WHERE m.id = $1", id)
}

// UnratedGames lists an entrant's whose ID is less than before, the newest first.
func (s *Store) UnratedGames(ctx context.Context, owner, before int64, limit int) ([]UnratedGame, error) {
	return unratedGameRows().all(ctx, s.reads,
		"WHERE m.owner_id = $1 AND m.id < $2 ORDER BY m.id DESC LIMIT $3", owner, before, limit)
}

// UnratedReplay is [Store.Replay] for an unrated game that has been played.
func (s *Store) UnratedReplay(ctx context.Context, game UnratedGame, showStderr [2]bool) (*replays.Replay, error) {
	if game.Pending {
		return nil, refuse("the game has not been played yet")
	}
	return s.rebuild(ctx, unratedRecordID(game.ID), game.Match, showStderr)
}

// unratedRecordID keeps the records of unrated games apart from those of matches, within one limit on stderr.
func unratedRecordID(game int64) int64 { return -game }

// AskForPractice queues a practice game, and returns its ID. An entrant may ask only perHour times in any hour.
func (s *Store) AskForPractice(ctx context.Context, fixture Fixture, perHour int) (int64, error) {
	return writeAndReturn(ctx, s, "queue a practice game", func(tx *transaction) (int64, error) {
		if err := tx.checkPracticeLimits(fixture.Owner, perHour); err != nil {
			return 0, err
		}
		id, err := tx.addUnratedGame(PracticeGame, fixture)
		if err != nil {
			return 0, err
		}
		task := Task{Owner: fixture.Owner, Game: id, League: fixture.League, Versions: fixture.Seated(), Seed: fixture.Seed}
		return id, s.addOwnedTask(tx, task)
	})
}

func (tx *transaction) checkPracticeLimits(owner int64, perHour int) error {
	if perHour == 0 {
		return refuse("this ladder has no practice games")
	}
	anHourAgo := time.Now().Add(-time.Hour).UnixMilli()
	recent, err := tx.number("SELECT count(*) FROM unrated_games WHERE owner_id = $1 AND kind = $2 AND asked_at > $3",
		owner, PracticeGame, anHourAgo)
	if err != nil {
		return fmt.Errorf("count the recent practice games: %w", err)
	}
	if recent >= int64(perHour) {
		return refuseForNow("the limit is %d practice games an hour", perHour)
	}
	pending, err := tx.number("SELECT count(*) FROM tasks WHERE owner_id = $1 AND "+isPractice, owner)
	if err != nil {
		return fmt.Errorf("count the unplayed practice games: %w", err)
	}
	if pending >= MaxPendingPractice {
		return refuseForNow("%d earlier practice games have not been played yet", MaxPendingPractice)
	}
	return nil
}

// FinishPractice stores a practice game, if its task is still pending.
func (s *Store) FinishPractice(ctx context.Context, task Task, replay *replays.Replay) error {
	stored, err := record.New(replay)
	if err != nil {
		return fmt.Errorf("make the game's record: %w", err)
	}
	return s.finishTask(ctx, "store a practice game", task, func(tx *transaction) error {
		return tx.finishUnratedGame(task.Game, replay, stored)
	})
}

func (tx *transaction) addUnratedGame(kind string, fixture Fixture) (int64, error) {
	id, err := tx.nextID("unrated_games")
	if err != nil {
		return 0, err
	}
	seated := fixture.Seated()
	err = tx.exec(`
		INSERT INTO unrated_games (id, kind, owner_id, league_id, version0, version1, seed, seat, asked_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		id, kind, fixture.Owner, fixture.League, seated[0], seated[1], fixture.Seed, fixture.Seat, time.Now().UnixMilli())
	if err != nil {
		return 0, fmt.Errorf("add the %s game: %w", kind, err)
	}
	return id, nil
}

func (tx *transaction) finishUnratedGame(id int64, replay *replays.Replay, stored record.Record) error {
	result := replay.Result
	err := tx.exec(
		"UPDATE unrated_games SET score0 = $1, score1 = $2, cause = $3, turns = $4, played_at = $5 WHERE id = $6",
		result.Scores[0], result.Scores[1], string(result.Cause), result.Turn, replay.PlayedAt.UnixMilli(), id)
	if err != nil {
		return fmt.Errorf("store the game's result: %w", err)
	}
	return tx.addRecord(unratedRecordID(id), stored)
}
