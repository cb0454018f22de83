package workflow

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
)

// workflowKind is a step that runs another workflow, once or for each item of a list.
// The step holds only counts, and each item is stored apart, so an item costs the same in a list of any length.
type workflowKind struct{ passiveKind }

// Children is a workflow step's progress.
type Children struct {
	// Of is the step run under which the items are stored. In a step that a retry kept, it is of an earlier run.
	Of    StepRef `json:"of"`
	Total int     `json:"total,omitempty"`
	// Started is also the number of the next item. Failed includes those that were canceled.
	Started     int `json:"started,omitempty"`
	Succeeded   int `json:"succeeded,omitempty"`
	Failed      int `json:"failed,omitempty"`
	ResultBytes int `json:"result_bytes,omitempty"`
	// RecheckAt is set while the next item waits for its child of an earlier run to end.
	RecheckAt time.Time `json:"recheck_at,omitzero"`

	// The rest is what the children that have ended mean for who may start the step again.
	// Reviewed says that one was reviewed, and StoppedByID is who stopped the one that failed the step.
	Reviewed    bool      `json:"reviewed,omitempty"`
	StoppedByID uuid.UUID `json:"stopped_by,omitzero"`
	// ObjectedTo are the members excluded at a review of theirs that ended with an objection.
	ObjectedTo []uuid.UUID `json:"objected_to,omitempty"`
}

func (c Children) running() int { return c.Started - c.Succeeded - c.Failed }

// ChildProgress counts a workflow step's items for the API.
type ChildProgress struct{ Total, Running, Succeeded, Failed int }

// ChildProgress is nil but for a workflow step that has opened. A step that has ended no longer follows its children.
func (s *StepRun) ChildProgress() *ChildProgress {
	c := s.Children
	if c.Of == (StepRef{}) {
		return nil
	}
	progress := &ChildProgress{Total: c.Total, Succeeded: c.Succeeded, Failed: c.Failed}
	if s.Status.Open() {
		progress.Running = c.running()
	}
	return progress
}

// ItemKey names an item of a workflow step. Items are numbered from 0.
type ItemKey struct {
	Step   StepRef
	Number int
}

// Item is one child that a workflow step starts. It is replaced, never changed.
type Item struct {
	ItemKey `json:"-"`
	// Value is the item of the list, until its child has it.
	Value jsontext.Value `json:"value,omitempty"`
	// Lineage becomes the child's. It is the same for the same item in a retry.
	Lineage uuid.UUID `json:"lineage"`
	// EarlierID is the item's child in a run that this one retries. Repeats says that it is not kept, even if it succeeded.
	EarlierID uuid.UUID `json:"earlier,omitzero"`
	Repeats   bool      `json:"repeats,omitempty"`
	ChildID   uuid.UUID `json:"child,omitzero"`
	// Status and Result are set once the child is known to have ended.
	Status RunStatus      `json:"status,omitempty"`
	Result jsontext.Value `json:"result,omitempty"`
}

// Running reports whether the item has a child that is not known to have ended.
func (i *Item) Running() bool { return i.ChildID != uuid.Nil && i.Status == "" }

func (t *turn) putItem(item Item) {
	if t.writes.Items == nil {
		t.writes.Items = map[ItemKey]*Item{}
	}
	t.writes.Items[item.ItemKey] = &item
}

// item returns nil while the item is not loaded.
func (t *turn) item(key ItemKey) *Item {
	if item := t.writes.Items[key]; item != nil {
		return item
	}
	return t.env.Facts.Item(key)
}

func (workflowKind) open(t *turn, step *Step) {
	values, err := t.itemValues(t.spec(step).Child.ForEach)
	if err != nil {
		t.failStep(step, StepFailed, err.Error())
		return
	}
	earlier := map[uuid.UUID]Item{}
	if step.EarlierChildren != (StepRef{}) {
		for _, item := range t.env.Facts.Items(step.EarlierChildren) {
			earlier[item.Lineage] = *item
		}
	}
	step.Children = Children{Of: StepRef{t.ID, step.Key()}, Total: len(values)}
	work := t.workDigest(step, func(item ContextItem) jsontext.Value { return t.partOf(item.Blob, item.Pointer) })
	if len(values) > 1 {
		t.storePartsApart(step)
	}
	occurrences := map[uuid.UUID]int{}
	for number, value := range values {
		same := digestOf(work, canonical(value))
		occurrences[same]++
		lineage := digestOf(same, occurrences[same])
		before := earlier[lineage]
		t.putItem(Item{
			ItemKey: ItemKey{step.Children.Of, number}, Value: value, Lineage: lineage, EarlierID: cmp.Or(before.ChildID, before.EarlierID),
			Repeats: step.RepeatsChildren || (before.Repeats && before.ChildID == uuid.Nil),
		})
	}
	step.StartedAt, step.Since, step.DeadlineAt = t.env.Now, t.env.Now, t.after(t.spec(step).Timeout)
	t.setStatus(step, StepWaiting)
}

// storePartsApart stores each part that a step receives by itself. The value that it is part of may hold the whole list, which starting a child must not read.
func (t *turn) storePartsApart(step *Step) {
	for i, given := range step.Given {
		if given.Pointer != "" {
			step.Given[i].Blob, step.Given[i].Pointer = t.keep(t.partOf(given.Blob, given.Pointer)), ""
		}
	}
}

