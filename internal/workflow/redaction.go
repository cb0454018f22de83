package workflow

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
)

// RedactedTitle replaces the title of a redacted run.
const RedactedTitle = "(redacted)"

// Redaction erases all that users and workers wrote in an ended run, and keeps who did what and when.
// Each method returns one stored part without its content. Whoever stores them must also delete the
// run's payloads, logs and outside IDs. A new field that holds users' text must be blanked here.
type Redaction struct {
	By *member.Member
	At time.Time
}

// Redacted reports whether the run's content has been erased.
func (r *Run) Redacted() bool { return !r.RedactedAt.IsZero() }

// CheckRedactable refuses a run that a redaction may not start from. Its descendants must have ended too.
func (r *Run) CheckRedactable() error {
	switch {
	case r.Parent != nil:
		return fault.New(fault.InvalidState, "the run is a child, and its parent holds copies of its content; redact %s, which takes all its children with it",
			id.Run.Format(r.Parent.Ancestors[0]))
	case !r.Status.Ended():
		return fault.New(fault.InvalidState, "the run is %s; let it end or cancel it, and then redact it", r.Status)
	}
	return nil
}

func (r *Run) refuseRedacted() error {
	if r.Redacted() {
		return fault.New(fault.InvalidState, "the run was redacted, so nothing is left to retry; start a new one")
	}
	return nil
}

// Run blanks a run's own fields, and returns the event that records it.
func (x Redaction) Run(run Run) (Run, Event) {
	run.Title, run.IssueID, run.Input, run.ErrorMessage, run.Labels = RedactedTitle, "", Blob{}, "", nil
	if run.Slot != nil {
		run.Slot = &Slot{State: run.Slot.State, Step: run.Slot.Step}
	}
	run.RedactedAt = x.At
	run.Version++
	return run, Event{RunID: run.ID, Seq: run.Version, Type: RunRedacted, At: x.At, ActorID: x.By.ID, Message: x.By.Handle + " redacted the run"}
}

// Step keeps the names of what the step received, and who asked and answered its questions.
func (x Redaction) Step(step Step) Step {
	step.Output, step.Summary, step.ErrorMessage, step.PreviousError = Blob{}, "", "", ""
	step.Feedback, step.PreviousOutput, step.Requests = Blob{}, Blob{}, nil
	step.OutsideTaskID, step.OutsideTaskRunID, step.Tasks = "", "", nil
	if step.Signal != nil {
		step.Signal = &Signal{SenderID: step.Signal.SenderID}
	}
	step.Given, step.Questions, step.CarriedVotes = slices.Clone(step.Given), slices.Clone(step.Questions), slices.Clone(step.CarriedVotes)
	for i := range step.Given {
		step.Given[i].Blob, step.Given[i].Pointer = Blob{}, ""
	}
	for i := range step.Questions {
		question := &step.Questions[i]
		question.Wording, question.Schema, question.Reply = Blob{}, Blob{}, Blob{}
	}
	for i, vote := range step.CarriedVotes {
		step.CarriedVotes[i] = new(x.Decision(*vote))
	}
	return step
}

// Attempt keeps the attempt's member, status and times.
func (Redaction) Attempt(attempt Attempt) Attempt {
	attempt.Worker, attempt.ErrorMessage, attempt.OutsideTaskID, attempt.OutsideTaskRunID = "", "", "", ""
	return attempt
}

// Decision keeps the verdict and the digest that it was given on.
func (Redaction) Decision(decision Decision) Decision {
	decision.Comment, decision.Note = "", ""
	return decision
}

// Item keeps the item's child and how it ended.
func (Redaction) Item(item Item) Item {
	item.Value, item.Result = nil, nil
	return item
}

// keptDetails are the keys of events' data that hold nothing of a run's content. Any other key is erased.
var keptDetails = []string{
	"attempt", "carried", "count", "decisionRequired", "failed", "group", "override", "position", "previousHolder", "previousHolderId",
	"provenance", "role", "scope", "seated", "state", "status", "stuck", "subjectDigest", "succeeded", "supersededReason", "targets", "total", "verdict",
}

// Event relies on a message quoting users' text only after a colon, as because does.
func (Redaction) Event(event Event) Event {
	event.Message, _, _ = strings.Cut(event.Message, ": ")
	var data map[string]jsontext.Value
	_ = json.Unmarshal(event.Data, &data) // An event may have no data.
	maps.DeleteFunc(data, func(key string, _ jsontext.Value) bool { return !slices.Contains(keptDetails, key) })
	if event.Data = nil; len(data) > 0 {
		event.Data = jsontext.Must(data)
	}
	return event
}
