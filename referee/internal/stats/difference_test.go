package stats

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStudentsTailsMatchTheTables(t *testing.T) {
	assert.InDelta(t, 0.05, studentTails(2.776, 4), 1e-4)
	assert.InDelta(t, 0.01, studentTails(-3.169, 10), 1e-4)
	assert.InDelta(t, 0.001, studentTails(3.460, 60), 1e-5)
}

func TestHolmStopsAtTheFirstTestThatFails(t *testing.T) {
	assert.Equal(t, []bool{false, true, false, true}, Holm([]float64{0.04, 0.016, 0.03, 0.012}, 0.05))
}
