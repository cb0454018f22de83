package definition

import (
	"slices"
)

// graph is what a plan works out once from its steps.
type graph struct {
	byID  map[string]*Step
	links []links
}

type links struct {
	upstream StepSet
	// tasks are the tasks and signals that the step stands for when it is under review.
	tasks            StepSet
	subjects, rework []int
}

// Builder works out a plan's graph while its steps are compiled or loaded. For each
// step in order, call LinkNeeds and then LinkSubjects. The plan then answers questions about that step.
type Builder struct{ *Plan }

// NewBuilder starts a plan with no steps.
func NewBuilder() Builder { return newBuilder(&Plan{}) }

func newBuilder(plan *Plan) Builder {
	plan.graph.byID = make(map[string]*Step, len(plan.Steps))
	return Builder{plan}
}

// Finish returns the plan, once it has all its steps and members.
func (b Builder) Finish() *Plan {
	b.Format = b.lowestFormat()
	return b.Plan
}

// Register lets StepByID find a step.
func (b Builder) Register(step *Step) { b.graph.byID[step.ID] = step }

// LinkNeeds records what is upstream of the next step.
func (b Builder) LinkNeeds(step *Step) {
	g := &b.graph
	var upstream StepSet
	for _, need := range step.Needs {
		upstream.Add(need)
		upstream.AddAll(&g.links[need].upstream)
	}
	g.links = append(g.links, links{upstream: upstream})
}

// LinkSubjects records what a step works on or reviews, once its bindings and settings are known.
func (b Builder) LinkSubjects(step *Step) {
	g := &b.graph
	own := &g.links[step.Index]
	var bound StepSet
	for _, binding := range step.Bindings {
		if binding.Step != FromInput && !bound.Has(binding.Step) {
			bound.Add(binding.Step)
			own.subjects = append(own.subjects, binding.Step)
		}
	}
	if own.subjects == nil {
		own.subjects = step.Needs
	}
	own.subjects = slices.Clip(own.subjects)
	if step.DoesWork() || step.Kind() == KindSignal {
		own.tasks.Add(step.Index)
	}
	if step.DoesWork() {
		return
	}
	for _, subject := range own.subjects {
		own.tasks.AddAll(&g.links[subject].tasks)
	}
	if step.Kind() != KindReview {
		return
	}
	if own.rework = step.Review.Rework; len(own.rework) == 0 {
		own.rework = slices.DeleteFunc(slices.Collect(own.tasks.All()), func(task int) bool { return b.Steps[task].Final != step.Final })
	}
	own.rework = slices.Clip(own.rework)
}

// StepByID returns nil if there is no such step.
func (p *Plan) StepByID(stepID string) *Step { return p.graph.byID[stepID] }

// Upstream reports whether step is reached from `of` through needs. No step is upstream of itself.
func (p *Plan) Upstream(step, of int) bool { return p.graph.links[of].upstream.Has(step) }

// AllUpstream returns every step that is reached from `of` through needs.
func (p *Plan) AllUpstream(of int) StepSet { return p.graph.links[of].upstream }

// TasksUnder returns the tasks and signals that a review judges when none is skipped.
// A signal or delay under review also stands for its own needs.
func (p *Plan) TasksUnder(review int) StepSet { return p.graph.links[review].tasks }

// Subjects returns the steps that a review binds, or its needs if it binds no
// step. Reviews among them are not expanded. The caller must not change the slice.
func (p *Plan) Subjects(review int) []int { return p.graph.links[review].subjects }

// ReworkTargets returns the tasks that a review sends work back to: its
// on_changes.rework, or else the tasks under review. It is nil for any other step.
// A final review sends work back only to final steps. The caller must not change the slice.
func (p *Plan) ReworkTargets(review int) []int { return p.graph.links[review].rework }
