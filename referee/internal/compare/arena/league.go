package arena

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/replays/atomicfile"
)

// leagueFile is a copy of the league in the database, for other commands. The arena itself never reads it.
const leagueFile = "league.json"

// LeagueName returns what --league takes for the arena's league. Unless that is a built-in one, it is a file in the
// arena's folder, which this writes.
func (a *Arena) LeagueName() (string, error) {
	path := filepath.Join(a.Dir, leagueFile)
	for _, name := range []string{a.League.Rules.Name, path} {
		if found, err := leagues.Load(name, leagues.Overrides{}); err == nil && a.PlaysAs(found) {
			return name, nil
		}
	}
	text, err := json.MarshalIndent(a.League.Rules, "", "  ")
	if err != nil {
		return "", fmt.Errorf("encode the arena's league: %w", err)
	}
	return path, atomicfile.Write(path, append(text, '\n'))
}
