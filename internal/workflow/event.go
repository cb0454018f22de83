package workflow

import (
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// EventType is a value of the schema's RunEventType.
type EventType string

// The types of event.
const (
	RunCreated         EventType = "RUN_CREATED"
	RunStatusChanged   EventType = "RUN_STATUS_CHANGED"
	StepStatusChanged  EventType = "STEP_STATUS_CHANGED"
	AttemptStarted     EventType = "ATTEMPT_STARTED"
	AttemptFailed      EventType = "ATTEMPT_FAILED"
	ReworkStarted      EventType = "REWORK_STARTED"
	SeatAdded          EventType = "SEAT_ADDED"
	SeatChanged        EventType = "SEAT_CHANGED"
	SeatRemoved        EventType = "SEAT_REMOVED"
	DecisionRecorded   EventType = "DECISION_RECORDED"
	DecisionSuperseded EventType = "DECISION_SUPERSEDED"
	DecisionsCleared   EventType = "DECISIONS_CLEARED"
	ReviewEscalated    EventType = "REVIEW_ESCALATED"
	OutcomeFixed       EventType = "OUTCOME_FIXED"
	SignalReceived     EventType = "SIGNAL_RECEIVED"
	ChildrenEnded      EventType = "CHILDREN_ENDED"
	SlotChanged        EventType = "SLOT_CHANGED"
	QuestionAsked      EventType = "QUESTION_ASKED"
	QuestionAnswered   EventType = "QUESTION_ANSWERED"
	TaskRetried        EventType = "TASK_RETRIED"
	StuckChanged       EventType = "STUCK_CHANGED"
	RunRedacted        EventType = "RUN_REDACTED"
)

// Event is one entry of a run's audit trail. It never holds a decision's
// comment or note, which clearDecisions must be able to delete.
type Event struct {
	RunID          uuid.UUID      `json:"-"`
	Seq            int            `json:"-"`
	Type           EventType      `json:"type"`
	At             time.Time      `json:"-"`
	ActorID        uuid.UUID      `json:"-"`
	MemberID       uuid.UUID      `json:"member,omitzero"`
	From           Optional       `json:"from,omitempty"`
	To             Optional       `json:"to,omitempty"`
	Message        string         `json:"message"`
	Data           jsontext.Value `json:"data,omitempty"`
	Step           StepKey        `json:"step,omitzero"`
	SeatNumber     int            `json:"seat,omitempty"`
	DecisionNumber int            `json:"decision,omitempty"`
}

// NodeID is the event's ID in the API.
func (e *Event) NodeID() string { return id.Event.Format(e.RunID, e.Seq) }

// details are an event's other facts.
type details map[string]any

// json leaves out the empty strings.
func (d details) json() jsontext.Value {
	for key, value := range d {
		if value == "" {
			delete(d, key)
		}
	}
	return jsontext.Must(d)
}

func (t *turn) emit(event Event, format string, args ...any) {
	t.Version++
	event.RunID, event.Seq, event.At = t.ID, t.Version, t.env.Now
	event.Message = fmt.Sprintf(format, args...)
	if t.actor != nil {
		event.ActorID = t.actor.ID
	}
	t.writes.Events = append(t.writes.Events, event)
}

// words turns an enum value into words for a sentence.
func words[T ~string](value T) string {
	return strings.ReplaceAll(strings.ToLower(string(value)), "_", " ")
}

// because appends the start of a reason to a sentence, if there is one.
func because[T ~string](reason T) string {
	if reason == "" {
		return ""
	}
	return ": " + summarize(string(reason))
}

// listing joins names as a sentence does, and counts those past the first few.
func listing(names []string, conjunction string) string {
	const most = 8
	if len(names) > most {
		names = append(names[:most-1:most-1], fmt.Sprintf("%d others", len(names)-most+1))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
