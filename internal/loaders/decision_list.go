package loaders

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

// DecisionFilter is the schema's DecisionFilter. Nil fields and an empty Verdict do not narrow the list.
type DecisionFilter struct {
	DeciderID, WorkflowID, SubjectDigest *string
	Verdict                              []tally.Verdict
	DecidedAfter, DecidedBefore          *time.Time
	IncludeSuperseded                    bool
}

// DecisionPage lists the decisions that pass a filter, newest first.
func (l *Loaders) DecisionPage(given *DecisionFilter, window Window) (*Page[*workflow.Decision], error) {
	bounds, err := window.check(l.limits, "decision")
	if err != nil {
		return nil, err
	}
	filter, err := l.resolveDecisionFilter(orZero(given))
	if err != nil {
		return nil, err
	}
	rest, err := pastDecision(filter, bounds)
	if err != nil {
		return nil, err
	}
	positions, err := l.db.DecisionPage(l.ctx, rest, bounds.first+1)
	if err != nil {
		return nil, err
	}
	page := newPage(bounds, positions, func(p store.DecisionPosition) string {
		return fmt.Sprint(p.DecidedAt.UTC().Format(time.RFC3339Nano), " ", p.RunID, " ", p.Number)
	}, func() (int, error) { return l.db.CountDecisions(l.ctx, filter) })
	return l.decisionsAt(page, filter.IncludeSuperseded)
}

// decisionsAt loads the listed decisions, and leaves out any that has stopped passing the filter since it was listed.
func (l *Loaders) decisionsAt(page *Page[store.DecisionPosition], includeSuperseded bool) (*Page[*workflow.Decision], error) {
	err := l.ExpectNodes(mapped(page.Nodes, func(p store.DecisionPosition) id.ID {
		return id.ID{Kind: id.Decision, UUID: p.RunID, Numbers: [3]int{p.Number}}
	}))
	loaded := Converted(page, func(p store.DecisionPosition) (decision *workflow.Decision, keep bool) {
		if err == nil {
			decision, err = l.Decision(p.Key)
		}
		return decision, decision != nil && (includeSuperseded || decision.SupersededAt.IsZero())
	})
	return loaded, err
}

func (l *Loaders) resolveDecisionFilter(given DecisionFilter) (filter store.DecisionFilter, err error) {
	verdicts := slices.DeleteFunc([]tally.Verdict{tally.Approved, tally.ChangesRequested, tally.Rejected},
		func(verdict tally.Verdict) bool {
			return len(given.Verdict) > 0 && !slices.Contains(given.Verdict, verdict)
		})
	filter = store.DecisionFilter{Verdicts: texts(verdicts), IncludeSuperseded: given.IncludeSuperseded, After: orZero(given.DecidedAfter)}
	filter.Before.DecidedAt = time.Date(10000, time.January, 1, 0, 0, 0, 0, time.UTC)
	if given.DecidedBefore != nil {
		// The database counts in microseconds, so a finer bound is rounded up.
		filter.Before.DecidedAt = given.DecidedBefore.Add(time.Microsecond - 1).Truncate(time.Microsecond)
	}
	if given.SubjectDigest != nil {
		filter.Digest = new(strings.ToLower(limits.Storable(*given.SubjectDigest)))
	}
	if filter.WorkflowID, err = l.workflowID(given.WorkflowID); err != nil {
		return filter, err
	}
	if filter.DeciderID, err = l.memberID(given.DeciderID); err != nil {
		return filter, err
	}
	filter.Readership, err = l.readership(filter.WorkflowID)
	return filter, err
}

// pastDecision narrows a filter to the decisions that follow the cursor.
func pastDecision(filter store.DecisionFilter, b bounds) (store.DecisionFilter, error) {
	if b.after == "" {
		return filter, nil
	}
	at, runID, number, err := b.timeAndPart()
	if at.Before(filter.Before.DecidedAt) {
		filter.Before = store.DecisionPosition{DecidedAt: at, Key: workflow.Key{RunID: runID, Number: number}}
	}
	return filter, err
}

// timeAndPart reads a cursor that is a time, a run and a number within the run.
func (b bounds) timeAndPart() (time.Time, uuid.UUID, int, error) {
	var timeText, runText string
	var number int32
	_, scanErr := fmt.Sscan(b.after, &timeText, &runText, &number)
	at, timeErr := time.Parse(time.RFC3339Nano, timeText)
	runID, idErr := uuid.Parse(runText)
	if scanErr != nil || timeErr != nil || idErr != nil {
		return time.Time{}, uuid.Nil, 0, b.badCursor()
	}
	return at, runID, int(number), nil
}
