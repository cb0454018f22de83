package sandbox

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// records are what a server keeps in its tables about runs.
type records struct {
	runIDs     []uuid.UUID
	runs       map[uuid.UUID]*record
	items      map[workflow.StepRef][]*workflow.Item
	outsideIDs map[workflow.OutsideKey]*workflow.OutsideID
	requests   map[string]*workflow.Request
	// The rest are indexes into the runs.
	slots    map[uuid.UUID]workflow.SlotEntry
	due      map[uuid.UUID]time.Time
	toDecide map[uuid.UUID]int
}

// record is one run with its history.
type record struct {
	run       *workflow.Run
	retryID   uuid.UUID
	lease     workflow.Lease
	events    []workflow.Event
	payloads  map[int]jsontext.Value
	pastSteps map[workflow.StepKey]*workflow.Step
	attempts  map[int]*workflow.Attempt
	decisions map[int]*workflow.Decision
}

func newRecords() records {
	return records{
		runs: map[uuid.UUID]*record{}, items: map[workflow.StepRef][]*workflow.Item{},
		outsideIDs: map[workflow.OutsideKey]*workflow.OutsideID{}, requests: map[string]*workflow.Request{},
		slots: map[uuid.UUID]workflow.SlotEntry{}, due: map[uuid.UUID]time.Time{}, toDecide: map[uuid.UUID]int{},
	}
}

// of returns an empty record for a run that does not exist.
func (r *records) of(runID uuid.UUID) *record {
	if found := r.runs[runID]; found != nil {
		return found
	}
	return &record{}
}

// commit stores the outcomes of one command. Messages are addressed last, since they depend on all that was written.
func (s *Space) commit(outcomes []*workflow.Outcome) {
	for _, outcome := range outcomes {
		if outcome.Writes.New {
			s.create(outcome.Writes)
		}
		s.storeState(outcome.Writes.Run)
		s.storeHistory(outcome.Writes)
		s.storeItems(outcome.Writes.Items)
	}
	for _, outcome := range outcomes {
		s.post(outcome)
	}
}

func (s *Space) create(writes *workflow.Writes) {
	run := writes.Run
	s.runIDs = append(s.runIDs, RunID(len(s.runIDs)+1))
	s.runs[run.ID] = &record{
		payloads: map[int]jsontext.Value{}, pastSteps: map[workflow.StepKey]*workflow.Step{},
		attempts: map[int]*workflow.Attempt{}, decisions: map[int]*workflow.Decision{},
	}
	s.of(run.RetryOfID).retryID = run.ID
	if writes.Request.Key != "" {
		s.requests[writes.Request.Key] = &writes.Request
	}
}

// stored returns a value as it would be read back from a table.
func stored[T any](value T) (read T) {
	if err := json.Unmarshal(jsontext.Must(value), &read); err != nil {
		panic(fmt.Errorf("read back %T: %w", value, err))
	}
	return read
}

func (s *Space) storeState(state *workflow.Run) {
	run, kept := stored(state), s.runs[state.ID]
	run.ID, run.AsOf = state.ID, s.Now
	run.Latest, run.LiveSeats, run.ActiveDecisions = stored(state.Latest), stored(state.LiveSeats), stored(state.ActiveDecisions)
	run.SetPlan(state.Plan)
	for _, seat := range run.LiveSeats {
		seat.RunID = run.ID
	}
	if kept.run != nil {
		s.countReviews(kept.run, -1)
	}
	kept.run = run
	s.countReviews(run, 1)
	setOrDelete(s.slots, run.ID, run.Slot.Entry())
	setOrDelete(s.due, run.ID, run.NextReconcileAt)
}

func setOrDelete[V comparable](index map[uuid.UUID]V, runID uuid.UUID, value V) {
	var none V
	if index[runID] = value; value == none {
		delete(index, runID)
	}
}

func (s *Space) countReviews(run *workflow.Run, sign int) {
	for _, step := range run.Latest {
		for _, entry := range step.Inbox {
			if entry.Kind == workflow.ToDecide {
				s.toDecide[entry.MemberID] += sign
			}
		}
	}
}

func (s *Space) storeHistory(writes *workflow.Writes) {
	kept := s.runs[writes.Run.ID]
	kept.events = append(kept.events, writes.Events...)
	for _, decision := range slices.Concat(stored(writes.SupersededDecisions), kept.run.ActiveDecisions) {
		decision.RunID, kept.decisions[decision.Number] = kept.run.ID, decision
	}
	for _, number := range writes.DeletedDecisions {
		delete(kept.decisions, number)
	}
	for _, step := range stored(writes.PastSteps) {
		kept.pastSteps[step.Key()] = step
	}
	for _, attempt := range stored(writes.EndedAttempts) {
		if kept.attempts[attempt.Serial] != nil {
			panic(fmt.Sprintf("attempt %d ended twice", attempt.Serial)) // A unique key refuses this on a server.
		}
		kept.attempts[attempt.Serial] = attempt
	}
	for _, payload := range writes.Payloads {
		kept.payloads[payload.Number] = payload.Text
	}
	for _, number := range writes.CopiedPayloads {
		kept.payloads[number] = s.of(kept.run.RetryOfID).payloads[number]
	}
	for _, outside := range writes.OutsideIDs {
		s.outsideIDs[outside.OutsideKey] = &outside
	}
	if writes.Lease != nil {
		kept.lease = *writes.Lease
	}
}

func (s *Space) storeItems(items map[workflow.ItemKey]*workflow.Item) {
	for key, item := range items {
		list := s.items[key.Step]
		list = append(list, make([]*workflow.Item, max(key.Number+1-len(list), 0))...)
		list[key.Number] = stored(item)
		list[key.Number].ItemKey, s.items[key.Step] = key, list
	}
}
