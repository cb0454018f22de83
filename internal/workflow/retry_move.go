package workflow

import (
	"fmt"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

// endForMove cancels a run without its finally steps. It refuses where that would leave work behind that nobody cleans up.
func endForMove(old *Run, revision int, env Env) (*Outcome, error) {
	t := begin(old, env)
	if t.catchUp(); t.Status.Ended() {
		return t.finish(), nil
	}
	if why := t.whyNoMove(); why != "" {
		return nil, fault.New(fault.InvalidState, "the run cannot be moved, since %s; let it end or cancel it, and then retry it", why)
	}
	t.actor = env.Principal.Member
	t.endRun(RunCanceled, fmt.Sprintf("it was moved to a new run of revision %d", revision))
	return t.finish(), nil
}

func (r *Run) whyNoMove() string {
	switch {
	case r.FixedOutcome != "":
		return "its finally steps are at work"
	case r.Parent != nil && r.RetryOfID == uuid.Nil:
		return "its parent waits for it"
	}
	for _, spec := range r.Plan.Steps {
		if spec.Undoes != nil && r.Latest[*spec.Undoes].Begun {
			return fmt.Sprintf("%q has begun and a move would skip its undo", r.Plan.Steps[*spec.Undoes].ID)
		}
		if step := r.Latest[spec.Index]; step.Status.Open() && step.Children.running() > 0 {
			return fmt.Sprintf("%q has a child that is open", spec.ID)
		}
	}
	return ""
}
