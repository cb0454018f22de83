package workflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/sandbox"
	"github.com/quorate-project/quorate/internal/workflow"
)

// TestRandomFamilies plays random scripts on workflows that start each other and compete for slots, while their messages
// come late, twice and out of order. It then does what each run waits for, and all must end with nothing left over.
func TestRandomFamilies(t *testing.T) {
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		f := &family{world: newWorld(t), t: t, seen: seen}
		defer func() { t.Logf("%s", strings.Join(f.script, "\n")) }()
		for _, key := range familyKeys {
			f.revise(key)
		}
		f.line("hold-mail")
		f.line("limit children-at-once %s", oneOf(t, "200", "1", "2"))
		f.line("given fay start input=[1,2]")
		for range rapid.IntRange(20, 60).Draw(t, "lines") {
			f.randomLine()
		}
		f.drain()
	})
	t.Logf("seen: %v", seen)
	for _, what := range []string{"a wait for a slot", "a borrowed slot", "a retry with children", "a wait for an earlier child"} {
		if seen[what] == 0 {
			t.Errorf("no case had %s", what)
		}
	}
}

// familyKeys name workflows that start only those before them.
var familyKeys = []string{"leaf", "middle", "test"}

type family struct {
	*world
	t      *rapid.T
	script []string
	// seen counts the rare states that the cases have reached.
	seen map[string]int
}

func (f *family) line(format string, args ...any) string {
	f.script = append(f.script, fmt.Sprintf(format, args...))
	printed := f.play(f.script[len(f.script)-1])
	for _, run := range f.Runs() {
		entry := run.Slot.Entry()
		for what, is := range map[string]bool{
			"a wait for a slot":           entry.RunID == run.ID && !entry.Held(),
			"a borrowed slot":             entry.Held() && entry.LenderID != uuid.Nil,
			"a retry with children":       slices.ContainsFunc(run.Latest, func(s *workflow.Step) bool { return s.EarlierChildren.Round > 0 && s.Children.Started > 0 }),
			"a wait for an earlier child": slices.ContainsFunc(run.Latest, func(s *workflow.Step) bool { return !s.Children.RecheckAt.IsZero() }),
		} {
			if is {
				f.seen[what]++
			}
		}
	}
	return printed
}

func (f *family) revise(key string) {
	text := randomMemberOfFamily(f.t, familyKeys[:slices.Index(familyKeys, key)])
	f.script = append(f.script, fmt.Sprintf("----\n\ndefine %s\n%s\n----\n", key, text))
	f.flow = f.defineAs(key, text)
	if top := f.Workflow("test"); top != nil {
		f.flow = top
	}
}

func randomMemberOfFamily(t *rapid.T, children []string) string {
	var steps, finally []object
	work := func(stepID string) object {
		if len(children) == 0 || oneIn(t, 3) {
			return object{"step_id": stepID, "target": "ana", "prompt": "Go."}
		}
		step := object{"step_id": stepID, "type": "workflow", "workflow": oneOf(t, children...)}
		if oneIn(t, 2) {
			step["for_each"], step["max_parallel"], step["on_child_failure"] = object{"from_input": ""}, oneOf(t, 2, 1), oneOf(t, "fail", "continue")
		}
		return step
	}
	for index := range rapid.IntRange(1, 3).Draw(t, "steps") {
		step := work(fmt.Sprint("s", index))
		if index > 0 && oneIn(t, 4) {
			step = object{"step_id": step["step_id"], "type": "review", "seats": object{"role": "approver", "member": "ben"}}
		} else if oneIn(t, 2) {
			undo := work(fmt.Sprint("undo", index))
			undo["undoes"], finally = step["step_id"], append(finally, undo)
		}
		if index == 2 && oneIn(t, 2) {
			step["needs"] = []string{}
		}
		steps = append(steps, step)
	}
	flow := object{"steps": steps, "finally": finally}
	if !oneIn(t, 4) {
		span := object{"key": oneOf(t, `"a"`, `"a"`, `"a"`, `"b"`), "limit": oneOf(t, 1, 2)}
		if oneIn(t, 2) {
			span["from"] = oneOf(t, steps...)["step_id"]
		}
		if oneIn(t, 2) {
			span["through"] = span["from"]
		}
		if span["from"] == nil && oneIn(t, 3) {
			span["through"] = "s0"
		}
		flow["concurrency"] = span
	}
	return string(jsontext.Must(flow))
}

func (f *family) unended() []*workflow.Run {
	return slices.DeleteFunc(f.Runs(), func(run *workflow.Run) bool { return run.Status.Ended() })
}

