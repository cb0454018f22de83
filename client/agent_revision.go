package client

import (
	"context"
	"iter"
	"time"
)

// RevisionRef names a revision by its number.
type RevisionRef struct {
	Number int `json:"number"`
}

// AgentRevisionRecord is an agent as it was at one revision, and who saved it.
type AgentRevisionRecord struct {
	AgentRevision
	Description string `json:"description"`
	// CreatedBy is nil where the author was not kept.
	CreatedBy *MemberRef `json:"createdBy,omitempty"`
	CreatedAt time.Time  `json:"createdAt"`
}

type agentHistory struct {
	// Revisions is nil unless an agent was found.
	Revisions *struct {
		Nodes    []AgentRevisionRecord `json:"nodes"`
		PageInfo pageInfo              `json:"pageInfo"`
	} `json:"revisions"`
}

// AgentRevisions yields the revisions of an agent, named by handle or ID, newest first.
func (c *Client) AgentRevisions(ctx context.Context, agentID string) iter.Seq2[*AgentRevisionRecord, error] {
	return pages(func(after string) ([]AgentRevisionRecord, pageInfo, error) {
		data, err := listAgentRevisions(ctx, c.repeatable(), agentID, after)
		if err == nil && data.Member.Revisions == nil {
			err = notFound("agent", agentID)
		}
		if err != nil {
			return nil, pageInfo{}, err
		}
		return data.Member.Revisions.Nodes, data.Member.Revisions.PageInfo, nil
	})
}
