package players

import (
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/match"
)

// ReuseFor is how long a worker uses a prepared bot before it prepares it again. Preparing it tells the build cache
// that its files are still in use.
const ReuseFor = 10 * time.Minute

// A Prepared is a player that a worker keeps between games.
type Prepared struct {
	Player match.Player
	At     time.Time
}

// HasExpired reports whether the player is due to be prepared again.
func (p Prepared) HasExpired() bool { return time.Since(p.At) >= ReuseFor }

// IsReady reports whether the player can be started at once.
func (p Prepared) IsReady() bool { return !p.HasExpired() && !p.Player.HasLostItsFile() }
