package tune

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

// reportInterval is how often a running tuning writes its report, for the viewer.
const reportInterval = 2 * time.Second

// Options are how a plan is run.
type Options struct {
	Executor pairs.Executor
	// Dir is the folder that stores the run. If it holds one already, that is resumed.
	Dir string
	// Drain, when closed, lets the running games finish and starts no more.
	Drain <-chan struct{}
	// Progress is called after each trial, never twice at once.
	Progress func(Progress)
	// Say gets what the user should know as it happens.
	Say func(message string)
}

// Progress is how far a run has come. Its games are those of the tuning and of the check.
type Progress struct {
	Games int
	Total int
	// Left is how long the rest will take at this run's pace.
	Left       time.Duration
	IsChecking bool
}

// A run is one command's work on a plan.
type run struct {
	plan    *Plan
	options Options
	// players and code have an entry for each of the plan's Bots.
	players []match.Player
	code    []*fingerprint.Fingerprint
	folder  *folder
	search  *search
	watch   watch

	// checked counts the trials of the present check, and played all those of this run.
	checked     int
	played      int
	replaysKept int
	startedAt   time.Time
	reportedAt  time.Time
}

// Run tunes the first player, and fills in the plan's Engine and Bots. If an error or an interruption ends the play,
// it still reports on the trials so far.
func Run(ctx context.Context, plan *Plan, players []match.Player, options Options) (*Report, error) {
	r := &run{plan: plan, options: options, players: players, startedAt: time.Now()}
	if err := r.completePlan(); err != nil {
		return nil, err
	}
	var err error
	r.folder, err = openFolder(options.Dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", options.Dir, err)
	}
	if err := r.resume(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", options.Dir, err), r.folder.close())
	}

	playErr := r.play(ctx)
	report := r.search.finalReport(options.Dir)
	return report, errors.Join(playErr, r.folder.writeJSON(ReportFile, report), r.folder.close())
}

func (r *run) completePlan() error {
	if err := checkNotPreset(r.plan.Parameters, r.players[0].Command); err != nil {
		return err
	}
	definition, err := leagues.FindGame(r.plan.League.Game)
	if err != nil {
		return err
	}
	r.plan.Engine = definition.Revision
	r.plan.Bots = nil
	for _, player := range r.players {
		code := player.Fingerprint()
		r.code = append(r.code, code)
		r.plan.Bots = append(r.plan.Bots, Bot{Player: player.Player, Stored: code.Stored})
	}
	return nil
}

func (r *run) resume() error {
	if r.folder.hasTrials() {
		if err := r.checkStoredPlan(); err != nil {
			return err
		}
	}
	stored, err := r.folder.resume(r.plan)
	if err != nil {
		return err
	}
	r.search = newSearch(r.plan)
	for _, each := range stored {
		r.search.add(each)
	}
	r.options.Say(r.plan.introduction(r.options.Dir, r.search.games()))
	return r.writeReport()
}

func (r *run) checkStoredPlan() error {
	stored, err := ReadPlan(os.DirFS(r.folder.dir))
	if err != nil {
		return err
	}
	conflict := stored.conflictWith(r.plan)
	for i := 0; conflict == "" && i < len(stored.Bots); i++ {
		earlier := stored.Bots[i]
		if earlier.Build != r.code[i].Build || !hasSameArguments(earlier.Command, r.players[i].Command) {
			conflict = fmt.Sprintf("its bot %q had other code or arguments", earlier.Command)
		}
	}
	if conflict != "" {
		return fmt.Errorf("cannot resume, because %s; put that back as it was, or use another folder", conflict)
	}
	return nil
}

// hasSameArguments lets a path be written in another way, as when a shell has completed mybot to mybot/.
func hasSameArguments(command, other string) bool {
	_, err := os.Stat(command)
	_, otherErr := os.Stat(other)
	return command == other || (err == nil && otherErr == nil)
}

func (r *run) checkCode() error {
	for _, code := range r.code {
		if err := code.CheckUnchanged(); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) play(ctx context.Context) error {
	tuned := r.search.trials
	if err := r.playTrials(ctx, tuned, r.plan.tuningTrials(), r.search.propose); err != nil {
		return err
	}
	if len(r.search.trials) < r.plan.tuningTrials() {
		return nil // It has been interrupted.
	}

	values := [2][]float64{r.search.best(), r.plan.startValues()}
	if slices.Equal(values[0], values[1]) {
		return nil
	}
	tuningTrials := len(r.search.trials)
	checks := r.search.checksOf(values[0])
	r.checked = len(checks)
	propose := func(number int) trial { return trial{Number: number, Check: tuningTrials, Values: values} }
	return r.playTrials(ctx, checks, r.plan.checkTrials(tuningTrials), propose)
}

// playTrials adds to those that are done until there are as many as are wanted.
func (r *run) playTrials(ctx context.Context, done []trial, wanted int, propose func(number int) trial) error {
	s := &schedule{
		run:        r,
		propose:    propose,
		nextNumber: nextNumber(done),
		trialsLeft: wanted - len(done),
		open:       map[int]*openTrial{},
	}
	return pairs.Run(ctx, r.options.Drain, r.options.Executor, s)
}

// count stores a trial, and learns from it.
func (r *run) count(finished trial) error {
	if err := r.folder.store(finished); err != nil {
		return err
	}
	r.search.add(finished)
	r.played++
	if finished.Check != 0 {
		r.checked++
	} else if err := r.watch.look(r.search, r.options.Say); err != nil {
		return err
	}
	r.showProgress(finished.Check != 0)
	if time.Since(r.reportedAt) < reportInterval {
		return nil
	}
	return r.writeReport()
}

func (r *run) writeReport() error {
	r.reportedAt = time.Now()
	return r.folder.writeJSON(ReportFile, r.search.interimReport(r.options.Dir))
}

func (r *run) showProgress(isChecking bool) {
	tuningTrials := max(r.plan.tuningTrials(), len(r.search.trials))
	total := tuningTrials + r.plan.checkTrials(tuningTrials)
	done := len(r.search.trials) + r.checked
	r.options.Progress(Progress{
		Games:      done * r.plan.gamesPerTrial(),
		Total:      total * r.plan.gamesPerTrial(),
		Left:       time.Since(r.startedAt) / time.Duration(r.played) * time.Duration(total-done),
		IsChecking: isChecking,
	})
}
