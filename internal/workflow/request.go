package workflow

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
)

// Request is a call that creates a run. Key and Digest are empty if it has no idempotency key.
type Request struct {
	Key string
	// Digest identifies the call's arguments.
	Digest string
	// The rest describes the run that it created.
	RunID, WorkflowID, StarterID uuid.UUID
}

// asRepeat answers a request whose key was used before. For any other it returns neither an outcome nor an error.
func (r Request) asRepeat(env Env) (*Outcome, error) {
	if r.Key == "" {
		return nil, nil
	}
	earlier := env.Facts.Request(r.Key)
	if earlier == nil {
		return nil, nil
	}
	who, source := env.Principal.Member, Run{WorkflowID: earlier.WorkflowID}
	if who.ID != earlier.StarterID && !source.access(env.Facts).MayReadAll(who) {
		return nil, fault.New(fault.IdempotencyMismatch, "the idempotency key %q is in use; choose a new one", r.Key)
	}
	if earlier.Digest != r.Digest {
		return nil, fault.New(fault.IdempotencyMismatch, "the idempotency key %q started %s with other arguments; repeat those, or use a new key",
			r.Key, id.Run.Format(earlier.RunID))
	}
	return &Outcome{Answer: &Answer{RunID: earlier.RunID}}, nil
}
