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
	Count          int
	Task           *ClaimedTask
	LeaseExpiresAt time.Time
}
