package workflow

import "reflect"

// Writes is what a command has to store: the run's new live state, and the history that it added.
type Writes struct {
	Before, Run *Run
	// New is true for a run that is not stored yet. Request is set if it was started with an idempotency key.
	New     bool
	Request Request

	Events              []Event
	PastSteps           []*Step
	EndedAttempts       []*Attempt
	RemovedSeats        []*Seat
	SupersededDecisions []*Decision
	DeletedDecisions    []int
	Payloads            []Payload
	// CopiedPayloads are to be copied, under the same numbers, from the run that this one retries.
	CopiedPayloads []int
	OutsideIDs     []OutsideID
	// Items are the new or changed items of workflow steps.
	Items map[ItemKey]*Item
	// Lease is nil unless it changed.
	Lease *Lease
	// Reconciled says that Run.NextReconcileAt is exact, and so may move the stored time later.
	Reconciled bool
}

func (w *Writes) empty() bool {
	return w.Run.Version == w.Before.Version && w.Lease == nil && !w.Reconciled && w.Run.Slot == w.Before.Slot &&
		w.Run.NextReconcileAt.Equal(w.Before.NextReconcileAt) && len(ChangedSteps(w.Before, w.Run)) == 0
}

// ChangedSteps lists the indexes of the steps that differ between two states of a run.
func ChangedSteps(before, after *Run) []int {
	var changed []int
	for index, step := range after.Latest {
		old := before.Latest[index]
		if old != step && (old.Status != step.Status || !reflect.DeepEqual(old, step)) {
			changed = append(changed, index)
		}
	}
	return changed
}

// NewOrReplaced lists the seats or decisions of after that before does not hold as they are.
func NewOrReplaced[T numberedPart](before, after []T) []T {
	var changed []T
	found := false
	for _, part := range after {
		if before, found = seek(before, part.number()); !found || before[0] != part {
			changed = append(changed, part)
		}
	}
	return changed
}
