package app

import (
	"context"
	"strings"
	"sync"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/store"
)

// connectionMetrics are those of the outbox and of triggers.
type connectionMetrics struct{ attempts, firings *prometheus.CounterVec }

var (
	channels = map[bool]string{false: "webhook", true: "mail"}
	outcomes = map[bool]string{false: "failed", true: "delivered"}
	starts   = map[bool]string{false: "no_run", true: "started"}
)

func newConnectionMetrics(registry *prometheus.Registry, db *store.Store) connectionMetrics {
	m := connectionMetrics{
		attempts: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "quorate_outbox_attempts_total", Help: "Webhook requests and mail messages that were tried.",
		}, []string{"channel", "outcome"}),
		firings: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "quorate_trigger_firings_total", Help: "Ticks of schedules, and verified deliveries to webhook triggers.",
		}, []string{"kind", "outcome"}),
	}
	for _, succeeded := range []bool{false, true} { // so that they are served at zero
		for _, channel := range channels {
			m.attempts.WithLabelValues(channel, outcomes[succeeded])
		}
		m.firings.WithLabelValues("schedule", starts[succeeded])
		m.firings.WithLabelValues("webhook", starts[succeeded])
	}
	registry.MustRegister(m.attempts, m.firings, &outboxCollector{
		store: db,
		depth: prometheus.NewDesc("quorate_outbox_depth", "Deliveries that have yet to be sent.", []string{"channel"}, nil),
		age:   prometheus.NewDesc("quorate_outbox_age_seconds", "How long the oldest unsent delivery has waited.", []string{"channel"}, nil),
	})
	return m
}

func (m connectionMetrics) observeAttempt(receiver notice.Receiver, result notice.Result) {
	m.attempts.WithLabelValues(channels[receiver.Mail], outcomes[result.Failure == ""]).Inc()
}

func (m connectionMetrics) observeFiring(kind blueprint.TriggerKind, started bool) {
	m.firings.WithLabelValues(strings.ToLower(string(kind)), starts[started]).Inc()
}

// outboxCollector measures the whole database at each scrape, as backlogCollector does.
type outboxCollector struct {
	store      *store.Store
	depth, age *prometheus.Desc
	turn       sync.Mutex
}

func (c *outboxCollector) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- c.depth
	descriptions <- c.age
}

func (c *outboxCollector) Collect(gauges chan<- prometheus.Metric) {
	c.turn.Lock()
	defer c.turn.Unlock()
	webhooks, mail, err := c.store.Outbox(context.Background())
	if err != nil {
		return
	}
	for isMail, backlog := range map[bool]store.OutboxBacklog{false: webhooks, true: mail} {
		gauges <- prometheus.MustNewConstMetric(c.depth, prometheus.GaugeValue, backlog.Depth, channels[isMail])
		gauges <- prometheus.MustNewConstMetric(c.age, prometheus.GaugeValue, backlog.OldestSeconds, channels[isMail])
	}
}
