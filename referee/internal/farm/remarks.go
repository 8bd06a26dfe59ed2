package farm

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
)

// A poll is what the living workers say to one queue.
type poll struct {
	// hopeful counts those that serve it, or have not looked at it yet.
	hopeful int
	// failures and lacks have a sentence for each of the others.
	failures []string
	lacks    []string
}

func pollOf(workers []queue.Worker, name string) poll {
	var answers poll
	for _, worker := range workers {
		answer, hasAnswered := worker.Answers[name]
		if !hasAnswered && len(worker.Answers) >= queue.MaxQueues {
			answer.Lacks = fmt.Sprintf("room, since it looks at only %d queues", queue.MaxQueues)
		}
		switch {
		case answer.Failure != "":
			answers.failures = append(answers.failures, fmt.Sprintf("on %s, %s", worker.ID, answer.Failure))
		case answer.Lacks != "":
			answers.lacks = append(answers.lacks, fmt.Sprintf("%s lacks %s", worker.ID, answer.Lacks))
		default:
			answers.hopeful++
		}
	}
	return answers
}

// wait says what a queue that nobody serves is waiting for.
func (p poll) wait(database string) string {
	const mostNamed = 3
	if len(p.lacks) == 0 {
		return fmt.Sprintf("Waiting for a worker: %s has none. `referee worker --database URL` starts one.", database)
	}
	reasons := strings.Join(p.lacks[:min(len(p.lacks), mostNamed)], "; ")
	if len(p.lacks) > mostNamed {
		reasons += fmt.Sprintf("; and %d more", len(p.lacks)-mostNamed)
	}
	return "Waiting for a worker that can play these bots: " + reasons + "."
}

// remarks tells the user of each change once.
type remarks struct {
	say func(message string)

	isCutOff bool
	waits    []string
	failures map[string]bool
	// workers and jobs are those last told of, at workersToldAt.
	workers       int
	jobs          int
	workersToldAt time.Time
}

func newRemarks(say func(message string)) *remarks {
	return &remarks{say: say, failures: map[string]bool{}}
}

func (r *remarks) onConnection(database string, err error) {
	if err != nil && !r.isCutOff {
		r.say(fmt.Sprintf("Waiting for %s: %v", database, err))
	}
	if err == nil && r.isCutOff {
		r.say("The database is back.")
	}
	r.isCutOff = err != nil
}

// onWorkers keeps quiet for a while after each remark, since workers come in crowds.
func (r *remarks) onWorkers(workers, jobs int) {
	const quietPeriod = 2 * time.Second
	isSame := workers == r.workers && jobs == r.jobs
	if isSame || time.Since(r.workersToldAt) < quietPeriod {
		return
	}
	r.workers = workers
	r.jobs = jobs
	if workers > 0 {
		r.say(fmt.Sprintf("Playing on %s with %s.", counted(workers, "worker"), counted(jobs, "job")))
		r.workersToldAt = time.Now()
	}
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

func (r *remarks) onFailures(failures []string) {
	for _, failure := range failures {
		if !r.failures[failure] {
			r.failures[failure] = true
			r.say("A worker has given up, and leaves its pairs to the others: " + failure)
		}
	}
}

func (r *remarks) onWaits(waits []string) {
	slices.Sort(waits)
	waits = slices.Compact(waits)
	for _, wait := range waits {
		if !slices.Contains(r.waits, wait) {
			r.say(wait)
		}
	}
	r.waits = waits
}
