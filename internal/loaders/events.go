package loaders

import (
	"strconv"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var eventsInRange = &relation[store.EventRange, []*workflow.Event]{
	fetch: fromStore(store.Reader.Events),
	see:   func(s *seen, _ store.EventRange, events []*workflow.Event) { s.events = append(s.events, events...) },
}

// Events lists at most limit of a run's events after a seq. It leaves out any that is newer than this state of the run.
func (l *Loaders) Events(run *workflow.Run, after, limit int) ([]*workflow.Event, error) {
	rangeOf := func(run *workflow.Run) store.EventRange {
		return store.EventRange{RunID: run.ID, After: after, Through: min(after+limit, run.Version)}
	}
	if after >= run.Version {
		return nil, nil
	}
	return eventsInRange.load(l.Shared, rangeOf(run), func(s *seen) []store.EventRange { return mapped(s.runs, rangeOf) })
}

// Event finds one event.
func (l *Loaders) Event(key workflow.Key) (*workflow.Event, error) {
	if run, err := l.Run(key.RunID); run == nil {
		return nil, err
	}
	rangeOf := func(key workflow.Key) store.EventRange {
		return store.EventRange{RunID: key.RunID, After: key.Number - 1, Through: key.Number}
	}
	events, err := eventsInRange.load(l.Shared, rangeOf(key), func(s *seen) []store.EventRange { return mapped(s.eventKeys, rangeOf) })
	if len(events) == 0 {
		return nil, err
	}
	return events[0], err
}

// EventPage lists a run's events, oldest first.
func (l *Loaders) EventPage(run *workflow.Run, window Window) (*Page[*workflow.Event], error) {
	bounds, err := window.check(l.limits, "event")
	if err != nil {
		return nil, err
	}
	after, err := bounds.number()
	if err != nil {
		return nil, err
	}
	events, err := l.Events(run, after, bounds.first+1)
	return newPage(bounds, events, func(event *workflow.Event) string { return strconv.Itoa(event.Seq) }, counted(run.Version)), err
}
