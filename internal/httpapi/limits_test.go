package httpapi

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
)

const echoJSON = `query($j: JSON) { echo(json: $j) }`

func TestRequestSize(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxRequestBytes = 1000 })
	fits := body(`{ me }`, "")
	fits += strings.Repeat(" ", 1000-len(fits))
	h.do("POST", "/graphql", fits).wantData(t, `{"me":"ana"}`)
	h.do("POST", "/graphql", fits+" ").wantStatus(t, 413).wantError(t, fault.LimitExceeded, "max-request-bytes")

	chunked := h.httpRequest(t.Context(), "POST", "/graphql", fits+" ")
	chunked.ContentLength = -1
	response, err := h.client.Do(chunked)
	must(t, err)
	defer response.Body.Close()
	reply{status: response.StatusCode}.wantStatus(t, 413)

	h.post(`query($j: JSON) { echo(json: [$j, $j, $j, $j]) }`, `{"j":"`+strings.Repeat("x", 500)+`"}`).wantError(t, fault.LimitExceeded, "more than once")
}

func TestClientThatSendsAllBeforeReadingSeesTheRefusal(t *testing.T) {
	t.Parallel()
	conn := start(t).sendRaw(strings.Repeat(" ", 32<<20), 0)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(t, err)
	defer response.Body.Close()
	reply{status: response.StatusCode}.wantStatus(t, 413)
}

func TestJSONDepth(t *testing.T) {
	t.Parallel()
	h := start(t)
	atLimit := nested(128, "[", "", "]")
	h.post(echoJSON, `{"j":`+atLimit+`}`).wantData(t, `{"echo":{"json":`+atLimit+`}}`)
	h.post(echoJSON, `{"j":`+nested(100_000, "[", "", "]")+`}`).wantError(t, fault.LimitExceeded, "max-json-depth")
	h.post(echoJSON, `{"j":"`+nested(200, "[", "", "")+`"}`).wantData(t, `{"echo":{"json":"`+nested(200, "[", "", "")+`"}}`)
}

func TestCostFollowsVariables(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxQueryCost = 1000 })
	const query = `query($n: Int) { item { items(first: $n) { id } } }`
	if got := h.post(query, `{"n":90}`); len(got.Errors) > 0 {
		t.Errorf("got %s", got.body)
	}
	h.post(query, `{"n":91}`).wantError(t, fault.LimitExceeded, "may cost 1003")
}

func TestAnswerIsStoppedEarly(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ query, limit string }{
		{"{ item {" + repeated(1000, "a#: text(bytes: 100000) ") + "} }", "max-answer-bytes"},
		{"{ item { items(first: 100) { copy(bytes: 100000) } } }", "max-answer-bytes"},
		{"{ item { hidden(n: 100) { hidden(n: 100) { hidden(n: 100) { id } } } } }", "max-query-cost"},
		{"mutation { item { text(bytes: 2000000) } hold }", "may have taken effect"},
	} {
		h := start(t, func(c *Config) { c.MaxAnswerBytes, c.MaxQueryCost = 1<<20, 5000 })
		got := h.post(test.query, "")
		if got.wantError(t, fault.LimitExceeded, test.limit); got.data() != "null" || len(got.Errors) != 1 || h.resolved.Load() > 500 {
			t.Errorf("%s: resolved %d fields for %.200s", test.limit, h.resolved.Load(), got.body)
		}
	}
}

func TestRateIsForEachToken(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.RequestsPerSecond = 1 })
	got := h.post(`{ me }`, "").wantStatus(t, 200)
	for got.status == http.StatusOK {
		got = h.post(`{ me }`, "")
	}
	if got.wantStatus(t, 429).wantError(t, fault.RateLimited, "max-requests-per-second"); got.extension("retryAfterSeconds") != 1.0 || got.header.Get("Retry-After") != "1" {
		t.Errorf("got %s", got.body)
	}
	h.post(`{ me }`, "", "Authorization", "Bearer ben").wantStatus(t, 200)
}

