package workflow_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

// promptEnv has every fact at hand, as the engine's last call does.
func (w *world) promptEnv(actor string) workflow.Env {
	return workflow.Env{Now: w.Now, Principal: principal(w.named(actor)), Facts: w.Space, Limits: w.Limits, Catalog: uuid.Max}
}

func (w *world) mustApply(command workflow.Command, env workflow.Env) *workflow.Outcome {
	outcome, err := workflow.Apply(w.run, command, env)
	if err != nil {
		w.t.Fatalf("%T: %v", command, err)
	}
	return outcome
}

// measure applies a command to the same state again and again.
func measure(b *testing.B, w *world, actor string, command workflow.Command) {
	env := w.promptEnv(actor)
	if _, pass := command.(*workflow.Reconcile); !pass {
		w.run = w.mustApply(&workflow.Reconcile{}, w.promptEnv("root")).Answer.Run // As a replica's copy is, after any turn.
	}
	w.mustApply(command, env) // Conditions compile at first use.
	b.ReportAllocs()
	for b.Loop() {
		w.mustApply(command, env)
	}
}

// steps writes a definition whose steps are s0, s1 and so on, each with the same keys.
func steps(count int, keys string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "  - {step_id: s%d, prompt: Go., %s}\n", i, keys)
	}
	return text.String()
}

func BenchmarkPlainRun(b *testing.B) {
	w := newWorld(b)
	w.define("steps:\n" + steps(3, "target: writer"))
	w.play("given ana start")
	b.Run("claim", func(b *testing.B) { measure(b, w, "writer", &workflow.Claim{Lease: time.Minute}) })
	w.play("given writer claim")
	b.Run("complete", func(b *testing.B) {
		measure(b, w, "writer", &workflow.Complete{Fence: w.fence(w.named("writer"), line{}), Output: jsontext.Value(`{"ok":true}`)})
	})
}

// BenchmarkLargeRun has each case at two sizes. Four times the size should take about four times as long.
func BenchmarkLargeRun(b *testing.B) {
	for _, size := range []int{125, 500} {
		run := func(name string, prepare func(w *world) (actor string, command workflow.Command)) {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				w := newWorld(b)
				actor, command := prepare(w)
				measure(b, w, actor, command)
			})
		}
		run("vote among twice as many seats", func(w *world) (string, workflow.Command) {
			for i := range 2 * size {
				w.addUser(fmt.Sprint("user", i), member.AccessMember, "all")
			}
			w.define("steps: [{step_id: s0, type: review, quorum: {need: all, group: all}}]")
			w.play("given ana start")
			return "user0", &workflow.Decide{StepRunID: w.stepID("s0"), Verdict: tally.Approved}
		})
		run("vote among parallel reviews", func(w *world) (string, workflow.Command) {
			w.define("steps:\n" + steps(size, "type: review, needs: [], quorum: {need: all, group: finance}"))
			w.play("given ana start")
			return "dan", &workflow.Decide{StepRunID: w.stepID("s0"), Verdict: tally.Approved}
		})
		run("heartbeat among parallel tasks", func(w *world) (string, workflow.Command) {
			w.define("steps:\n" + steps(size, "target: writer, needs: []"))
			w.play("given ana start\ngiven writer claim")
			return "writer", &workflow.Heartbeat{Fence: w.fence(w.named("writer"), line{}), LeaseSeconds: 90}
		})
		run("skip every step", func(w *world) (string, workflow.Command) {
			w.define("steps:\n" + steps(size, "target: writer, when: input.go"))
			w.play(`given ana start hold input={"go":false}`)
			return "eve", &workflow.TransitionRun{ExpectedStatus: workflow.RunPending, NewStatus: workflow.RunRunning}
		})
		run("expire every lease", func(w *world) (string, workflow.Command) {
			w.define("steps:\n" + steps(size, "target: writer, needs: []"))
			w.play("given ana start")
			for range size {
				w.run = w.mustApply(&workflow.Claim{Lease: time.Minute}, w.promptEnv("writer")).Answer.Run
			}
			w.play("wait 1m")
			return "root", &workflow.Reconcile{}
		})
		run("rework every step", func(w *world) (string, workflow.Command) {
			w.define("steps:\n  - {step_id: draft, target: ana, prompt: Go.}\n" + steps(size-1, "type: review, needs: draft, quorum: {need: all, group: finance}"))
			w.play("given ana start\ngiven ana submit draft")
			return "eve", &workflow.RequestRework{StepRunID: w.stepID("draft"), Comment: "again"}
		})
	}
}
