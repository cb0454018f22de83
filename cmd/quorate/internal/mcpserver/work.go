package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/quorate-project/quorate/client"
)

// leaseSeconds is long because a model sends no heartbeats while it thinks. Nothing renews it
// behind the model's back, so the task of an abandoned conversation goes to another worker.
const leaseSeconds = 15 * 60

type claimArguments struct {
	WaitSeconds  int `json:"waitSeconds,omitempty" jsonschema:"how long to wait for work when there is none, at most 60"`
	LeaseSeconds int `json:"leaseSeconds,omitempty" jsonschema:"how long to hold the task; 900 by default, at most 3600"`
}

// brief is a task without the parts that its message repeats. Its nil fields hide the task's own.
type brief struct {
	*client.Task
	Prompt        *struct{} `json:"prompt,omitempty"`
	Context       *struct{} `json:"context,omitempty"`
	PreviousError *struct{} `json:"previousError,omitempty"`
}

type heartbeatArguments struct {
	TaskRunID    string `json:"taskRunId"`
	LeaseSeconds int    `json:"leaseSeconds,omitempty" jsonschema:"from now; 900 by default, at most 3600"`
}

type usageArgument struct {
	InputTokens  float64 `json:"inputTokens,omitempty"`
	OutputTokens float64 `json:"outputTokens,omitempty"`
	CostUSD      float64 `json:"costUsd,omitempty"`
}

type reportArguments struct {
	TaskRunID string        `json:"taskRunId"`
	Progress  *string       `json:"progress,omitempty" jsonschema:"one line that replaces the task's status"`
	Log       string        `json:"log,omitempty" jsonschema:"lines to append to the task's log, at most 64 KiB"`
	Usage     usageArgument `json:"usage,omitzero" jsonschema:"this attempt's totals so far, if you know them"`
}

type completeArguments struct {
	TaskRunID     string          `json:"taskRunId"`
	Output        json.RawMessage `json:"output" jsonschema:"any JSON value that meets the task's outputSchema; a string if it has none"`
	OutputSummary string          `json:"outputSummary,omitempty" jsonschema:"one line for lists"`
	Usage         usageArgument   `json:"usage,omitzero" jsonschema:"this attempt's totals, if you know them"`
}

type failArguments struct {
	TaskRunID    string `json:"taskRunId"`
	ErrorMessage string `json:"errorMessage"`
	Retryable    *bool  `json:"retryable,omitempty" jsonschema:"false if another attempt cannot help; true by default"`
}

type decideArguments struct {
	StepRunID string         `json:"stepRunId"`
	Verdict   client.Verdict `json:"verdict"`
	Role      string         `json:"role,omitempty" jsonschema:"REVIEWER or APPROVER; only for a member who is both"`
	Comment   string         `json:"comment,omitempty" jsonschema:"for the author; required with CHANGES_REQUESTED"`
	Note      string         `json:"note,omitempty" jsonschema:"for the record only"`
}

type retryArguments struct {
	StepRunID string `json:"stepRunId" jsonschema:"the open review"`
	AgentID   string `json:"agentId" jsonschema:"the agent's handle or ID"`
}

type submitArguments struct {
	StepRunID string          `json:"stepRunId"`
	Output    json.RawMessage `json:"output,omitempty" jsonschema:"any JSON value that meets the step's outputSchema"`
}

func (t *tools) addTaskTools(server *mcp.Server) {
	add(server, writes("claim_task", "Claim this agent's oldest ready task; tasks is empty if there is none. "+
		"Follow agentRevision.instructions, answer the message, and call complete_task or fail_task before leaseExpiresAt. "+
		"Give idempotencyKey to any outside system that you change."),
		func(ctx context.Context, in claimArguments) (any, error) {
			tasks, err := t.api.ClaimTasks(ctx, client.ClaimTasksInput{WaitSeconds: in.WaitSeconds, LeaseSeconds: cmp.Or(in.LeaseSeconds, leaseSeconds), Worker: "mcp"})
			briefs := make([]brief, len(tasks))
			for i := range tasks {
				briefs[i].Task = &tasks[i]
			}
			return map[string]any{"tasks": briefs}, err
		})
	add(server, writes("heartbeat_task", "Extend the lease on a claimed task. On LEASE_LOST, stop working on it."),
		func(ctx context.Context, in heartbeatArguments) (any, error) {
			expires, err := t.api.HeartbeatTask(ctx, in.TaskRunID, cmp.Or(in.LeaseSeconds, leaseSeconds))
			return map[string]any{"leaseExpiresAt": expires}, err
		})
	add(server, writes("report_task", "Tell everyone who can read the run how a claimed task is going. It does not extend the lease."),
		func(ctx context.Context, in reportArguments) (any, error) {
			if in.Log != "" && !strings.HasSuffix(in.Log, "\n") {
				in.Log += "\n"
			}
			report := client.ReportTaskInput{TaskRunID: in.TaskRunID, Progress: in.Progress, Log: in.Log, Usage: client.Usage(in.Usage)}
			return map[string]any{"taskRunId": in.TaskRunID, "status": "RUNNING"}, t.api.ReportTask(ctx, report)
		})
	add(server, writes("complete_task", "Hand in a claimed task's output; for a REVIEW task that is the verdict. If the output is refused, correct it and call again."),
		func(ctx context.Context, in completeArguments) (any, error) {
			completion := client.CompleteTaskInput{TaskRunID: in.TaskRunID, Output: in.Output, OutputSummary: in.OutputSummary, Usage: client.Usage(in.Usage)}
			return map[string]any{"taskRunId": in.TaskRunID, "status": "SUCCEEDED"}, t.api.CompleteTask(ctx, completion)
		})
	add(server, writes("fail_task", "Give up on a claimed task, and say why."),
		func(ctx context.Context, in failArguments) (any, error) {
			retryable := in.Retryable == nil || *in.Retryable
			return map[string]any{"taskRunId": in.TaskRunID, "status": "FAILED"}, t.api.FailTask(ctx, in.TaskRunID, in.ErrorMessage, retryable)
		})
}

func (t *tools) addDecideTool(server *mcp.Server) {
	add(server, writes("decide", "Record this member's verdict on an open review. Read the work with get_step_run first."),
		func(ctx context.Context, in decideArguments) (any, error) {
			decision, step, err := t.api.RecordDecision(ctx, client.RecordDecisionInput(in))
			return map[string]any{"decision": decision, "stepRun": step}, err
		})
}

func (t *tools) addSubmitTool(server *mcp.Server) {
	add(server, writes("submit_step", "Complete a step that waits for this person."),
		func(ctx context.Context, in submitArguments) (any, error) {
			return t.api.SubmitStep(ctx, in.StepRunID, in.Output)
		})
}

func (t *tools) addRetryTool(server *mcp.Server) {
	add(server, writes("retry_task", "Give new attempts to a reviewing agent that has run out of them. The review still needs its verdict."),
		func(ctx context.Context, in retryArguments) (any, error) {
			return t.api.RetryTask(ctx, in.StepRunID, in.AgentID)
		})
}
