package model

import (
	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/workflow"
)

// The schema's connections and their edges.
type (
	MemberConnection    = loaders.Page[Member]
	MemberEdge          = loaders.Edge[Member]
	WorkflowConnection  = loaders.Page[*blueprint.Workflow]
	WorkflowEdge        = loaders.Edge[*blueprint.Workflow]
	RevisionConnection  = loaders.Page[*blueprint.Revision]
	RevisionEdge        = loaders.Edge[*blueprint.Revision]
	RunConnection       = loaders.Page[*workflow.Run]
	RunEdge             = loaders.Edge[*workflow.Run]
	DecisionConnection  = loaders.Page[*workflow.Decision]
	DecisionEdge        = loaders.Edge[*workflow.Decision]
	InboxItemConnection = loaders.Page[*workflow.InboxItem]
	InboxItemEdge       = loaders.Edge[*workflow.InboxItem]
	RunEventConnection  = loaders.Page[*workflow.Event]
	RunEventEdge        = loaders.Edge[*workflow.Event]

	AgentRevisionConnection = loaders.Page[*member.AgentRevision]
	AgentRevisionEdge       = loaders.Edge[*member.AgentRevision]
	AuditEntryConnection    = loaders.Page[*audit.Entry]
	AuditEntryEdge          = loaders.Edge[*audit.Entry]
	DeliveryConnection      = loaders.Page[*notice.Delivery]
	DeliveryEdge            = loaders.Edge[*notice.Delivery]
)
