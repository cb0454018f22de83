package live

import (
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// maxBehind is how many changed runs may be waiting for one subscriber of a whole space.
const maxBehind = 10000

func errCutOff() error {
	return fault.New(fault.Unavailable, "the server was cut off from the database and may have missed changes; query again, and subscribe again")
}

// feed streams the runs of a space as they change. The hub's lock guards pending, order and ended.
type feed struct {
	hub        *Hub
	spaceID    uuid.UUID
	workflowID uuid.UUID
	issueID    *string
	catalog    watch
	// pending has, for each run that waits to be sent, loaders that were made after its latest change.
	pending map[uuid.UUID]*loaders.Shared
	order   []uuid.UUID
	ended   error
	// outdated is how many runs at the head of order have waited since before the last change to the catalog.
	outdated int
	// sent has the versions of the runs that were sent lately.
	sent map[uuid.UUID]int
}

// RunsChanged streams each run that is created or changes from now on. Either filter may be nil.
func (h *Hub) RunsChanged(ctx context.Context, workflowRef, issueID *string) (Stream[*workflow.Run], error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return nil, err
	}
	f := &feed{hub: h, spaceID: viewer.SpaceID, pending: map[uuid.UUID]*loaders.Shared{}, sent: map[uuid.UUID]int{}}
	f.catalog = h.watchCatalog(ctx, viewer)
	if issueID != nil {
		f.issueID = new(limits.Storable(*issueID))
	}
	h.mu.Lock()
	if h.feeds[f.spaceID] == nil {
		h.feeds[f.spaceID] = map[*feed]bool{}
	}
	h.feeds[f.spaceID][f] = true
	h.mu.Unlock()
	if workflowRef == nil {
		return f, nil
	}
	flow, err := f.catalog.ownLoaders().WorkflowByRef(*workflowRef)
	if flow == nil {
		f.Close()
		if err == nil {
			err = workflow.NotFound("workflow", *workflowRef)
		}
		return nil, err
	}
	f.workflowID = flow.ID
	return f, nil
}

func (f *feed) Close() {
	f.catalog.Close()
	f.hub.mu.Lock()
	defer f.hub.mu.Unlock()
	if delete(f.hub.feeds[f.spaceID], f); len(f.hub.feeds[f.spaceID]) == 0 {
		delete(f.hub.feeds, f.spaceID)
	}
}

func (f *feed) add(runIDs []uuid.UUID, shared *loaders.Shared) {
	if f.ended != nil {
		return
	}
	for _, runID := range runIDs {
		if f.pending[runID] == nil {
			f.order = append(f.order, runID)
		}
		f.pending[runID] = shared
	}
	if len(f.order) > maxBehind {
		f.end(fault.New(fault.LimitExceeded, "the subscriber fell more than %d runs behind; query again, and subscribe again", maxBehind))
	}
	f.catalog.subscriber.Wake()
}

func (f *feed) end(why error) {
	f.ended, f.pending, f.order = why, nil, nil
	f.catalog.subscriber.Wake()
}

// take returns nil loaders if no run is waiting.
func (f *feed) take() (uuid.UUID, *loaders.Loaders, error) {
	f.hub.mu.Lock()
	defer f.hub.mu.Unlock()
	if len(f.order) == 0 {
		return uuid.Nil, nil, f.ended
	}
	runID := f.order[0]
	l := f.pending[runID].As(f.catalog.viewerID)
	if f.outdated > 0 {
		f.outdated, l = f.outdated-1, f.catalog.ownLoaders()
	}
	f.order = f.order[1:]
	delete(f.pending, runID)
	return runID, l, nil
}

func (f *feed) Next(ctx context.Context) (*workflow.Run, *loaders.Loaders, error) {
	renew := func(*loaders.Loaders) *loaders.Loaders { return f.catalog.ownLoaders() }
	for {
		if err := f.recheckAccess(ctx); err != nil {
			return nil, nil, err
		}
		runID, l, err := f.take()
		if err != nil {
			return nil, nil, err
		}
		if l == nil {
			return nil, nil, ErrIdle
		}
		var run *workflow.Run
		l, err = retryDuringOutage(ctx, l, renew, func(l *loaders.Loaders) (err error) {
			run, err = l.Run(runID)
			return err
		})
		if err != nil {
			return nil, nil, err
		}
		if run != nil && f.wants(run) {
			if len(f.sent) >= 256 {
				clear(f.sent)
			}
			f.sent[run.ID] = run.Version
			return run, l, nil
		}
	}
}

// recheckAccess follows a change to the catalog. It ends a feed of one workflow that the viewer can no longer see.
func (f *feed) recheckAccess(ctx context.Context) error {
	if !f.catalog.hasChanged() {
		return nil
	}
	shown, err := f.catalog.ask(ctx, func(l *loaders.Loaders) (bool, error) {
		if f.workflowID == uuid.Nil {
			return true, nil
		}
		flow, err := l.Workflow(f.workflowID)
		return flow != nil, err
	})
	if err == nil && !shown {
		return workflow.NotFound("workflow", id.Workflow.Format(f.workflowID))
	}
	f.hub.mu.Lock()
	defer f.hub.mu.Unlock()
	f.outdated = len(f.order)
	return err
}

func (f *feed) wants(run *workflow.Run) bool {
	return run.Version > f.sent[run.ID] &&
		(f.workflowID == uuid.Nil || f.workflowID == run.WorkflowID) &&
		(f.issueID == nil || *f.issueID == string(run.IssueID))
}
