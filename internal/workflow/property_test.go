package workflow_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// TestMain fixes the property test's cases. -rapid.seed and -rapid.checks choose others.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "100", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// TestRandomRuns plays random scripts on random graphs. The world checks the
// invariants after each line, and a failure prints the script, ready for testdata.
func TestRandomRuns(t *testing.T) {
	passed, lines := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		w, text := newWorld(t), randomDefinition(t)
		w.define(text)
		script := []string{"given " + oneOf(t, "ana", "eve") + " start " + oneOf(t, `input={"go":true}`, `input={"go":false,"pad":"PAD"}`, `input={"go":true} hold`)}
		defer func() { t.Logf("workflow\n%s\n----\n\n%s\n----", text, strings.Join(script, "\n")) }()
		w.play(script[0])
		for range rapid.IntRange(20, 80).Draw(t, "lines") {
			next := randomLine(t, w)
			if oneIn(t, 30) {
				revised := randomRevision(t, text)
				if compiled, _ := w.Compile(revised); compiled.Plan == nil {
					continue // It names a member who can no longer work.
				}
				w.define(revised)
				script = append(script, fmt.Sprintf("----\n\nrevise\n%s\n----\n", revised))
				next = fmt.Sprintf("%s retry move revision=%d", oneOf(t, "ed", "eve"), w.flow.RevisionNumber)
			}
			script = append(script, next)
			w.play(next)
		}
		passed, lines = passed+w.witness.passed, lines+len(script)
	})
	t.Logf("%d lines played, and %d reviews passed by their quorum", lines, passed)
	if passed == 0 {
		t.Error("no review passed, so no approval was checked")
	}
}

func oneOf[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "") }

// evenly draws a number below n, scrambled to undo rapid's preference for small ones.
func evenly(t *rapid.T, n int) int {
	return int(rapid.Uint64().Draw(t, "") * 0x9e3779b97f4a7c15 >> 32 % uint64(n))
}

func oneIn(t *rapid.T, n int) bool { return evenly(t, n) == 1 }

func anyone(t *rapid.T) string {
	return oneOf(t, "ben", "eve", "cleo", "dan", "critic", "ana", "fay", "writer", "root", "checker", "ed")
}

type object = map[string]any

func randomDefinition(t *rapid.T) string {
	var steps, finally []object
	for index := range rapid.IntRange(2, 6).Draw(t, "steps") {
		step := object{"step_id": fmt.Sprint("s", index), "prompt": "Go.", "retry": object{"max_attempts": oneOf(t, 2, 1, 3), "max_lost": oneOf(t, 1, 0)}}
		sometimes := func(n int, key string, value any) {
			if oneIn(t, n) {
				step[key] = value
			}
		}
		if index > 0 {
			earlier := rapid.Map(rapid.IntRange(0, index-1), func(i int) string { return fmt.Sprint("s", i) })
			needs := rapid.SliceOfNDistinct(earlier, 0, 2, rapid.ID).Draw(t, "needs")
			sometimes(2, "needs", append([]string{}, needs...))
			if step["needs"] != nil && len(needs) > 0 {
				sometimes(3, "bindings", object{"name": needs[0], "from_step": needs[0]})
				sometimes(4, "when", fmt.Sprintf(`steps.%s.output != "skip"`, needs[0]))
			}
		}
		sometimes(6, "when", "input.go")
		sometimes(3, "timeout", "1h")
		if oneIn(t, 6) {
			step = randomWait(t, step)
		} else if (index > 0 && !oneIn(t, 3)) || oneIn(t, 8) {
			step["type"] = "review"
			sometimes(6, "exclude_from", `"`+anyone(t)+`"`)
			sometimes(6, "seats", object{"role": "approver", "member_from": `["ben", "` + anyone(t) + `"]`})
			sometimes(2, "seats", []object{{"role": "approver", "member": anyone(t)}, {"role": "reviewer", "member": anyone(t)}})
			if !oneIn(t, 4) {
				step["quorum"] = rapid.SliceOfN(rapid.Custom(randomRule), 1, 2).Draw(t, "quorum")
			}
			sometimes(2, "exclude", append([]string{}, rapid.SliceOfDistinct(rapid.SampledFrom([]string{"authors", "starter", "deciders"}), rapid.ID).Draw(t, "exclude")...))
			sometimes(3, "veto", false)
			sometimes(4, "wait_for_all", true)
			sometimes(3, "on_reject", "continue")
			sometimes(3, "on_changes", object{"max_rounds": 2})
			sometimes(3, "escalate", object{"after": "20m", "to": anyone(t)})
			if step["timeout"] != nil {
				step["on_timeout"] = oneOf(t, "approve", "reject", "fail")
			}
		} else if !oneIn(t, 8) {
			step["target"] = oneOf(t, "writer", "eve", "ben", "critic", "root")
			sometimes(4, "continue_on_error", true)
			if step["target"] == "writer" {
				sometimes(3, "claim_timeout", "30m")
			}
			if oneIn(t, 4) {
				finally = append(finally, object{"step_id": fmt.Sprint("undo", index), "undoes": step["step_id"], "target": "writer", "prompt": "Undo."})
			}
		}
		steps = append(steps, step)
	}
	if oneIn(t, 4) {
		finally = append(finally, object{"step_id": "last", "target": oneOf(t, "ben", "writer"), "prompt": "Tidy up."})
	}
	if finally == nil {
		return string(jsontext.Must(object{"steps": steps}))
	}
	return string(jsontext.Must(object{"steps": steps, "finally": finally}))
}

