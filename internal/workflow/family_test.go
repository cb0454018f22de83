package workflow_test

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// deliverAll delivers messages until there are none, and prints what follows.
func (w *world) deliverAll() (out []string) {
	for count := 0; len(w.Mail) > 0; count++ {
		if count > 100_000 {
			w.t.Fatalf("the messages never end: %v", w.Mail)
		}
		out = append(out, w.mustDeliver(w.TakeMail())...)
	}
	return out
}

// deliver plays "deliver [N] [again]", which delivers all the mail, or its Nth message alone.
func (w *world) deliver(l line) []string {
	if l.word(1) == "" {
		return w.deliverAll()
	}
	index := w.number(l.word(1)) - 1
	message := w.Mail[index]
	if !l.has("again") {
		w.Mail = slices.Delete(w.Mail, index, index+1)
	}
	return w.mustDeliver(&workflow.Deliver{RunID: message.To, Messages: []workflow.Message{message}})
}

func (w *world) mustDeliver(deliver *workflow.Deliver) []string {
	outcome, err := w.apply(nil, deliver)
	if err != nil {
		w.t.Fatalf("deliver %v: %v", deliver.Messages, err)
	}
	return w.eventsOf(outcome)
}

func (w *world) preview(l line) ([]string, error) {
	steps, err := w.run.PreviewRetry(w.optionalNumber(l, "revision"), w.Space)
	return each(steps, func(step *workflow.RetryStep) string {
		return fmt.Sprintf("%s%s%s: %s", step.StepID, when(step.Kept, ", kept"), when(step.Repeated, ", repeated"), step.Reason)
	}), err
}

// describeFamily is the part of describe that concerns several runs, or what passes from one run to another.
func (w *world) describeFamily(run *workflow.Run, what string, step *workflow.StepRun) []string {
	switch what {
	case "runs":
		return each(w.Runs(), func(r *workflow.Run) string {
			return fmt.Sprintf("%s: %s revision %d, %s%s%s%s", nameOf(r.ID), w.Workflow(id.Workflow.Format(r.WorkflowID)).Key, r.Revision, r.Status,
				when(r.Priority != "", ", "+string(r.Priority)), when(r.Parent != nil, ", child of "+nameOf(r.ParentID())), when(r.RetryOfID != uuid.Nil, ", retry of "+nameOf(r.RetryOfID)))
		})
	case "slots":
		return each(w.Runs(), func(r *workflow.Run) string {
			if entry := r.Slot.Entry(); entry.RunID != uuid.Nil {
				return fmt.Sprintf("%s: %s %s%s", nameOf(r.ID), r.Slot.Name, r.Slot.State, when(entry.LenderID != uuid.Nil, ", from "+nameOf(entry.LenderID)))
			}
			return ""
		})
	case "queue":
		var tasks []workflow.QueuedTask
		for _, r := range w.Runs() {
			tasks = r.AppendReadyTasks(tasks, w.Now)
		}
		slices.SortFunc(tasks, workflow.CompareTasks)
		return each(tasks, func(task workflow.QueuedTask) string {
			return nameOf(task.RunID) + ": " + w.Run(task.RunID).Plan.Steps[task.Step].ID
		})
	case "input":
		return []string{"input: " + w.value(run.Input, "").Text()}
	case "labels":
		return each(run.Labels, func(label workflow.Label) string { return label.Name + " = " + label.Value })
	case "children":
		return []string{fmt.Sprintf("%+v", *cmp.Or(step.ChildProgress(), &workflow.ChildProgress{}))}
	case "key":
		key := w.lastClaim.IdempotencyKey(func(item workflow.ContextItem) jsontext.Value {
			return w.Value(w.lastClaim.StepRun.Run.ID, item.Blob, item.Pointer)
		})
		if !slices.Contains(w.taskKeys, key) {
			w.taskKeys = append(w.taskKeys, key)
		}
		return []string{fmt.Sprint("key ", 1+slices.Index(w.taskKeys, key))}
	}
	w.t.Fatalf("cannot show %q", what)
	return nil
}

