// Package web is a ladder's pages and its JSON API. Each page shows what the API gives, to the same people.
//
// routes.go lists every address. A handler takes a request and returns a typed value, which api.go sends as JSON or as
// a file, and render.go as a page.
package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
	"github.com/periscope-referee/periscope/referee/internal/show/viewer"
)

// These limits keep a slow or greedy client from tying up the server.
const (
	maxHeaderBytes = 64 << 10
	// maxBodyBytes is more than a source file may have, because a form's encoding takes room.
	maxBodyBytes = 4 * maxSourceBytes

	readHeaderTimeout = 10 * time.Second
	readTimeout       = time.Minute
	writeTimeout      = 2 * time.Minute
	idleTimeout       = time.Minute

	// maxRebuilds is how many replays are rebuilt at once, so that spectators cannot crowd out the matches.
	maxRebuilds = 2
)

// Options are what the server serves.
type Options struct {
	Store *store.Store
	// Leagues go from the lowest to the highest.
	Leagues []store.League
	// View returns the latest view of the ladder.
	View  func() *View
	Title string
	// PublicURL is the address of a proxy in front of the server, or empty.
	PublicURL string
	// TLS is nil for plain HTTP.
	TLS                *tls.Config
	Policy             board.Policy
	Sandbox            sandbox.Limits
	SubmissionsPerHour int
	PracticePerHour    int
	// Trouble returns an error while this process cannot store things. OwnWorker is the ID of its worker, if it has one.
	Trouble   func() error
	OwnWorker string
	// NoSandbox, if set, is why the server's own worker runs no submissions.
	NoSandbox error
	Log       *slog.Logger
}

type server struct {
	Options
	assets *assets
	// rebuilding holds one token for each replay that is being rebuilt.
	rebuilding chan struct{}
	// rulebooks are in the order of the leagues.
	rulebooks []Rules
	backingUp sync.Mutex
}

// Serve answers requests until the context ends.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	onLoopback := viewer.IsLocal(listener.Addr().String())
	handler, err := newHandler(options, onLoopback)
	if err != nil {
		return err
	}
	httpServer := &http.Server{
		Handler:           handler,
		TLSConfig:         options.TLS,
		ErrorLog:          slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: readHeaderTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
	}
	stopWatching := context.AfterFunc(ctx, func() { _ = httpServer.Close() })
	defer stopWatching()

	if options.TLS == nil {
		err = httpServer.Serve(listener)
	} else {
		err = httpServer.ServeTLS(listener, "", "")
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return fmt.Errorf("serve the pages: %w", err)
}

// newHandler returns the whole site: its routes, behind the request counter and the guard.
func newHandler(options Options, onLoopback bool) (http.Handler, error) {
	assets, err := loadAssets()
	if err != nil {
		return nil, err
	}
	rulebooks, err := writeRules(options)
	if err != nil {
		return nil, err
	}
	s := &server{Options: options, assets: assets, rulebooks: rulebooks, rebuilding: make(chan struct{}, maxRebuilds)}
	metrics := newMetrics(options)

	mux := http.NewServeMux()
	s.routeReadingAPI(mux)
	s.routeEntrantAPI(mux)
	s.routeOperatorAPI(mux)
	s.routePages(mux)
	s.routeEntrantForms(mux)
	s.routeOperatorForms(mux)
	s.routeMonitoring(mux, metrics)
	return newGuard(metrics.countRequests(s.withNotFoundPage(mux)), options.PublicURL, onLoopback)
}

// A guard stands before every route. It keeps other web sites from using a visitor's browser against the ladder.
type guard struct {
	next       http.Handler
	origins    *http.CrossOriginProtection
	publicHost string
	onLoopback bool
}

func newGuard(next http.Handler, publicURL string, onLoopback bool) (http.Handler, error) {
	public, err := url.Parse(publicURL)
	if err != nil {
		return nil, fmt.Errorf("public_url: %w", err)
	}
	origins := http.NewCrossOriginProtection()
	if public.Host != "" {
		if err := origins.AddTrustedOrigin(public.Scheme + "://" + public.Host); err != nil {
			return nil, fmt.Errorf("public_url: %w", err)
		}
	}
	return &guard{next: next, origins: origins, publicHost: public.Host, onLoopback: onLoopback}, nil
}

func (g *guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("X-Frame-Options", "DENY")
	w.Header().Set("Referrer-Policy", "same-origin") // The address of a sign-in link is a secret.
	w.Header().Set("Cache-Control", "no-store")
	if !g.answersTo(r.Host) {
		sendProblem(w, forbidden("the ladder answers only to localhost, and to the host of its public_url"))
		return
	}
	if g.origins.Check(r) != nil {
		sendProblem(w, forbidden("another site cannot write to the ladder"))
		return
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
	g.next.ServeHTTP(w, r)
}

// answersTo refuses unknown host names on a loopback address. A web site could otherwise point its own name at this
// machine, and read a ladder that was meant to be local.
func (g *guard) answersTo(host string) bool {
	return !g.onLoopback || viewer.IsLocal(host) || host == g.publicHost
}
