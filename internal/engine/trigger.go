package engine

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// triggerCaller is a workflow's trigger. It acts as the agent that the workflow's newest revision names for it.
type triggerCaller struct {
	spaceID uuid.UUID
	blueprint.TriggerKey
}

func (t triggerCaller) space() uuid.UUID { return t.spaceID }

// principal refuses nobody, since a firing whose agent may not act must still be recorded. The start refuses instead.
func (t triggerCaller) principal(f *facts, _ time.Time) (member.Principal, error) {
	principal := member.Principal{Via: member.ViaTrigger}
	if _, declared := t.declared(f); declared != nil {
		principal.Member = f.Member(declared.AgentID)
	}
	return principal, nil
}

// declared returns the workflow's newest revision, and the trigger if that revision has it.
func (t triggerCaller) declared(f *facts) (revision int, _ *definition.Trigger) {
	flow := f.Workflow(id.Workflow.Format(t.WorkflowID))
	if flow == nil {
		return 0, nil
	}
	plan := f.Plan(flow.Newest())
	if plan == nil {
		return flow.RevisionNumber, nil
	}
	return flow.RevisionNumber, plan.Trigger(t.Name)
}

// start makes the trigger's start, and returns the refusal of an input that is past a limit.
func (t triggerCaller) start(bounds limits.Limits, input jsontext.Value) (*workflow.TriggeredStart, error) {
	start, check := &workflow.TriggeredStart{Start: workflow.Start{WorkflowID: id.Workflow.Format(t.WorkflowID), Input: input}, Trigger: t.Name}, bounds.Check()
	start.Prepare(check)
	return start, check.Err()
}

// batchTriggers is what a batch knows and writes of triggers.
type batchTriggers struct {
	schedules table[blueprint.TriggerKey, store.ScheduleState]
	keys      table[string, uuid.UUID]
	writes    *store.TriggerWrites
}

func (b *batch) openTriggers() *batchTriggers {
	if b.triggers == nil {
		b.triggers = &batchTriggers{writes: b.tx.WriteTriggers()}
		b.triggers.schedules.open(b.facts, b.tx.LockSchedules)
		b.triggers.keys.open(b.facts, b.tx.RunsByTriggerKey)
	}
	return b.triggers
}

// maxFiringMessage bounds a reason, which may quote a sender's text.
const maxFiringMessage = 1000

func firingOf(at time.Time, runID uuid.UUID, refusal error) blueprint.Firing {
	if refusal == nil {
		return blueprint.Firing{At: at, RunID: runID}
	}
	message := limits.Storable(refusal.Error())
	return blueprint.Firing{At: at, Message: strings.ToValidUTF8(message[:min(len(message), maxFiringMessage)], "")}
}

// startTriggered stages a start. A refusal is for the firing, while a fault of the server's fails the job.
func (s *stage) startTriggered(start *workflow.TriggeredStart) (runID uuid.UUID, refusal, err error) {
	result, err := s.keep(start.Create(s.newRunID(), s.env))
	switch code := fault.CodeOf(err); code {
	case "":
		return result.RunID, nil, nil
	case fault.Internal, fault.Unavailable:
		return uuid.Nil, nil, err
	default:
		return uuid.Nil, err, nil
	}
}

// Tick starts a run for a schedule's latest tick, records the earlier ones that were due as missed, and moves the schedule on,
// all in one transaction. It returns the firings, oldest first: none if no tick is due, or another replica has the schedule.
func (e *Engine) Tick(ctx context.Context, spaceID uuid.UUID, key blueprint.TriggerKey) ([]blueprint.Firing, error) {
	work := &tickWork{trigger: triggerCaller{spaceID, key}}
	if err := e.submit(ctx, work.trigger, work)[0]; err != nil {
		return nil, err
	}
	return work.firings, nil
}

type tickWork struct {
	trigger triggerCaller
	firings []blueprint.Firing
}

func (*tickWork) demand() groupcommit.Demand { return groupcommit.Demand{Weight: 1} }

var (
	errMissed  = errors.New("missed: no server was working at the time, and only the latest missed tick starts a run")
	errOverlap = errors.New("skipped: the schedule's last run, or a retry of it, had not ended; `overlap: allow` starts one anyway")
)

