package ladder

import (
	"context"
	"errors"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

// errNeverServed is for a database with no leagues in it. The server stores them when it starts.
var errNeverServed = errors.New("start `referee ladder serve` first")

// These functions work on the database itself, so they need neither a token nor a running server.

// AddCommand makes a BOT the newest version of one of the operator's own entrants. It returns the BOT as it was
// stored, with its paths made absolute.
func AddCommand(ctx context.Context, settings *Settings, name, botText string) (string, error) {
	db, err := store.Open(ctx, settings.Location())
	if err != nil {
		return "", err
	}
	defer db.Close()

	setup, err := db.Setup(ctx)
	if err != nil {
		return "", errors.Join(err, errNeverServed)
	}
	if len(setup.Leagues) == 0 {
		return "", errNeverServed
	}
	command := Portable(botText, ".")
	// A command that cannot be found or built is refused now, and not by a worker later.
	if _, err := players.ResolveAll(ctx, setup.Leagues[0].Rules, []string{command}, nil); err != nil {
		return "", err
	}
	if err := db.AddCommand(ctx, name, command); err != nil {
		return "", err
	}
	return command, nil
}

// ReplaceOperatorToken revokes the operator's token, and returns a new one.
func ReplaceOperatorToken(ctx context.Context, settings *Settings) (string, error) {
	db, err := store.Open(ctx, settings.Location())
	if err != nil {
		return "", err
	}
	defer db.Close()

	const replace = true
	return db.NewOperatorToken(ctx, replace)
}

// Backup copies the ladder into a new file.
func Backup(ctx context.Context, settings *Settings, path string) error {
	db, err := store.Open(ctx, settings.Location())
	if err != nil {
		return err
	}
	defer db.Close()
	return db.Backup(ctx, path)
}

// Restore fills the ladder's database, which must hold no ladder yet, from a backup.
func Restore(ctx context.Context, settings *Settings, path string) error {
	return store.Restore(ctx, path, settings.Location())
}
