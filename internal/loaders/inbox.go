package loaders

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// InboxQuery is the arguments of an inbox.
type InboxQuery struct {
	Kind       *workflow.InboxKind
	WorkflowID *string
	Window
}

// InboxPage lists what waits for the viewer, oldest first.
func (l *Loaders) InboxPage(query InboxQuery) (*Page[*workflow.InboxItem], error) {
	bounds, err := query.check(l.limits, "inbox item")
	if err != nil {
		return nil, err
	}
	after, err := inboxPosition(bounds)
	if err != nil {
		return nil, err
	}
	filter := store.InboxFilter{MemberID: l.viewerID(), Kind: orZero(query.Kind)}
	if filter.WorkflowID, err = l.workflowID(query.WorkflowID); err != nil {
		return nil, err
	}
	items, err := l.db.InboxPage(l.ctx, filter, after, bounds.first+1)
	if err != nil {
		return nil, err
	}
	page := newPage(bounds, items, func(item *workflow.InboxItem) string {
		return fmt.Sprint(item.Since.UTC().Format(time.RFC3339Nano), " ", item.Step.RunID, " ", item.Step.Index)
	}, func() (int, error) { return l.db.CountInbox(l.ctx, filter) })
	if _, err := l.Runs(mapped(page.Nodes, func(item *workflow.InboxItem) uuid.UUID { return item.Step.RunID })); err != nil {
		return nil, err
	}
	return Converted(page, func(item *workflow.InboxItem) (*workflow.InboxItem, bool) {
		run, _ := l.Run(item.Step.RunID) // Loaded just above.
		return item, run != nil
	}), nil
}

func inboxPosition(b bounds) (store.InboxPosition, error) {
	if b.after == "" {
		return store.InboxPosition{}, nil
	}
	since, runID, step, err := b.timeAndPart()
	return store.InboxPosition{Since: since, RunID: runID, Step: step}, err
}

// InboxItem finds what a step waits for from the viewer. It is nil once the step waits for nothing from them.
func (l *Loaders) InboxItem(ref workflow.StepRef) (*workflow.InboxItem, error) {
	step, err := l.StepRun(ref)
	if step == nil {
		return nil, err
	}
	for _, entry := range step.Inbox {
		if entry.MemberID == l.viewerID() && entry.Kind != "" {
			return &workflow.InboxItem{InboxEntry: entry, Step: ref, DueAt: step.DeadlineAt}, nil
		}
	}
	return nil, nil
}
