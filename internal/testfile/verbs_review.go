package testfile

import (
	"fmt"
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

func decide(verdict tally.Verdict) func(*reader, document.Place, document.Fields) action {
	return func(r *reader, subject document.Place, f document.Fields) action {
		comment, role := r.Text(f["comment"]), unlessZero(enum(r, f["role"], definition.Reviewer, definition.Approver))
		return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
			return s.apply(adminID, &workflow.Decide{StepRunID: step.NodeID(), Verdict: verdict, Role: role, Comment: comment})
		})
	}
}

// withdraw takes back the member's last decision at the step.
func (r *reader) withdraw(subject document.Place, _ document.Fields) action {
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		for _, decision := range slices.Backward(s.space.DecisionsAt(step.Ref())) {
			if decision.DeciderID == s.actor(adminID).ID {
				return s.apply(adminID, &workflow.Withdraw{DecisionID: decision.NodeID()})
			}
		}
		return fmt.Errorf("%s has made no decision in this round of %q", s.as, step.StepID())
	})
}

func (r *reader) override(subject document.Place, f document.Fields) action {
	verdict, reason := enum(r, f["verdict"], tally.Approved, tally.ChangesRequested, tally.Rejected), r.Text(f["reason"])
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		return s.apply(adminID, &workflow.Override{StepRunID: step.NodeID(), Verdict: verdict, Reason: reason})
	})
}

func (r *reader) resetVotes(subject document.Place, _ document.Fields) action {
	reason := r.Text(subject)
	return func(s *scene) error {
		return s.apply(adminID, &workflow.SupersedeDecisions{RunID: s.run().NodeID(), Reason: reason})
	}
}

func (r *reader) clearVotes(subject document.Place, _ document.Fields) action {
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		return s.apply(adminID, &workflow.ClearDecisions{StepRunID: step.NodeID()})
	})
}