// awaitsSlot reports whether a run is in a queue for a slot, or is a new child that has yet to ask for one.
func (w *world) awaitsSlot(run *workflow.Run) bool {
	if run.Status.Ended() {
		return false
	}
	entry := run.Slot.Entry()
	return (entry.RunID != uuid.Nil && !entry.Held()) || slices.Contains(w.Mail, workflow.Message{To: run.ID, From: run.ID, Kind: workflow.Wake})
}

func isBelow(run, other *workflow.Run) bool {
	return run.Parent != nil && slices.Contains(run.Parent.Ancestors, other.ID)
}

// checkFamilies runs after every accepted command, and looks at all the runs together.
func (w *world) checkFamilies(outcome *workflow.Outcome) {
	var holders, waiters []*workflow.Run
	for _, run := range w.Runs() {
		switch entry := run.Slot.Entry(); {
		case entry.RunID == uuid.Nil:
		case run.Status.Ended():
			w.t.Fatalf("%s has ended, and its slot is %s", nameOf(run.ID), run.Slot.State)
		case entry.Held():
			holders = append(holders, run)
		default:
			waiters = append(waiters, run)
		}
		w.checkChildren(run)
	}
	for _, part := range outcome.Flat() {
		if was, is := part.Writes.Before.Slot.Entry(), part.Writes.Run.Slot.Entry(); is.Held() && is.Token != was.Token {
			w.checkAdmission(w.Run(is.RunID), holders, waiters)
		}
	}
}

// checkAdmission sees that a run that has just taken a slot passed nobody, and kept within its limit.
// It counts the holders that have none below them, since a holder's descendants work in its place.
func (w *world) checkAdmission(run *workflow.Run, holders, waiters []*workflow.Run) {
	for _, waiter := range waiters {
		if waiter.Slot.SlotQueue == run.Slot.SlotQueue && waiter.Slot.Since.Before(run.Slot.Since) {
			w.t.Fatalf("%s took a slot ahead of %s", nameOf(run.ID), nameOf(waiter.ID))
		}
	}
	holders = slices.DeleteFunc(slices.Clone(holders), func(other *workflow.Run) bool { return other.Slot.Key != run.Slot.Key })
	atWork := 0
	for _, holder := range holders {
		if !slices.ContainsFunc(holders, func(other *workflow.Run) bool { return isBelow(other, holder) }) {
			atWork++
		}
		if holder != run && holder.Slot.Token == run.Slot.Token && !isBelow(run, holder) {
			w.t.Fatalf("%s and %s use one slot side by side", nameOf(run.ID), nameOf(holder.ID))
		}
	}
	if run.Slot.LenderID == uuid.Nil && atWork > run.Slot.Limit {
		w.t.Fatalf("%d runs hold slots of %q, whose limit is %d", atWork, run.Slot.Name, run.Slot.Limit)
	}
}

// checkChildren compares a run's counts with its children. Once all mail has arrived, no child outlives its step.
func (w *world) checkChildren(run *workflow.Run) {
	for _, step := range run.Latest {
		if !step.Status.Open() || run.Plan.Steps[step.Index].Child == nil {
			continue
		}
		running := 0
		for _, item := range w.Items(step.Children.Of) {
			if item.Running() {
				if running++; len(w.Mail) == 0 && w.Run(item.ChildID).Status.Ended() {
					w.t.Fatalf("%s has not heard that %s ended", nameOf(run.ID), nameOf(item.ChildID))
				}
			}
		}
		if progress := run.StepRun(step).ChildProgress(); running != progress.Running || running > run.Plan.Steps[step.Index].Child.MaxParallel {
			w.t.Fatalf("step %d of %s has %d children running, and counts %+v", step.Index, nameOf(run.ID), running, progress)
		}
	}
	if len(w.Mail) == 0 && run.Parent != nil && run.RetryOfID == uuid.Nil && run.Outcome() == nil {
		if step := w.Run(run.ParentID()).Latest[run.Parent.Step.Index]; !step.Status.Open() || step.Key() != run.Parent.Step.StepKey {
			w.t.Fatalf("%s goes on, though the step that started it has ended", nameOf(run.ID))
		}
	}
}
