package ladder

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/worker"
)

// Work joins a ladder on PostgreSQL as one more worker, until the context ends.
func Work(ctx context.Context, settings *Settings, out io.Writer, log *slog.Logger) error {
	if !settings.Location().IsPostgres() || settings.Jobs == 0 {
		return errors.New("a worker needs --database with the ladder's PostgreSQL URL, and at least one job")
	}
	db, err := store.Open(ctx, settings.Location())
	if err != nil {
		return err
	}
	defer db.Close()

	setup, err := db.Setup(ctx)
	if err != nil || len(setup.Leagues) == 0 {
		return errors.Join(err, errors.New("start `referee ladder serve` on the database first"))
	}
	local, err := settings.newWorker(ctx, db, setup, out, log)
	if err != nil {
		return err
	}
	if local.noSandbox != nil {
		return errors.New("a worker needs a sandbox, or --trusted")
	}
	return local.Run(ctx)
}

// A localWorker is the worker of this process.
type localWorker struct {
	*worker.Worker
	// noSandbox, if set, is why it runs no submissions. It can still play bosses and the operator's commands.
	noSandbox error
}

// newWorker says on out what the worker can do.
func (s *Settings) newWorker(
	ctx context.Context, db *store.Store, setup store.Setup, out io.Writer, log *slog.Logger,
) (localWorker, error) {
	box, noSandbox := s.sandbox(ctx, setup.Sandbox)
	switch {
	case noSandbox != nil:
		printLine(out, "This process will run no submissions: %v. "+
			"If you trust every entrant with this machine, pass --trusted.", noSandbox)
	case box == nil:
		printLine(out, "Sandbox: none, because submissions are trusted")
	default:
		for _, mechanism := range box.Mechanisms() {
			printLine(out, "Sandbox %s", mechanism)
		}
	}

	made, err := worker.New(db, setup, worker.Options{Jobs: s.Jobs, Sandbox: box, Trusted: s.Trusted, Log: log})
	if err != nil {
		return localWorker{}, err
	}
	if noSandbox == nil {
		printLine(out, "Worker %s: %d at once, in %s", made.About.ID, s.Jobs, strings.Join(made.About.Languages, ", "))
	}
	return localWorker{Worker: made, noSandbox: noSandbox}, nil
}
