package workflow

import (
	"reflect"
	"time"

	"github.com/google/uuid"
)

// Outcome is what a command did: the run after it, the history that it added, and its answer.
type Outcome struct {
	Before, Run *Run
	// New is true for a run that is not stored yet.
	New bool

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
	// Lease is nil unless it changed.
	Lease *Lease
	// Reconciled says that Run.NextReconcileAt is exact, and so may move the stored time later.
	Reconciled bool

	// The answer. Each command fills in what its payload in the schema has.
	Applied        bool
	Created        bool
	StepRun        *StepRun
	Seat           *Seat
	DisplacedID    uuid.UUID
	Decision       *Decision
	Count          int
	Task           *ClaimedTask
	LeaseExpiresAt time.Time
}

// Changed reports whether there is anything to store.
func (o *Outcome) Changed() bool {
	return o.Run.Version != o.Before.Version || o.Lease != nil || o.Reconciled ||
		!o.Run.NextReconcileAt.Equal(o.Before.NextReconcileAt) || len(ChangedSteps(o.Before, o.Run)) > 0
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
	for _, part := range after {
		if i, found := search(before, part.number()); !found || before[i] != part {
			changed = append(changed, part)
		}
	}
	return changed
}
