package client

import (
	"context"
	"encoding/json"
	"iter"
	"time"
)

// WorkflowStatus says whether a workflow starts runs.
type WorkflowStatus string

// Only a published workflow starts runs.
const (
	WorkflowDraft     WorkflowStatus = "DRAFT"
	WorkflowPublished WorkflowStatus = "PUBLISHED"
	WorkflowArchived  WorkflowStatus = "ARCHIVED"
)

// WorkflowRef names a workflow. Either field serves wherever a workflow's ID is asked for.
type WorkflowRef struct {
	ID  string `json:"id"`
	Key string `json:"key"`
}

// Workflow is a reusable plan, as of its newest revision.
type Workflow struct {
	WorkflowRef
	Name        string `json:"name"`
	Description string `json:"description"`
	// Definition is the YAML or JSON text as it was saved.
	Definition      string         `json:"definition"`
	Status          WorkflowStatus `json:"status"`
	RevisionNumber  int            `json:"revisionNumber"`
	CurrentRevision Revision       `json:"currentRevision"`
	CreatedAt       time.Time      `json:"createdAt"`
	UpdatedAt       time.Time      `json:"updatedAt"`
	Access          WorkflowAccess `json:"access"`
	// ViewerCanStart and ViewerCanEdit say what the client's member may do with it.
	ViewerCanStart bool `json:"viewerCanStart"`
	ViewerCanEdit  bool `json:"viewerCanEdit"`
}

// Revision holds what the server compiled from a definition.
type Revision struct {
	// InputSchema is the JSON Schema that a run's input must meet, or JSON null.
	InputSchema json.RawMessage `json:"inputSchema"`
}

// DefinitionCheck is the server's opinion of a definition.
type DefinitionCheck struct {
	// Valid is true when no problem is an error.
	Valid    bool      `json:"valid"`
	Problems []Problem `json:"problems"`
	// Name and Description are the definition's own, and empty if it has none.
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	// Key is the one that a workflow of that name gets by default.
	Key string `json:"key,omitempty"`
	// Steps is empty unless the definition is valid.
	Steps []DeclaredStep `json:"steps,omitempty"`
}

// DeclaredStep is a step of a definition.
type DeclaredStep struct {
	StepID string `json:"stepId"`
	// WorkflowKey names the workflow that a workflow step runs.
	WorkflowKey string `json:"workflowKey,omitempty"`
}

// StepCount says how many runs are open at a step.
type StepCount struct {
	StepID string `json:"stepId"`
	Count  int    `json:"count"`
}

// Problem is a fault in a definition.
type Problem struct {
	// Severity is ERROR or WARNING.
	Severity string `json:"severity"`
	Message  string `json:"message"`
	// Path is a JSON Pointer into the definition, or into the value that fails its schema.
	Path string `json:"path"`
	// Line and Column start at 1, and are 0 when unknown.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

// CreateWorkflowInput describes a new workflow. Name and Definition are required.
type CreateWorkflowInput struct {
	Name        string         `json:"name"`
	Key         string         `json:"key,omitempty"`
	Description string         `json:"description,omitempty"`
	Definition  string         `json:"definition"`
	Status      WorkflowStatus `json:"status,omitempty"`
}

// UpdateWorkflowInput makes a workflow's next revision. Nil and empty fields keep their value.
type UpdateWorkflowInput struct {
	WorkflowID       string         `json:"workflowId"`
	ExpectedRevision int            `json:"expectedRevision"`
	Name             string         `json:"name,omitempty"`
	Description      *string        `json:"description,omitempty"`
	Definition       string         `json:"definition,omitempty"`
	Status           WorkflowStatus `json:"status,omitempty"`
}

// Workflow returns a workflow by key or ID.
func (c *Client) Workflow(ctx context.Context, id string) (*Workflow, error) {
	data, err := getWorkflow(ctx, c.repeatable(), id)
	return found(data.Workflow, err, "workflow", id)
}

// Workflows yields the space's workflows in key order.
func (c *Client) Workflows(ctx context.Context) iter.Seq2[*Workflow, error] {
	return pages(func(after string) ([]Workflow, pageInfo, error) {
		data, err := listWorkflows(ctx, c.repeatable(), after)
		return data.Workflows.Nodes, data.Workflows.PageInfo, err
	})
}

// OpenSteps counts a workflow's runs at each step: those of its newest revision in order, then any other at which runs are open.
func (c *Client) OpenSteps(ctx context.Context, workflowID string) ([]StepCount, error) {
	data, err := getOpenSteps(ctx, c.repeatable(), workflowID)
	workflow, err := found(data.Workflow, err, "workflow", workflowID)
	if err != nil {
		return nil, err
	}
	return workflow.OpenSteps, nil
}

// CheckDefinition reports every problem of a definition, and saves nothing.
func (c *Client) CheckDefinition(ctx context.Context, definition string) (*DefinitionCheck, error) {
	return c.CheckDefinitionNamed(ctx, definition, "")
}

// CheckDefinitionNamed is CheckDefinition with a name to make Key from if the definition has none.
func (c *Client) CheckDefinitionNamed(ctx context.Context, definition, defaultName string) (*DefinitionCheck, error) {
	data, err := checkDefinition(ctx, c.repeatable(), definition, defaultName)
	return answer(&data.CheckDefinition, err)
}

// CreateWorkflow saves a new workflow.
func (c *Client) CreateWorkflow(ctx context.Context, in CreateWorkflowInput) (*Workflow, error) {
	data, err := createWorkflow(ctx, c.unrepeatable(), in)
	return answer(&data.CreateWorkflow.Workflow, err)
}

// UpdateWorkflow appends a revision, unless nothing changes.
func (c *Client) UpdateWorkflow(ctx context.Context, in UpdateWorkflowInput) (*Workflow, error) {
	data, err := updateWorkflow(ctx, c.unrepeatable(), in)
	return answer(&data.UpdateWorkflow.Workflow, err)
}
