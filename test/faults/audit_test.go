package faults

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"
)

const auditQuery = `query($after: String) { runs(first: 10, after: $after, order: OLDEST_FIRST) {
	pageInfo { hasNextPage endCursor }
	nodes { ` + runFields + ` title input result priority trigger scheduledAt createdAt endedAt
		workflow { key } retryOf { id } parent { id run { id } }
		steps(history: true) { id stepId type status output reusedFrom { id } attempts { taskRunId status startedAt endedAt }
			children(first: 5) { nodes { id } } }
		decisions(includeSuperseded: true) { id verdict }
		events(first: 500) { nodes { ` + eventFields + ` } } } } }`

// audit holds every stored run against the ledger, and then against the other runs. No client is at work any more.
func audit(t *testing.T, w *workload, db *pgx.Conn, wantRoots int) {
	var stored []gjson.Result
	for variables, more := (vars{}), true; more; {
		page, _ := w.ask(w.admin, auditQuery, variables)
		variables["after"], more = page.Get("runs.pageInfo.endCursor").Str, page.Get("runs.pageInfo.hasNextPage").Bool()
		stored = append(stored, page.Get("runs.nodes").Array()...)
	}
	l, cutShort := w.ledger, t.Failed()
	l.mu.Lock()
	defer l.mu.Unlock()
	runs := map[string]runAudit{}
	for _, run := range stored {
		runID := run.Get("id").Str
		runs[runID] = runAudit{l, runID, run, l.of(runID)}
		runs[runID].check(cutShort)
	}
	for runID := range l.runs {
		if _, found := runs[runID]; !found {
			l.violation("lost", "%s was heard of and is gone", runID)
		}
	}
	checkOrigins(l, runs)
	checkSlots(l, runs)
	if cutShort {
		return
	}
	checkChildren(l, runs)
	for _, table := range []string{"queue", "inbox", "run_due", "slot", "mailbox"} {
		if rows := count(t, db, "SELECT count(*) FROM "+table); rows > 0 {
			l.violation("left over", "%s has %d rows", table, rows)
		}
	}
	if roots := l.counts["started by a client"] + l.counts["started by a delivery"]; roots != wantRoots || l.counts["started by a tick"] < schedules {
		t.Errorf("%d of %d root runs are stored, and %d ticks of %d schedules", roots, wantRoots, l.counts["started by a tick"], schedules)
	}
}

// checkOrigins finds any request, delivery, tick or item that started two runs.
func checkOrigins(l *ledger, runs map[string]runAudit) {
	started := map[string]string{}
	for _, a := range runs {
		origin, cause, watched := "a client", "title", true
		switch {
		case a.text("retryOf.id") != "":
			origin, cause = "a retry", "retryOf.id"
		case a.text("parent.id") != "":
			origin, cause, watched = "a parent", "[parent.id,title]", false
		case a.text("scheduledAt") != "":
			origin, cause, watched = "a tick", "[trigger,scheduledAt]", false
		case a.text("trigger") != "":
			origin = "a delivery"
		}
		l.counts["started by "+origin]++
		cause = a.stored.Get(cause).Raw
		if other := started[cause]; other != "" {
			l.violation("doubled", "%s started both %s and %s for %s", origin, other, a.id, cause)
		}
		if started[cause] = a.id; watched != a.heard.started {
			l.violation("doubled", "%s was started by %s, and a client was told of it: %t", a.id, origin, a.heard.started)
		}
	}
}

// runAudit compares one run as it is stored with what was heard of it.
type runAudit struct {
	*ledger
	id     string
	stored gjson.Result
	heard  *told
}

func ended(status string) bool {
	return !slices.Contains([]string{"PENDING", "READY", "WAITING", "RUNNING"}, status)
}

func (a runAudit) text(path string) string { return a.stored.Get(path).Str }

// check excuses a run that has not ended if the test was cut short by an earlier failure.
func (a runAudit) check(cutShort bool) {
	status := a.text("status")
	a.counts["runs"]++
	a.counts["runs "+status]++
	if finished := ended(status) && a.heard.watched == a.heard.started; !finished && cutShort {
		a.counts["runs cut short by the failure"]++
	} else if !finished {
		a.violation("unfinished", "%s is %s, and its stream completed: %t", a.id, status, a.heard.watched)
	} else if a.checkFinally(); !cutShort {
		a.checkEndingWasSent()
	}
	if a.text("parent.id") == "" && ended(status) && a.heard.canceled != (status == "CANCELED") {
		a.violation("lost", "%s is %s, and a cancellation was acknowledged: %t", a.id, status, a.heard.canceled)
	}
	a.checkAttempts()
	a.checkDecisions()
	a.checkSignals()
	a.checkHistory()
}

func (a runAudit) step(stepID string) gjson.Result {
	return a.stored.Get(`steps.#(stepId=="` + stepID + `")`)
}

// checkFinally wants an ended run to have cleaned up, and to have undone its work exactly if that was begun in vain.
func (a runAudit) checkFinally() {
	if a.heard.forced {
		return
	}
	if tidy := a.step("tidy"); tidy.Exists() && tidy.Get("status").Str != "SUCCEEDED" {
		a.violation("not cleaned up", "%s ended, and its finally step is %s", a.id, tidy.Get("status"))
	}
	undone, succeeded := a.step("roll-back").Get("status").Str == "SUCCEEDED", a.text("status") == "SUCCEEDED"
	if begun := a.step("apply").Get("attempts.#").Int() > 0; (undone && succeeded) || (begun && !undone && !succeeded) {
		a.violation("not cleaned up", "%s is %s, and its work was undone: %t", a.id, a.text("status"), undone)
	}
	if undone {
		a.counts["steps undone"]++
	}
}

