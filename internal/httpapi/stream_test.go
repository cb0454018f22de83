package httpapi

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/quorate-project/quorate/internal/fault"
)

// subscriber reads one operation's stream, on either transport.
// The kind is next, error or complete, or "reconnect" for an end that a client would retry.
type subscriber interface {
	read() (kind string, got reply)
	leave()
}

type eventClient struct {
	lines *bufio.Reader
	stop  context.CancelFunc
}

func (h *harness) openEvents(query string, headers ...string) *eventClient {
	ctx, cancel := context.WithCancel(h.t.Context())
	response, err := h.client.Do(h.httpRequest(ctx, "POST", "/graphql", body(query, ""), append(headers, "Accept", mediaEvents)...))
	must(h.t, err)
	h.t.Cleanup(func() { _ = response.Body.Close() })
	reply{status: response.StatusCode}.wantStatus(h.t, 200)
	return &eventClient{bufio.NewReader(response.Body), cancel}
}

func (c *eventClient) leave() { c.stop() }

func (c *eventClient) read() (kind string, got reply) {
	for {
		line, err := c.lines.ReadString('\n')
		if err != nil {
			return "reconnect", got
		}
		if name, ok := strings.CutPrefix(line, "event: "); ok {
			kind = strings.TrimSpace(name)
		} else if got.body, ok = strings.CutPrefix(line, "data:"); ok {
			_ = json.Unmarshal([]byte(got.body), &got) // complete has no data
			return kind, got
		}
	}
}

type socketClient struct {
	t    testing.TB
	conn *websocket.Conn
	// closed is how the server closed the connection, once read has seen that.
	closed websocket.CloseError
}

func (h *harness) dial(header http.Header) (*socketClient, error) {
	//nolint:bodyclose // the library closes it
	conn, _, err := websocket.Dial(h.t.Context(), "ws://"+h.addr+"/graphql", &websocket.DialOptions{Subprotocols: []string{subprotocol}, HTTPHeader: header})
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	h.t.Cleanup(func() { _ = conn.CloseNow() })
	return &socketClient{t: h.t, conn: conn}, nil
}

func (h *harness) openSocket(credential string) *socketClient {
	c, err := h.dial(nil)
	must(h.t, err)
	c.send(`{"type":"connection_init","payload":{"authorization":"Bearer ` + credential + `"}}`)
	expect(h.t, c, "connection_ack")
	return c
}

func (c *socketClient) send(message string) {
	must(c.t, c.conn.Write(c.t.Context(), websocket.MessageText, []byte(message)))
}

func (c *socketClient) subscribe(id, query string) *socketClient {
	c.send(`{"type":"subscribe","id":"` + id + `","payload":` + body(query, "") + `}`)
	return c
}

func (c *socketClient) leave() { _ = c.conn.CloseNow() }

func (c *socketClient) read() (kind string, got reply) {
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	_, text, err := c.conn.Read(ctx)
	if errors.As(err, &c.closed) && (c.closed.Code == websocket.StatusGoingAway || c.closed.Code == websocket.StatusTryAgainLater || c.closed.Code == closeForbidden) {
		return "reconnect", got
	} else if err != nil {
		return fmt.Sprint("closed ", int(c.closed.Code)), got
	}
	var message socketMessage
	must(c.t, json.Unmarshal(text, &message))
	if got.body = string(text); message.Type == "error" {
		must(c.t, json.Unmarshal(message.Payload, &got.Errors))
	} else if message.Type == "next" {
		must(c.t, json.Unmarshal(message.Payload, &got))
	}
	return message.Type, got
}

func expect(t testing.TB, from subscriber, want string) reply {
	t.Helper()
	kind, got := from.read()
	if kind != want {
		t.Fatalf("got %s %.300s, want %s", kind, got.body, want)
	}
	return got
}

// onBothTransports runs a test with a subscription to the feed.
func onBothTransports(t *testing.T, test func(t *testing.T, h *harness, client subscriber, source feed), changes ...func(*Config)) {
	t.Parallel()
	const query = `subscription { feed }`
	for name, open := range map[string]func(*harness) subscriber{
		"sse":       func(h *harness) subscriber { return h.openEvents(query) },
		"websocket": func(h *harness) subscriber { return h.openSocket("ana").subscribe("1", query) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := start(t, changes...)
			test(t, h, open(h), receive(t, h.feeds))
		})
	}
}

