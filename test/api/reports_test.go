package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

const (
	aReport   = "attempt { log progress usage { inputTokens outputTokens costUsd } }"
	followLog = `subscription($id: String!, $from: Int! = 0, $progress: Boolean! = false) {
		attemptLog(taskRunId: $id, fromOffset: $from, withProgress: $progress) { offset text nextOffset progress } }`
)

// working is a run whose one task the writer has claimed.
type working struct {
	*team
	run, attempt string
}

func newWorking(t *testing.T, options ...func(*app.Config)) working {
	tm := newTeam(t, options...)
	tm.admin.Publish("flow", oneStep)
	run := tm.cleo.StartRun("flow", nil)
	return working{tm, run, tm.writer.Claim("").Get("taskRunId").Str}
}

func (w working) report(input Vars) servertest.Answer {
	input["taskRunId"] = w.attempt
	return w.writer.TryMutate("reportTask", input, aReport)
}

func (w working) complete() {
	w.writer.Mutate("completeTask", Vars{"taskRunId": w.attempt}, "__typename")
}

func TestALogTakesEachByteOnce(t *testing.T) {
	w := newWorking(t)
	version := w.ana.Run(w.run, "version").Raw
	for _, c := range []struct {
		text   string
		offset any
		want   string
	}{
		{"é\x00", 0, "é\x00"}, {"é\x00", 0, "é\x00"}, {"ab", 3, "é\x00ab"}, {"é", 0, "é\x00ab"}, {"abc", 3, "é\x00abc"}, {"c", nil, "é\x00abcc"},
	} {
		expect(t, w.report(Vars{"log": c.text, "logOffset": c.offset}).Result, "data.reportTask.attempt.log", c.want)
	}
	gap := w.report(Vars{"log": "x", "logOffset": 8, "progress": "lost"})
	refused(t, gap, "INVALID_INPUT", "only 7 bytes")
	expect(t, gap.Result, "errors.0.extensions.expectedOffset", "7")
	refused(t, w.report(Vars{"log": "é", "logOffset": 6}), "INVALID_INPUT", "inside a character")
	refused(t, w.report(Vars{"log": "x", "logOffset": -1}), "INVALID_INPUT", "negative")
	refused(t, w.report(Vars{"log": strings.Repeat("x", 64<<10+1)}), "LIMIT_EXCEEDED", "65536")
	expect(t, w.report(Vars{}).Result, "data.reportTask.attempt.progress", "null")

	w.report(Vars{"progress": strings.Repeat("é", 200)})
	expect(t, w.report(Vars{"log": "."}).Result, "data.reportTask.attempt.progress", strings.Repeat("é", 127))
	expect(t, w.report(Vars{"progress": ""}).Result, "data.reportTask.attempt.progress", "null")
	expect(t, w.ana.Run(w.run, "version"), "@this", version)

	refused(t, w.publisher.TryMutate("reportTask", Vars{"taskRunId": w.attempt, "log": "x"}, aReport), "FORBIDDEN", "did not claim")
	w.complete()
	refused(t, w.report(Vars{"log": "late"}), "LEASE_LOST", "SUCCEEDED")
	expect(t, w.ana.Run(w.run, "steps { attempts { log } }"), "steps.0.attempts.0.log", "é\x00abcc.")
}

func TestALogSaysWhereItWasCut(t *testing.T) {
	w := newWorking(t, func(config *app.Config) { config.Limits.LogBytes = 5 })
	const cut = "abcd\n[The log was cut here, after 4 bytes (max-log-bytes).]\n"
	expect(t, w.report(Vars{"log": "abc", "logOffset": 0}).Result, "data.reportTask.attempt.log", "abc")
	expect(t, w.report(Vars{"log": "déf", "logOffset": 3}).Result, "data.reportTask.attempt.log", cut)
	// The worker's offsets go on, and so does its progress.
	after := w.report(Vars{"log": "g", "logOffset": 7, "progress": "going"})
	expect(t, after.Result, "data.reportTask.attempt.log", cut)
	expect(t, after.Result, "data.reportTask.attempt.progress", "going")
}