func (w *tickWork) decide(s *stage) (err error) {
	triggers, key := s.openTriggers(), w.trigger.TriggerKey
	state := triggers.schedules.get(key)
	_, declared := w.trigger.declared(s.facts)
	if w.firings = nil; s.facts.incomplete || state.NextAt.IsZero() || state.NextAt.After(s.env.Now) || declared == nil || declared.Schedule == nil {
		return nil
	}
	// There are no ticks if the time zone's rules have changed since NextAt was stored. That tick is still owed.
	ticks := declared.Schedule.Between(state.NextAt, s.env.Now, blueprint.FiringsKept)
	if len(ticks) == 0 {
		ticks = []time.Time{state.NextAt.UTC()}
	}
	for _, missed := range ticks[:len(ticks)-1] {
		w.firings = append(w.firings, firingOf(missed, uuid.Nil, errMissed))
	}
	start, refusal := w.trigger.start(s.env.Limits, declared.Input)
	start.ScheduledAt = ticks[len(ticks)-1]
	if state.LastRunOpen && !declared.Overlaps {
		refusal = errOverlap
	}
	var runID uuid.UUID
	if refusal == nil {
		runID, refusal, err = s.startTriggered(start)
	}
	w.firings = append(w.firings, firingOf(start.ScheduledAt, runID, refusal))
	if state.NextAt = declared.Schedule.After(s.env.Now); runID != uuid.Nil {
		state.LastRunID, state.LastRunOpen = runID, true
	}
	s.accepted = func() {
		triggers.schedules.set(key, state)
		triggers.writes.Schedules[key] = state
		triggers.writes.Firings[key] = append(triggers.writes.Firings[key], w.firings...)
	}
	return err
}

// Posted is a delivery to a webhook trigger, whose sender has been verified.
type Posted struct {
	blueprint.TriggerKey
	// Revision is the workflow's revision by which the delivery was read.
	Revision int
	// Key is the same whenever the sender repeats the delivery, and differs between triggers. It is empty if the sender gave no ID.
	Key   string
	Input jsontext.Value
	// Refusal, if set, is why the delivery starts no run.
	Refusal error
}

// Received is what became of a delivery. It has a run or a refusal.
type Received struct {
	RunID uuid.UUID
	// Repeat says that an earlier delivery with the same key started the run.
	Repeat  bool
	Refusal error
}

// ErrRevised means that nothing was done, because the workflow has a newer revision than a delivery was read by.
var ErrRevised = fault.New(fault.Unavailable, "the workflow was changed while the delivery was being read; send it again")

// Receive starts a run for a delivery, unless it is a repeat or is refused, and records the firing of any but a repeat.
func (e *Engine) Receive(ctx context.Context, spaceID uuid.UUID, posted Posted) (Received, error) {
	work := &receiveWork{trigger: triggerCaller{spaceID, posted.TriggerKey}, posted: posted}
	if posted.Refusal == nil {
		work.start, work.posted.Refusal = work.trigger.start(e.Limits, posted.Input)
	}
	// If another replica receives the same delivery at once, one commit is rolled back, and its next try finds the run.
	if err := e.submit(ctx, work.trigger, work)[0]; err != nil {
		return Received{}, err
	}
	return work.received, nil
}

type receiveWork struct {
	trigger  triggerCaller
	posted   Posted
	start    *workflow.TriggeredStart
	received Received
}

func (w *receiveWork) demand() groupcommit.Demand {
	return groupcommit.Demand{Weight: 1, Bytes: len(w.posted.Input)}
}

func (w *receiveWork) decide(s *stage) (err error) {
	triggers, key := s.openTriggers(), w.posted.Key
	if key != "" {
		if earlier := triggers.keys.get(key); earlier != uuid.Nil {
			w.received = Received{RunID: earlier, Repeat: true}
			return nil
		}
	}
	if revision, _ := w.trigger.declared(s.facts); s.facts.incomplete || revision != w.posted.Revision {
		return ErrRevised
	}
	if w.received = (Received{Refusal: w.posted.Refusal}); w.received.Refusal == nil {
		w.received.RunID, w.received.Refusal, err = s.startTriggered(w.start)
	}
	s.accepted = func() {
		runID, trigger := w.received.RunID, w.posted.TriggerKey
		if key != "" && runID != uuid.Nil {
			triggers.keys.set(key, runID)
			triggers.writes.Keys[key] = runID
		}
		triggers.writes.Firings[trigger] = append(triggers.writes.Firings[trigger], firingOf(s.env.Now, runID, w.received.Refusal))
	}
	return err
}
