package faults

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"
)

const auditQuery = `query($after: String) { runs(first: 10, after: $after, order: OLDEST_FIRST) {
	pageInfo { hasNextPage endCursor }
	nodes { ` + runFields + ` title
		steps(history: true) { id type status output attempts { taskRunId status startedAt endedAt } }
		decisions(includeSuperseded: true) { id verdict }
		events(first: 500) { nodes { ` + eventFields + ` } } } } }`

// audit holds every stored run against the ledger. No client is at work any more.
func audit(t *testing.T, w *workload, db *pgx.Conn, wantRuns int) {
	l, titles := w.ledger, map[string]bool{}
	l.mu.Lock()
	unseen := maps.Clone(l.runs)
	l.mu.Unlock()
	for variables, more := (vars{}), true; more; {
		page, _ := w.ask(w.admin, auditQuery, variables)
		variables["after"], more = page.Get("runs.pageInfo.endCursor").Str, page.Get("runs.pageInfo.hasNextPage").Bool()
		for _, run := range page.Get("runs.nodes").Array() {
			runID, title := run.Get("id").Str, run.Get("title").Str
			if titles[title] || unseen[runID] == nil {
				l.report("doubled", "%s repeats run %s, or nobody was told of it", runID, title)
			}
			titles[title] = true
			delete(unseen, runID)
			l.note(runID, func(heard *told) { runAudit{l, runID, run, heard}.check() })
		}
	}
	for runID := range unseen {
		l.report("lost", "%s was started and is gone", runID)
	}
	if t.Failed() {
		return // Runs were cut short.
	}
	expect(t, "stored runs", len(titles), wantRuns)
	for _, table := range []string{"queue", "inbox", "run_due"} {
		expect(t, "rows left in "+table, count(t, db, "SELECT count(*) FROM "+table), 0)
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

func (a runAudit) check() {
	status := a.stored.Get("status").Str
	a.counts["runs"]++
	a.counts["runs "+status]++
	if !a.heard.watched && a.t.Failed() {
		a.counts["runs cut short by the failure"]++
	} else if !ended(status) || !a.heard.watched {
		a.violation("unfinished", "%s is %s, and its stream completed: %t", a.id, status, a.heard.watched)
	}
	if a.heard.canceled != (status == "CANCELED") {
		a.violation("lost", "%s is %s, and a cancellation was acknowledged: %t", a.id, status, a.heard.canceled)
	}
	a.checkAttempts()
	a.checkDecisions()
	a.checkHistory()
}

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
		if step.Get("type").Str != "REVIEW" && step.Get("status").Str == "SUCCEEDED" {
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