// randomRevision changes one step of a definition, or puts a new one first so that every index shifts, or replaces them all.
func randomRevision(t *rapid.T, text string) string {
	var flow map[string][]object
	if err := json.Unmarshal([]byte(text), &flow); err != nil {
		t.Fatal(err)
	}
	switch steps := flow["steps"]; evenly(t, 4) {
	case 0:
		return randomDefinition(t)
	case 1:
		steps[0]["needs"] = []string{}
		flow["steps"] = slices.Insert(steps, 0, object{"step_id": "aside", "target": "ana", "prompt": "Go."})
	default:
		oneOf(t, steps...)["prompt"] = "Go on."
	}
	return string(jsontext.Must(flow))
}

// randomWait makes a signal or a delay in a step's place.
func randomWait(t *rapid.T, step object) object {
	wait := oneOf(t, object{"type": "signal"}, object{"type": "signal", "target": "critic", "timeout": "1h"},
		object{"type": "delay", "for": "10m"}, object{"type": "delay", "window": "0-9 * * * *"})
	for _, key := range []string{"step_id", "needs", "when"} {
		if value, given := step[key]; given {
			wait[key] = value
		}
	}
	return wait
}

func randomRule(t *rapid.T) object {
	rule := object{"role": oneOf(t, "approver", "reviewer"), "need": oneOf(t, "any", "2", "all", "majority")}
	if !oneIn(t, 5) {
		rule["group"], rule["cast"] = oneOf(t, "legal", "finance", "bots"), oneOf(t, "all", "2", "1", "0")
	}
	if group, named := rule["group"]; named && oneIn(t, 5) {
		rule["group_from"] = fmt.Sprintf("[%q]", group)
		delete(rule, "group")
	}
	rule["humans_only"] = oneIn(t, 6)
	return rule
}

