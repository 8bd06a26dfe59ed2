package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/periscope-referee/periscope/leagues"
)

const (
	// DefaultArena is the folder of an arena for which the user has named none.
	DefaultArena = "arena"
	// ArenaFileName is the database in an arena's folder.
	ArenaFileName = "arena.db"

	// arenaStderrBytes is how much compressed stderr an arena keeps, of its latest games.
	arenaStderrBytes = 1 << 30
	// setUpRetry is how often a command looks whether another has finished making or upgrading the database.
	setUpRetry = 20 * time.Millisecond
)

// ErrNoArena marks a folder to which no bot has been added.
var ErrNoArena = errors.New("there is no arena")

// An Arena is the store of one contestant's bots. It has one league, and no queue, tokens or server. Several processes
// may have it open.
type Arena struct {
	store *Store
	// Dir is the folder, as the user named it.
	Dir    string
	League League
}

// IsArena reports whether a folder holds an arena's database.
func IsArena(dir string) bool { return exists(filepath.Join(dir, ArenaFileName)) }

// OpenArena opens an arena that exists, and upgrades it if need be.
func OpenArena(ctx context.Context, dir string) (*Arena, error) {
	if !IsArena(dir) {
		return nil, fmt.Errorf("%w in the folder %q", ErrNoArena, dir)
	}
	return openArena(ctx, dir, nil)
}

// CreateArena makes an arena. If there is one already, it opens that, whatever its league is.
func CreateArena(ctx context.Context, dir string, rules *leagues.League) (*Arena, error) {
	if err := makeArenaFolder(dir); err != nil {
		return nil, fmt.Errorf("make the arena's folder: %w", err)
	}
	return openArena(ctx, dir, rules)
}

// makeArenaFolder keeps a new folder out of git, since it usually lies in the bot's repository and grows large.
func makeArenaFolder(dir string) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o666)
}

// openArena takes nil for the rules if it must not make an arena.
func openArena(ctx context.Context, dir string, rules *leagues.League) (*Arena, error) {
	location := Location(filepath.Join(dir, ArenaFileName))
	lock := flock.New(filepath.Join(dir, "setup.lock"))
	if _, err := lock.TryLockContext(ctx, setUpRetry); err != nil {
		return nil, fmt.Errorf("lock the arena in %s: %w", dir, err)
	}
	defer func() { _ = lock.Close() }()

	opened, err := Create(ctx, location)
	if err != nil {
		return nil, err
	}
	arena := &Arena{store: opened, Dir: dir}
	if err := arena.loadLeague(ctx, rules); err != nil {
		opened.Close()
		return nil, err
	}
	return arena, nil
}

func (a *Arena) loadLeague(ctx context.Context, rulesIfNew *leagues.League) error {
	var err error
	a.League, err = leagueRows().one(ctx, a.store.reads, "ORDER BY id")
	if !errors.Is(err, ErrNotFound) {
		return err
	}
	if rulesIfNew == nil {
		return fmt.Errorf("%w in the folder %q", ErrNoArena, a.Dir)
	}
	a.League = League{Rules: rulesIfNew}
	return a.store.write(ctx, "set up the arena", func(tx *transaction) error {
		a.League.ID, err = tx.findOrAddLeague(rulesIfNew)
		if err != nil {
			return err
		}
		return tx.exec("UPDATE ladder SET stderr_limit = $1", arenaStderrBytes)
	})
}

// Close loses nothing, since every write was committed.
func (a *Arena) Close() { a.store.Close() }

// PlaysAs reports whether the arena's games are played just as a league's are.
func (a *Arena) PlaysAs(league *leagues.League) bool { return playsAlike(a.League.Rules, league) }

// State says whether anything has changed, and whether the bots have. It is cheap enough to poll.
func (a *Arena) State(ctx context.Context) (State, error) { return a.store.State(ctx) }

// ClaimPlay keeps any other process from playing games in the arena, until release is called or this one ends.
func (a *Arena) ClaimPlay() (release func(), err error) {
	lock := flock.New(filepath.Join(a.Dir, "run.lock"))
	isLocked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the arena in %s: %w", a.Dir, err)
	}
	if !isLocked {
		return nil, refuse("another `referee arena run` is playing in this arena; it takes up new bots by itself")
	}
	return func() { _ = lock.Close() }, nil
}
