package faults

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/quorate-project/quorate/internal/service"
)

// sites is how many concurrency keys the runs share. It is few enough that most runs wait.
const sites = 8

// drive starts the nth run, and returns when it and any retry of it have ended.
func (w *workload) drive(n int) {
	title, site := fmt.Sprint(n), fmt.Sprint("site-", roll("site", n)%sites)
	switch dice := roll("workflow", n); {
	case dice < 60:
		w.driveRelease(title)
	case dice < 82:
		input := newOrder(title, site)
		input.Confirm = roll("confirm", n) < 60
		w.driveOrder("deploy", input)
	case dice < 88:
		w.driveOrder("batch", newOrder(title, site, 3))
	case dice < 94:
		w.driveOrder("rollout", newOrder(title, site, 3))
	default:
		w.driveOrder("campaign", newOrder(title, site, 2, 2))
	}
}

// driveRelease cancels a few of its runs.
func (w *workload) driveRelease(title string) {
	runID := w.start("release", title, vars{"coolOff": roll("cool off", title) < 20})
	if runID == "" {
		return
	}
	ended := w.watch(runID, title)
	if roll("cancel", title) < 5 && service.Sleep(w.ctx, time.Duration(roll("cancel after", title))*5*time.Millisecond) {
		w.cancel(runID, false)
	}
	<-ended
}

// driveOrder cancels some of its runs while they are at work, and retries most of those that do not succeed.
func (w *workload) driveOrder(workflow string, input order) {
	title, claims := input.Title, make(chan struct{}, 10)
	w.claimsByRoot.Store(title, claims)
	defer w.claimsByRoot.Delete(title)
	cancels, claimsFirst := roll("cancel", title) < 25, roll("cancel after", title)%(3+2*len(input.Parts))
	// Nobody signals a child, so one that waits for a signal ends only if the cancellation reaches it.
	hasEndlessChild := cancels && len(input.Parts) > 0 && roll("endless", title) < 40
	if hasEndlessChild {
		input.firstLeaf().Confirm, claimsFirst = true, 4
	}
	var runID string
	if workflow == "deploy" && roll("post", title) < 40 {
		runID = w.postTwice(input)
	} else {
		runID = w.start(workflow, title, input)
	}
	if runID == "" {
		return
	}
	ended := w.follow(runID, input)
	if cancels {
		for range claimsFirst {
			select {
			case <-claims:
			case <-ended:
			}
		}
		w.cancel(runID, roll("force", title) < 25)
	}
	if <-ended; !hasEndlessChild && roll("retry", title) < 85 {
		if retryID := w.create("retryRun", vars{"runId": runID, "idempotencyKey": "retry " + title}, "INVALID_STATE"); retryID != "" {
			<-w.follow(retryID, input)
		}
	}
}

// noteClaim tells the driver of a task's root run that work has begun on it.
func (w *workload) noteClaim(title string) {
	root, _, _ := strings.Cut(title, "/")
	if claims, found := w.claimsByRoot.Load(root); found {
		select {
		case claims.(chan struct{}) <- struct{}{}:
		default:
		}
	}
}

func (w *workload) start(workflow, title string, input any) (runID string) {
	priority := []string{"HIGH", "LOW", "NORMAL", "NORMAL", "NORMAL"}[roll("priority", title)%5]
	return w.create("startRun", vars{"workflowId": workflow, "title": title, "idempotencyKey": title, "priority": priority, "input": input})
}

// create sends startRun or retryRun, and returns "" if it is refused.
func (w *workload) create(field string, input vars, refusals ...string) (runID string) {
	started, _ := w.mutate(w.admin, field, input, "created run { "+runFields+" }", refusals...)
	if !started.Exists() {
		return ""
	}
	if !started.Get("created").Bool() {
		w.ledger.tally("starts that a repeat found done")
	}
	w.ledger.saw(started.Get("run"), 0)
	return started.Get("run.id").Str
}

// watch streams a run, and closes the channel once the run has ended and whatever is done beside it has returned.
func (w *workload) watch(runID, title string, beside ...func()) <-chan struct{} {
	w.ledger.note(runID, func(run *told) { run.started = true })
	var watchers sync.WaitGroup
	watchers.Go(func() { w.watchEvents(runID) })
	if roll("watch status", title) < 25 {
		watchers.Go(func() { w.watchStatus(runID) })
	}
	for _, action := range beside {
		watchers.Go(action)
	}
	ended := make(chan struct{})
	go func() {
		watchers.Wait()
		close(ended)
	}()
	return ended
}

// follow is watch, with two signals that race each other if the run waits for one. Some come before their step has opened.
func (w *workload) follow(runID string, input order) <-chan struct{} {
	if !input.Confirm {
		return w.watch(runID, input.Title)
	}
	signal := func(payload string) func() {
		return func() {
			service.Sleep(w.ctx, time.Duration(roll("signal after", input.Title))*20*time.Millisecond)
			floor := w.ledger.floor(runID)
			sent, _ := w.mutate(w.admin, "signalRun", vars{"runId": runID, "stepId": "confirm", "payload": payload},
				"stepRun { run { "+runFields+" } }", "INVALID_STATE", "STEP_CLOSED")
			if sent.Exists() {
				w.ledger.saw(sent.Get("stepRun.run"), floor)
				w.ledger.note(runID, func(run *told) { run.signals = append(run.signals, payload) })
			}
		}
	}
	return w.watch(runID, input.Title, signal("go on, "+runID), signal("carry on, "+runID))
}

func (w *workload) cancel(runID string, force bool) {
	floor := w.ledger.floor(runID)
	canceled, _ := w.mutate(w.admin, "cancelRun", vars{"runId": runID, "force": force}, "run { outcome "+runFields+" }", "INVALID_STATE")
	if canceled.Exists() {
		w.ledger.saw(canceled.Get("run"), floor)
	}
	// Force also ends a run that is to fail or succeed, and its repeat is then refused.
	w.ledger.note(runID, func(run *told) { run.canceled, run.forced = canceled.Get("run.outcome").Str == "CANCELED", force })
}
