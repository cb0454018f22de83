package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/quorate-project/quorate/client"
)

const (
	defaultRuns = 20
	// listLimit keeps a list within a model's context.
	listLimit = 200
)

type noArguments struct{}

type startRunArguments struct {
	WorkflowID     string          `json:"workflowId" jsonschema:"the key or ID of a published workflow"`
	Title          string          `json:"title,omitempty"`
	Input          json.RawMessage `json:"input,omitempty" jsonschema:"any JSON value that meets the workflow's inputSchema"`
	IssueID        string          `json:"issueId,omitempty" jsonschema:"your own reference, such as a ticket"`
	IdempotencyKey string          `json:"idempotencyKey,omitempty" jsonschema:"the same key returns the same run"`
}

type listRunsArguments struct {
	WorkflowID string           `json:"workflowId,omitempty" jsonschema:"a workflow's key or ID"`
	IssueID    string           `json:"issueId,omitempty"`
	Status     client.RunStatus `json:"status,omitempty"`
	First      uint8            `json:"first,omitempty" jsonschema:"how many to list; 20 by default"`
}

type runArguments struct {
	RunID string `json:"runId"`
}

type stepArguments struct {
	StepRunID string `json:"stepRunId"`
}

func (t *tools) addRunTools(server *mcp.Server) {
	add(server, reads("list_workflows", "List the workflows, each with the schema of its input. You can start those whose viewerCanStart is true."), t.listWorkflows)
	add(server, writes("start_run", "Start a run of a workflow. It returns at once; follow it with get_run."),
		func(ctx context.Context, in startRunArguments) (any, error) {
			return t.api.StartRun(ctx, client.StartRunInput{
				WorkflowID: in.WorkflowID, Title: in.Title, Input: in.Input, IssueID: in.IssueID, IdempotencyKey: in.IdempotencyKey,
			})
		})
	add(server, reads("list_runs", "List the runs that this member may read, newest first, with what each waits for."), t.listRuns)
	add(server, reads("get_run", "Read a run: its status, steps, what it waits for, its result and its events. A run that is RUNNING with an outcome has only its finally steps left."), t.getRun)
	add(server, reads("get_step_run", "Read one round of a step: its prompt, the values that it received, its whole output, its decisions and its questions."), t.getStepRun)
	add(server, reads("list_inbox", "List the reviews, questions and submissions that wait for this member, oldest first."),
		func(ctx context.Context, _ noArguments) (any, error) {
			return firstOf("inbox", t.api.Inbox(ctx), listLimit)
		})
}

type signalArguments struct {
	RunID   string          `json:"runId"`
	StepID  string          `json:"stepId" jsonschema:"the stepId of a step of type SIGNAL"`
	Payload json.RawMessage `json:"payload,omitempty" jsonschema:"any JSON value that meets the step's outputSchema"`
	Round   int             `json:"round,omitempty" jsonschema:"the round of the step that the signal is for; required from round 2"`
}

func (t *tools) addSignalTool(server *mcp.Server) {
	add(server, writes("signal_run", "Send a value to a signal step. It is kept if the step has not opened. The first one stands."),
		func(ctx context.Context, in signalArguments) (any, error) {
			return t.api.SignalRun(ctx, client.SignalRunInput(in))
		})
}

// listWorkflows leaves out the definitions, which are long and not needed to start a run.
func (t *tools) listWorkflows(ctx context.Context, _ noArguments) (any, error) {
	workflows := []map[string]any{}
	for workflow, err := range t.api.Workflows(ctx) {
		if err != nil {
			return nil, err
		}
		workflows = append(workflows, map[string]any{
			"key": workflow.Key, "name": workflow.Name, "description": workflow.Description,
			"status": workflow.Status, "viewerCanStart": workflow.ViewerCanStart, "inputSchema": workflow.CurrentRevision.InputSchema,
		})
	}
	return map[string]any{"workflows": workflows}, nil
}

func (t *tools) listRuns(ctx context.Context, in listRunsArguments) (any, error) {
	filter := client.RunFilter{WorkflowID: in.WorkflowID, IssueID: in.IssueID}
	if in.Status != "" {
		filter.Status = []client.RunStatus{in.Status}
	}
	return firstOf("runs", t.api.Runs(ctx, filter), cmp.Or(int(in.First), defaultRuns))
}

func (t *tools) getRun(ctx context.Context, in runArguments) (any, error) {
	run, err := t.api.Run(ctx, in.RunID)
	if err != nil {
		return nil, err
	}
	result, err := firstOf("events", t.api.Events(ctx, run.ID), listLimit)
	if err != nil {
		return nil, err
	}
	result["run"] = run
	return result, nil
}

func (t *tools) getStepRun(ctx context.Context, in stepArguments) (any, error) {
	step, err := t.api.StepRun(ctx, in.StepRunID)
	if err != nil {
		return nil, err
	}
	questions, err := t.api.Questions(ctx, step.ID)
	return struct {
		*client.StepRun
		Questions []client.Question `json:"questions"`
	}{step, questions}, err
}
