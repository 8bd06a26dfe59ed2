package farm

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
)

// maxWorkerJobs bounds what one worker's row can add to the capacity.
const maxWorkerJobs = 1024

// survey finds out, if that is due, what the database has lost and who plays for the run.
func (c *courier) survey(ctx context.Context) error {
	if !c.hasRun || time.Now().Before(c.nextSurveyAt) {
		return nil
	}
	for _, step := range []func(context.Context) error{c.surveyRun, c.surveyPairs, c.surveyWorkers} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	c.nextSurveyAt = time.Now().Add(surveyInterval)
	return nil
}

// surveyRun notices that the run has been taken for dead, as when its laptop slept. It then sends everything again.
func (c *courier) surveyRun(ctx context.Context) error {
	hasRun, err := c.db.HasRun(ctx, c.run)
	if err != nil || hasRun {
		return err
	}
	c.hasRun = false
	clear(c.sentBots)
	clear(c.sentQueues)
	for _, owed := range c.tickets.list() {
		owed.isSent = false
	}
	return nil
}

// surveyPairs marks lost pairs to be sent again. While the run drains, it gives up those that no worker has taken.
func (c *courier) surveyPairs(ctx context.Context) error {
	live, err := c.db.LivePairs(ctx, c.run)
	if err != nil {
		return err
	}
	isTakenByID := map[int64]bool{}
	for _, pair := range live {
		isTakenByID[pair.ID] = pair.IsTaken
	}
	for _, owed := range c.tickets.list() {
		isTaken, isLive := isTakenByID[owed.id]
		owed.isSent = isLive
		if owed.isDraining() && !isTaken {
			c.tickets.settle(owed.id, outcome{})
		}
	}
	return nil
}

func (c *courier) surveyWorkers(ctx context.Context) error {
	workers, err := c.db.Workers(ctx)
	if err != nil {
		return err
	}
	serving := slices.DeleteFunc(slices.Clone(workers), func(worker queue.Worker) bool { return !c.isServedBy(worker) })
	jobs := 0
	for _, worker := range serving {
		jobs += min(max(worker.Jobs, 0), maxWorkerJobs)
	}
	c.setCapacity(jobs)
	c.remarks.onWorkers(len(serving), jobs)

	owedByQueue := map[string][]*ticket{}
	for _, owed := range c.tickets.list() {
		owedByQueue[owed.queue.Name] = append(owedByQueue[owed.queue.Name], owed)
	}
	var waits []string
	for name, owed := range owedByQueue {
		answers := pollOf(workers, name)
		switch {
		case answers.hopeful > 0:
			c.remarks.onFailures(answers.failures)
		case len(answers.failures) > 0:
			c.fail(owed, fmt.Errorf("no worker is left to play: %s", answers.failures[0]))
		default:
			waits = append(waits, answers.wait(c.db.String()))
		}
	}
	c.remarks.onWaits(waits)
	return nil
}

func (c *courier) isServedBy(worker queue.Worker) bool {
	for name := range c.sentQueues {
		if answer, hasAnswered := worker.Answers[name]; hasAnswered && answer == (queue.Answer{}) {
			return true
		}
	}
	return false
}

func (c *courier) fail(owed []*ticket, cause error) {
	for _, each := range owed {
		c.tickets.settle(each.id, outcome{err: cause})
	}
}
