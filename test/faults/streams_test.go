package faults

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

// fanOut is a definition of many tasks that are all ready at once.
func fanOut(steps int) string {
	var text strings.Builder
	text.WriteString("steps:\n")
	for i := range steps {
		fmt.Fprintf(&text, "  - {step_id: s%d, target: worker, prompt: Work., needs: []}\n", i)
	}
	return text.String()
}

func TestRunEventsResumesFromAnySeq(t *testing.T) {
	t.Parallel()
	first := servertest.Start(t)
	here := newTeam(first.Admin(t))
	there := here.at(first.Replica(t))
	here.admin.Publish("wide", fanOut(55)) // Its history is longer than the page that a stream reads at once.
	runID := here.admin.StartRun("wide", nil)
	stored := int(here.admin.Run(runID, "version").Get("version").Int())
	// Before, at and beyond the present end of the history.
	live := map[int]*servertest.Subscription{}
	for _, after := range []int{0, 1, stored - 1, stored, stored + 1, stored + 30} {
		live[after] = there.admin.Subscribe(eventsQuery, vars{"id": runID, "after": after})
	}
	last := int(here.admin.Mutate("cancelRun", vars{"runId": runID}, "run { version }").Get("run.version").Int())
	for after, stream := range live {
		expectWholeHistory(t, here.admin, runID, after, stream)
	}
	for after := range last + 2 {
		stream := there.admin.Subscribe(`subscription($id: ID!, $after: Int!) { runEvents(runId: $id, afterSeq: $after) { seq } }`, vars{"id": runID, "after": after})
		events := stream.Rest()
		for i, event := range events {
			expect(t, "the next seq", int(event.Data("runEvents.seq").Int()), after+i+1)
		}
		expect(t, fmt.Sprint("events after ", after), len(events), max(last-after, 0))
		expect(t, "the stream completed", stream.Completed, true)
	}
}

// Fifty writers share ten runs and two replicas, and commits are held up at random, so that they land out of order.
func TestNoEventIsSkippedWhenCommitsLandOutOfOrder(t *testing.T) {
	t.Parallel()
	const writers, runs, steps = 50, 10, 20
	first := servertest.Start(t)
	replicas := []*servertest.Server{first, first.Replica(t), first.Replica(t)}
	members := newTeam(first.Admin(t))
	members.admin.Publish("wide", fanOut(steps))
	execute(t, connect(t, first.DatabaseURL), `
CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(random() * 0.03); RETURN NULL; END';
CREATE TRIGGER dawdle AFTER INSERT ON change EXECUTE FUNCTION dawdle()`)

	ctx, stop := context.WithTimeout(t.Context(), 4*servertest.Patience)
	w := newWitness(t, ctx, first.URL, replicas[1].URL, replicas[2].URL)
	w.hangUpOneIn = 4
	var writing, watching sync.WaitGroup
	defer writing.Wait()
	defer watching.Wait()
	defer stop()
	changes := followChanges(t, members.admin, members.admin.At(replicas[2]))
	running := map[string]bool{}
	for range runs {
		runID := members.admin.StartRun("wide", nil)
		running[runID] = true
		watching.Go(func() { w.watchEvents(runID) })
	}
	for i := range writers {
		worker := members.worker.At(replicas[i%2])
		writing.Go(func() {
			for range runs * steps / writers {
				claimed := worker.TryMutate("claimTasks", vars{"waitSeconds": 60, "leaseSeconds": 600}, "tasks { taskRunId }")
				time.Sleep(rand.N(20 * time.Millisecond))
				if answer := worker.TryMutate("completeTask", vars{"taskRunId": claimed.Data("claimTasks.tasks.0.taskRunId").Str}, "__typename"); answer.Code() != "" {
					t.Errorf("claimed %s, and then: %s", claimed.Raw, answer.Raw)
				}
			}
		})
	}
	runIDs := slices.Collect(maps.Keys(running))
	for len(running) > 0 {
		delete(running, changes.Until("data.runsChanged.status", "SUCCEEDED").Data("runsChanged.id").Str)
	}
	watching.Wait()
	for _, runID := range runIDs {
		stored := members.admin.Run(runID, "events(first: 500) { nodes { "+eventFields+" } }").Get("events.nodes").Raw
		expect(t, "the resumed stream", "["+strings.Join(w.ledger.runs[runID].events, ",")+"]", stored)
	}
}

func TestASubscriberWhoStopsReadingDelaysNobody(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t, func(config *app.Config) { config.HTTP.WriteTimeout = time.Hour })
	strict := server.Replica(t, func(config *app.Config) { config.HTTP.WriteTimeout = time.Second })
	members := newTeam(server.Admin(t))
	members.admin.Publish("wide", fanOut(60))
	runID := members.admin.StartRun("wide", strings.Repeat("x", 512<<10))
	// Each event carries the input, so the stream is far more than sockets buffer.
	stall := func(at *servertest.Server) (hangUp func() error) {
		response, err := openStream(t.Context(), &http.Client{}, at.URL, `subscription($id: ID!) { runEvents(runId: $id) { run { input } } }`, vars{"id": runID}) //nolint:bodyclose // hangUp does.
		must(t, err)
		return response.Body.Close
	}
	hangUp := stall(server)
	defer func() { _ = hangUp() }()
	defer func(hangUp func() error) { _ = hangUp() }(stall(strict))

	events := members.admin.Subscribe(eventsQuery, vars{"id": runID})
	members.worker.Work("done", "")
	members.admin.Mutate("cancelRun", vars{"runId": runID}, "__typename")
	expectWholeHistory(t, members.admin, runID, 0, events)

	// One is still stuck until it vanishes, and the other has been dropped for not reading.
	awaitMetric(t, server.URL, subscriptions, 1)
	must(t, hangUp())
	awaitMetric(t, server.URL, subscriptions, 0)
	awaitMetric(t, strict.URL, subscriptions, 0)
}

func TestAStreamEndsRatherThanSkipAnEvent(t *testing.T) {
	t.Parallel()
	link, url := databaseProxy(t, pgtest.NewDatabase(t))
	members := newTeam(servertest.Start(t, onDatabase(url)).Admin(t))
	runID := members.admin.StartRun("one-task", "the large input "+strings.Repeat("x", 100<<10))
	members.worker.Work("done", "")

	// The events are read, and then the read of the first one's fields fails.
	link.loseAnswer("the large input")
	stream := members.admin.Subscribe(`subscription($id: ID!) { runEvents(runId: $id) { seq run { input } } }`, vars{"id": runID})
	answers := stream.Rest()
	expect(t, "answers", len(answers), 1)
	expect(t, "the reason", answers[0].Code(), "UNAVAILABLE")
	expect(t, "the data", answers[0].Data("runEvents").Exists(), false)
}
