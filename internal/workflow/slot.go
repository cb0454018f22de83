package workflow

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/limits"
)

// Runs wait for the slots of a concurrency key in one queue, and only the first in it may take one. A holder's
// descendants wait in a queue of that holder's, and borrow its slot one at a time. A borrowed slot stays taken until
// lender and borrower have both let go. Whoever stores a run that has left a queue or a slot wakes the first who waits.

// SlotState is how a run stands with its slot.
type SlotState string

// The states of a slot.
const (
	SlotWaiting  SlotState = "waiting"
	SlotHeld     SlotState = "held"
	SlotReleased SlotState = "released"
)

// Slot is a run's claim on a concurrency key. It is replaced, never changed.
type Slot struct {
	// Name is the key as the definition gave it.
	Name  string    `json:"name"`
	State SlotState `json:"state"`
	// Step is the index of the step that asked for it.
	Step int `json:"step"`
	SlotEntry
}

// SlotQueue names a queue for slots.
type SlotQueue struct {
	// Key is a digest of the key and the workflow's owners.
	Key uuid.UUID `json:"key"`
	// LenderID is the ancestor whose slot is borrowed, or zero.
	LenderID uuid.UUID `json:"lender,omitzero"`
}

// SlotEntry is what other runs know of a Slot. The zero entry is none.
type SlotEntry struct {
	SlotQueue
	RunID uuid.UUID `json:"run"`
	Since time.Time `json:"since"`
	Limit int       `json:"limit"`
	// Token is zero while the run waits. Then it names the slot, and is the same for a lender and its borrowers.
	Token uuid.UUID `json:"token,omitzero"`
}

// Held reports whether the run has the slot.
func (e SlotEntry) Held() bool { return e.Token != uuid.Nil }

// CompareWaiters is the order of a queue. The slot table's index repeats it.
func CompareWaiters(a, b SlotEntry) int {
	return cmp.Or(a.Since.Compare(b.Since), bytes.Compare(a.RunID[:], b.RunID[:]))
}

// QueuesToWake lists the queues whose first run may be able to go on, once this entry is gone.
func (e SlotEntry) QueuesToWake() []SlotQueue {
	return adding(nil, e.SlotQueue, SlotQueue{Key: e.Key}, SlotQueue{e.Key, e.RunID})
}

// Entry returns the zero entry unless the run holds a slot or waits for one.
func (s *Slot) Entry() SlotEntry {
	if s == nil || s.State == SlotReleased {
		return SlotEntry{}
	}
	return s.SlotEntry
}

func (s *Slot) waiting() bool { return s != nil && s.State == SlotWaiting }

// admit reports whether a step may open as far as concurrency goes. If not, the run waits for a slot.
func (t *turn) admit(step *Step) (bool, error) {
	if !t.Plan.NeedsSlot(step.Index) {
		return true, nil
	}
	name, err := t.slotName(step)
	if err != nil || t.lacksPayload {
		return false, err
	}
	old := t.Slot
	sameKey := old != nil && old.Name == name
	switch {
	case sameKey && old.State == SlotHeld:
		return true, nil
	case t.awaitsSlot: // An earlier step has just found that there is none.
		return false, nil
	case t.writes.New && len(t.lenders()) > 0: // Its ancestors' slots may not be stored yet.
		t.send(t.ID, Wake)
		return false, nil
	}
	wanted := Slot{Name: name, State: SlotWaiting, Step: step.Index, SlotEntry: SlotEntry{
		SlotQueue: SlotQueue{Key: digestOf(t.access().Owners, name)}, RunID: t.ID, Limit: t.Plan.Concurrency.Limit,
		Since: cmp.Or(t.placeInQueue, t.env.Now),
	}}
	if sameKey && old.waiting() {
		wanted.Key, wanted.Since = old.Key, old.Since
	}
	lender := t.nearestHolder()
	if lender.Held() && lender.Key != wanted.Key {
		return false, fmt.Errorf("it needs a slot of another key while a run above it holds one, which could deadlock: %q", name)
	}
	if wanted.LenderID = lender.RunID; t.mayTake(wanted.SlotEntry, lender.Token) {
		// A run can take a slot again while a borrower still has its earlier one, so each taking gets its own token.
		wanted.State, wanted.Token = SlotHeld, cmp.Or(lender.Token, digestOf(t.ID, t.Version))
	}
	t.setSlot(wanted)
	return wanted.State == SlotHeld, nil
}

// slotName evaluates the key. An undo takes the key that its step had, whatever has become of the values since.
func (t *turn) slotName(step *Step) (string, error) {
	if t.spec(step).Final && t.Slot != nil {
		return t.Slot.Name, nil
	}
	name, err := evaluate(t, nil, t.Plan.Concurrency.Key)
	if err == nil && len(name) > t.env.Limits.NameBytes {
		err = limits.Exceeded("max-name-bytes", t.env.Limits.NameBytes, "it is %d bytes", len(name))
	}
	if err != nil {
		return "", fmt.Errorf("the concurrency key could not be evaluated: %s", summarize(err.Error()))
	}
	return limits.Storable(name), nil
}

// lenders lists the ancestors that wait for this run, and whose slots it may therefore borrow. The nearest is last.
func (r *Run) lenders() []uuid.UUID {
	if r.Parent == nil {
		return nil
	}
	return r.Parent.Ancestors[r.Parent.Detached:]
}

// nearestHolder returns the entry of the nearest of the lenders that holds a slot, or the zero entry.
func (t *turn) nearestHolder() (nearest SlotEntry) {
	for _, ancestorID := range t.lenders() {
		if entry := t.env.Facts.SlotOf(ancestorID); entry.Held() {
			nearest = entry
		}
	}
	return nearest
}

