package client

import "context"

// WorkflowAccess says who may do what with a workflow and all its runs. Admins may do everything.
type WorkflowAccess struct {
	// Owners is the group whose editors keep an editor's rights. Empty means every editor.
	Owners string `json:"owners,omitempty"`
	// Starters and Readers are the groups that may start it, and read all its runs, besides its owners.
	// Nil means everyone but guests. An empty list that is not nil means nobody else.
	Starters []string `json:"starters,omitzero"`
	Readers  []string `json:"readers,omitzero"`
}

// SetWorkflowAccessInput replaces all of a workflow's access.
type SetWorkflowAccessInput struct {
	WorkflowID string `json:"workflowId"`
	WorkflowAccess
}

// SetWorkflowAccess replaces a workflow's owners, starters and readers, for its old runs too. It is for admins.
func (c *Client) SetWorkflowAccess(ctx context.Context, in SetWorkflowAccessInput) (*Workflow, error) {
	data, err := setWorkflowAccess(ctx, c.repeatable(), in)
	return answer(&data.SetWorkflowAccess.Workflow, err)
}

// SetAgentOwners gives an agent to a group, which alone may then edit it and use it
// in workflows. The empty string frees the agent. It is for admins.
func (c *Client) SetAgentOwners(ctx context.Context, agentID, owners string) (*Member, error) {
	data, err := setAgentOwners(ctx, c.repeatable(), agentID, owners)
	return answer(&data.SetAgentOwners.Agent, err)
}
