package ladder

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/referee/internal/ladder/worker"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// A server is the parts of a whole ladder that run side by side in one process.
type server struct {
	settings *Settings
	setup    store.Setup
	store    *store.Store
	// tls is nil for plain HTTP.
	tls *tls.Config
	out io.Writer
	log *slog.Logger

	scheduler *scheduler
	sweeper   *sweeper
	// worker is nil if the server leaves all tasks to other processes.
	worker *worker.Worker
	// noSandbox, if set, is why that worker runs no submissions.
	noSandbox error
}

// Serve runs a whole ladder until the context ends. It says on out how it is set up, and its address last.
func Serve(ctx context.Context, settings *Settings, out io.Writer, log *slog.Logger) error {
	setup, err := settings.setup(ctx)
	if err != nil {
		return err
	}
	tlsConfig, err := settings.tlsConfig(log)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", settings.Listen)
	if err != nil {
		return fmt.Errorf("%w; --listen chooses another address", err)
	}
	defer func() { _ = listener.Close() }()

	if settings.Jobs == 0 && !settings.Location().IsPostgres() {
		return errors.New("jobs: with SQLite the server is the only worker, and needs at least 1")
	}
	claim, err := store.ClaimLadder(ctx, settings.Location())
	if err != nil {
		return err
	}
	defer claim.Close()

	// The claim is held from the start, since preparing a large ladder takes a while.
	s := &server{settings: settings, setup: setup, store: claim.Store, tls: tlsConfig, out: out, log: log}
	parts, ctx := errgroup.WithContext(ctx)
	parts.Go(func() error { return claim.Hold(ctx) })
	parts.Go(func() error {
		if err := s.prepare(ctx); err != nil {
			return err
		}
		s.printAddress(listener)
		return s.run(ctx, listener)
	})
	return parts.Wait()
}

func (s *server) printAddress(listener net.Listener) {
	if s.settings.PublicURL != "" {
		printLine(s.out, "Entrants reach it at %s", s.settings.PublicURL)
	}
	scheme := "http"
	if s.tls != nil {
		scheme = "https"
	}
	printLine(s.out, "Serving at %s://%s/ until you press Ctrl-C", scheme, listener.Addr())
}

func (s *server) ownWorker() string {
	if s.worker == nil {
		return ""
	}
	return s.worker.About.ID
}

// trouble returns an error while this process cannot store what it should.
func (s *server) trouble() error {
	if s.worker != nil {
		return s.worker.Trouble()
	}
	return s.store.StorageTrouble()
}

// prepare does all that must be done before the first request is answered.
func (s *server) prepare(ctx context.Context) error {
	if err := s.compareLeagues(ctx); err != nil {
		return err
	}
	const bytesPerMiB = 1 << 20
	if err := s.store.Configure(ctx, &s.setup, int64(s.settings.StderrMiB)*bytesPerMiB); err != nil {
		return err
	}
	printLine(s.out, "Database: %s", s.settings.Location())
	for _, league := range s.setup.Leagues {
		printLine(s.out, "League %s, with %s", league.Rules.Name, league.BossName)
	}

	// The sweep comes first, so that it cannot take this server's own worker for dead.
	s.sweeper = &sweeper{store: s.store, log: s.log}
	if err := s.sweepAtStart(ctx); err != nil {
		return err
	}
	if s.settings.Jobs > 0 {
		if err := s.prepareWorker(ctx); err != nil {
			return err
		}
	}
	// The first step gives the pages a view to show.
	s.scheduler = newScheduler(s.store, s.setup, s.settings.Policy, s.log)
	if err := s.scheduler.step(ctx); err != nil {
		return err
	}
	return s.ensureOperatorToken(ctx)
}

func (s *server) sweepAtStart(ctx context.Context) error {
	if s.settings.Location().IsPostgres() {
		return s.sweeper.sweep(ctx) // Workers on other machines may have outlived the last server.
	}
	return s.sweeper.sweepAll(ctx)
}

// prepareWorker makes the server's own worker, and has the database list it.
func (s *server) prepareWorker(ctx context.Context) error {
	local, err := s.settings.newWorker(ctx, s.store, s.setup, s.out, s.log)
	if err != nil {
		return err
	}
	s.worker = local.Worker
	s.noSandbox = local.noSandbox
	return s.store.Beat(ctx, s.worker.About, nil)
}

func (s *server) ensureOperatorToken(ctx context.Context) error {
	token, err := s.store.NewOperatorToken(ctx, false)
	if err != nil {
		return err
	}
	if token != "" {
		printLine(s.out, "The operator's token, which is shown only this once: %s", token)
		printLine(s.out, "Sign in with it on the ladder's pages, to enrol entrants and run the contest.")
	}
	return nil
}

// run keeps all parts going until the context ends, or one of them fails.
func (s *server) run(ctx context.Context, listener net.Listener) error {
	parts, ctx := errgroup.WithContext(ctx)
	parts.Go(func() error {
		return web.Serve(ctx, listener, web.Options{
			Store:              s.store,
			Leagues:            s.setup.Leagues,
			View:               s.scheduler.view.Load,
			Title:              s.settings.Title,
			PublicURL:          s.settings.PublicURL,
			TLS:                s.tls,
			Policy:             s.settings.Policy,
			Sandbox:            s.setup.Sandbox,
			SubmissionsPerHour: s.settings.SubmissionsPerHour,
			PracticePerHour:    s.settings.PracticePerHour,
			OwnWorker:          s.ownWorker(),
			Trouble:            s.trouble,
			NoSandbox:          s.noSandbox,
			Log:                s.log,
		})
	})
	parts.Go(func() error {
		s.repeat(ctx, schedulerInterval, s.scheduler.step)
		return nil
	})
	parts.Go(func() error {
		s.repeat(ctx, s.setup.Lease/sweepsPerLease, s.sweeper.sweep)
		return nil
	})
	if s.worker != nil {
		parts.Go(func() error { return s.worker.Run(ctx) })
	}
	return parts.Wait()
}

// repeat runs a step after each pause, until the context ends. Of several failures in a row, it logs only the first.
func (s *server) repeat(ctx context.Context, pause time.Duration, step func(context.Context) error) {
	failing := false
	for {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		err := step(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.log.Error("the ladder is held up, and will go on when it can", "error", err)
		}
		failing = err != nil
	}
}

// printLine prints one line, in which no name from the settings can act on the terminal.
func printLine(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, termtext.Line(fmt.Sprintf(format, args...)))
}
