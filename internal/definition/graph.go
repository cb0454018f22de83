package definition

import (
	"iter"
	"slices"
)

const maxSteps = 500

// stepSet is a set of step indexes.
type stepSet [(maxSteps + 63) / 64]uint64

func (s *stepSet) add(step int)      { s[step/64] |= 1 << (step % 64) }
func (s *stepSet) has(step int) bool { return s[step/64]&(1<<(step%64)) != 0 }

func (s *stepSet) addAll(other *stepSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *stepSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for step := range maxSteps {
			if s.has(step) && !yield(step) {
				return
			}
		}
	}
}

// graph is what a plan works out once from its steps.
type graph struct {
	byID  map[string]*Step
	links []links
}

type links struct {
	upstream stepSet
	// tasks are the step itself, or for a review the tasks under it.
	tasks            stepSet
	subjects, rework []int
}

// linkNeeds starts the links of the next step.
func (g *graph) linkNeeds(step *Step) {
	var upstream stepSet
	for _, need := range step.Needs {
		upstream.add(need)
		upstream.addAll(&g.links[need].upstream)
	}
	g.links = append(g.links, links{upstream: upstream})
}

// linkSubjects finishes them, once the step's bindings and review are known.
func (g *graph) linkSubjects(step *Step) {
	own := &g.links[step.Index]
	var bound stepSet
	for _, binding := range step.Bindings {
		if binding.Step != FromInput && !bound.has(binding.Step) {
			bound.add(binding.Step)
			own.subjects = append(own.subjects, binding.Step)
		}
	}
	if own.subjects == nil {
		own.subjects = step.Needs
	}
	own.subjects = slices.Clip(own.subjects)
	if step.Review == nil {
		own.tasks.add(step.Index)
		return
	}
	for _, subject := range own.subjects {
		own.tasks.addAll(&g.links[subject].tasks)
	}
	if own.rework = step.Review.Rework; len(own.rework) == 0 {
		own.rework = slices.Collect(own.tasks.all())
	}
	own.rework = slices.Clip(own.rework)
}

// StepByID returns nil if there is no such step.
func (p *Plan) StepByID(stepID string) *Step { return p.graph.byID[stepID] }

// Upstream reports whether step is reached from `of` through needs. No step is upstream of itself.
func (p *Plan) Upstream(step, of int) bool { return p.graph.links[of].upstream.has(step) }

// Subjects returns the steps that a review binds, or its needs if it binds no
// step. Reviews among them are not expanded. The caller must not change the slice.
func (p *Plan) Subjects(review int) []int { return p.graph.links[review].subjects }

// ReworkTargets returns the tasks that a review sends work back to: its
// on_changes.rework, or else the tasks under review. It is nil for a task.
// The caller must not change the slice.
func (p *Plan) ReworkTargets(review int) []int { return p.graph.links[review].rework }
