package web

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// withMetrics adds /metrics, and counts the requests to all routes.
func (s *server) withMetrics(mux *http.ServeMux) http.Handler {
	const prefix = "periscope_ladder_"
	requests := prometheus.NewCounterVec(prometheus.CounterOpts{Name: prefix + "requests_total", Help: "HTTP requests."}, []string{"code"})
	registry := prometheus.NewRegistry()
	registry.MustRegister(requests, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.NewCounterFunc(prometheus.CounterOpts{Name: prefix + "matches_total", Help: "Matches stored."}, func() float64 { return float64(s.View().Matches) }))
	gauge := func(name, help string, labels prometheus.Labels, read func(*View) float64) {
		registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help, ConstLabels: labels}, func() float64 { return read(s.View()) }))
	}
	gauge("builds", "Builds queued or running.", nil, func(v *View) float64 { return float64(v.status().Builds) })
	gauge("pairs", "Pairs of matches queued or running.", nil, func(v *View) float64 { return float64(v.status().Pairs) })
	gauge("failing_tasks", "Tasks that a worker has failed at.", nil, func(v *View) float64 { return float64(v.status().Failing) })
	gauge("workers", "Worker processes.", nil, func(v *View) float64 { return float64(len(v.Workers)) })
	gauge("refit_seconds", "How long the last fit of the ratings took.", nil, func(v *View) float64 { return v.RefitTook.Seconds() })
	for i, league := range s.Leagues {
		gauge("entrants", "Entrants with a bot.", prometheus.Labels{"league": league.Rules.Name}, func(v *View) float64 { return float64(len(v.Standings[0][i].Rows) - 1) })
	}
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	return promhttp.InstrumentHandlerCounter(requests, mux)
}
