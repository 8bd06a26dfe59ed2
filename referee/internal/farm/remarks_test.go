package farm

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
)

func TestAWorkerThatWillNeverLookAtAQueueGivesNoHope(t *testing.T) {
	full := queue.Worker{ID: "full", Answers: map[string]queue.Answer{}}
	for i := range queue.MaxQueues {
		full.Answers[fmt.Sprint(i)] = queue.Answer{}
	}
	answers := pollOf([]queue.Worker{full}, "late")
	assert.Zero(t, answers.hopeful)
	assert.Contains(t, answers.wait("the database"), "full lacks room")
	assert.Equal(t, 1, pollOf([]queue.Worker{full, {ID: "new"}}, "late").hopeful)
}

func TestAWaitIsSaidOnceEachTimeItBegins(t *testing.T) {
	var said []string
	told := newRemarks(func(message string) { said = append(said, message) })
	for _, waits := range [][]string{{"a", "a"}, {"b", "a"}, nil, {"a"}} {
		told.onWaits(waits)
	}
	assert.Equal(t, []string{"a", "b", "a"}, said)
}
