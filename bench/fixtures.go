package main

import (
	"fmt"
	"slices"
)

// maxBatch is the most that startRuns, completeTasks and claimTasks take.
const maxBatch = 100

// member is a user or an agent, with a token of its own.
type member struct {
	id string
	*client
}

func (s *site) newAgent(handle string) (member, error) {
	return s.newMember(`mutation($handle: String!) { made: createAgent(input: {handle: $handle}) { member: agent { id } } }`, handle)
}

func (s *site) newUsers(handles ...string) ([]member, error) {
	users := make([]member, len(handles))
	for i, handle := range handles {
		var err error
		users[i], err = s.newMember(`mutation($handle: String!) { made: createUser(input: {handle: $handle}) { member: user { id } } }`, handle)
		if err != nil {
			return nil, err
		}
	}
	return users, nil
}

func (s *site) newMember(create, handle string) (member, error) {
	made, err := s.admin.call(create, object{"handle": handle})
	if err != nil {
		return member{}, err
	}
	id := made.Get("made.member.id").Str
	token, err := s.admin.call(`mutation($id: ID!) { createToken(input: {memberId: $id}) { secret } }`, object{"id": id})
	return member{id, newClient(s.admin.server, token.Get("createToken.secret").Str)}, err
}

// publish creates a workflow and returns its ID.
func (s *site) publish(name, definition string) (string, error) {
	made, err := s.admin.call(`mutation($name: String!, $definition: String!) {
		createWorkflow(input: {name: $name, definition: $definition, status: PUBLISHED}) { workflow { id } } }`,
		object{"name": name, "definition": definition})
	return made.Get("createWorkflow.workflow.id").Str, err
}

// startAll starts a run for each StartRunInput, and returns their IDs.
func (c *client) startAll(inputs []object) ([]string, error) {
	var ids []string
	for batch := range slices.Chunk(inputs, maxBatch) {
		started, err := c.call(`mutation($runs: [StartRunInput!]!) { startRuns(input: {runs: $runs}) { results { run { id } } } }`, object{"runs": batch})
		if err != nil {
			return nil, err
		}
		for _, id := range started.Get("startRuns.results.#.run.id").Array() {
			ids = append(ids, id.Str)
		}
	}
	return ids, nil
}

func (c *client) startMany(workflowID string, count int) ([]string, error) {
	return c.startAll(slices.Repeat([]object{{"workflowId": workflowID}}, count))
}

// expectRuns checks how many runs pass a filter.
func (c *client) expectRuns(filter object, want int) error {
	counted, err := c.call(`query($filter: RunFilter) { runs(filter: $filter, first: 1) { totalCount } }`, object{"filter": filter})
	if got := int(counted.Get("runs.totalCount").Int()); err == nil && got != want {
		return fmt.Errorf("%d stored runs pass the filter %v, not %d", got, filter, want)
	}
	return err
}

// doAllTasks completes an agent's tasks until it has none.
func (m member) doAllTasks() error {
	for done := []object{}; ; {
		answer, err := m.call(`mutation($done: [CompleteTaskInput!]!) {
			completeTasks(input: {completions: $done, claim: {max: 100}}) { tasks { taskRunId } } }`, object{"done": done})
		if err != nil {
			return err
		}
		done = done[:0]
		for _, task := range answer.Get("completeTasks.tasks").Array() {
			done = append(done, object{"taskRunId": task.Get("taskRunId").Str, "output": value{1}})
		}
		if len(done) == 0 {
			return nil
		}
	}
}

// decide records a verdict at the latest round of a run's step called review.
func (m member) decide(runID, verdict string) error {
	found, err := m.call(`query($id: ID!) { run(id: $id) { step(stepId: "review") { id } } }`, object{"id": runID})
	if err == nil {
		_, err = m.call(recordDecision, object{"step": found.Get("run.step.id").Str, "verdict": verdict})
	}
	return err
}
