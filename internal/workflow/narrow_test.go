package workflow_test

import (
	"fmt"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// checkNarrowTurn gives a command to a state that allows a narrow turn, and to the same state in a wide one.
// Both must have the same outcome, and leave the state as it was.
func (w *world) checkNarrowTurn(run *workflow.Run, actor *member.Member, command workflow.Command) {
	switch command.(type) {
	case *workflow.Heartbeat, *workflow.Complete, *workflow.Fail, *workflow.Ask, *workflow.Claim, *workflow.Decide, *workflow.Submit:
	default:
		return
	}
	env := workflow.Env{Now: run.AsOf, Principal: member.Server(), Facts: w.Space, Limits: w.Limits, Catalog: uuid.Max}
	pass, err := workflow.Apply(run, &workflow.Reconcile{}, env)
	if err != nil || pass.Writes == nil || len(pass.Writes.Payloads) > 0 {
		return
	}
	settled, before := pass.Answer.Run, encode(pass.Answer.Run)
	env.Now, env.Principal = w.Now, principal(actor)
	outcomeWith := func(catalog uuid.UUID) string {
		env.Catalog = catalog
		outcome, err := workflow.Apply(settled, command, env)
		if err != nil || outcome.Writes == nil {
			return fmt.Sprint(err)
		}
		writes := outcome.Writes
		return encode(writes.Run) + string(jsontext.Must([]any{writes.Events, writes.PastSteps, writes.EndedAttempts, writes.RemovedSeats, writes.SupersededDecisions}))
	}
	if narrow, wide := outcomeWith(uuid.Max), outcomeWith(uuid.Nil); narrow != wide {
		w.t.Fatalf("%T has another outcome in a narrow turn:\n%s\n%s", command, narrow, wide)
	}
	if after := encode(settled); after != before {
		w.t.Fatalf("%T changed the state that it was given:\n%s\n%s", command, before, after)
	}
}
