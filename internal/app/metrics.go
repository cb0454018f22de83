package app

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/store"
)

// metrics are those of the engine and its backlog. Package httpapi adds those of requests and subscriptions.
type metrics struct {
	registry     *prometheus.Registry
	batchSize    prometheus.Histogram
	batchSeconds prometheus.Histogram
	batchErrors  *prometheus.CounterVec
	connectionMetrics
}

func newMetrics(db *store.Store) *metrics {
	m := &metrics{
		registry: prometheus.NewRegistry(),
		batchSize: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "quorate_commit_batch_commands", Help: "Commands that shared one transaction.", Buckets: prometheus.ExponentialBuckets(1, 2, 10),
		}),
		batchSeconds: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "quorate_commit_batch_seconds", Help: "Time from locking a batch's runs to its commit.", Buckets: prometheus.ExponentialBuckets(0.0005, 2, 15),
		}),
		batchErrors: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "quorate_commit_batch_errors_total", Help: "Batches that were rolled back, or whose database was unavailable.",
		}, []string{"cause"}),
	}
	m.connectionMetrics = newConnectionMetrics(m.registry, db)
	for _, cause := range []string{"rolled_back", "unavailable"} {
		m.batchErrors.WithLabelValues(cause) // so that it is served at zero
	}
	m.registry.MustRegister(m.batchSize, m.batchSeconds, m.batchErrors, &backlogCollector{store: db},
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) observeBatch(commands int, took time.Duration, err error) {
	m.batchSize.Observe(float64(commands))
	m.batchSeconds.Observe(took.Seconds())
	if code := fault.CodeOf(err); code == fault.Internal {
		m.batchErrors.WithLabelValues("rolled_back").Inc()
	} else if err != nil {
		m.batchErrors.WithLabelValues(strings.ToLower(string(code))).Inc()
	}
}

// backlogCollector measures the whole database at each scrape, so every replica reports the same figures.
type backlogCollector struct {
	store *store.Store
	// turn keeps scrapes, which need no token, to one connection.
	turn sync.Mutex
}

func backlogGauges(backlog store.Backlog) []prometheus.Metric {
	gauge := func(name, help string, value float64) prometheus.Metric {
		return prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, nil), prometheus.GaugeValue, value)
	}
	return []prometheus.Metric{
		gauge("quorate_queue_depth", "Tasks that are ready and unclaimed.", backlog.ReadyTasks),
		gauge("quorate_queue_age_seconds", "How long the oldest ready task has waited.", backlog.OldestTaskSeconds),
		gauge("quorate_open_reviews", "Reviews that wait for decisions.", backlog.OpenReviews),
		gauge("quorate_stuck_reviews", "Open reviews in stuck runs.", backlog.StuckReviews),
		gauge("quorate_stuck_runs", "Runs that wait until a seat or a member changes.", backlog.StuckRuns),
		gauge("quorate_reconciler_lag_seconds", "How late the most overdue run's pass is.", backlog.OverdueSeconds),
	}
}

func (c *backlogCollector) Describe(descriptions chan<- *prometheus.Desc) {
	for _, gauge := range backlogGauges(store.Backlog{}) {
		descriptions <- gauge.Desc()
	}
}

// Collect reports nothing while the database is away, so that the other metrics are still served.
func (c *backlogCollector) Collect(gauges chan<- prometheus.Metric) {
	c.turn.Lock()
	defer c.turn.Unlock()
	backlog, err := c.store.Backlog(context.Background())
	if err != nil {
		return
	}
	for _, gauge := range backlogGauges(backlog) {
		gauges <- gauge
	}
}
