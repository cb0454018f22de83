package catalog

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// RedactRun asks for a run's content to be erased.
type RedactRun struct {
	RunID, Reason string
}

// RedactRun erases the content of a run and of all its descendants, and returns the run's ID. A repeat changes nothing.
// It is a catalog command because the space's lock keeps a whole family of runs still, and because it belongs in the audit log.
func (c *Catalog) RedactRun(ctx context.Context, in RedactRun) (uuid.UUID, error) {
	return command(ctx, c, member.AccessAdmin, "redacting a run", func(tx *store.CatalogTx, actor *member.Member) (uuid.UUID, error) {
		check := c.limits.Check()
		if check.Comment("reason", &in.Reason); strings.TrimSpace(in.Reason) == "" {
			check.Refuse(fault.Invalid("reason", "a redaction needs a reason, for the record"))
		}
		if err := check.Err(); err != nil {
			return uuid.Nil, err
		}
		root, err := findRun(ctx, tx.Reader, in.RunID)
		if err != nil {
			return uuid.Nil, err
		}
		if root.Redacted() && root.Parent == nil {
			return root.ID, nil
		}
		if err := root.CheckRedactable(); err != nil {
			return uuid.Nil, err
		}
		family, unendedID, err := tx.Family(ctx, root.ID)
		if err != nil {
			return uuid.Nil, err
		}
		if unendedID != uuid.Nil {
			return uuid.Nil, fault.New(fault.InvalidState, "the child run %s has not ended; wait for it or cancel it, and then redact again", id.Run.Format(unendedID))
		}
		did := "redacted the run " + root.NodeID()
		if len(family) > 1 {
			did += fmt.Sprintf(" and its children (%d runs in all)", len(family))
		}
		tx.Audit(audit.Change{Action: "redactRun", SubjectID: root.NodeID(), Did: did, After: audit.Fields{"reason": in.Reason, "runs": len(family)}})
		return root.ID, tx.Redact(ctx, family, workflow.Redaction{By: actor, At: tx.Now})
	})
}

func findRun(ctx context.Context, r store.Reader, ref string) (*workflow.Run, error) {
	parsed, _ := id.Run.Parse(ref)
	found, err := r.Uncached().Runs(ctx, []uuid.UUID{parsed.UUID})
	switch {
	case err != nil:
		return nil, err
	case found.Damaged[parsed.UUID] != nil:
		return nil, found.Damaged[parsed.UUID]
	case found.Runs[parsed.UUID] == nil:
		return nil, workflow.NotFound("run", ref)
	}
	return found.Runs[parsed.UUID], nil
}
