package workflow

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
)

// Withdraw takes back the caller's decision.
type Withdraw struct {
	DecisionID string
}

// Prepare implements Command.
func (c *Withdraw) Prepare(check *limits.Checker) uuid.UUID {
	return runOf(check, id.Decision, "decision", c.DecisionID)
}

// Access implements Command.
func (*Withdraw) Access() (member.Access, string) {
	return member.AccessMember, "withdrawing a decision"
}

func (c *Withdraw) apply(t *turn) error {
	parsed, _ := id.Decision.Parse(c.DecisionID)
	decision := t.decisionByNumber(parsed.Numbers[0])
	if decision == nil {
		return NotFound("decision", c.DecisionID)
	}
	if decision.DeciderID != t.actor.ID {
		return fault.New(fault.Forbidden, "this decision is %s's, and only they may withdraw it", t.member(decision.DeciderID).Handle)
	}
	step, err := t.target(StepRef{t.ID, decision.Step}.NodeID())
	if err != nil {
		return err
	}
	t.answerDecision = decision.Number
	if decision.SupersededBy == ByWithdrawal {
		return nil
	}
	if err := t.requireOpen(step); err != nil {
		return err
	}
	if decision.SupersededBy != "" {
		return fault.New(fault.InvalidState, "this decision no longer counts (%s), so there is nothing to withdraw", words(decision.SupersededBy))
	}
	t.supersede(decision, ByWithdrawal, "")
	return nil
}

// openReviewFor finds an open review that does not exclude the actor.
func (t *turn) openReviewFor(stepRunID, action string) (*Step, error) {
	step, err := t.target(stepRunID)
	if err != nil {
		return nil, err
	}
	if err := t.requireOpenReview(step); err != nil {
		return nil, err
	}
	return step, t.refuseExcluded(step.Index, t.actor, action)
}

// Override settles a review on an admin's word.
type Override struct {
	StepRunID string
	Verdict   tally.Verdict
	Reason    string
}

// Prepare implements Command.
func (c *Override) Prepare(check *limits.Checker) uuid.UUID {
	check.Comment("reason", &c.Reason)
	return runOf(check, id.StepRun, "step run", c.StepRunID)
}

// Access implements Command.
func (*Override) Access() (member.Access, string) { return member.AccessAdmin, "overriding a review" }

func (c *Override) apply(t *turn) error {
	step, err := t.openReviewFor(c.StepRunID, "override it")
	if err != nil {
		return err
	}
	if strings.TrimSpace(c.Reason) == "" {
		return fault.Invalid("reason", "an override needs a reason, for the record")
	}
	t.record(step, &Decision{Verdict: c.Verdict, Comment: Optional(c.Reason), Override: true, AgentRevision: t.actor.RevisionNumber})
	return nil
}

// SupersedeDecisions restarts the vote at every open review.
type SupersedeDecisions struct {
	RunID  string
	Reason string
}

// Prepare implements Command.
func (c *SupersedeDecisions) Prepare(check *limits.Checker) uuid.UUID {
	check.Comment("reason", &c.Reason)
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*SupersedeDecisions) Access() (member.Access, string) {
	return member.AccessEditor, "resetting votes"
}

func (c *SupersedeDecisions) apply(t *turn) error {
	if err := t.requireUnended(); err != nil {
		return err
	}
	for _, decision := range slices.Clone(t.ActiveDecisions) {
		step := t.Latest[decision.Step.Index]
		if !step.Status.Open() {
			continue
		}
		if err := t.refuseExcluded(step.Index, t.actor, "reset its votes"); err != nil {
			return err
		}
		t.supersede(decision, ByReset, c.Reason)
		t.answer.Count++
	}
	return nil
}

// ClearDecisions deletes an open review's decisions.
type ClearDecisions struct {
	StepRunID string
	Reason    string
}

// Prepare implements Command.
func (c *ClearDecisions) Prepare(check *limits.Checker) uuid.UUID {
	check.Comment("reason", &c.Reason)
	return runOf(check, id.StepRun, "step run", c.StepRunID)
}

// Access implements Command.
func (*ClearDecisions) Access() (member.Access, string) {
	return member.AccessAdmin, "clearing decisions"
}

func (c *ClearDecisions) apply(t *turn) error {
	step, err := t.openReviewFor(c.StepRunID, "clear its votes")
	if err != nil {
		return err
	}
	for _, decision := range t.env.Facts.DecisionsAt(StepRef{t.ID, step.Key()}) {
		t.writes.DeletedDecisions = append(t.writes.DeletedDecisions, decision.Number)
	}
	if t.answer.Count = len(t.writes.DeletedDecisions); t.answer.Count == 0 {
		return nil
	}
	t.ActiveDecisions = slices.DeleteFunc(t.ActiveDecisions, func(decision *Decision) bool { return decision.Step == step.Key() })
	t.emit(Event{Type: DecisionsCleared, Step: step.Key(), Data: details{"count": t.answer.Count, "reason": c.Reason}.json()},
		"%s cleared the decisions at %q%s", t.actor.Handle, t.name(step), because(c.Reason))
	return nil
}
