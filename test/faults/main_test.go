// Package faults checks what docs/guarantees.md promises, while processes, connections and databases fail.
package faults

import (
	"context"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

type (
	vars   = servertest.Vars
	client = servertest.Client
)

const (
	oneTask = `steps: [{step_id: work, target: worker, prompt: Work.}]`
	// signedOff is a task and then ana's review.
	signedOff = `
steps:
  - {step_id: work, target: worker, prompt: Work.}
  - {step_id: review, type: review, seats: [{role: approver, member: ana}]}`
	// timed is a review that passes by its timer alone.
	timed = `steps: [{step_id: review, type: review, seats: [{role: approver, member: ana}], timeout: 1s, on_timeout: approve}]`

	eventsQuery = `subscription($id: ID!, $after: Int! = 0) { runEvents(runId: $id, afterSeq: $after) { seq type to } }`
	statusQuery = `subscription($id: ID!) { runStatus(runId: $id) { status version } }`
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// team is the members that the definitions above name.
type team struct {
	admin, worker, ana *client
}

// newTeam also publishes those definitions, as one-task, signed-off and timed.
func newTeam(admin *client) team {
	members := team{admin, admin.AddAgent("worker"), admin.AddUser("ana", "MEMBER")}
	admin.Publish("one-task", oneTask)
	admin.Publish("signed-off", signedOff)
	admin.Publish("timed", timed)
	return members
}

func (m team) at(server *servertest.Server) team {
	return team{m.admin.At(server), m.worker.At(server), m.ana.At(server)}
}

func onDatabase(url string) func(*app.Config) {
	return func(config *app.Config) { config.DatabaseURL = url }
}

// startPostgres runs a cluster that the test may crash. It syncs to disk unless the settings say otherwise.
func startPostgres(t *testing.T, config localpg.Config) *localpg.Cluster {
	t.Helper()
	dir, err := os.MkdirTemp("", "quorate-faults-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	config.Dir, config.BinDir = dir, os.Getenv("QUORATE_PG_BIN")
	cluster, err := localpg.Start(t.Context(), config)
	must(t, err)
	t.Cleanup(cluster.Stop)
	return cluster
}

// unsynced suits a test that kills processes but is not about the disk.
func unsynced() map[string]string { return map[string]string{"fsync": "off", "shared_buffers": "32MB"} }

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func execute(t *testing.T, conn *pgx.Conn, sql string) {
	t.Helper()
	_, err := conn.Exec(t.Context(), sql)
	must(t, err)
}

func count(t *testing.T, conn *pgx.Conn, sql string) (n int) {
	t.Helper()
	must(t, conn.QueryRow(t.Context(), sql).Scan(&n))
	return n
}

// get returns a page's status and text, or 0 if there was no answer.
func get(url string) (int, string) {
	response, err := (&http.Client{Timeout: servertest.Patience, Transport: &http.Transport{DisableKeepAlives: true}}).Get(url)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func statusOf(url string) int {
	status, _ := get(url)
	return status
}

// awaitMetric waits until a replica reports a value.
func awaitMetric(t *testing.T, baseURL, name string, want int) {
	t.Helper()
	servertest.Eventually(t, name+" is "+strconv.Itoa(want), func() bool {
		_, text := get(baseURL + "/metrics")
		return strings.Contains(text, "\n"+name+" "+strconv.Itoa(want)+"\n")
	})
}

func awaitStatus(t *testing.T, c *client, runID, status string) {
	t.Helper()
	c.Subscribe(statusQuery, vars{"id": runID}).Until("data.runStatus.status", status)
}

// inBackground sends a mutation, and returns a function that waits for its answer.
func inBackground(t *testing.T, c *client, field string, input vars, selection string) func() servertest.Answer {
	var answer servertest.Answer
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		answer, err = c.Send(t.Context(), servertest.Mutation(field, selection), vars{"input": input})
	}()
	return func() servertest.Answer {
		t.Helper()
		<-done
		must(t, err)
		return answer
	}
}

// persist repeats a mutation for as long as it is UNAVAILABLE, and returns its payload.
func persist(t *testing.T, c *client, field string, input vars, selection string) (answer servertest.Answer) {
	t.Helper()
	servertest.Eventually(t, field+" is served", func() bool {
		answer = c.TryMutate(field, input, selection)
		return answer.Code() != "UNAVAILABLE"
	})
	expect(t, field+"'s error", answer.Message(), "")
	return servertest.Answer{Result: answer.Data(field)}
}

// expectWholeHistory reads a stream of eventsQuery to its end, and compares it with the run's stored events after a seq.
func expectWholeHistory(t *testing.T, c *client, runID string, after int, stream *servertest.Subscription) {
	t.Helper()
	var streamed, stored []string
	for _, answer := range stream.Rest() {
		streamed = append(streamed, answer.Data("runEvents").Raw+answer.Message())
	}
	for _, event := range c.Run(runID, "events(first: 500) { nodes { seq type to } }").Get("events.nodes").Array()[after:] {
		stored = append(stored, event.Raw)
	}
	expect(t, "the stream", strings.Join(streamed, "\n"), strings.Join(stored, "\n"))
	expect(t, "the stream completed", stream.Completed, true)
}