// itemValues reads the list of a for_each. A step that has none has one item, which is null.
func (t *turn) itemValues(forEach *definition.Binding) (values []jsontext.Value, err error) {
	if forEach == nil {
		return make([]jsontext.Value, 1), nil
	}
	source, err := t.bind(*forEach)
	if err != nil {
		return nil, err
	}
	list := t.partOf(source.Blob, source.Pointer)
	switch {
	case t.lacksPayload:
	case list.IsNull() || json.Unmarshal(list, &values) != nil:
		return nil, fmt.Errorf("its `for_each` needs a list, and was given: %s", summarize(string(jsontext.Must(list))))
	case len(values) > t.env.Limits.Items:
		return nil, limits.Exceeded("max-items", t.env.Limits.Items, "its `for_each` has %d items", len(values))
	}
	return values, nil
}

func (k workflowKind) update(t *turn, step *Step) {
	if err := t.startChildren(step); err != nil {
		t.failStep(step, StepFailed, err.Error())
	}
	if c := step.Children; step.Status.Open() && c.Succeeded+c.Failed == c.Total {
		k.succeed(t, step)
	}
}

func (workflowKind) succeed(t *turn, step *Step) {
	type entry struct {
		Run    string         `json:"run"`
		Status RunStatus      `json:"status"`
		Result jsontext.Value `json:"result"`
	}
	var stored []*Item
	entries := make([]entry, step.Children.Total)
	for number := range entries {
		item := t.writes.Items[ItemKey{step.Children.Of, number}]
		if item == nil && stored == nil {
			stored = t.env.Facts.Items(step.Children.Of)
		}
		if item == nil && len(stored) < len(entries) {
			return
		} else if item == nil {
			item = stored[number]
		}
		entries[number] = entry{id.Run.Format(item.ChildID), item.Status, item.Result}
	}
	output := jsontext.Must(entries)
	if t.spec(step).Child.ForEach == nil {
		output = entries[0].Result
	}
	check := t.env.Limits.Check()
	if check.Payload("the list of its children's results", output); check.Err() != nil {
		t.failStep(step, StepFailed, check.Err().Error())
		return
	}
	t.setOutput(step, output, "")
	t.endStep(step, StepSucceeded)
}

// noteEndedChildren takes in the endings of children, and passes over those that no open step waits for.
func (t *turn) noteEndedChildren(childIDs []uuid.UUID) {
	progressed := map[int]bool{}
	for _, childID := range childIDs {
		child := t.env.Facts.Run(childID)
		if child == nil || child.Parent == nil || child.Parent.Step.RunID != t.ID || !child.Status.Ended() {
			continue
		}
		step := t.Latest[child.Parent.Step.Index]
		if !step.Status.Open() || step.Key() != child.Parent.Step.StepKey {
			continue
		}
		if item := t.item(ItemKey{child.Parent.Step, child.Parent.Item}); item != nil && item.ChildID == childID && item.Running() {
			progressed[step.Index] = true
			if err := t.recordEnding(step, *item, child); err != nil {
				t.failStep(step, StepFailed, err.Error())
			}
		}
	}
	for step := range t.openSteps() {
		if c := step.Children; progressed[step.Index] && t.spec(step).Child.ForEach != nil {
			t.emit(Event{Type: ChildrenEnded, Step: step.Key(), Data: details{"total": c.Total, "succeeded": c.Succeeded, "failed": c.Failed}.json()},
				"%d of the %d runs of %q have ended", c.Succeeded+c.Failed, c.Total, t.name(step))
		}
	}
}

// recordEnding counts a child that has ended, whose authors become the step's. An error fails the step.
func (t *turn) recordEnding(step *Step, item Item, child *Run) error {
	result, pointer := child.ResultSource()
	item.Value, item.ChildID, item.Status = nil, child.ID, child.Status
	item.Result, _ = t.readOf(child, result).At(pointer)
	t.putItem(item)
	for _, done := range child.Latest {
		step.Authors = adding(step.Authors, done.Authors...)
	}
	step.Children.Reviewed = step.Children.Reviewed || child.wasReviewed()
	step.Children.ObjectedTo = adding(step.Children.ObjectedTo, child.objectedTo(t.env.Facts)...)
	if child.Status == RunSucceeded {
		step.Children.Succeeded++
	} else if step.Children.Failed++; !t.spec(step).Child.ContinueOnFailure {
		step.Children.StoppedByID = child.stoppedBy(t.env.Facts)
		return fmt.Errorf("its child %s %s%s", child.NodeID(), endedWords(string(child.Status)), because(child.ErrorMessage))
	}
	if step.Children.ResultBytes += len(item.Result); step.Children.ResultBytes > t.env.Limits.PayloadBytes {
		return limits.Exceeded("max-payload-bytes", t.env.Limits.PayloadBytes, "its children's results come to %d bytes", step.Children.ResultBytes)
	}
	return nil
}

func (workflowKind) timers(_ *definition.Step, step *Step, timers []timer) []timer {
	timers = appendTimer(timers, timer{kind: deadline, at: step.DeadlineAt, step: step})
	return appendTimer(timers, timer{kind: recheck, at: step.Children.RecheckAt, step: step})
}

func (workflowKind) fire(t *turn, due timer) {
	if due.kind == recheck {
		due.step.Children.RecheckAt = time.Time{}
		return
	}
	t.failStep(due.step, StepFailed, timedOut(t.spec(due.step)))
}

func (workflowKind) holdup(_ *Run, step *Step, _ Roster) holdup {
	return holdup{reason: ForChildren, children: step.Children}
}

func (workflowKind) describe(h holdup, _ Roster) string {
	switch c := h.children; {
	case c.running() == 0 && !c.RecheckAt.IsZero():
		return "it waits for a child of the run that this one retries to end"
	case c.Total == 1:
		return "it waits for its child run"
	default:
		return fmt.Sprintf("it waits for %d of its %d child runs", c.Total-c.Succeeded-c.Failed, c.Total)
	}
}

func (workflowKind) inbox(*turn, *Step, *inboxList) {}

func (workflowKind) cancel(t *turn, step *Step) { t.tellChildren(step, StepClosed) }
