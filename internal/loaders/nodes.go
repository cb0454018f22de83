package loaders

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/workflow"
)

// ExpectNodes says that these objects are about to be asked for, so that each kind is fetched in one batch.
func (l *Loaders) ExpectNodes(nodes []id.ID) error {
	if len(nodes) > l.limits.PageSize {
		return limits.Exceeded("max-page-size", l.limits.PageSize, "there are %d ids", len(nodes)).With("field", "ids")
	}
	l.note(func(s *seen) {
		for _, node := range nodes {
			key := workflow.Key{RunID: node.UUID, Number: node.Numbers[0]}
			switch node.Kind {
			case id.Member:
				s.mention(uuid.Nil, node.UUID)
			case id.AgentRevision:
				s.mention(uuid.Nil, node.UUID)
				s.agentRevisions = append(s.agentRevisions, workflow.AgentRevisionKey{AgentID: node.UUID, Number: key.Number})
			case id.Token:
				s.tokenIDs = append(s.tokenIDs, node.UUID)
			case id.Workflow:
				s.workflowRefs = append(s.workflowRefs, id.Workflow.Format(node.UUID))
			case id.Revision:
				s.revisions = append(s.revisions, blueprint.RevisionKey{WorkflowID: node.UUID, Number: key.Number})
			case id.StepRun, id.Quorum, id.Question, id.InboxItem:
				s.runIDs, s.stepRefs = append(s.runIDs, node.UUID), append(s.stepRefs, workflow.RefOf(node))
			case id.Seat:
				s.runIDs, s.seats = append(s.runIDs, node.UUID), append(s.seats, key)
			case id.Decision:
				s.runIDs, s.decisions = append(s.runIDs, node.UUID), append(s.decisions, key)
			case id.Event:
				s.runIDs, s.eventKeys = append(s.runIDs, node.UUID), append(s.eventKeys, key)
			case id.Delivery:
				s.deliveryIDs = append(s.deliveryIDs, node.UUID)
			case id.AuditEntry:
				s.auditSeqs = append(s.auditSeqs, key.Number)
			case id.Run, id.Attempt:
				s.runIDs = append(s.runIDs, node.UUID)
			}
		}
	})
	return nil
}
