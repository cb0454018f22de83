package main

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	longRunSteps = 500
	lateRound    = 50
	largeOutputs = 10
	largeBytes   = 4 << 20
	smallOutput  = `{"n":1}`
)

// stepper is an agent with a workflow of its own, whose steps it does one at a time.
type stepper struct {
	workerAPI
	member
	site              *site
	workflowID, runID string
}

// history times a step in runs with a large past, in turn with a step in a small run.
func history(ctx context.Context, l *lab) (r result, err error) {
	s, err := l.newSite(ctx, 1)
	if err != nil {
		return r, err
	}
	samples := min(l.samples, longRunSteps/2)
	timed := warmUpSamples + samples
	small, smallErr := stepInSmallRun(s)
	long, longErr := stepInLongRun(s, timed)
	late, lateErr := stepInLateRound(s, timed)
	heavy, heavyErr := stepAfterLargeOutputs(s, timed)
	if err := errors.Join(smallErr, longErr, lateErr, heavyErr); err != nil {
		return r, err
	}
	timings, err := inTurn(ctx, samples, small, long, late, heavy)
	if err != nil {
		return r, err
	}
	if err := s.admin.expectRuns(object{"status": "SUCCEEDED"}, timed/stepsInRun+2); err != nil {
		return r, err
	}
	r.Table = table{{"a step", "median", "range"}}
	for i, where := range []string{"in a small run", "in a run of 500 steps", "in round 50", "after ten 4 MiB outputs"} {
		r.Table.addTimings(where, timings[i])
		if slower := ratio(median(timings[i]), median(timings[0])); i > 0 {
			r.judge("A step "+where, "within 3× a step in a small run", slower <= 3, "%s", times(slower))
		}
	}
	return r, nil
}

// newStepper publishes a chain of tasks for a new agent, followed by more steps, and starts a run.
func newStepper(s *site, handle string, tasks int, more string) (_ *stepper, err error) {
	st := &stepper{workerAPI: newWorkerAPI(), site: s}
	if st.member, err = s.newAgent(handle); err != nil {
		return nil, err
	}
	var definition strings.Builder
	for i := range tasks {
		fmt.Fprintf(&definition, "  - {step_id: task-%d, target: %s, prompt: Do it.}\n", i, handle)
	}
	if st.workflowID, err = s.publish(handle, "steps:\n"+definition.String()+more); err != nil {
		return nil, err
	}
	return st, st.startRun()
}

func (st *stepper) startRun() error {
	started, err := st.site.admin.post(st.start.with(`{"run":{"workflowId":"%s","input":{"n":0}}}`, st.workflowID))
	st.runID = started.Get("startRun.run.id").Str
	return err
}

// step times a claim and its completion.
func (st *stepper) step(output string) (time.Duration, error) {
	claimed, claiming, err := st.timedPost(st.claim.with(`{"claim":{}}`))
	if err != nil {
		return 0, err
	}
	_, completing, err := st.timedPost(st.complete.with(`{"done":{"taskRunId":"%s","output":%s}}`, claimed.Get("claimTasks.tasks.0.taskRunId").Str, output))
	return claiming + completing, err
}

func (st *stepper) smallStep() (time.Duration, error) { return st.step(smallOutput) }

// repeat takes a probe some way into its run.
func (p probe) repeat(count int) error {
	for range count {
		if _, err := p(); err != nil {
			return err
		}
	}
	return nil
}

func stepInSmallRun(s *site) (probe, error) {
	st, err := newStepper(s, "small", stepsInRun, "")
	done := 0
	return func() (time.Duration, error) {
		took, err := st.smallStep()
		if done++; err == nil && done%stepsInRun == 0 {
			err = st.startRun()
		}
		return took, err
	}, err
}

func stepInLongRun(s *site, timed int) (probe, error) {
	st, err := newStepper(s, "long", longRunSteps, "")
	if err != nil {
		return nil, err
	}
	return st.smallStep, probe(st.smallStep).repeat(longRunSteps - timed)
}

func stepInLateRound(s *site, timed int) (probe, error) {
	reviewers, err := s.newUsers("ana")
	if err != nil {
		return nil, err
	}
	st, err := newStepper(s, "late", 1, fmt.Sprintf(
		"  - {step_id: review, type: review, seats: [{role: reviewer, member: ana}], on_changes: {max_rounds: %d}}\n", lateRound+timed))
	if err != nil {
		return nil, err
	}
	var round probe = func() (time.Duration, error) {
		took, err := st.smallStep()
		if err == nil {
			err = reviewers[0].decide(st.runID, "CHANGES_REQUESTED")
		}
		return took, err
	}
	return round, round.repeat(lateRound - 1)
}

func stepAfterLargeOutputs(s *site, timed int) (probe, error) {
	st, err := newStepper(s, "heavy", largeOutputs+timed, "")
	if err != nil {
		return nil, err
	}
	var large probe = func() (time.Duration, error) {
		noise := make([]byte, largeBytes) // It does not compress.
		_, _ = rand.Read(noise)
		return st.step(`"` + base64.StdEncoding.EncodeToString(noise)[:largeBytes-len(`""`)] + `"`)
	}
	return st.smallStep, large.repeat(largeOutputs)
}