// randomLine mostly does what the run waits for, so that runs get far, and otherwise anything at all.
func randomLine(t *rapid.T, w *world) string {
	switch {
	case w.run.Status == workflow.RunPending && oneIn(t, 3):
		return "eve move-run PENDING RUNNING"
	case w.run.Status == workflow.RunSucceeded && oneIn(t, 2):
		return `ana start input={"go":true}`
	case w.run.Status.Ended() && oneIn(t, 2):
		return oneOf(t, "ed", "eve", "ana") + " retry"
	}
	if waits := slices.DeleteFunc(w.run.Waits(w), func(wait *workflow.Wait) bool { return wait.StepRun == nil }); len(waits) > 0 && oneIn(t, 2) {
		return helpfulLine(t, w, oneOf(t, waits...))
	}
	editor, step := oneOf(t, "eve", "root", "ed", "ben"), oneOf(t, w.run.Plan.Steps...).ID
	upTo := func(last int) string { return strconv.Itoa(rapid.IntRange(1, max(last, 1)).Draw(t, "")) }
	templates := []string{
		"$who approve $round", "$who changes $round comment=no", "$who reject $round role=$role",
		"$who withdraw decision=$decision", "root override $step $verdict reason=because",
		"$editor reset-votes", "root clear-votes $step", "$editor rework $round comment=again",
		"$editor seat $who $role at=$step", "$editor seat $who $role", "$editor seat $who $role at=$step waived",
		"$editor seat $who $role waived", "$editor seat $who $helper", "$editor seat $who collaborator at=$step", "$editor ensure $who $role at=$step",
		"$editor remove seat=$seat", "$editor reassign seat=$seat to=$who",
		"$editor set-runner $step $who", "$editor clear-runner $step",
		"$agent claim", "$agent heartbeat", "$agent fail", "$agent complete try=$try output=$output",
		"$agent claim\n$agent ask to=$who checkpoint=$output", "$who answer $round with=$output", "$editor retry-task $step $agent", "$editor retry move",
		"$editor move $step $open RUNNING", "$editor move $step RUNNING SUCCEEDED output=$output",
		"$editor move $round $open FAILED", "$editor cancel", "$editor cancel force", "$who signal $step payload=$output", "$who submit $round output=$output",
		"wait 45s", "wait 25m\nreconcile", "wait 40m", "reconcile",
		"$who away for=1h to=$who\nreconcile", "root away $who in=30m for=1h to=$who",
		"member $who $change", "member $who groups=$group\nreconcile", "root lease one\nroot release one next=1m",
	}
	return os.Expand(templates[evenly(t, len(templates))], func(name string) string {
		switch name {
		case "who":
			return anyone(t)
		case "editor":
			return editor
		case "step":
			return step
		case "round":
			return step + when(oneIn(t, 4), "@1")
		case "seat":
			return upTo(w.run.Issued.Seats)
		case "decision":
			return upTo(w.run.Issued.Decisions)
		case "try":
			return upTo(w.run.Issued.Attempts)
		case "output":
			return randomOutput(t)
		}
		return oneOf(t, map[string][]string{
			"agent":   {"writer", "critic", "checker"},
			"role":    {"approver", "reviewer"},
			"helper":  {"runner", "collaborator", "watcher"},
			"verdict": {"approve", "changes", "reject"},
			"open":    {"READY", "WAITING", "RUNNING", "PENDING"},
			"change":  {"inactive", "active", "access=VIEWER", "access=EDITOR"},
			"group":   {"legal", "finance", "(legal finance bots)", "()"},
		}[name]...)
	})
}

func randomOutput(t *rapid.T) string {
	return oneOf(t, `"one"`, `"PAD2"`, `"skip"`, `{"verdict":"approved"}`, `["PAD",3]`)
}

func helpfulLine(t *rapid.T, w *world, wait *workflow.Wait) string {
	step := wait.StepRun.StepID()
	switch {
	case wait.Reason == workflow.ForTime:
		return fmt.Sprintf("wait %s\nreconcile", max(wait.Until.Sub(w.Now), 0))
	case wait.Reason == workflow.ForSignal:
		return fmt.Sprintf("%s signal %s round=%d payload=(%s)", w.handle(wait.MemberIDs[0]), step, wait.StepRun.Round, randomOutput(t))
	case wait.Reason == workflow.ForAnswer:
		return fmt.Sprintf(`%s answer %s question=%d with="PAD"`, w.handle(wait.MemberIDs[0]), step, len(wait.StepRun.Questions))
	case wait.Reason == workflow.ForWorker && oneIn(t, 4):
		return fmt.Sprintf("%s claim\n%[1]s ask", w.handle(wait.MemberIDs[0]))
	case wait.Stuck() && wait.StepRun.Spec().Review != nil:
		return fmt.Sprintf("%s seat %s %s at=%s beside", oneOf(t, "ed", "eve"), anyone(t), oneOf(t, "approver", "reviewer"), step)
	case wait.Stuck():
		return fmt.Sprintf("ed set-runner %s %s", step, anyone(t))
	}
	who := w.Member(oneOf(t, wait.MemberIDs...))
	switch {
	case wait.Reason != workflow.ForDecisions:
		return fmt.Sprintf("%s do %s output=(%s)", who.Handle, step, randomOutput(t))
	case who.IsAgent() && oneIn(t, 2):
		return who.Handle + ` do output={"verdict":"approved"}`
	}
	seat := oneOf(t, wait.StepRun.SeatsOf(who)...)
	return fmt.Sprintf("%s %s %s seat=%d comment=seen", who.Handle, oneOf(t, "approve", "approve", "approve", "changes"), step, seat.Number)
}
