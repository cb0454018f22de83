// Package blueprint holds the saved workflows and their revisions, from which runs are made.
package blueprint

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
)

// Status is a value of the schema's WorkflowStatus.
type Status string

// Only a published workflow starts runs.
const (
	Draft     Status = "DRAFT"
	Published Status = "PUBLISHED"
	Archived  Status = "ARCHIVED"
)

// Workflow is a reusable plan. Its name, description and status are those of its newest revision.
type Workflow struct {
	ID             uuid.UUID
	Key            string
	Name           string
	Description    string
	Status         Status
	RevisionNumber int
	CreatedByID    uuid.UUID
	CreatedAt      time.Time
	UpdatedAt      time.Time
	// Access is not part of any revision: it holds for old runs too.
	Access member.WorkflowAccess
}

// NodeID is the workflow's ID in the API.
func (w *Workflow) NodeID() string { return id.Workflow.Format(w.ID) }

// Newest names the workflow's newest revision.
func (w *Workflow) Newest() RevisionKey { return RevisionKey{w.ID, w.RevisionNumber} }

// NoRevision is the refusal for a revision that the workflow does not have.
func (w *Workflow) NoRevision(number int) *fault.Error {
	return fault.New(fault.NotFound, "%q has no revision %d; its newest is %d", w.Key, number, w.RevisionNumber)
}

// Mentioned lists the members that a plan names. It may repeat one.
func Mentioned(plan *definition.Plan) []uuid.UUID {
	memberIDs := make([]uuid.UUID, len(plan.Mentions))
	for i, mention := range plan.Mentions {
		memberIDs[i] = mention.MemberID
	}
	return memberIDs
}

// RevisionKey names one revision of a workflow.
type RevisionKey struct {
	WorkflowID uuid.UUID
	Number     int
}

// Revision is one saved version of a workflow. Its text and plan are large, and are read apart.
type Revision struct {
	RevisionKey
	Name        string
	Description string
	Status      Status
	CreatedByID uuid.UUID
	CreatedAt   time.Time
}

// NodeID is the revision's ID in the API.
func (r *Revision) NodeID() string { return id.Revision.Format(r.WorkflowID, r.Number) }

// WhyNoChild says why a workflow with the given access cannot start runs of the one that it names, or returns "". child is nil if there is none.
func WhyNoChild(key string, child *Workflow, parent member.WorkflowAccess) string {
	ownersOf := func(access member.WorkflowAccess) string {
		if access.Owners == "" {
			return "no owners"
		}
		return fmt.Sprintf("the owners %q", access.Owners)
	}
	switch {
	case child == nil:
		return NoSuchChild(key)
	case child.Access.Owners != parent.Owners:
		return fmt.Sprintf("%q has %s and its parent has %s; an admin can give both the same, once both are saved", key, ownersOf(child.Access), ownersOf(parent))
	}
	return ""
}

// NoSuchChild says that a workflow step names no workflow.
func NoSuchChild(key string) string {
	return fmt.Sprintf("no workflow has the key %q; create it first, or correct the key", key)
}
