package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// releasedLadder has a database that release 911cfd4 wrote. Its api.json has, by path, what that release answered the
// operator when it served the database with the flags below. Never edit either.
const releasedLadder = "internal/contest/store/testdata/911cfd4"

func TestTheReleasesAPIGivesTheSameAnswersAfterAnUpgrade(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2,wood1", "--placement-games=12", "--max-games=32")
	// The sample was played with the leagues' own time limits.
	c.environ = append(c.environ, "PERISCOPE_TIME_TURN_MS=", "PERISCOPE_TIME_FIRST_TURN_MS=")
	database, err := filepath.Abs(filepath.Join(releasedLadder, "ladder.db"))
	require.NoError(t, err)
	c.run("restore", database)
	c.operator.Token = findToken(c.run("token"))
	c.start()

	recording, err := os.ReadFile(filepath.Join(releasedLadder, "api.json"))
	require.NoError(t, err)
	var answers map[string]any
	require.NoError(t, json.Unmarshal(recording, &answers))
	require.Len(t, answers, 12)
	for path, released := range answers {
		assertKept(t, path, released, fetch[any](c, path))
	}
	c.expect(c.get(spectator, "/entrants/house"), 200, "Moved up to wood1")
}

// assertKept lets an answer have more fields than the release's had, and nothing else that differs.
func assertKept(t *testing.T, where string, released, current any) {
	switch released := released.(type) {
	case map[string]any:
		require.IsType(t, released, current, where)
		for field, value := range released {
			assertKept(t, where+" "+field, value, current.(map[string]any)[field])
		}
	case []any:
		require.Len(t, current, len(released), where)
		for i, item := range released {
			assertKept(t, fmt.Sprint(where, " ", i), item, current.([]any)[i])
		}
	default:
		assert.Equal(t, released, current, where)
	}
}
