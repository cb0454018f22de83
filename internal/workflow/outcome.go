package workflow

import (
	"time"

	"github.com/google/uuid"
)

// Outcome is all that follows from a command.
type Outcome struct {
	// Writes is nil if there is nothing to store.
	Writes *Writes
	// Effects must be recorded in the transaction that stores Writes.
	Effects []Effect
	Answer  *Answer
	// Others are the outcomes of the other runs that the command changed: the children that it created, and the run that it moved.
	Others []*Outcome
}

// Flat lists the outcome and all its others that have something to store. They must be stored in one transaction.
func (o *Outcome) Flat() (all []*Outcome) {
	if o.Writes != nil {
		all = append(all, o)
	}
	for _, other := range o.Others {
		all = append(all, other.Flat()...)
	}
	return all
}

// Effect is something that a command causes outside its run. The rules only describe it, since
// they may be applied twice or thrown away. The engine carries it out, with a handler for each type.
type Effect interface {
	isEffect()
}

// Answer is what the caller is told. Each command fills in the fields that its payload in the schema has.
type Answer struct {
	// RunID is set for a start or a retry. If an idempotency key found an earlier run, Run is nil.
	RunID uuid.UUID
	Run   *Run
	// Applied is false if a guarded command found that its guard did not hold.
	Applied        bool
	Created        bool
	StepRun        *StepRun
	Seat           *Seat
	DisplacedID    uuid.UUID
	Decision       *Decision
	Question       *AskedQuestion
	Count          int
	Task           *ClaimedTask
	LeaseExpiresAt time.Time
}
