package store

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
)

// A Setup is what the server tells all workers.
type Setup struct {
	Leagues []League       `json:"leagues"`
	Sandbox sandbox.Limits `json:"sandbox"`
	// Lease is how long a task may go without a heartbeat from its worker.
	Lease time.Duration `json:"lease"`
}

// A League is one level of the ladder.
type League struct {
	// ID stands for the name and the rules together. Under other rules, ratings start again.
	ID    int64           `json:"id"`
	Rules *leagues.League `json:"rules"`
	// Engine is the revision of the game that the server has.
	Engine int `json:"engine"`
	// Boss is a BOT, as `play` takes it.
	Boss        string `json:"boss"`
	BossName    string `json:"boss_name"`
	BossVersion int64  `json:"boss_version"`
}

// LevelOf returns the index of the league that has a name. An entrant who has never moved up, or whose league is no
// longer in the settings, plays in the lowest.
func LevelOf(leagues []League, name string) int {
	return max(0, slices.IndexFunc(leagues, func(league League) bool { return league.Rules.Name == name }))
}

func setupRows() rowType[Setup] {
	return rowType[Setup]{
		name:      "the ladder's setup",
		selection: "SELECT setup FROM ladder",
		fields:    func(s *Setup) []any { return []any{jsonField(s)} },
	}
}

// leagueRows give only the ID and the rules. The other fields are stored with the setup.
func leagueRows() rowType[League] {
	return rowType[League]{
		name:      "the leagues",
		selection: "SELECT id, rules FROM leagues",
		fields:    func(l *League) []any { return []any{&l.ID, jsonField(&l.Rules)} },
	}
}

// Setup returns what Configure last stored.
func (s *Store) Setup(ctx context.Context) (Setup, error) {
	return setupRows().one(ctx, s.reads, "")
}

// Rules returns those of a league, past or present.
func (s *Store) Rules(ctx context.Context, id int64) (*leagues.League, error) {
	league, err := leagueRows().one(ctx, s.reads, "WHERE id = $1", id)
	if err != nil {
		return nil, err
	}
	return league.Rules, nil
}

// Configure stores a setup. Each league needs only its Rules and Boss, and gets its other fields filled in. The ladder
// will keep the latest stderrLimit bytes of compressed stderr logs.
func (s *Store) Configure(ctx context.Context, setup *Setup, stderrLimit int64) error {
	return s.write(ctx, "store the ladder's setup", func(tx *transaction) error {
		for i := range setup.Leagues {
			league := &setup.Leagues[i]
			if err := tx.configureLeague(league); err != nil {
				return fmt.Errorf("league %s: %w", league.Rules.Name, err)
			}
		}
		text, err := toJSON(setup)
		if err != nil {
			return err
		}
		if err := tx.exec("UPDATE ladder SET setup = $1, stderr_limit = $2", text, stderrLimit); err != nil {
			return err
		}
		if err := tx.exec("DELETE FROM tasks WHERE " + isOrdinaryPair); err != nil {
			return fmt.Errorf("drop the pairs of the last setup: %w", err)
		}
		if err := tx.trimStderrLogs(); err != nil {
			return err
		}
		return tx.noteRosterChange()
	})
}

// configureLeague stores a league and its boss, and fills in the league's fields.
func (tx *transaction) configureLeague(league *League) error {
	definition, err := leagues.FindGame(league.Rules.Game)
	if err != nil {
		return err
	}
	league.Engine = definition.Revision
	league.ID, err = tx.findOrAddLeague(league.Rules)
	if err != nil {
		return err
	}

	league.BossName = bossName(*league)
	boss, err := tx.findOrAddEntrant(league.BossName, bossKey(league.BossName), Boss)
	if err != nil {
		return err
	}
	league.BossVersion, err = tx.findOrAddCommand(boss, league.Boss)
	if err != nil {
		return err
	}
	return tx.exec("UPDATE entrants SET version_id = $1, league = $2 WHERE id = $3",
		league.BossVersion, league.Rules.Name, boss)
}

// findOrAddLeague returns the ID of the league that has this name and is played by these rules.
func (tx *transaction) findOrAddLeague(rules *leagues.League) (int64, error) {
	namesakes, err := leagueRows().all(tx.ctx, tx.sqlTx, "WHERE name = $1", rules.Name)
	if err != nil {
		return 0, err
	}
	for _, stored := range slices.Backward(namesakes) {
		if playsAlike(stored.Rules, rules) {
			return stored.ID, nil
		}
	}

	id, err := tx.nextID("leagues")
	if err != nil {
		return 0, err
	}
	text, err := toJSON(rules)
	if err != nil {
		return 0, err
	}
	if err := tx.exec("INSERT INTO leagues (id, name, rules) VALUES ($1, $2, $3)", id, rules.Name, text); err != nil {
		return 0, fmt.Errorf("add the league: %w", err)
	}
	return id, nil
}

// playsAlike ignores what cannot change a game, such as a league's description.
func playsAlike(a, b *leagues.League) bool {
	return reflect.DeepEqual(a.Rules, b.Rules) && a.Time == b.Time
}

// findOrAddCommand returns the ID of an entrant's version that runs a command.
func (tx *transaction) findOrAddCommand(entrant int64, command string) (int64, error) {
	id, err := tx.number("SELECT id FROM versions WHERE entrant_id = $1 AND command = $2", entrant, command)
	if err != nil {
		return 0, fmt.Errorf("look up the command: %w", err)
	}
	if id != 0 {
		return id, nil
	}
	return tx.addVersion(Version{EntrantID: entrant, State: Ready, Command: command}, nil)
}
