package testfile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// check compares one thing with what is expected of it, and reports a difference.
type check func(s *scene)

// expectations read the keys under expect.
var expectations = []struct {
	key  string
	read func(r *reader, at document.Place) check
}{
	{"run", (*reader).expectStatus},
	{"steps", eachStep("{draft: SUCCEEDED}", (*reader).expectStepStatus)},
	{"waiting_on", (*reader).expectAwaited},
	{"waiting_for", (*reader).expectReasons},
	{"stuck", (*reader).expectStuck},
	{"outcome", (*reader).expectOutcome},
	{"error", (*reader).expectError},
	{"title", (*reader).expectTitle},
	{"labels", (*reader).expectLabels},
	{"input", (*reader).expectInput},
	{"result", (*reader).expectResult},
	{"rounds", eachStep("{draft: 2}", (*reader).expectRound)},
	{"outputs", eachStep("{draft: text}", (*reader).expectOutput)},
	{"context", eachStep("{publish: {notes: text}}", (*reader).expectContext)},
	{"children", eachStep("{each: {succeeded: 2}}", (*reader).expectChildren)},
}

func (r *reader) expect(subject document.Place, _ document.Fields) action {
	var keys []string
	for _, e := range expectations {
		keys = append(keys, e.key)
	}
	f := r.Options(subject, keys...)
	var checks []check
	for _, e := range expectations {
		if f[e.key].Exists() {
			checks = append(checks, e.read(r, f[e.key]))
		}
	}
	return func(s *scene) error {
		all(checks)(s)
		return nil
	}
}

func all(checks []check) check {
	return func(s *scene) {
		for _, check := range checks {
			check(s)
		}
	}
}

// given refuses an empty value where that would leave nothing to check.
func (r *reader) given(at document.Place) document.Place {
	if !at.Given() {
		r.Fail(at, "%s is empty, so nothing would be checked", at.Name())
	}
	return at
}

func (s *scene) compare(at document.Place, what string, want, got any) {
	if want != got {
		s.Fail(at, "expected %s to be %v, but it is %v", what, want, got)
	}
}

// shownBytes is how much of each value a failure shows.
const shownBytes = 200

// compareJSON takes no notice of the order of keys, or of how a number is spelled.
func (s *scene) compareJSON(at document.Place, what string, want, got jsontext.Value) {
	want, _ = jsontext.Must(want).Canonical() // What Must writes is valid JSON.
	got, _ = jsontext.Must(got).Canonical()
	if bytes.Equal(want, got) {
		return
	}
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	// Long values are shown from a little before their first difference.
	show := func(value jsontext.Value) string {
		if same < shownBytes/2 {
			return wording.Clip(string(value), shownBytes)
		}
		return "…" + wording.Clip(strings.ToValidUTF8(string(value[same-shownBytes/4:]), ""), shownBytes)
	}
	s.Fail(at, "expected %s to be %s, but it is %s", what, show(want), show(got))
}

// compareSets takes no notice of order or repeats.
func (s *scene) compareSets(at document.Place, what string, want, got []string) {
	list := func(names []string) string {
		return "[" + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ") + "]"
	}
	if list(want) != list(got) {
		s.Fail(at, "expected the run to wait %s %s, but it waits %[1]s %[3]s", what, list(want), list(got))
	}
}

func (r *reader) expectStatus(at document.Place) check {
	want := r.runStatus(r.given(at))
	return func(s *scene) { s.compare(at, "the run", want, s.run().Status) }
}

func (r *reader) expectOutcome(at document.Place) check {
	want := enum(r, r.given(at), workflow.RunSucceeded, workflow.RunFailed, workflow.RunCanceled)
	return func(s *scene) {
		s.compare(at, "the outcome", want, *cmp.Or(s.run().Outcome(), new(workflow.RunStatus("not fixed yet"))))
	}
}

func (r *reader) expectAwaited(at document.Place) check {
	var want []string
	for _, item := range at.List() {
		want = append(want, r.member(r.given(item)))
	}
	return func(s *scene) {
		var got []string
		for _, wait := range s.run().Waits(s.space) {
			for _, memberID := range wait.MemberIDs {
				got = append(got, s.space.Member(memberID).Handle)
			}
		}
		s.compareSets(at, "on", want, got)
	}
}

func (r *reader) expectReasons(at document.Place) check {
	var want []string
	for _, item := range at.List() {
		want = append(want, string(enum(r, r.given(item), workflow.OnHold, workflow.ForWorker, workflow.ForRetry, workflow.ForSubmission, workflow.ForDecisions,
			workflow.ForSignal, workflow.ForTime, workflow.ForChildren, workflow.ForSlot, workflow.ForAnswer, workflow.NoRunner, workflow.TooFewSeats, workflow.HolderUnavailable)))
	}
	return func(s *scene) {
		var got []string
		for _, wait := range s.run().Waits(s.space) {
			got = append(got, string(wait.Reason))
		}
		s.compareSets(at, "for", want, got)
	}
}

func (r *reader) expectStuck(at document.Place) check {
	want := r.Boolean(r.given(at), false)
	return func(s *scene) { s.compare(at, "stuck", want, s.run().Stuck(s.space)) }
}

func (r *reader) expectError(at document.Place) check {
	want := r.Word(r.given(at))
	return func(s *scene) {
		if got := string(s.run().ErrorMessage); !strings.Contains(got, want) {
			s.Fail(at, "expected the run's error to contain %s, but it is %q", wording.Quote(want), wording.Clip(got, shownBytes))
		}
	}
}

func (r *reader) expectTitle(at document.Place) check {
	want := r.Text(r.given(at))
	return func(s *scene) { s.compareJSON(at, "the title", jsontext.Must(want), jsontext.Must(s.run().Title)) }
}

func (r *reader) expectLabels(at document.Place) check {
	var checks []check
	for name, value := range r.entries(r.given(at), "{customer: acme}") {
		want := jsontext.Must(r.Text(value))
		checks = append(checks, func(s *scene) {
			var got jsontext.Value
			for _, label := range s.run().Labels {
				if label.Name == name {
					got = jsontext.Must(label.Value)
				}
			}
			s.compareJSON(value, "the label "+wording.Quote(name), want, got)
		})
	}
	return all(checks)
}

func (r *reader) expectInput(at document.Place) check {
	want := r.JSON(at)
	return func(s *scene) { s.compareJSON(at, "the input", want, s.space.Value(s.runID, s.run().Input, "")) }
}

func (r *reader) expectResult(at document.Place) check {
	want := r.JSON(at)
	return func(s *scene) {
		blob, pointer := s.run().ResultSource()
		s.compareJSON(at, "the result", want, s.space.Value(s.runID, blob, pointer))
	}
}
