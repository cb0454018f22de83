package client

import (
	"context"
	"fmt"
	"time"
)

// Trigger is a way in which a workflow's runs start by themselves.
type Trigger struct {
	Name string `json:"name"`
	// Kind is SCHEDULE or WEBHOOK.
	Kind string `json:"kind"`
	// NextAt is the next tick of a published workflow's schedule.
	NextAt time.Time `json:"nextAt,omitzero"`
	// Path is where a webhook's sender posts to. It refuses everything until it has a secret.
	Path      string `json:"path,omitempty"`
	HasSecret bool   `json:"hasSecret"`
}

// Firing is one tick or delivery of a trigger.
type Firing struct {
	At time.Time `json:"at"`
	// Run is zero if none was started, or if the caller cannot read it.
	Run RunLink `json:"run,omitzero"`
	// Message says why no run was started.
	Message string `json:"message,omitempty"`
}

// Triggers returns those of a workflow's newest revision.
func (c *Client) Triggers(ctx context.Context, workflowID string) ([]Trigger, error) {
	data, err := listTriggers(ctx, c.repeatable(), workflowID)
	workflow, err := found(data.Workflow, err, "workflow", workflowID)
	if err != nil {
		return nil, err
	}
	return workflow.Triggers, nil
}

// Firings returns a trigger's latest 50, newest first. There are none for a caller who may not edit the workflow.
func (c *Client) Firings(ctx context.Context, workflowID, name string) ([]Firing, error) {
	data, err := listFirings(ctx, c.repeatable(), workflowID)
	workflow, err := found(data.Workflow, err, "workflow", workflowID)
	if err != nil {
		return nil, err
	}
	for _, trigger := range workflow.Triggers {
		if trigger.Name == name {
			return trigger.Firings, nil
		}
	}
	return nil, &Error{Code: CodeNotFound, Message: fmt.Sprintf("the workflow %q has no trigger %q", workflowID, name)}
}

// SetTriggerSecret replaces a webhook trigger's secret with the chosen one or, if that is empty, with one that the server makes.
func (c *Client) SetTriggerSecret(ctx context.Context, workflowID, name, chosen string) (trigger *Trigger, secret string, err error) {
	data, err := setTriggerSecret(ctx, c.unrepeatable(), workflowID, name, chosen)
	trigger, err = answer(&data.SetTriggerSecret.Trigger, err)
	return trigger, data.SetTriggerSecret.Secret, err
}