func (f *family) randomLine() {
	t, runs := f.t, f.Runs()
	if open := f.unended(); len(open) > 0 && !oneIn(t, 4) {
		runs = open
	}
	run := runs[evenly(t, len(runs))]
	number, step := sandbox.RunNumber(run.ID), oneOf(t, run.Plan.Steps...).ID
	switch choice := evenly(t, 24); {
	case len(f.Mail) > 0 && choice < 6:
		f.line("deliver %d%s", 1+evenly(t, len(f.Mail)), when(oneIn(t, 4), " again"))
	case choice < 7:
		f.settle()
	case run.Status.Ended():
		f.line("eve retry run=%d%s", number, f.newerRevision(run))
	case choice < 9 && len(f.Runs()) < 30:
		f.line("wait %s", oneOf(t, "1s", "0s"))
		f.line("given fay start workflow=%s input=%s", oneOf(t, familyKeys...), oneOf(t, "[[1,2],[1]]", `[[],["PAD"],[]]`, "[]"))
	case choice < 12:
		f.line("eve cancel run=%d%s", number, when(oneIn(t, 3), " force"))
		if oneIn(t, 2) {
			f.line("eve retry run=%d", number)
		}
	case choice == 12:
		f.line("eve retry move run=%d%s", number, f.newerRevision(run))
	case choice == 13:
		f.line("eve rework %s comment=again run=%d", step, number)
	case choice == 14:
		f.line("eve move %s WAITING FAILED run=%d", step, number)
	case choice < 17:
		f.line("ana move %s WAITING RUNNING run=%d", step, number)
	case choice == 17:
		f.line("ben changes %s comment=PAD run=%d", step, number)
	case choice == 18:
		f.tick()
	case choice == 19 && oneIn(t, 2):
		f.revise(oneOf(t, familyKeys...))
	default:
		f.help(run)
	}
}

func (f *family) newerRevision(run *workflow.Run) string {
	newer := run.RevisionKey()
	newer.Number++
	return when(f.Plan(newer) != nil && oneIn(f.t, 2), fmt.Sprint(" revision=", newer.Number))
}

// settle delivers all the mail. No run may then be able to take a slot, or else its wake-up was lost.
func (f *family) settle() {
	f.line("deliver")
	for _, run := range f.unended() {
		if entry := run.Slot.Entry(); entry.RunID != run.ID || entry.Held() {
			continue
		}
		f.mustDeliver(&workflow.Deliver{RunID: run.ID})
		if f.Run(run.ID).Slot.Entry().Held() && run.NextReconcileAt.IsZero() {
			f.t.Fatalf("%s could take a slot, and nothing woke it", nameOf(run.ID))
		}
		if len(f.Mail) > 0 {
			f.line("deliver")
		}
	}
}

// tick lets every timer that is set fall due.
func (f *family) tick() {
	f.line("wait 1m")
	for _, run := range f.unended() {
		if !run.NextReconcileAt.IsZero() {
			f.line("given reconcile run=%d", sandbox.RunNumber(run.ID))
		}
	}
}

// help does one thing that a run waits for from a member, and reports whether there was any.
func (f *family) help(run *workflow.Run) bool {
	if due := run.NextReconcileAt; !due.IsZero() && !due.After(f.Now) {
		f.line("given reconcile run=%d", sandbox.RunNumber(run.ID))
	}
	for _, step := range f.Run(run.ID).Latest {
		switch spec := run.Plan.Steps[step.Index]; {
		case !step.Status.Open() || spec.Child != nil:
		case spec.Review != nil:
			f.line("given ben approve %s run=%d", spec.ID, sandbox.RunNumber(run.ID))
			return true
		default:
			f.line(`given ana submit %s output="done" run=%d`, spec.ID, sandbox.RunNumber(run.ID))
			return true
		}
	}
	return false
}

func (f *family) drain() {
	for idle := 0; len(f.unended()) > 0; {
		if idle++; idle > 5 {
			f.t.Fatalf("these runs wait for each other:\n%s", f.play("show runs\nshow slots"))
		}
		runs := len(f.Runs()) - len(f.unended())
		f.settle()
		for _, run := range f.unended() {
			if f.help(run) {
				idle = 0
			}
		}
		if f.tick(); len(f.Runs())-len(f.unended()) > runs {
			idle = 0
		}
	}
	f.settle()
	for _, run := range f.Runs() {
		if entry := f.SlotOf(run.ID); entry.RunID == run.ID || !run.Status.Ended() {
			f.t.Fatalf("%s is left over as %s, with the slot %+v", nameOf(run.ID), run.Status, entry)
		}
	}
}
