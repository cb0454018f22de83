package client

import (
	"context"
	"iter"
	"time"
)

// MemberRef names a member.
type MemberRef struct {
	ID     string `json:"id"`
	Handle string `json:"handle"`
}

// Member is a person or an agent.
type Member struct {
	MemberRef
	// Type is "User" or "Agent".
	Type string `json:"__typename"`
	Name string `json:"name"`
	// Access is ADMIN, EDITOR, MEMBER or VIEWER.
	Access    string    `json:"access"`
	Groups    []string  `json:"groups"`
	Active    bool      `json:"active"`
	CreatedAt time.Time `json:"createdAt"`
	// SingleSignOn is nil for a member with no link, and for every caller except that member and the admins.
	SingleSignOn *SingleSignOn `json:"singleSignOn,omitempty"`
	// Guest members see only what is granted to them.
	Guest bool `json:"guest"`
	// Email is a person's.
	Email string `json:"email,omitempty"`
	// Away is a person's present or coming absence, or nil.
	Away *Away `json:"away,omitempty"`
	// Description, Instructions and RevisionNumber are an agent's.
	Description    string `json:"description,omitempty"`
	Instructions   string `json:"instructions,omitempty"`
	RevisionNumber int    `json:"revisionNumber,omitempty"`
	// Owners is the group that an agent belongs to, if it has one.
	Owners string `json:"owners,omitempty"`
}

// IsAgent reports whether the member is a program or model.
func (m *Member) IsAgent() bool { return m.Type == "Agent" }

// Space is a tenant.
type Space struct {
	ID   string `json:"id"`
	Slug string `json:"slug"`
	Name string `json:"name"`
}

// CreateUserInput describes a new person. Only Handle is required.
type CreateUserInput struct {
	Handle string   `json:"handle"`
	Name   string   `json:"name,omitempty"`
	Email  string   `json:"email,omitempty"`
	Access string   `json:"access,omitempty"`
	Groups []string `json:"groups,omitempty"`
	Guest  bool     `json:"guest,omitempty"`
}

// CreateAgentInput describes a new agent. Only Handle is required.
type CreateAgentInput struct {
	Handle       string   `json:"handle"`
	Name         string   `json:"name,omitempty"`
	Description  string   `json:"description,omitempty"`
	Instructions string   `json:"instructions,omitempty"`
	Groups       []string `json:"groups,omitempty"`
	Guest        bool     `json:"guest,omitempty"`
}

// UpdateAgentInput makes an agent's next revision. Nil fields keep their value.
type UpdateAgentInput struct {
	AgentID          string  `json:"agentId"`
	ExpectedRevision int     `json:"expectedRevision"`
	Name             *string `json:"name,omitempty"`
	Description      *string `json:"description,omitempty"`
	Instructions     *string `json:"instructions,omitempty"`
}

// UpdateMemberInput changes a member. Nil fields keep their value; empty Groups leaves every group.
type UpdateMemberInput struct {
	MemberID string   `json:"memberId"`
	Name     *string  `json:"name,omitempty"`
	Email    *string  `json:"email,omitempty"`
	Access   *string  `json:"access,omitempty"`
	Groups   []string `json:"groups,omitzero"`
	// AddGroups and RemoveGroups leave the other groups as they are.
	AddGroups    []string `json:"addGroups,omitempty"`
	RemoveGroups []string `json:"removeGroups,omitempty"`
	Active       *bool    `json:"active,omitempty"`
	Guest        *bool    `json:"guest,omitempty"`
}

// Viewer returns the member whose token the client holds.
func (c *Client) Viewer(ctx context.Context) (*Member, error) {
	data, err := getViewer(ctx, c.repeatable())
	return answer(&data.Viewer.Member, err)
}

// Member returns a member by handle or ID.
func (c *Client) Member(ctx context.Context, id string) (*Member, error) {
	data, err := getMember(ctx, c.repeatable(), id)
	return found(data.Member, err, "member", id)
}

// Members yields the space's members in handle order.
func (c *Client) Members(ctx context.Context) iter.Seq2[*Member, error] {
	return pages(func(after string) ([]Member, pageInfo, error) {
		data, err := listMembers(ctx, c.repeatable(), after)
		return data.Members.Nodes, data.Members.PageInfo, err
	})
}

// CreateSpace makes a space and returns the secret of its first user, admin.
func (c *Client) CreateSpace(ctx context.Context, slug, name string) (space *Space, adminToken string, err error) {
	data, err := createSpace(ctx, c.unrepeatable(), slug, name)
	space, err = answer(&data.CreateSpace.Space, err)
	return space, data.CreateSpace.AdminToken, err
}

// CreateUser adds a person.
func (c *Client) CreateUser(ctx context.Context, in CreateUserInput) (*Member, error) {
	data, err := createUser(ctx, c.unrepeatable(), in)
	return answer(&data.CreateUser.User, err)
}

// CreateAgent adds an agent.
func (c *Client) CreateAgent(ctx context.Context, in CreateAgentInput) (*Member, error) {
	data, err := createAgent(ctx, c.unrepeatable(), in)
	return answer(&data.CreateAgent.Agent, err)
}

// UpdateAgent changes an agent's name, description or instructions. Runs in flight keep the old ones.
func (c *Client) UpdateAgent(ctx context.Context, in UpdateAgentInput) (*Member, error) {
	data, err := updateAgent(ctx, c.unrepeatable(), in)
	return answer(&data.UpdateAgent.Agent, err)
}

// UpdateMember changes a member's access, groups or standing, or a person's name and email.
func (c *Client) UpdateMember(ctx context.Context, in UpdateMemberInput) (*Member, error) {
	data, err := updateMember(ctx, c.repeatable(), in)
	return answer(&data.UpdateMember.Member, err)
}
