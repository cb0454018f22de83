package loaders

import (
	"slices"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var seatsByKey = &relation[workflow.Key, *workflow.Seat]{
	fetch: fromStore(store.Reader.Seats),
	see:   func(s *seen, key workflow.Key, seat *workflow.Seat) { s.mention(key.RunID, seat.HolderID) },
}

// Seat finds a seat, removed or not. Number 0 finds nothing.
func (l *Loaders) Seat(key workflow.Key) (*workflow.Seat, error) {
	if key.Number == 0 {
		return nil, nil
	}
	run, err := l.Run(key.RunID)
	if run == nil {
		return nil, err
	}
	if seat := run.Seat(key.Number); seat != nil {
		return seat, nil
	}
	return seatsByKey.load(l.Shared, key, (*seen).namedSeats)
}

func (s *seen) namedSeats() []workflow.Key {
	named := slices.Clone(s.seats)
	for _, run := range s.runs {
		for _, decision := range run.ActiveDecisions {
			named = append(named, workflow.Key{RunID: run.ID, Number: decision.SeatNumber})
		}
	}
	for _, event := range s.events {
		named = append(named, workflow.Key{RunID: event.RunID, Number: event.SeatNumber})
	}
	return named
}