// mayTake reports whether nobody is ahead of the run in its queue, and a slot is free. Where holders disagree on the limit, the lowest counts.
// lent is the token of the slot to borrow, or zero. That slot is free if all who hold it are above this run.
func (t *turn) mayTake(wanted SlotEntry, lent uuid.UUID) bool {
	limit, taken := wanted.Limit, map[uuid.UUID]bool{}
	for _, other := range t.env.Facts.SlotQueue(wanted.SlotQueue) {
		switch sameQueue := other.SlotQueue == wanted.SlotQueue; {
		case other.RunID == t.ID:
		case !other.Held():
			if sameQueue && CompareWaiters(other, wanted) < 0 {
				return false
			}
		case sameQueue && wanted.LenderID != uuid.Nil, other.Token == lent && !slices.Contains(t.lenders(), other.RunID):
			return false
		default:
			limit, taken[other.Token] = min(limit, other.Limit), true
		}
	}
	return wanted.LenderID != uuid.Nil || len(taken) < limit
}

func (t *turn) setSlot(slot Slot) {
	old := t.Slot
	if old != nil && *old == slot {
		return
	}
	if old.Entry().Held() {
		t.wakeNextBorrower(old.SlotEntry)
	}
	if t.Slot = &slot; old != nil && old.State == slot.State && old.Key == slot.Key {
		return
	}
	event := Event{Type: SlotChanged, Step: t.Latest[slot.Step].Key(), Data: details{"state": slot.State}.json()}
	switch {
	case slot.State == SlotWaiting:
		t.emit(event, "the run waits for a slot: %s", slot.Name)
	case slot.State == SlotHeld:
		t.emit(event, "the run took a slot: %s", slot.Name)
		t.tellChildrenOfSlot()
	case !t.Status.Ended(): // A run's last event is its ending, which says enough.
		t.emit(event, "the run no longer needs a slot: %s", slot.Name)
	}
}

// wakeNextBorrower is for a run that gives back a slot after its own lender has let go. The next in line
// is then in the queue of a holder further up, which QueuesToWake does not know.
func (t *turn) wakeNextBorrower(gone SlotEntry) {
	if gone.LenderID == uuid.Nil {
		return
	}
	holder := t.nearestHolder()
	if !holder.Held() || holder.RunID == gone.LenderID {
		return
	}
	queue := SlotQueue{gone.Key, holder.RunID}
	if waiters := only(t.env.Facts.SlotQueue(queue), func(e SlotEntry) bool { return e.SlotQueue == queue && !e.Held() }); len(waiters) > 0 {
		t.send(slices.MinFunc(waiters, CompareWaiters).RunID, Wake)
	}
}

// mayWaitForSlot reports whether a child of an earlier run cannot end until it, or a run that it waits for, gets a slot.
// A child whose cancellation is on its way is about to leave its queue, so it does not count.
func (t *turn) mayWaitForSlot(earlier *Run) bool {
	return (earlier.RetryOfID != uuid.Nil || earlier.FixedOutcome != "") && t.waitsForSlotBelow(earlier)
}

func (t *turn) waitsForSlotBelow(run *Run) (waits bool) {
	if run == nil {
		return false
	}
	// Going on past a find asks for all the runs at once. A borrower does not count, since its family already has the slot.
	waits = run.Slot.waiting() && run.Slot.LenderID == uuid.Nil
	for step := range run.openSteps() {
		if step.Children.Total == 0 {
			continue
		}
		for _, item := range t.env.Facts.Items(step.Children.Of) {
			if item.Running() {
				waits = t.waitsForSlotBelow(t.env.Facts.Run(item.ChildID)) || waits
			} else if item.Number == step.Children.Started && !step.Children.RecheckAt.IsZero() {
				waits = t.waitsForSlotBelow(t.lastRetryOf(item.EarlierID)) || waits
			}
		}
	}
	return waits
}

// tellChildrenOfSlot keeps a descendant from queueing behind the run that waits for it.
func (t *turn) tellChildrenOfSlot() {
	for step := range t.openSteps() {
		t.tellChildren(step, AncestorTookSlot)
	}
}

// releaseIdleSlot gives back a slot, or a place in a queue, that no step needs any more.
func (t *turn) releaseIdleSlot() {
	if t.Slot == nil || t.Slot.State == SlotReleased {
		return
	}
	needed := t.awaitsSlot
	if t.Slot.State == SlotHeld {
		needed = t.Plan.Concurrency.Through == nil || slices.ContainsFunc(t.Latest, t.mayYetNeedSlot)
	}
	if !needed || t.Status.Ended() {
		released := *t.Slot
		released.State = SlotReleased
		t.setSlot(released)
	}
}

// mayYetNeedSlot keeps the slot from a failure in the span until its undo, so that no other run comes between them.
func (t *turn) mayYetNeedSlot(step *Step) bool {
	if step.Status.Ended() || !t.Plan.NeedsSlot(step.Index) {
		return false
	}
	undoes := t.spec(step).Undoes
	return undoes == nil || (t.FixedOutcome != "" && t.FixedOutcome != RunSucceeded && t.Latest[*undoes].Begun)
}

func (r *Run) slotWait() *Wait {
	return &Wait{
		StepRun: r.StepRun(r.Latest[r.Slot.Step]), Reason: ForSlot, Since: r.Slot.Since,
		clause: fmt.Sprintf("it waits for a slot of %q", r.Slot.Name),
	}
}
