package blueprint

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
)

// FiringsKept is how many of a trigger's latest firings are stored.
const FiringsKept = 50

// TriggerKind is a value of the schema's TriggerKind.
type TriggerKind string

// The kinds of trigger.
const (
	ScheduleTrigger TriggerKind = "SCHEDULE"
	WebhookTrigger  TriggerKind = "WEBHOOK"
)

// TriggerKey names a trigger. Its state and firings go with the name, from revision to revision.
type TriggerKey struct {
	WorkflowID uuid.UUID
	Name       string
}

// TriggerState is what is stored about a trigger besides its declaration.
type TriggerState struct {
	// NextAt is zero unless the trigger is a schedule of a published workflow.
	NextAt time.Time
	// Secret is empty until one is set.
	Secret string
}

// Trigger is a trigger of a workflow's newest revision, with its state.
type Trigger struct {
	TriggerKey
	TriggerState
	Workflow *Workflow
	Declared *definition.Trigger
}

// NewTrigger joins a workflow's declaration of a trigger with its state.
func NewTrigger(flow *Workflow, declared *definition.Trigger, state TriggerState) *Trigger {
	return &Trigger{TriggerKey{flow.ID, declared.Name}, state, flow, declared}
}

// Kind says whether the trigger is a schedule or a webhook.
func (t *Trigger) Kind() TriggerKind {
	if t.Declared.Schedule != nil {
		return ScheduleTrigger
	}
	return WebhookTrigger
}

// HasSecret reports whether the trigger is a webhook that can accept a delivery.
func (t *Trigger) HasSecret() bool { return t.Kind() == WebhookTrigger && t.Secret != "" }

// Firing is a tick or a delivery. It has the run that it started, or else a message that says why there is none.
type Firing struct {
	At      time.Time
	RunID   uuid.UUID
	Message string
}
