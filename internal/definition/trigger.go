package definition

import (
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition/expression"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// MaxTriggers is the most that one definition has.
const MaxTriggers = 20

// Sender says how the sender of a webhook proves that it knows the trigger's secret.
type Sender string

// The values of a trigger's webhook key.
const (
	GitHubSender   Sender = "github"
	StandardSender Sender = "standard"
	TokenSender    Sender = "token"
)

// Trigger is a way in which runs start by themselves. It has either a Schedule or a Webhook.
type Trigger struct {
	Name string `json:"name"`
	// AgentID starts the runs.
	AgentID uuid.UUID `json:"as"`

	Schedule *Schedule      `json:"schedule,omitempty"`
	Input    jsontext.Value `json:"input,omitempty"`
	// Overlaps lets a tick start a run while the schedule's last run has not ended.
	Overlaps bool `json:"overlaps,omitempty"`

	Webhook Sender             `json:"webhook,omitempty"`
	When    *DeliveryCondition `json:"when,omitempty"`
	// FromBody is a JSON Pointer to the part of the body that becomes the input.
	FromBody string `json:"from_body,omitempty"`
}

// Trigger finds a trigger by name, or returns nil.
func (p *Plan) Trigger(name string) *Trigger {
	if i := slices.IndexFunc(p.Triggers, func(t Trigger) bool { return t.Name == name }); i >= 0 {
		return &p.Triggers[i]
	}
	return nil
}

// DeliveryCondition is a trigger's `when`. It is compiled at first use.
type DeliveryCondition struct {
	source  string
	program *expression.Program
}

// NewDeliveryCondition wraps a source that the compiler has checked.
func NewDeliveryCondition(source string) *DeliveryCondition {
	return &DeliveryCondition{source, expression.DeliveryScope.Program(source)}
}

// Eval decides the condition on a decoded body, which it may overwrite, and on headers by their names in lower case.
func (c *DeliveryCondition) Eval(body any, headers map[string]any) (bool, error) {
	return expression.Condition.Eval(c.program, map[string]any{"body": body, "headers": headers})
}

// MarshalJSON returns the stored form.
func (c *DeliveryCondition) MarshalJSON() ([]byte, error) { return jsontext.From(c.source) }

// UnmarshalJSON reads the stored form.
func (c *DeliveryCondition) UnmarshalJSON(text []byte) error {
	var source string
	err := json.Unmarshal(text, &source)
	*c = *NewDeliveryCondition(source)
	return err
}
