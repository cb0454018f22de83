package testfile

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/workflow"
)

// stepCheck is a check of a step's latest round.
type stepCheck func(s *scene, step *workflow.StepRun)

// eachStep reads a mapping from step IDs to what is expected of each.
func eachStep(example string, read func(r *reader, at document.Place) stepCheck) func(*reader, document.Place) check {
	return func(r *reader, at document.Place) check {
		var checks []check
		for stepID, value := range r.entries(r.given(at), example) {
			checkStep := read(r, value)
			checks = append(checks, func(s *scene) {
				if step, err := s.step(stepID); err != nil {
					s.Fail(document.KeyOf(value), "%v", err)
				} else {
					checkStep(s, step)
				}
			})
		}
		return all(checks)
	}
}

func (r *reader) expectStepStatus(at document.Place) stepCheck {
	want := r.stepStatus(r.given(at))
	return func(s *scene, step *workflow.StepRun) { s.compare(at, strconv.Quote(step.StepID()), want, step.Status) }
}

func (r *reader) expectRound(at document.Place) stepCheck {
	want := r.Integer(r.given(at), 1, 1)
	return func(s *scene, step *workflow.StepRun) {
		s.compare(at, fmt.Sprintf("the round of %q", step.StepID()), want, step.Round)
	}
}

func (r *reader) expectOutput(at document.Place) stepCheck {
	want := r.JSON(at)
	return func(s *scene, step *workflow.StepRun) {
		s.compareJSON(at, fmt.Sprintf("the output of %q", step.StepID()), want, s.space.Value(s.runID, step.Output, ""))
	}
}

// expectContext checks the items that it names, and no others.
func (r *reader) expectContext(at document.Place) stepCheck {
	var checks []stepCheck
	for name, value := range r.entries(r.given(at), "{notes: text}") {
		want := r.JSON(value)
		checks = append(checks, func(s *scene, step *workflow.StepRun) {
			var names []string
			for _, item := range step.Given {
				if names = append(names, item.Name); item.Name == name {
					s.compareJSON(value, fmt.Sprintf("%q at %q", name, step.StepID()), want, s.space.Value(s.runID, item.Blob, item.Pointer))
					return
				}
			}
			s.Fail(document.KeyOf(value), "expected %q to have received %s, but it is %s and has received [%s]", step.StepID(), wording.Quote(name), step.Status, strings.Join(names, ", "))
		})
	}
	return func(s *scene, step *workflow.StepRun) {
		for _, checkItem := range checks {
			checkItem(s, step)
		}
	}
}

func (r *reader) expectChildren(at document.Place) stepCheck {
	f, want := r.Options(r.given(at), "total", "running", "succeeded", "failed"), map[string]int{}
	for key, count := range f {
		want[key] = r.Integer(r.given(count), 0, 0)
	}
	return func(s *scene, step *workflow.StepRun) {
		if step.Spec().Child == nil {
			s.Fail(document.KeyOf(at), "%q is a %s, and starts no runs", step.StepID(), step.Spec().Kind())
			return
		}
		progress := cmp.Or(step.ChildProgress(), &workflow.ChildProgress{})
		got := map[string]int{"total": progress.Total, "running": progress.Running, "succeeded": progress.Succeeded, "failed": progress.Failed}
		for key, count := range want {
			s.compare(f[key], fmt.Sprintf("%s at %q", key, step.StepID()), count, got[key])
		}
	}
}
