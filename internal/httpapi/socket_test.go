package httpapi

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
)

func TestSocketProtocolErrors(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxRequestBytes = 1000 })
	h.auth.refusals.Store("revoked", fault.Unauthenticated)
	h.auth.refusals.Store("unknowable", fault.Unavailable)
	initAs := func(credential string) string {
		return `{"type":"connection_init","payload":{"Authorization":"Bearer ` + credential + `"}}`
	}
	subscribe := `{"type":"subscribe","id":"1","payload":{"query":"subscription{feed}"}}`
	for want, messages := range map[int][]string{
		4400: {`{"type":"start"}`},
		4401: {subscribe},
		4403: {initAs("revoked")},
		4409: {initAs("ana"), subscribe, subscribe},
		4429: {initAs("ana"), initAs("ben")},
		1009: {initAs("ana"), subscribe + strings.Repeat(" ", 1000)},
		1013: {initAs("unknowable")},
	} {
		c, err := h.dial(nil)
		must(t, err)
		for _, message := range messages {
			c.send(message)
		}
		if kind, _ := c.read(); kind == "connection_ack" {
			c.read()
		}
		if int(c.closed.Code) != want || c.closed.Reason == "" {
			t.Errorf("got %v, want %d", c.closed, want)
		}
	}
}

func TestSilentSocketsAreClosed(t *testing.T) {
	t.Parallel()
	silent, err := start(t, func(c *Config) { c.ReadTimeout = time.Second }).dial(nil)
	must(t, err)
	expect(t, silent, "closed 4408")

	h := start(t, func(c *Config) { c.KeepAlive, c.WriteTimeout = 100*time.Millisecond, time.Second })
	h.openSocket("ana").subscribe("1", `subscription { feed }`) // and never reads, so answers no ping
	receive(t, receive(t, h.feeds).ctx.Done())
}

func TestSocketOrigins(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.AllowedOrigins = []string{"https://app.example.com"} })
	for origin, allowed := range map[string]bool{
		"https://app.example.com": true, "http://" + h.addr: true, "http://app.example.com": false, "null": false,
	} {
		if _, err := h.dial(http.Header{"Origin": {origin}}); (err == nil) != allowed {
			t.Errorf("%s: got %v", origin, err)
		}
	}
}

func TestSocketCredentials(t *testing.T) {
	t.Parallel()
	h := start(t)
	connect := func(header http.Header) *socketClient {
		c, err := h.dial(header)
		must(t, err)
		c.send(`{"type":"connection_init"}`)
		expect(t, c, "connection_ack")
		return c
	}
	anonymous := connect(nil)
	expect(t, anonymous.subscribe("1", `subscription { feed }`), "error").wantError(t, fault.Unauthenticated, "needs a token")
	expect(t, anonymous.subscribe("1", `{ __typename }`), "next").wantData(t, `{"__typename":"value"}`)

	ben := connect(http.Header{"Authorization": {"Bearer ben"}})
	expect(t, ben.subscribe("1", `{ me }`), "next").wantData(t, `{"me":"ben"}`)
	expect(t, ben, "complete")
	h.auth.refusals.Store("ben", fault.Unavailable)
	expect(t, ben.subscribe("1", `{ me }`), "error").wantError(t, fault.Unavailable, "refused")
}

func TestSubscriptionsOnOneSocket(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxSubscriptions = 2 })
	const query = `subscription { feed }`
	c := h.openSocket("ana").subscribe("1", query)
	first := receive(t, h.feeds)
	c.subscribe("2", query)
	receive(t, h.feeds)
	expect(t, c.subscribe("3", query), "error").wantError(t, fault.LimitExceeded, "max-subscriptions")

	c.send(`{"type":"complete","id":"1"}`)
	c.subscribe("1", query)
	receive(t, first.ctx.Done())
	receive(t, h.feeds).events <- "again"
	expect(t, c, "next").wantData(t, `{"feed":"again"}`)
	c.send(`{"type":"ping"}`)
	expect(t, c, "pong")
}