func TestReportsAtOnceLoseAndRepeatNothing(t *testing.T) {
	w := newWorking(t)
	writers := []*Client{w.writer, w.writer.At(w.Replica(t))}
	atOnce := func(input func(n int) Vars) {
		var calls []func() servertest.Answer
		for n := range 12 {
			calls = append(calls, func() servertest.Answer { return writers[n%2].TryMutate("reportTask", input(n), "__typename") })
		}
		for _, answer := range together(calls...) {
			refused(t, answer, "")
		}
	}
	atOnce(func(int) Vars { return Vars{"taskRunId": w.attempt, "log": "once ", "logOffset": 0} })
	atOnce(func(n int) Vars { return Vars{"taskRunId": w.attempt, "log": fmt.Sprintf("%x ", n)} })
	words := strings.Fields(w.report(Vars{}).Data("reportTask.attempt.log").Str)
	if slices.Sort(words); strings.Join(words, "") != "0123456789abonce" {
		t.Errorf("the log has %q", words)
	}
}

func TestAReportDoesNotWaitForItsRun(t *testing.T) {
	w := newWorking(t)
	spaceID := pgtest.SQL(t, w.DatabaseURL, "SELECT id FROM space")
	if _, err := connect(t, w.DatabaseURL).Exec(t.Context(), "BEGIN; SELECT FROM run WHERE space_id = '"+spaceID+"' FOR UPDATE"); err != nil {
		t.Fatal(err)
	}
	expect(t, w.report(Vars{"log": "still here"}).Result, "data.reportTask.attempt.log", "still here")
}

func TestALogIsStreamedFromAnyOffsetAndReplica(t *testing.T) {
	w := newWorking(t)
	piece := strings.Repeat("€", 20_000)
	for range 3 {
		w.report(Vars{"log": piece})
	}
	reader := w.ana.At(w.Replica(t))
	whole := reader.Subscribe(followLog, Vars{"id": w.attempt})
	tail := reader.Subscribe(followLog, Vars{"id": w.attempt, "from": 3*len(piece) - 5, "progress": true})
	first, _ := tail.Next()
	expect(t, first.Result, "data.attemptLog", `{"offset":179997,"text":"€","nextOffset":180000,"progress":null}`)
	w.report(Vars{"progress": "half"})
	next, _ := tail.Next()
	expect(t, next.Result, "data.attemptLog", `{"offset":180000,"text":"","nextOffset":180000,"progress":"half"}`)
	w.report(Vars{"log": "live"})
	tail.Until("data.attemptLog.text", "live")
	w.report(Vars{"log": " end"})
	w.complete()

	want := strings.Repeat(piece, 3) + "live end"
	for _, stream := range []*servertest.Subscription{whole, reader.Subscribe(followLog, Vars{"id": w.attempt})} {
		got := ""
		for _, answer := range stream.Rest() {
			chunk := answer.Data("attemptLog")
			if text := chunk.Get("text").Str; int(chunk.Get("offset").Int()) != len(got) || text == "" || len(text) > 64<<10 {
				t.Fatalf("after %d bytes came %.200s", len(got), answer.Raw)
			}
			got += chunk.Get("text").Str
		}
		if got != want || !stream.Completed {
			t.Errorf("got %d bytes of %d; completed: %v", len(got), len(want), stream.Completed)
		}
	}
	expect(t, w.ana.Run(w.run, "steps { attempts { log } }"), "steps.0.attempts.0.log", want)
	negative, _ := reader.Subscribe(followLog, Vars{"id": w.attempt, "from": -1}).Next()
	refused(t, negative, "INVALID_INPUT", "negative")
}

func TestOnlyReadersOfARunFollowItsLog(t *testing.T) {
	w := newWorking(t)
	w.report(Vars{"log": "secret"})
	stream := w.ana.Subscribe(followLog, Vars{"id": w.attempt})
	stream.Until("data.attemptLog.text", "secret")
	w.admin.Mutate("setWorkflowAccess", Vars{"workflowId": "flow", "readers": []string{}}, "__typename")
	ended, _ := stream.Next()
	refused(t, ended, "NOT_FOUND")
	again, _ := w.ana.Subscribe(followLog, Vars{"id": w.attempt}).Next()
	refused(t, again, "NOT_FOUND")
	refused(t, w.ana.TryMutate("reportTask", Vars{"taskRunId": w.attempt}, aReport), "NOT_FOUND")
	expect(t, w.report(Vars{"log": "s"}).Result, "data.reportTask.attempt.log", "secrets")
}

