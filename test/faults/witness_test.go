package faults

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/internal/service"
)

const (
	eventFields = "seq type at from to message data stepRun { id }"
	retryPause  = 50 * time.Millisecond
)

// witness is a client that sends each request to any replica, carries on through faults, and keeps a ledger.
type witness struct {
	ctx     context.Context
	urls    []string
	streams *http.Client
	ledger  *ledger
	// hangUpOneIn is how many events it takes, on average, before it drops a stream and resumes.
	hangUpOneIn int
}

func newWitness(t *testing.T, ctx context.Context, urls ...string) *witness {
	return &witness{
		ctx: ctx, urls: urls, streams: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, hangUpOneIn: 50,
		ledger: &ledger{t: t, runs: map[string]*told{}, counts: map[string]int{}},
	}
}

func (w *witness) anyReplica() string { return w.urls[rand.IntN(len(w.urls))] }

// ask repeats a request until its outcome is known, and returns its data or one of the refusals
// that it may get. It returns neither if the test is over, or with any other error, which it reports.
func (w *witness) ask(c *client, query string, variables vars, refusals ...string) (data gjson.Result, refusal string) {
	for {
		answer, err := c.At(&servertest.Server{URL: w.anyReplica()}).Send(w.ctx, query, variables)
		switch code := answer.Code(); {
		case w.ctx.Err() != nil:
			return gjson.Result{}, ""
		case err != nil || code == "UNAVAILABLE":
			w.ledger.tally("requests repeated")
			service.Sleep(w.ctx, retryPause)
		case code == "":
			return answer.Get("data"), ""
		case slices.Contains(refusals, code):
			return gjson.Result{}, code
		default:
			w.ledger.report("unexpected error", "%s with %v answered %s", query, variables, answer.Raw)
			return gjson.Result{}, ""
		}
	}
}

func (w *witness) mutate(c *client, field string, input vars, selection string, refusals ...string) (payload gjson.Result, refusal string) {
	data, refusal := w.ask(c, servertest.Mutation(field, selection), vars{"input": input}, refusals...)
	return data.Get(field), refusal
}

// openStream subscribes over server-sent events. The caller closes the body.
func openStream(ctx context.Context, via *http.Client, baseURL, query string, variables vars) (*http.Response, error) {
	body, err := json.Marshal(vars{"query": query, "variables": variables})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, baseURL+"/graphql", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/event-stream"}, "Authorization": {"Bearer " + servertest.AdminSecret}}
	return via.Do(request)
}

// listen passes one connection's data to take until that returns false, and reports whether the stream
// completed with no error. It never times out, so a lost wake-up shows as a run that does not finish.
func (w *witness) listen(query string, variables vars, take func(data gjson.Result) bool) (completed bool) {
	response, err := openStream(w.ctx, w.streams, w.anyReplica(), query, variables)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	failed := false
	for lines := bufio.NewScanner(response.Body); lines.Scan() && lines.Err() == nil; {
		if lines.Text() == "event: complete" {
			return !failed
		}
		text, isData := strings.CutPrefix(lines.Text(), "data: ")
		if !isData || !gjson.Valid(text) { // A cut may leave half a line.
			continue
		}
		answer := servertest.Answer{Result: gjson.Parse(text)}
		if code := answer.Code(); code != "" {
			if failed = true; code != "UNAVAILABLE" {
				w.ledger.report("unexpected error", "%s sent %s", query, text)
			}
		} else if !take(answer.Get("data")) {
			return false
		}
	}
	return false
}

// watchEvents resumes after the last event that it has, and now and then hangs up of its own accord.
func (w *witness) watchEvents(runID string) {
	after := 0
	take := func(data gjson.Result) bool {
		after = int(data.Get("runEvents.seq").Int())
		w.ledger.note(runID, func(run *told) { run.events = append(run.events, data.Get("runEvents").Raw) })
		return rand.IntN(w.hangUpOneIn) > 0
	}
	for !w.listen(`subscription($id: ID!, $after: Int!) { runEvents(runId: $id, afterSeq: $after) { `+eventFields+` } }`, vars{"id": runID, "after": after}, take) {
		if w.ledger.tally("streams resumed"); !service.Sleep(w.ctx, retryPause) {
			return
		}
	}
	w.ledger.note(runID, func(run *told) { run.watched = true })
}

func (w *witness) watchStatus(runID string) {
	for {
		floor := w.ledger.floor(runID)
		completed := w.listen(`subscription($id: ID!) { runStatus(runId: $id) { `+runFields+` } }`, vars{"id": runID}, func(data gjson.Result) bool {
			w.ledger.saw(data.Get("runStatus"), floor)
			floor = int(data.Get("runStatus.version").Int()) + 1
			return true
		})
		if completed || !service.Sleep(w.ctx, retryPause) {
			return
		}
	}
}