func TestOverloadIsShed(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxRequestsInFlight, c.MaxWaitingClaims = 1, 1 })
	const claim = `mutation { hold(input: {waitSeconds: 60}) }`
	claimed, parked := h.postLater(claim), receive(t, h.holds)
	h.openEvents(`subscription { feed }`)
	h.post(`{ me }`, "").wantStatus(t, 200)
	h.post(claim, "").wantStatus(t, 503).wantError(t, fault.Unavailable, "max-waiting-claims")

	worked, working := h.postLater(`mutation { hold }`), receive(t, h.holds)
	h.post(`{ me }`, "").wantStatus(t, 503).wantError(t, fault.Unavailable, "max-requests-in-flight")
	h.do("GET", "/healthz", "").wantStatus(t, 200)
	close(parked.release)
	close(working.release)
	receive(t, claimed).wantStatus(t, 200)
	receive(t, worked).wantStatus(t, 200)
	h.post(`{ me }`, "").wantStatus(t, 200)
}

func TestLargeRequestsShareMemory(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxBytesInFlight = 100_000 })
	padding := strings.Repeat(" ", 250_000)
	held, holding := h.postLater(`mutation { hold }`+padding), receive(t, h.holds)
	h.post(`{ me }`+padding, "").wantStatus(t, 503).wantError(t, fault.Unavailable, "max-bytes-in-flight")
	h.post(`{ item { text(bytes: 250000) } }`, "").wantError(t, fault.Unavailable, "max-bytes-in-flight")
	h.post(`{ me }`, "").wantStatus(t, 200)
	close(holding.release)
	receive(t, held).wantData(t, `{"hold":"released"}`)
}

func TestRequestTimeoutAllowsForAClaimsWait(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.RequestTimeout = 50 * time.Millisecond })
	claimed, parked := h.postLater(`mutation($c: Claim = {waitSeconds: 60}) { hold(input: $c) }`), receive(t, h.holds)
	h.post(`mutation { hold }`, "").wantError(t, fault.Unavailable, "request-timeout")
	close(parked.release)
	receive(t, claimed).wantData(t, `{"hold":"released"}`)
}

func TestCallerThatLeavesCancelsItsRequest(t *testing.T) {
	t.Parallel()
	h := start(t)
	conn := h.sendRaw(body(`mutation { hold(input: {waitSeconds: 60}) }`, ""), 0)
	parked := receive(t, h.holds)
	must(t, conn.Close())
	receive(t, parked.ctx.Done())
}

// sendRaw posts all but the last bytes of text on a connection of its own, and reads nothing.
func (h *harness) sendRaw(text string, withheld int) net.Conn {
	conn, err := net.Dial("tcp", h.addr)
	must(h.t, err)
	h.t.Cleanup(func() { _ = conn.Close() })
	must(h.t, conn.SetDeadline(time.Now().Add(patience)))
	_, err = fmt.Fprintf(conn, "POST /graphql HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer ana\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
		len(text), text[:len(text)-withheld])
	must(h.t, err)
	return conn
}

func TestSlowSenderIsTimedOut(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.ReadTimeout = time.Second })
	held, holding := h.postLater(`mutation { hold }`), receive(t, h.holds)
	response, err := http.ReadResponse(bufio.NewReader(h.sendRaw(body(`{ me }`, ""), 1)), nil)
	must(t, err)
	defer response.Body.Close()
	reply{status: response.StatusCode}.wantStatus(t, 408)
	close(holding.release) // it has outlasted read-timeout, which is only for sending
	receive(t, held).wantData(t, `{"hold":"released"}`)
}

func TestSlowReaderIsCutOff(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.WriteTimeout = 50 * time.Millisecond })
	conn := h.sendRaw(body(`{ item { text(bytes: 20000000) } }`, ""), 0)
	eventually(t, "the connection to be closed", func() bool { return h.resolved.Load() > 0 && h.admission.connections.used.Load() == 0 })
	if n, _ := io.Copy(io.Discard, conn); n >= 20_000_000 {
		t.Error("the whole answer arrived")
	}
}

func TestConnectionLimit(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxConnections = 1 })
	first := h.openSocket("ana")
	if got := h.post(`{ me }`, ""); got.status != 0 {
		t.Errorf("a second connection got %s", got.body)
	}
	must(t, first.conn.CloseNow())
	eventually(t, "a place", func() bool { return h.post(`{ me }`, "").status == http.StatusOK })
}

func TestShutdownCutsOffWhatOutlastsIt(t *testing.T) {
	t.Parallel()
	h := start(t)
	h.postLater(`mutation { hold }`)
	holding := receive(t, h.holds)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if h.Shutdown(ctx) == nil {
		t.Error("Shutdown did not report the request that it cut off")
	}
	receive(t, holding.ctx.Done())
	eventually(t, "the request to end", func() bool { return h.admission.requests.used.Load() == 0 })
}
