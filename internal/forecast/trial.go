// Package forecast says what a member may do to a run, and what it would lead to.
//
// It knows no rule. Each answer comes from applying the real command with package
// workflow and throwing the outcome away, so it cannot disagree with the mutation.
//
// A trial is given the run's live state, members and workflows. It is given no
// past round, no large value and nobody to cast, so its cost does not depend on those.
// That is enough to tell whether a command is allowed and which open reviews it settles.
// It is not enough to tell what the steps that open afterwards would do, so no answer says that.
package forecast

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Trial tries commands on one run, as one principal.
type Trial struct {
	Run       *workflow.Run
	Principal member.Principal
	Facts     Facts
	Limits    limits.Limits
	// Work is the sum of the costs of the commands tried so far.
	Work int
}

// cost is that of trying one command, which copies and indexes the run's live parts.
func (t *Trial) cost() int {
	const overhead = 10
	return overhead + len(t.Run.Latest) + len(t.Run.LiveSeats) + len(t.Run.ActiveDecisions)
}

func (t *Trial) env(named *member.Member) workflow.Env {
	t.Work += t.cost()
	return workflow.Env{Now: t.Run.AsOf, Principal: t.Principal, Facts: partialFacts{t.Facts, named}, Limits: t.Limits}
}

// try returns what a command would store. It is nil if the command is refused, or
// is a repeat that changes nothing. named is the member that the command names, if any.
func (t *Trial) try(command workflow.Command, named *member.Member) *workflow.Writes {
	check := t.Limits.Check()
	if command.Prepare(check); check.Err() != nil {
		return nil
	}
	outcome, err := workflow.Apply(t.Run, command, t.env(named))
	if err != nil || outcome.Writes == nil {
		return nil
	}
	// A timer that was due writes events too, but with no actor.
	if !slices.ContainsFunc(outcome.Writes.Events, func(event workflow.Event) bool { return event.ActorID != uuid.Nil }) {
		return nil
	}
	return outcome.Writes
}

func (t *Trial) allows(command workflow.Command) bool { return t.try(command, nil) != nil }

// someText stands in for a comment or reason that a command requires.
const someText = "?"

// CanStart reports whether the principal may start the run from hold.
func (t *Trial) CanStart() bool {
	return t.allows(&workflow.TransitionRun{RunID: t.Run.NodeID(), ExpectedStatus: workflow.RunPending, NewStatus: workflow.RunRunning})
}

// CanCancel reports whether the principal may cancel the run.
func (t *Trial) CanCancel() bool { return t.allows(&workflow.Cancel{RunID: t.Run.NodeID()}) }

// CanForceCancel reports whether the principal may end the run without its finally steps.
func (t *Trial) CanForceCancel() bool {
	return t.allows(&workflow.Cancel{RunID: t.Run.NodeID(), Force: true})
}

// CanSignal reports whether the principal may send a step its signal. It tries one with
// no payload, which the step's schema may refuse: that check comes after all the others.
func (t *Trial) CanSignal(step *workflow.StepRun) bool {
	if t.Run.Plan.Steps[step.Index].Kind() != definition.KindSignal {
		return false
	}
	signal := &workflow.SendSignal{RunID: t.Run.NodeID(), StepID: step.StepID(), Round: new(step.Round)}
	outcome, err := workflow.Apply(t.Run, signal, t.env(nil))
	if err != nil {
		return fault.CodeOf(err) == fault.InvalidInput
	}
	return outcome.Writes != nil && slices.ContainsFunc(outcome.Writes.Events, func(event workflow.Event) bool { return event.Type == workflow.SignalReceived })
}

// CanRetry reports whether the principal may retry the run.
func (t *Trial) CanRetry() bool {
	retry := &workflow.Retry{RunID: t.Run.NodeID()}
	_, err := retry.Create(uuid.Max, func() (*workflow.Run, error) { return t.Run, nil }, t.env(nil))
	return err == nil
}

// CanRequestRework reports whether the principal may have a step done again.
func (t *Trial) CanRequestRework(step *workflow.StepRun) bool {
	return t.allows(&workflow.RequestRework{StepRunID: step.NodeID(), Comment: someText})
}

// CanWithdraw reports whether the principal may take a decision back.
func (t *Trial) CanWithdraw(decision *workflow.Decision) bool {
	return t.allows(&workflow.Withdraw{DecisionID: decision.NodeID()})
}
