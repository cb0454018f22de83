package faults

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// ledger is all that the server has told its clients.
type ledger struct {
	t      *testing.T
	mu     sync.Mutex
	runs   map[string]*told
	counts map[string]int
}

// told is what clients heard about one run.
type told struct {
	// statuses has the run's status at each version that anyone saw, and version the highest of those.
	statuses map[int]string
	version  int
	// claims, completions and failures are keyed by taskRunId. The last two say whether the answer was accepted.
	claims, completions, failures map[string]bool
	// verdicts are keyed by the decision's ID.
	verdicts map[string]string
	// worked has, for each attempt whose answer was accepted, a time throughout which it is known to have been live.
	worked map[string]period
	// signals are the payloads that were accepted.
	signals []string
	// endings are the types of the webhooks that were received, by webhook-id.
	endings map[string]string
	// started says that a client started the run. forced says that a cancellation by force was sent, whatever its answer.
	started, canceled, forced bool
	// events are as streamed, over however many connections it took.
	events  []string
	watched bool
}

// period is by the clock that clients and the database share.
type period struct{ from, to time.Time }

func (l *ledger) note(runID string, write func(*told)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	write(l.of(runID))
}

// of is for a caller that holds the lock.
func (l *ledger) of(runID string) *told {
	if l.runs[runID] == nil {
		l.runs[runID] = &told{
			statuses: map[int]string{}, verdicts: map[string]string{}, endings: map[string]string{}, worked: map[string]period{},
			claims: map[string]bool{}, completions: map[string]bool{}, failures: map[string]bool{},
		}
	}
	return l.runs[runID]
}

// floor is the version that any request sent from now on must see.
func (l *ledger) floor(runID string) (version int) {
	l.note(runID, func(run *told) { version = run.version })
	return version
}

// saw records a selection of runFields.
func (l *ledger) saw(seen gjson.Result, floor int) {
	runID, version, status := seen.Get("id").Str, int(seen.Get("version").Int()), seen.Get("status").Str
	l.note(runID, func(run *told) {
		if version < floor {
			l.violation("went backwards", "%s was at version %d, and later at %d", runID, floor, version)
		}
		if earlier, found := run.statuses[version]; found && earlier != status {
			l.violation("went backwards", "%s was both %s and %s at version %d", runID, earlier, status, version)
		}
		run.statuses[version], run.version = status, max(run.version, version)
	})
}

// violation fails the test, and shows the first few of each kind. The caller holds the lock, or is alone.
func (l *ledger) violation(kind, format string, args ...any) {
	if l.counts["VIOLATIONS: "+kind]++; l.counts["VIOLATIONS: "+kind] <= 3 {
		l.t.Errorf(kind+": "+format, args...)
	}
}

func (l *ledger) report(kind, format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.violation(kind, format, args...)
}

func (l *ledger) tally(what string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.counts[what]++
}

func (l *ledger) summary() string {
	var lines strings.Builder
	for _, what := range slices.Sorted(maps.Keys(l.counts)) {
		fmt.Fprintf(&lines, "%8d  %s\n", l.counts[what], what)
	}
	return lines.String()
}
