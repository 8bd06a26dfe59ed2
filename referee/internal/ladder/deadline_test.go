package ladder

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADeadlineIsLocalUnlessItHasAnOffset(t *testing.T) {
	zone := time.FixedZone("", 2*60*60)
	texts := []string{"2030-01-31 18:00", "2030-01-31T18:00:00", "2030-01-31 16:00Z", "2030-01-31T17:00:00+01:00"}
	for _, text := range texts {
		deadline, err := ParseDeadline(text, zone)
		require.NoError(t, err)
		assert.Equal(t, time.Date(2030, 1, 31, 16, 0, 0, 0, time.UTC), deadline.UTC(), text)
	}
	for _, ambiguous := range []string{"01/02/2030 18:00", "2030-01-31", ""} {
		_, err := ParseDeadline(ambiguous, zone)
		assert.ErrorContains(t, err, "expected a time such as")
	}
}
