package workflow

import (
	"iter"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
)

// partIndex finds the seats and decisions of one step or holder without scanning them all, which matters
// to work that visits every step. It holds the parts' numbers, and a look-up skips those that were removed.
// Only a private copy of a Run has an index. Look-ups in a shared Run scan its lists.
type partIndex struct {
	seatsAt, decisionsAt map[int][]int
	// seatsOf is nil until it is first needed, since it costs an allocation for each holder.
	seatsOf    map[uuid.UUID][]int
	lastRunner *Seat
}

// reindex must only be called on a private copy of a run.
func (r *Run) reindex() {
	r.index = &partIndex{}
	for _, seat := range r.LiveSeats {
		r.index.addSeat(seat)
	}
	for _, decision := range r.ActiveDecisions {
		appendAt(&r.index.decisionsAt, decision.Step.Index, decision.Number)
	}
}

// indexed returns a copy of the run that has an index.
func (r *Run) indexed() *Run {
	private := *r
	private.reindex()
	return &private
}

func (x *partIndex) addSeat(seat *Seat) {
	appendAt(&x.seatsAt, seat.StepIndex, seat.Number)
	if x.seatsOf != nil {
		appendAt(&x.seatsOf, seat.HolderID, seat.Number)
	}
	x.lastRunner = laterRunner(x.lastRunner, seat)
}

func appendAt[K comparable](lists *map[K][]int, key K, number int) {
	if *lists == nil {
		*lists = map[K][]int{}
	}
	(*lists)[key] = append((*lists)[key], number)
}

func laterRunner(last, seat *Seat) *Seat {
	if seat.Role == definition.Runner && (last == nil || seat.Seating > last.Seating) {
		return seat
	}
	return last
}

// lastRunnerSeat finds the runner seat assigned most recently, or returns nil.
func (r *Run) lastRunnerSeat() (last *Seat) {
	if r.index != nil {
		return r.index.lastRunner
	}
	for _, seat := range r.LiveSeats {
		last = laterRunner(last, seat)
	}
	return last
}

// seatsAt lists the seats that apply at a step, shadowed ones included, oldest first.
func (r *Run) seatsAt(index int) []*Seat {
	if r.index == nil || index == everyStep {
		return only(r.LiveSeats, func(seat *Seat) bool { return seat.appliesTo(index) })
	}
	numbers := r.index.seatsAt[index]
	if ofRun := r.index.seatsAt[everyStep]; len(ofRun) > 0 {
		numbers = slices.Concat(ofRun, numbers)
		slices.Sort(numbers)
	}
	return pick(r.LiveSeats, numbers)
}

// seatsHeldBy lists a member's seats at any step, oldest first.
func (r *Run) seatsHeldBy(holderID uuid.UUID) []*Seat {
	seats := r.LiveSeats
	if r.index != nil {
		if r.index.seatsOf == nil {
			for _, seat := range seats {
				appendAt(&r.index.seatsOf, seat.HolderID, seat.Number)
			}
		}
		seats = pick(seats, r.index.seatsOf[holderID])
	}
	return only(seats, func(seat *Seat) bool { return seat.HolderID == holderID })
}

// ActiveDecisionsAt lists a step run's active decisions, oldest first.
func (r *Run) ActiveDecisionsAt(step StepKey) []*Decision {
	decisions := r.ActiveDecisions
	if r.index != nil {
		decisions = pick(decisions, r.index.decisionsAt[step.Index])
	}
	return only(decisions, func(decision *Decision) bool { return decision.Step == step })
}

// openSteps yields the steps that are open when their turn comes.
func (r *Run) openSteps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for _, step := range r.Latest {
			if step.Status.Open() && !yield(step) {
				return
			}
		}
	}
}