func TestUsageCountsEachAttemptOnce(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", `steps:
- {step_id: draft, target: writer, prompt: Draft., output_schema: {type: string}, retry: {max_attempts: 2, backoff: 1ms}}
- {step_id: review, type: review, seats: [{role: reviewer, member: publisher}]}`)
	run := tm.cleo.StartRun("flow", nil)
	const usage = "usage { inputTokens outputTokens costUsd }"
	expect(t, tm.ana.Run(run, usage), "usage", `{"inputTokens":0,"outputTokens":0,"costUsd":0}`)

	w := working{tm, run, tm.writer.Claim("").Get("taskRunId").Str}
	w.report(Vars{"usage": Vars{"inputTokens": 100, "outputTokens": 5}})
	w.report(Vars{"usage": Vars{"inputTokens": 50}})
	refused(t, w.report(Vars{"usage": Vars{"costUsd": -1}}), "INVALID_INPUT", "usage.costUsd")
	for _, cost := range []float64{0.1, 7} { // The second is a repeat, which changes nothing.
		tm.writer.Mutate("failTask", Vars{"taskRunId": w.attempt, "errorMessage": "no", "usage": Vars{"outputTokens": 10, "costUsd": cost}}, "__typename")
	}

	second := tm.writer.Claim("").Get("taskRunId").Str
	refused(t, tm.writer.TryMutate("completeTask", Vars{"taskRunId": second, "output": 1, "usage": Vars{"costUsd": 9}}, "__typename"), "INVALID_INPUT", "schema")
	refused(t, tm.writer.TryMutate("completeTask", Vars{"taskRunId": second, "output": "a", "usage": Vars{"inputTokens": 1e300}}, "__typename"), "INVALID_INPUT", "usage.inputTokens")
	done := tm.writer.Mutate("completeTask", Vars{"taskRunId": second, "output": "a", "usage": Vars{"inputTokens": 200, "costUsd": 0.2}}, "stepRun { attempts { "+usage+" } }")
	expect(t, done, "stepRun.attempts.#.usage", `[{"inputTokens":100,"outputTokens":10,"costUsd":0.1},{"inputTokens":200,"outputTokens":0,"costUsd":0.2}]`)

	other := tm.cleo.StartRun("flow", nil)
	tm.writer.Work("b", "")
	var completions []Vars
	for range 2 {
		completions = append(completions, Vars{
			"taskRunId": tm.publisher.Claim("").Get("taskRunId").Str, "output": Vars{"verdict": "APPROVED"}, "usage": Vars{"inputTokens": 3e9},
		})
	}
	expect(t, tm.publisher.Mutate("completeTasks", Vars{"completions": completions}, "refusals { message }"), "refusals", "[]")
	for runID, want := range map[string][3]float64{run: {3e9 + 300, 10, 0.3}, other: {3e9, 0, 0}} {
		total := tm.ana.Run(runID, usage).Get("usage")
		if got := [3]float64{total.Get("inputTokens").Num, total.Get("outputTokens").Num, total.Get("costUsd").Num}; got != want {
			t.Errorf("the run's usage is %v, want %v", got, want)
		}
	}
}

func TestARunsUsageIncludesItsChildrenAndTheirs(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("leaf", oneStep)
	tm.admin.Publish("middle", `steps: [{step_id: own, target: writer, prompt: Go.}, {step_id: call, type: workflow, workflow: leaf}]`)
	tm.admin.Publish("root", `steps: [{step_id: one, type: workflow, workflow: middle}, {step_id: two, type: workflow, workflow: leaf}]`)
	tm.cleo.StartRun("root", nil)
	for _, cost := range []int{1, 10, 100} {
		tm.writer.Mutate("completeTask", Vars{"taskRunId": tm.writer.Claim("").Get("taskRunId").Str, "usage": Vars{"costUsd": cost}}, "__typename")
	}
	runs := tm.ana.Do(`{ runs(order: OLDEST_FIRST) { nodes { usage { costUsd } } } }`, nil)
	expect(t, runs, "runs.nodes.#.usage.costUsd", "[111,11,10,100]")
}
