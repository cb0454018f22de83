package live

import (
	"cmp"
	"context"
	"io"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// runWatch follows one run.
type runWatch struct {
	watch
	catalog watch
	// grantedBy is the workflow whose access lets the viewer read the run. It is zero while the run includes them.
	grantedBy uuid.UUID
	// unread, if set, are the loaders for the next read, which then needs no change.
	// The first are the subscriber's own, because the shared ones may predate the subscription.
	unread *loaders.Loaders
}

func (h *Hub) watchRun(ctx context.Context, runID string) (runWatch, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return runWatch{}, err
	}
	parsed, _ := id.Run.Parse(runID)
	w := runWatch{watch: h.watch(ctx, viewer, parsed.UUID), catalog: h.watchCatalog(ctx, viewer)}
	w.unread = w.ownLoaders()
	if _, err := w.run(w.unread); err != nil {
		w.Close()
		if fault.CodeOf(err) == fault.NotFound {
			err = workflow.NotFound("run", runID)
		}
		return runWatch{}, err
	}
	return w, nil
}

// Close leaves both topics.
func (w *runWatch) Close() {
	w.watch.Close()
	w.catalog.Close()
}

// run reads the run. It is NOT_FOUND if the viewer may not read it, or no longer may.
func (w *runWatch) run(l *loaders.Loaders) (*workflow.Run, error) {
	run, err := l.Run(w.key.id)
	if run == nil {
		return nil, cmp.Or(err, error(workflow.NotFound("run", id.Run.Format(w.key.id))))
	}
	if w.grantedBy = run.WorkflowID; run.Includes(w.viewerID) {
		w.grantedBy = uuid.Nil
	}
	return run, nil
}

// reasonToRead returns ErrIdle unless the run has changed or the viewer may have lost it, and then loaders that will tell.
func (w *runWatch) reasonToRead(ctx context.Context) (*loaders.Loaders, error) {
	if w.hasChanged() {
		return w.latest(nil), nil
	}
	if w.grantedBy != uuid.Nil && w.catalog.hasChanged() {
		granted, err := w.catalog.ask(ctx, func(l *loaders.Loaders) (bool, error) { return l.ReadsAllOf(w.grantedBy) })
		if !granted || err != nil {
			return w.ownLoaders(), err
		}
	}
	return nil, ErrIdle
}

// readNext calls read with the run as it is now, if there are unread loaders or another reason to read.
func (w *runWatch) readNext(ctx context.Context, read func(*loaders.Loaders, *workflow.Run) error) (l *loaders.Loaders, err error) {
	if l, w.unread = w.unread, nil; l == nil {
		if l, err = w.reasonToRead(ctx); err != nil {
			return nil, err
		}
	}
	return retryDuringOutage(ctx, l, w.latest, func(l *loaders.Loaders) error {
		run, err := w.run(l)
		if err != nil {
			return err
		}
		return read(l, run)
	})
}

// RunStatus streams a run now and after each change, until it ends.
func (h *Hub) RunStatus(ctx context.Context, runID string) (Stream[*workflow.Run], error) {
	w, err := h.watchRun(ctx, runID)
	return &statusStream{runWatch: w}, err
}

type statusStream struct {
	runWatch
	version int
	ended   bool
}

func (s *statusStream) Next(ctx context.Context) (run *workflow.Run, l *loaders.Loaders, err error) {
	for !s.ended {
		l, err = s.readNext(ctx, func(_ *loaders.Loaders, read *workflow.Run) error {
			run = read
			return nil
		})
		if err != nil {
			return nil, nil, err
		}
		if run.Version > s.version {
			s.version, s.ended = run.Version, run.Status.Ended()
			return run, l, nil
		}
	}
	return nil, nil, io.EOF
}

// eventsAtOnce bounds what a subscriber that is behind holds in memory.
const eventsAtOnce = 100

// RunEvents streams each of a run's events after a seq once, in order, until the run ends.
func (h *Hub) RunEvents(ctx context.Context, runID string, afterSeq int) (Stream[*workflow.Event], error) {
	if afterSeq < 0 {
		return nil, fault.Invalid("afterSeq", "afterSeq cannot be negative; 0 starts from the first event")
	}
	w, err := h.watchRun(ctx, runID)
	return &eventStream{runWatch: w, seq: afterSeq}, err
}

type eventStream struct {
	runWatch
	// seq is that of the last event sent, and page the events after it that have been read.
	seq     int
	page    []*workflow.Event
	loaders *loaders.Loaders
	// version and ended are the run's, as of the page.
	version int
	ended   bool
}

func (s *eventStream) Next(ctx context.Context) (*workflow.Event, *loaders.Loaders, error) {
	// An event's other fields show the present, so a change makes the rest of the page stale.
	if s.hasChanged() {
		s.page = nil
	} else if len(s.page) > 0 && s.catalog.hasChanged() {
		// The viewer's rights may have changed. Reading the page again checks them, so this wake-up is used.
		s.catalog.latest(nil)
		s.page, s.unread = nil, s.ownLoaders()
	}
	for len(s.page) == 0 {
		if s.ended && s.seq >= s.version {
			return nil, nil, io.EOF
		}
		if s.seq < s.version && !s.hasChanged() {
			s.unread = s.ownLoaders() // No other subscriber is at this page, and no change will announce it.
		}
		var err error
		s.loaders, err = s.readNext(ctx, func(l *loaders.Loaders, run *workflow.Run) (err error) {
			s.version, s.ended = max(s.version, run.Version), s.ended || run.Status.Ended()
			s.page, err = l.Events(run, s.seq, eventsAtOnce)
			return err
		})
		if err != nil {
			return nil, nil, err
		}
	}
	event, l := s.page[0], s.loaders
	s.seq, s.page = event.Seq, s.page[1:]
	if s.seq >= s.version {
		s.page, s.loaders = nil, nil
	}
	return event, l, nil
}

// Inbox streams the viewer now and whenever their inbox changes.
func (h *Hub) Inbox(ctx context.Context) (Stream[*member.Viewer], error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return nil, err
	}
	return &inboxStream{watch: h.watch(ctx, viewer, viewer.Member.ID), viewer: viewer}, nil
}

type inboxStream struct {
	watch
	viewer  *member.Viewer
	started bool
}

func (s *inboxStream) Next(ctx context.Context) (_ *member.Viewer, l *loaders.Loaders, err error) {
	switch {
	case !s.started:
		s.started, l = true, s.ownLoaders()
	case s.hasChanged():
		l = s.latest(nil)
	default:
		return nil, nil, ErrIdle
	}
	l, err = retryDuringOutage(ctx, l, s.latest, func(l *loaders.Loaders) error {
		_, err := l.Member(s.viewer.Member.ID)
		return err
	})
	return s.viewer, l, err
}
