package compiler

import (
	"regexp"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

// maxPointerDepth is how many keys of a pointer are compared with what a review was shown.
const maxPointerDepth = 32

// value is a step's output or the run's input, or the part of it at a pointer.
type value struct {
	step    int
	pointer string
}

// gates warns where a value gets past a review without having been approved there.
type gates struct {
	*compiler
	reviews []*draft
	// shownTo has the reviews that are shown each value.
	shownTo map[value]*definition.StepSet
	// earlier has, for each review, every step upstream of the tasks that it judges.
	earlier map[int]*definition.StepSet
}

// adviseGates needs a plan with no errors.
func (c *compiler) adviseGates() {
	g := &gates{compiler: c, shownTo: map[value]*definition.StepSet{}, earlier: map[int]*definition.StepSet{}}
	for _, step := range c.drafts {
		if step.Kind() == definition.KindReview {
			g.add(step)
		}
		if !step.DoesWork() {
			continue
		}
		judged := map[int]bool{}
		for i, received := range receives(step) {
			at := step.at
			if len(step.bindingsAt) > 0 {
				at = step.bindingsAt[i]
			}
			g.adviseUnseen(step, received, at)
			if !judged[received.step] {
				judged[received.step] = true
				if !g.adviseUnapproved(step, received, at) {
					g.adviseRejected(step, received, at)
				}
			}
		}
	}
	g.adviseResult()
}

// receives lists a step's bindings, or the input if it has none.
func receives(step *draft) []value {
	sources := step.Sources()
	if len(sources) == 0 {
		return []value{{step: definition.FromInput}}
	}
	values := make([]value, len(sources))
	for i, binding := range sources {
		values[i] = value{binding.Step, binding.Pointer}
	}
	return values
}

// add notes what a review is shown: what it receives, and the whole output of each task under it that it does not bind.
func (g *gates) add(review *draft) {
	shown, earlier := receives(review), &definition.StepSet{}
	var bound definition.StepSet
	for _, binding := range review.Bindings {
		if binding.Step != definition.FromInput {
			bound.Add(binding.Step)
		}
	}
	tasks := g.plan.TasksUnder(review.Index)
	for task := range tasks.All() {
		earlier.AddAll(new(g.plan.AllUpstream(task)))
		if !bound.Has(task) {
			shown = append(shown, value{step: task})
		}
	}
	for _, one := range shown {
		if g.shownTo[one] == nil {
			g.shownTo[one] = &definition.StepSet{}
		}
		g.shownTo[one].Add(review.Index)
	}
	g.reviews, g.earlier[review.Index] = append(g.reviews, review), earlier
}

// reviewsShown returns the reviews that are shown a value, or a larger one that holds it.
func (g *gates) reviewsShown(v value) (reviews definition.StepSet) {
	tokens := strings.SplitN(v.pointer, "/", maxPointerDepth)
	for i := range tokens {
		if found := g.shownTo[value{v.step, strings.Join(tokens[:i+1], "/")}]; found != nil {
			reviews.AddAll(found)
		}
	}
	return reviews
}

// adviseUnseen warns if a step receives a value from before a review that the review was not shown.
// A value that an earlier stage approved, such as a plan before the code that follows it, need not be shown again.
func (g *gates) adviseUnseen(step *draft, v value, at document.Place) {
	if v.step != definition.FromInput && g.drafts[v.step].kind.output != nil {
		return // the output is the server's own, and nobody's work
	}
	shown := g.reviewsShown(v)
	for _, review := range g.reviews {
		between := g.plan.Upstream(review.Index, step.Index) && (v.step == definition.FromInput || g.endsBefore(v.step, review))
		if between && !shown.Has(review.Index) && !shown.Overlaps(g.earlier[review.Index]) {
			g.Warn(at, "this step receives %s, which the review %s is not shown and so does not approve; add it to that review's bindings",
				g.describe(v), wording.Quote(review.ID))
			return
		}
	}
}

// adviseRejected warns if a step receives work that a review may have rejected, and runs whatever the outcome.
func (g *gates) adviseRejected(step *draft, v value, at document.Place) {
	before := func(review int) bool {
		return g.plan.Upstream(review, step.Index) || step.Undoes == nil && g.endsBefore(review, step)
	}
	for _, review := range g.mayReject(v.step, before) {
		if !readsOutcome(step, review) {
			g.Warn(at, "this step receives %s even if the review %s rejects it; add when: %s", g.describe(v), wording.Quote(review.ID), passed(review, step))
			return
		}
	}
}

// onSuccess matches a condition that holds only in a run whose ordinary steps all passed.
var onSuccess = regexp.MustCompile(`^run\.outcome\s*==\s*["']SUCCEEDED["'](\s*&&[^|?]*)?$`)

// adviseUnapproved warns if a final step receives work that is under an ordinary review, which a cancel cuts short.
// An undo runs only after the step that it undoes was started.
func (g *gates) adviseUnapproved(step *draft, v value, at document.Place) (warned bool) {
	if !step.Final || step.Undoes != nil || step.When != nil && onSuccess.MatchString(step.When.Source()) {
		return false
	}
	var last *draft
	for _, review := range g.reviews {
		if !review.Final && g.judges(review, v.step) {
			last = review
		}
	}
	if last == nil || readsOutcome(step, last) {
		return false
	}
	g.Warn(at, "if the run fails or is canceled, this step receives %s without the approval of the review %s; add undoes, or when: %s",
		g.describe(v), wording.Quote(last.ID), passed(last, step))
	return true
}

// passed writes the condition by which a step opens only if a review let the work through.
func passed(review, step *draft) string {
	name := "steps[" + wording.Quote(review.ID) + "]"
	status, outcome := name+`.status == "SUCCEEDED"`, name+`.output.outcome == "approved"`
	if review.When != nil {
		status, outcome = name+`.status in ["SUCCEEDED", "SKIPPED"]`, name+`.output.outcome in ["approved", "skipped"]`
	}
	switch {
	case !step.Final:
		return outcome
	case review.Review.ContinueOnReject:
		return status + " && " + outcome
	}
	return status
}

func (g *gates) adviseResult() {
	result := g.plan.Result
	if result == nil {
		return
	}
	if reviews := g.mayReject(result.Step, func(review int) bool { return !g.drafts[review].Final }); len(reviews) > 0 {
		g.Warn(g.resultAt, "the result is %s even if the review %s rejects it; take it from a later step whose when reads the outcome",
			g.describe(value{result.Step, result.Pointer}), wording.Quote(reviews[0].ID))
	}
}

// mayReject returns the reviews, among those that count, after whose rejection the run goes on with a step's work.
// It leaves out one whose rejection leads to another review of that work, since the later one then decides.
func (g *gates) mayReject(source int, counts func(review int) bool) (found []*draft) {
	var later []*draft
	for _, review := range slices.Backward(g.reviews) {
		if !counts(review.Index) || !g.judges(review, source) {
			continue
		}
		// A final step that fails does not block the rest.
		if (review.Review.ContinueOnReject || review.Final) && !slices.ContainsFunc(later, func(appeal *draft) bool {
			return g.plan.Upstream(review.Index, appeal.Index) && (appeal.When == nil || readsOutcome(appeal, review))
		}) {
			found = append(found, review)
		}
		later = append(later, review)
	}
	return found
}

// judges reports whether a step's output is under a review. The input is, at a review that has no task under it.
func (g *gates) judges(review *draft, source int) bool {
	tasks := g.plan.TasksUnder(review.Index)
	if source == definition.FromInput {
		return tasks == definition.StepSet{}
	}
	return tasks.Has(source)
}

func readsOutcome(step, review *draft) bool {
	if step.When == nil {
		return false
	}
	_, outputs := step.When.Reads()
	return slices.Contains(outputs, review.Index) || !review.Review.ContinueOnReject && slices.Contains(step.When.ReadsStatuses(), review.Index)
}

func (g *gates) describe(v value) string {
	whole := "the run's input"
	if v.step != definition.FromInput {
		whole = "the output of " + wording.Quote(g.drafts[v.step].ID)
	}
	if v.pointer == "" {
		return whole
	}
	return wording.Quote(v.pointer) + " of " + whole
}