func (a runAudit) checkEndingWasSent() {
	if want := []string{"run." + strings.ToLower(a.text("status"))}; !slices.Equal(slices.Collect(maps.Values(a.heard.endings)), want) {
		a.violation("wrong webhook", "%s is %s, and the receiver got %v", a.id, a.text("status"), a.heard.endings)
	}
}

func (a runAudit) checkSignals() {
	received, step := int(a.stored.Get(`events.nodes.#(type=="SIGNAL_RECEIVED")#|#`).Int()), a.step("confirm")
	if a.counts["signals"] += received; received > 1 || received != len(a.heard.signals) {
		a.violation("wrong signal", "%s received %d signals, and acknowledged %q", a.id, received, a.heard.signals)
	}
	if passed := step.Get("status").Str == "SUCCEEDED" && !isKept(step); passed && !slices.Contains(a.heard.signals, step.Get("output").Str) {
		a.violation("wrong signal", "%s went on with %s, and acknowledged %q", a.id, step.Get("output"), a.heard.signals)
	}
}

// isKept reports whether a retry carried the step's outcome over.
func isKept(step gjson.Result) bool { return step.Get("reusedFrom.id").Exists() }

func (a runAudit) checkAttempts() {
	statuses := map[string]string{}
	for _, step := range a.stored.Get("steps").Array() {
		var accepted []string
		var previous gjson.Result
		for _, attempt := range step.Get("attempts").Array() {
			taskRunID, status := attempt.Get("taskRunId").Str, attempt.Get("status").Str
			statuses[taskRunID] = status
			a.counts["attempts "+status]++
			if a.heard.completions[taskRunID] {
				accepted = append(accepted, taskRunID)
			}
			if a.heard.completions[taskRunID] != (status == "SUCCEEDED") || a.heard.failures[taskRunID] != (status == "FAILED") {
				a.violation("wrong outcome", "%s is stored as %s; its completion was acknowledged: %t, and its failure: %t",
					taskRunID, status, a.heard.completions[taskRunID], a.heard.failures[taskRunID])
			}
			if end := previous.Get("endedAt"); previous.Exists() && (end.Str == "" || end.Time().After(attempt.Get("startedAt").Time())) {
				a.violation("doubled", "%s began while the attempt before it was live", taskRunID)
			}
			previous = attempt
		}
		var want []string
		if step.Get("type").Str == "AGENT_TASK" && step.Get("status").Str == "SUCCEEDED" && !isKept(step) {
			want = []string{step.Get("output").Str}
		}
		if !slices.Equal(accepted, want) {
			a.violation("not one outcome", "%s is %s with the output of %v, and accepted %v", step.Get("id"), step.Get("status"), want, accepted)
		}
	}
	for taskRunID := range a.heard.claims {
		if statuses[taskRunID] == "" {
			a.violation("lost", "%s was claimed and is gone", taskRunID)
		}
	}
}

func (a runAudit) checkDecisions() {
	verdicts := map[string]string{}
	for _, decision := range a.stored.Get("decisions").Array() {
		verdicts[decision.Get("id").Str] = decision.Get("verdict").Str
	}
	if a.counts["decisions"] += len(verdicts); !maps.Equal(verdicts, a.heard.verdicts) {
		a.violation("wrong decisions", "%s has %v, and acknowledged %v", a.id, verdicts, a.heard.verdicts)
	}
}

// checkHistory replays the events: each status follows from the one before, none follows an end,
// and they agree with the stored statuses, with every answer, and with the stream.
func (a runAudit) checkHistory() {
	events := a.stored.Get("events.nodes").Array()
	a.counts["events"] += len(events)
	if version := int(a.stored.Get("version").Int()); version != len(events) || version < a.heard.version {
		a.violation("lost", "%s has %d events at version %d, and was seen at %d", a.id, len(events), version, a.heard.version)
	}
	statuses := map[string]string{}
	statusOf := func(id string) string { return cmp.Or(statuses[id], "PENDING") }
	var texts []string
	for i, event := range events {
		texts = append(texts, event.Raw)
		if int(event.Get("seq").Int()) != i+1 {
			a.violation("lost", "event %d of %s is %s", i+1, a.id, event.Raw)
		}
		switch event.Get("type").Str {
		case "REWORK_STARTED":
			a.counts["reworks"]++
		case "RUN_STATUS_CHANGED", "STEP_STATUS_CHANGED":
			subject := a.id
			if event.Get("type").Str == "STEP_STATUS_CHANGED" {
				subject = event.Get("stepRun.id").Str
			}
			if before := statusOf(subject); before != event.Get("from").Str || ended(before) {
				a.violation("went backwards", "%s was %s before %s", subject, before, event.Raw)
			}
			statuses[subject] = event.Get("to").Str
		}
		if seen, found := a.heard.statuses[i+1]; found && seen != statusOf(a.id) {
			a.violation("went backwards", "%s was seen %s at version %d, where its history has %s", a.id, seen, i+1, statusOf(a.id))
		}
	}
	for _, subject := range append(a.stored.Get("steps").Array(), a.stored) {
		if id, status := subject.Get("id").Str, subject.Get("status").Str; status != statusOf(id) {
			a.violation("went backwards", "%s is %s, and its history ends at %s", id, status, statusOf(id))
		}
	}
	if a.heard.watched && !slices.Equal(a.heard.events, texts) {
		same := 0
		for same < min(len(texts), len(a.heard.events)) && texts[same] == a.heard.events[same] {
			same++
		}
		a.violation("wrong stream", "after %d events, %s streamed %s and stored %s", same, a.id, append(a.heard.events, "no more")[same], append(texts, "no more")[same])
	}
}