func TestStreamDeliversAndCompletes(t *testing.T) {
	onBothTransports(t, func(t *testing.T, _ *harness, client subscriber, source feed) {
		for i := range 50 {
			source.events <- i
			if got := expect(t, client, "next"); strings.ReplaceAll(got.data(), " ", "") != fmt.Sprintf(`{"feed":%d}`, i) {
				t.Fatalf("event %d: got %s", i, got.body)
			}
		}
		close(source.events)
		expect(t, client, "complete")
	}, func(c *Config) { c.KeepAlive = time.Millisecond })
}

func TestAbortedStreamSaysWhy(t *testing.T) {
	onBothTransports(t, func(t *testing.T, _ *harness, client subscriber, source feed) {
		fault.Abort(source.ctx, fault.New(fault.NotFound, "the run was deleted"))
		expect(t, client, "next").wantError(t, fault.NotFound, "the run was deleted")
		expect(t, client, "complete")
	})
}

func TestStreamMasksAnInternalCause(t *testing.T) {
	onBothTransports(t, func(t *testing.T, _ *harness, client subscriber, source feed) {
		fault.Abort(source.ctx, errors.New("SELECT secret"))
		expect(t, client, "next").wantError(t, fault.Internal, "the server failed")
	})
}

func TestRevocationEndsAStreamButAnOutageDoesNot(t *testing.T) {
	onBothTransports(t, func(t *testing.T, h *harness, client subscriber, source feed) {
		h.auth.refusals.Store("ana", fault.Unavailable)
		receive(t, h.auth.checked)
		receive(t, h.auth.checked)
		source.events <- "still here"
		expect(t, client, "next").wantData(t, `{"feed":"still here"}`)

		h.auth.refusals.Store("ana", fault.Unauthenticated)
		expect(t, client, "next").wantError(t, fault.Unauthenticated, "refused")
		expect(t, client, "complete")
		expect(t, client, "reconnect")
	})
}

func TestShutdownFinishesRequestsAndMakesStreamsReconnect(t *testing.T) {
	onBothTransports(t, func(t *testing.T, h *harness, client subscriber, _ feed) {
		posted, first := h.postLater(`mutation { hold }`), receive(t, h.holds)
		socket := h.openSocket("ana").subscribe("1", `mutation { hold }`)
		second := receive(t, h.holds)
		stopped := make(chan error)
		go func() { stopped <- h.Shutdown(t.Context()) }()
		expect(t, client, "reconnect")

		close(first.release)
		close(second.release)
		receive(t, posted).wantData(t, `{"hold":"released"}`)
		expect(t, socket, "next").wantData(t, `{"hold":"released"}`)
		expect(t, socket, "complete")
		expect(t, socket, "reconnect")
		must(t, receive(t, stopped))
	})
}

func TestSubscriberThatLeavesEndsItsStream(t *testing.T) {
	onBothTransports(t, func(t *testing.T, _ *harness, client subscriber, source feed) {
		client.leave()
		receive(t, source.ctx.Done())
	})
}

func TestSubscriberThatStopsReadingIsDropped(t *testing.T) {
	onBothTransports(t, func(t *testing.T, _ *harness, _ subscriber, source feed) {
		event := strings.Repeat("x", 1<<20)
		for range 100 { // far more than the kernel buffers
			select {
			case source.events <- event:
			case <-source.ctx.Done():
				return
			}
		}
		t.Error("the server kept taking events that it could not send")
	}, func(c *Config) { c.WriteTimeout = 500 * time.Millisecond })
}

func TestOperationsWithOneAnswerOverEvents(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxOpenSubscriptions = 1 })
	query := h.openEvents(`{ me }`)
	expect(t, query, "next").wantData(t, `{"me":"ana"}`)
	expect(t, query, "complete")
	invalid := h.openEvents(`subscription { fed }`)
	expect(t, invalid, "next").wantError(t, fault.ValidationFailed, "fed")
	expect(t, invalid, "complete")

	h.post(`{ me }`, "", "Accept", mediaJSON+", "+mediaEvents).wantData(t, `{"me":"ana"}`)
	h.post(`subscription { feed }`, "", "Accept", mediaEvents, "Authorization", "").wantStatus(t, 401)
	h.openEvents(`subscription { feed }`)
	h.post(`subscription { feed }`, "", "Accept", mediaEvents).wantStatus(t, 503).wantError(t, fault.Unavailable, "max-open-subscriptions")
}
