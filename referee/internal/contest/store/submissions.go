package store

import (
	"context"
	"fmt"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

// maxBuildsPerEntrant keeps one entrant's builds from filling the queue.
const maxBuildsPerEntrant = 3

// DoubleClick is how far apart two copies of a request may be, and still be taken for an accident.
const DoubleClick = 10 * time.Second

// A Submission is a source file that an entrant offers.
type Submission struct {
	Entrant  int64
	Language string
	Filename string
	Source   []byte
	// PracticeOnly keeps the version from replacing the one that plays.
	PracticeOnly bool
	// Late is the operator's leave to submit while submissions are closed. It does not hold during a final.
	Late bool
	// Key, if set, makes it safe to send the submission twice: the same key and source give the same version. One that
	// has failed can be tried again after a moment.
	Key string
}

// Submit stores a version together with the task of building it, and returns its ID. An entrant may submit only perHour
// times in any hour.
func (s *Store) Submit(ctx context.Context, submission Submission, perHour int) (int64, error) {
	return writeAndReturn(ctx, s, "store a submission", func(tx *transaction) (int64, error) {
		earlier, err := tx.findRepeated(submission)
		if err != nil || earlier != 0 {
			return earlier, err
		}
		if err := tx.checkMaySubmit(submission.Entrant, submission.Late); err != nil {
			return 0, err
		}
		if err := tx.checkSubmissionLimits(submission.Entrant, perHour); err != nil {
			return 0, err
		}
		version := Version{
			EntrantID:    submission.Entrant,
			State:        Building,
			Language:     submission.Language,
			Filename:     submission.Filename,
			PracticeOnly: submission.PracticeOnly,
		}
		id, err := tx.addVersion(version, submission.Source)
		if err != nil {
			return 0, err
		}
		if err := tx.exec("UPDATE versions SET request_key = $1 WHERE id = $2", storable(submission.Key), id); err != nil {
			return 0, fmt.Errorf("store the request's key: %w", err)
		}
		return id, s.addOwnedTask(tx, Task{Owner: submission.Entrant, Versions: [2]int64{id, 0}})
	})
}

// findRepeated returns the ID of the version that a submission has made already, or 0.
func (tx *transaction) findRepeated(submission Submission) (int64, error) {
	if submission.Key == "" {
		return 0, nil
	}
	id, err := tx.number(`
		SELECT id FROM versions
		WHERE entrant_id = $1 AND request_key = $2 AND language = $3 AND practice_only = $4 AND source = $5
		AND (state <> $6 OR created_at > $7)`,
		submission.Entrant, storable(submission.Key), submission.Language, toInteger(submission.PracticeOnly),
		submission.Source, Failed, time.Now().Add(-DoubleClick).UnixMilli())
	if err != nil {
		return 0, fmt.Errorf("look for the same submission: %w", err)
	}
	return id, nil
}

func (tx *transaction) checkMaySubmit(entrant int64, mayBeLate bool) error {
	state, err := tx.state()
	if err != nil {
		return err
	}
	if mayBeLate && state.Final != 0 {
		return refuse("submissions are closed, and a final has begun")
	}
	if state.Closed && !mayBeLate {
		return refuse("submissions are closed")
	}
	isEnrolled, err := tx.isEnrolledPerson(entrant)
	if err != nil {
		return err
	}
	if !isEnrolled {
		return refuse("this entrant takes no submissions")
	}
	return nil
}

func (tx *transaction) checkSubmissionLimits(entrant int64, perHour int) error {
	anHourAgo := time.Now().Add(-time.Hour).UnixMilli()
	recent, err := tx.number("SELECT count(*) FROM versions WHERE entrant_id = $1 AND created_at > $2", entrant, anHourAgo)
	if err != nil {
		return fmt.Errorf("count the recent submissions: %w", err)
	}
	if recent >= int64(perHour) {
		return refuseForNow("the limit is %d submissions an hour", perHour)
	}

	building, err := tx.number("SELECT count(*) FROM versions WHERE entrant_id = $1 AND state = $2", entrant, Building)
	if err != nil {
		return fmt.Errorf("count the unfinished builds: %w", err)
	}
	if building >= maxBuildsPerEntrant {
		return refuseForNow("%d earlier submissions are still building", maxBuildsPerEntrant)
	}
	return nil
}

// A Build is what came of building a version and trying it.
type Build struct {
	// Refused is set if the version did not build, or died at once in its trial game.
	Refused bool
	// Log is the compiler's output if it did not build, or else its fault in the trial game, if it had one.
	Log string
	// Trial is nil if it did not build, or if that game was cut short. Verdict says in a sentence how the game ended.
	Trial   *Trial
	Verdict string
}

// A Trial is a version's first game.
type Trial struct {
	Fixture Fixture
	Replay  *replays.Replay
}

// FinishBuild stores the outcome of a build, if its task is still pending.
func (s *Store) FinishBuild(ctx context.Context, task Task, build Build) error {
	var trialRecord record.Record
	if build.Trial != nil {
		made, err := record.New(build.Trial.Replay)
		if err != nil {
			return fmt.Errorf("make the trial game's record: %w", err)
		}
		trialRecord = made
	}
	state := Ready
	if build.Refused {
		state = Failed
	}
	version := task.Versions[0]
	return s.finishTask(ctx, "store a build's outcome", task, func(tx *transaction) error {
		err := tx.exec("UPDATE versions SET state = $1, log = $2, trial_verdict = $3 WHERE id = $4",
			state, storable(build.Log), storable(build.Verdict), version)
		if err != nil {
			return err
		}
		if build.Trial != nil {
			if err := tx.addTrial(*build.Trial, trialRecord); err != nil {
				return err
			}
		}
		if build.Refused {
			return nil
		}
		return tx.activateNew(version)
	})
}

func (tx *transaction) addTrial(trial Trial, stored record.Record) error {
	id, err := tx.addUnratedGame(TrialGame, trial.Fixture)
	if err != nil {
		return err
	}
	if err := tx.finishUnratedGame(id, trial.Replay, stored); err != nil {
		return err
	}
	return tx.exec("UPDATE versions SET trial_id = $1 WHERE id = $2", id, trial.Fixture.Version)
}

// activateNew has a version play that has just been built, unless it is for practice or a newer one finished first.
func (tx *transaction) activateNew(id int64) error {
	version, err := versionRows().one(tx.ctx, tx.sqlTx, "WHERE v.id = $1", id)
	if err != nil {
		return err
	}
	active, err := tx.activeVersion(version.EntrantID)
	if err != nil {
		return err
	}
	if version.PracticeOnly || active > id {
		return nil
	}
	return tx.activate(version.EntrantID, id)
}
