package graph

import (
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

func (queryResolver) Node(ctx context.Context, nodeID string) (model.Node, error) {
	parsed, _ := id.Parse(nodeID)
	return findNode(ctx, parsed)
}

func (queryResolver) Nodes(ctx context.Context, ids []string) ([]model.Node, error) {
	parsed := make([]id.ID, len(ids))
	for i, nodeID := range ids {
		parsed[i], _ = id.Parse(nodeID)
	}
	if err := read(ctx).ExpectNodes(parsed); err != nil {
		return nil, err
	}
	nodes := make([]model.Node, len(ids))
	for i := range parsed {
		var err error
		if nodes[i], err = findNode(ctx, parsed[i]); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

func findNode(ctx context.Context, node id.ID) (model.Node, error) {
	l, key := read(ctx), keyOf(node)
	switch node.Kind {
	case id.Space:
		space, err := l.Space()
		if space == nil || space.ID != node.UUID {
			return nil, err
		}
		return space, err
	case id.Viewer:
		return asNode(viewerIf(ctx, node.UUID))
	case id.InboxItem:
		if viewer, err := viewerIf(ctx, node.Owner); viewer == nil {
			return nil, err
		}
		return asNode(l.InboxItem(workflow.RefOf(node)))
	case id.Member:
		found, err := l.MemberIfShown(node.UUID)
		return model.MemberOf(found), err
	case id.AgentRevision:
		return asNode(l.AgentRevision(workflow.AgentRevisionKey{AgentID: node.UUID, Number: key.Number}))
	case id.Token:
		token, err := l.Token(node.UUID)
		if token == nil || maySeeTokensOf(ctx, token.MemberID) != nil {
			return nil, err
		}
		return token, err
	case id.Workflow:
		return asNode(l.Workflow(node.UUID))
	case id.Revision:
		return asNode(l.Revision(blueprint.RevisionKey{WorkflowID: node.UUID, Number: key.Number}))
	case id.Run:
		return asNode(l.Run(node.UUID))
	case id.StepRun:
		return asNode(l.StepRun(workflow.RefOf(node)))
	case id.Quorum:
		review, err := l.StepRun(workflow.RefOf(node))
		// A review that a retry carried over keeps the quorum of the earlier run, and that quorum's ID.
		if review == nil || review.Reused.RunID != uuid.Nil {
			return nil, err
		}
		return asNode(review.Quorum(), nil)
	case id.Question:
		return asNode(questionByID(ctx, node))
	case id.Attempt:
		return asNode(l.Attempt(key))
	case id.Seat:
		return asNode(l.Seat(key))
	case id.Decision:
		return asNode(l.Decision(key))
	case id.Event:
		return asNode(l.Event(key))
	case id.Webhook, id.Delivery:
		return webhookNode(ctx, node)
	case id.AuditEntry:
		return asNode(auditEntryByID(ctx, node))
	default:
		return nil, nil
	}
}

// viewerIf returns the viewer if they are this member, and otherwise nil.
func viewerIf(ctx context.Context, memberID uuid.UUID) (*member.Viewer, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil || viewer.Member.ID != memberID {
		return nil, err
	}
	return viewer, nil
}

// asNode keeps a nil pointer from becoming a Node that is not nil.
func asNode[T any, Pointer interface {
	*T
	model.Node
}](found Pointer, err error) (model.Node, error) {
	if found == nil {
		return nil, err
	}
	return found, err
}

func keyOf(parsed id.ID) workflow.Key {
	return workflow.Key{RunID: parsed.UUID, Number: parsed.Numbers[0]}
}

// idOf parses an ID of one kind. Any other text gives the zero ID, which names nothing.
func idOf(kind id.Kind, text string) id.ID {
	parsed, _ := kind.Parse(text)
	return parsed
}

// require checks a read's access. Commands check their own, under the space's lock.
func require(ctx context.Context, access member.Access, action string) error {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return err
	}
	return viewer.Member.Require(access, action)
}
