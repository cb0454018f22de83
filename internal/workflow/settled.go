package workflow

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// Settlement says what made a review settle.
type Settlement string

// The ways to settle.
const (
	ByVotes      Settlement = "votes"
	ByEscalation Settlement = "escalation"
	ByOverride   Settlement = "override"
	ByTimeout    Settlement = "timeout"
)

// ReviewSettled is the effect of a review reaching a verdict while Env.Signing is set. It has the facts for the review's receipt.
type ReviewSettled struct {
	// Run is as the command leaves it, when rework may have replaced the review. Version is the run's at the moment of settling.
	Run     *Run
	Version int
	At      time.Time
	How     Settlement
	Quorum  *Quorum
	// Decisions are those that stood, oldest first.
	Decisions []*Decision
	Authors   []uuid.UUID
	// Shown is the review's context.
	Shown []ShownValue
	// Altered says that the context no longer has the digest that was voted on, so someone has changed the stored run.
	Altered bool
}

// ShownValue is a context item's name and value.
type ShownValue struct {
	Name  string
	Value jsontext.Value
}

func (*ReviewSettled) isEffect() {}

// reportSettled adds the effect. It must follow freeze, and come before any rework.
func (r review) reportSettled(timedOut bool) {
	if !r.env.Signing {
		return
	}
	settled := &ReviewSettled{
		Run: r.Run, Version: r.Version, At: r.env.Now, How: ByVotes, Quorum: r.step.Closed,
		Decisions: r.ActiveDecisionsAt(r.step.Key()), Altered: r.digest() != r.step.Digest,
	}
	for _, decision := range settled.Decisions {
		settled.Altered = settled.Altered || decision.SubjectDigest != r.step.Digest
	}
	switch {
	case timedOut:
		settled.How = ByTimeout
	case slices.ContainsFunc(settled.Decisions, func(d *Decision) bool { return d.Override }):
		settled.How = ByOverride
	case slices.ContainsFunc(settled.Decisions, func(d *Decision) bool { return d.Escalated }):
		settled.How = ByEscalation
	}
	for _, subject := range r.step.Subjects {
		settled.Authors = adding(settled.Authors, r.Latest[subject.Index].Authors...)
	}
	if !slices.ContainsFunc(r.step.Subjects, func(subject StepKey) bool { return r.Plan.Steps[subject.Index].DoesWork() }) {
		settled.Authors = adding(settled.Authors, r.starters()...) // With no task under review, the work is the run's input.
	}
	settled.Authors = adding(settled.Authors, r.inputAuthors()...)
	for _, item := range r.step.Given {
		settled.Shown = append(settled.Shown, ShownValue{item.Name, r.partOf(item.Blob, item.Pointer)})
	}
	r.step.Receipted = !settled.Altered
	r.effects = append(r.effects, settled)
}

// ReceiptRef names the review under which a step's receipt is stored, which for one that a retry carried over
// is in an earlier run. It reports false if there is no receipt.
func (s *Step) ReceiptRef() (StepRef, bool) {
	if !s.Receipted || s.Closed == nil {
		return StepRef{}, false
	}
	return s.Closed.Step, true
}

// ReceiptedUpstream lists the latest rounds of the reviews that this step comes after and that have receipts.
func (s *StepRun) ReceiptedUpstream() (reviews []*Step) {
	for _, step := range s.Run.Latest[:s.Index] {
		cleansUpAfter := s.Spec().Final && !s.Run.Plan.Steps[step.Index].Final
		if step.Receipted && (cleansUpAfter || s.Run.Plan.Upstream(step.Index, s.Index)) {
			reviews = append(reviews, step)
		}
	}
	return reviews
}
