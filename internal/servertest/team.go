package servertest

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Mutation builds the document for a mutation field, whose input type is named after it.
func Mutation(field, selection string) string {
	inputType := strings.ToUpper(field[:1]) + field[1:] + "Input"
	return "mutation($input: " + inputType + "!) { " + field + "(input: $input) { " + selection + " } }"
}

// Mutate calls a mutation field and returns its payload. It ends the test on an error.
func (c *Client) Mutate(field string, input Vars, selection string) gjson.Result {
	c.t.Helper()
	return c.Do(Mutation(field, selection), Vars{"input": input}).Get(field)
}

// TryMutate calls a mutation field, from any goroutine, and returns the whole answer.
func (c *Client) TryMutate(field string, input Vars, selection string) Answer {
	c.t.Helper()
	return c.Try(Mutation(field, selection), Vars{"input": input})
}

// AddUser creates a user with the given access, and returns their client.
func (c *Client) AddUser(handle, access string, groups ...string) *Client {
	c.t.Helper()
	c.Mutate("createUser", Vars{"handle": handle, "access": access, "groups": groups}, "__typename")
	return c.SignIn(handle)
}

// AddAgent creates an agent, and returns its client.
func (c *Client) AddAgent(handle string, groups ...string) *Client {
	c.t.Helper()
	c.Mutate("createAgent", Vars{"handle": handle, "instructions": "You are " + handle + ".", "groups": groups}, "__typename")
	return c.SignIn(handle)
}

// SignIn mints a token for a member, and returns their client.
func (c *Client) SignIn(handle string) *Client {
	c.t.Helper()
	return c.As(c.Mutate("createToken", Vars{"memberId": handle}, "secret").Get("secret").String())
}

// Publish creates a published workflow.
func (c *Client) Publish(key, definition string) {
	c.t.Helper()
	c.Mutate("createWorkflow", Vars{"name": key, "definition": definition, "status": "PUBLISHED"}, "__typename")
}

// StartRun starts a run and returns its ID.
func (c *Client) StartRun(key string, input any) string {
	c.t.Helper()
	return c.Mutate("startRun", Vars{"workflowId": key, "input": input}, "run { id }").Get("run.id").String()
}

// Run reads a selection of a run.
func (c *Client) Run(runID, selection string) gjson.Result {
	c.t.Helper()
	return c.Do(`query($id: ID!) { run(id: $id) { `+selection+` } }`, Vars{"id": runID}).Get("run")
}

// Step reads a selection of the latest round of a step.
func (c *Client) Step(runID, stepID, selection string) gjson.Result {
	c.t.Helper()
	return c.Run(runID, `step(stepId: "`+stepID+`") { `+selection+` }`).Get("step")
}

// StepRunID returns the ID of the latest round of a step.
func (c *Client) StepRunID(runID, stepID string) string {
	c.t.Helper()
	return c.Step(runID, stepID, "id").Get("id").String()
}

// Claim waits for one task, and returns its taskRunId and the rest of the selection.
func (c *Client) Claim(selection string) gjson.Result {
	c.t.Helper()
	task := c.Mutate("claimTasks", Vars{"waitSeconds": int(Patience.Seconds())}, "tasks { taskRunId "+selection+" }").Get("tasks.0")
	if !task.Exists() {
		c.t.Fatal("there was no task to claim")
	}
	return task
}

// Work claims one task, completes it with the output, and returns the selection of the task.
func (c *Client) Work(output any, selection string) gjson.Result {
	c.t.Helper()
	task := c.Claim(selection)
	c.Mutate("completeTask", Vars{"taskRunId": task.Get("taskRunId").String(), "output": output}, "__typename")
	return task
}

// Decide records a verdict on the latest round of a review, and returns the decision's ID.
func (c *Client) Decide(runID, stepID, verdict, comment string) string {
	c.t.Helper()
	input := Vars{"stepRunId": c.StepRunID(runID, stepID), "verdict": verdict, "comment": comment}
	return c.Mutate("recordDecision", input, "decision { id }").Get("decision.id").String()
}
