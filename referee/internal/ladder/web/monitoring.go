package web

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const (
	metricPrefix = "periscope_ladder_"
	// healthTimeout is how long the database may take before the ladder counts as unhealthy.
	healthTimeout = 5 * time.Second
)

// A healthBody is the JSON of a health check that has passed.
type healthBody struct {
	Status string `json:"status"`
}

func (s *server) checkHealth(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), healthTimeout)
	defer cancel()
	if _, err := s.Store.State(ctx); err != nil {
		sendProblem(w, newProblem(http.StatusServiceUnavailable, "the database cannot be reached"))
		return
	}
	if len(s.troubles()) > 0 {
		sendProblem(w, newProblem(http.StatusServiceUnavailable, cannotStore))
		return
	}
	sendJSON(w, http.StatusOK, healthBody{Status: "ok"})
}

// troubles lists what keeps the server or a worker from storing things. They may name files, so only the operator is
// shown them.
func (o Options) troubles() []string {
	var troubles []string
	if err := o.Trouble(); err != nil {
		troubles = append(troubles, err.Error())
	}
	for _, worker := range o.View().Workers {
		if worker.Trouble != "" && worker.ID != o.OwnWorker {
			troubles = append(troubles, "worker "+worker.ID+": "+worker.Trouble)
		}
	}
	return troubles
}

// metrics are what Prometheus is told. The ladder's own figures are read from the latest view when it asks.
type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
}

func newMetrics(options Options) *metrics {
	requests := prometheus.NewCounterVec(
		prometheus.CounterOpts{Name: metricPrefix + "requests_total", Help: "HTTP requests."},
		[]string{"code"},
	)
	matches := prometheus.NewCounterFunc(
		prometheus.CounterOpts{Name: metricPrefix + "matches_total", Help: "Matches stored."},
		func() float64 { return float64(options.View().Matches) },
	)
	failedWrites := prometheus.NewCounterFunc(
		prometheus.CounterOpts{Name: metricPrefix + "failed_writes_total", Help: "The server's writes that failed."},
		func() float64 { return float64(options.Store.FailedWrites()) },
	)
	registry := prometheus.NewRegistry()
	registry.MustRegister(requests, matches, failedWrites)
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	for _, gauge := range ladderGauges(options) {
		about := prometheus.GaugeOpts{Name: metricPrefix + gauge.name, Help: gauge.help, ConstLabels: gauge.labels}
		registry.MustRegister(prometheus.NewGaugeFunc(about, func() float64 { return gauge.read(options.View()) }))
	}
	return &metrics{registry: registry, requests: requests}
}

// handler serves the metrics.
func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// countRequests counts a handler's answers by their status.
func (m *metrics) countRequests(next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.requests, next)
}

// A gauge is a figure that can go up and down.
type gauge struct {
	name   string
	help   string
	labels prometheus.Labels
	read   func(*View) float64
}

func ladderGauges(options Options) []gauge {
	gauges := []gauge{{
		name: "builds",
		help: "Builds queued or running.",
		read: func(view *View) float64 { return float64(view.countTasks().builds) },
	}, {
		name: "pairs",
		help: "Pairs of matches queued or running.",
		read: func(view *View) float64 { return float64(view.countTasks().pairs) },
	}, {
		name: "failing_tasks",
		help: "Tasks that a worker has failed at.",
		read: func(view *View) float64 { return float64(view.countTasks().failing) },
	}, {
		name: "storage_troubles",
		help: "Processes that cannot store results or builds, as on a full disk.",
		read: func(*View) float64 { return float64(len(options.troubles())) },
	}, {
		name: "workers",
		help: "Worker processes.",
		read: func(view *View) float64 { return float64(len(view.Workers)) },
	}, {
		name: "refit_seconds",
		help: "How long the last fit of the ratings took.",
		read: func(view *View) float64 { return view.RefitTook.Seconds() },
	}}
	for i, league := range options.Leagues {
		gauges = append(gauges, gauge{
			name:   "entrants",
			help:   "Entrants with a bot.",
			labels: prometheus.Labels{"league": league.Rules.Name},
			read:   func(view *View) float64 { return float64(view.countEntrants(i)) },
		})
	}
	return gauges
}
