package catalog

import (
	"fmt"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/proof"
)

// The functions that end in Fields say what the audit log shows of each kind of subject.
// A long text appears as its digest, since its revision keeps the text itself.

func memberFields(m *member.Member) audit.Fields {
	fields := audit.Fields{"handle": m.Handle, "kind": m.Kind, "name": m.Name, "access": m.Access, "groups": append([]string{}, m.Groups...), "active": m.Active, "guest": m.Guest}
	if m.IsAgent() {
		fields["revision"], fields["owners"] = m.RevisionNumber, m.Owners
	} else {
		fields["email"] = m.Email
	}
	return fields
}

func agentFields(agent *member.Member, revision *member.AgentRevision) audit.Fields {
	fields := memberFields(agent)
	fields["descriptionDigest"], fields["instructionsDigest"] = proof.Digest(revision.Description), proof.Digest(revision.Instructions)
	return fields
}

// linkFields takes nil for a member with no link.
func linkFields(link *member.SignOn) audit.Fields {
	if link == nil {
		link = &member.SignOn{}
	}
	return audit.Fields{"issuer": link.Issuer, "subject": link.Subject, "linkEmail": link.LinkEmail}
}

func tokenFields(token *member.Token) audit.Fields {
	orNull := func(at time.Time) any {
		if at.IsZero() {
			return nil
		}
		return at.UTC()
	}
	return audit.Fields{"tokenId": token.NodeID(), "name": token.Name, "expiresAt": orNull(token.ExpiresAt), "revokedAt": orNull(token.RevokedAt)}
}

func workflowFields(w *blueprint.Workflow) audit.Fields {
	return audit.Fields{
		"key": w.Key, "name": w.Name, "descriptionDigest": proof.Digest(w.Description), "status": w.Status, "revision": w.RevisionNumber,
		"owners": w.Access.Owners, "starters": w.Access.Starters, "readers": w.Access.Readers,
	}
}

func contentFields(c content) audit.Fields {
	fields := workflowFields(&c.Workflow)
	fields["definitionDigest"] = proof.Digest(c.text)
	return fields
}

// auditSubject notes that something was added, if old is nil, or else how its fields changed. It names the subject as `what`.
func auditSubject(tx *store.CatalogTx, action, subjectID, what string, old, next audit.Fields) {
	change := audit.Change{Action: action, SubjectID: subjectID, Did: "added " + what, After: next}
	if old != nil {
		var names []string
		change.Before, change.After, names = audit.Difference(old, next)
		for i, name := range names {
			if text, isDigest := strings.CutSuffix(name, "Digest"); isDigest {
				names[i] = text
			} else {
				names[i] = fmt.Sprintf("%s from %s to %s", name, jsontext.Must(old[name]), jsontext.Must(next[name]))
			}
		}
		change.Did = "changed " + what + ": " + strings.Join(names, ", ")
	}
	tx.Audit(change)
}

// auditMember notes a change to a member, or a new one if old is nil.
func auditMember(tx *store.CatalogTx, action string, old, next *member.Member) {
	var before audit.Fields
	if old != nil {
		before = memberFields(old)
	}
	auditSubject(tx, action, next.NodeID(), describeMember(next), before, memberFields(next))
}

func describeMember(m *member.Member) string {
	return "the " + strings.ToLower(string(m.Kind)) + " " + m.Handle
}

// auditWorkflow notes a change to a workflow's fields, or a new workflow if old is nil.
func auditWorkflow(tx *store.CatalogTx, action string, w *blueprint.Workflow, old, next audit.Fields) {
	auditSubject(tx, action, w.NodeID(), "the workflow "+w.Key, old, next)
}

// auditToken notes that a token was made or, if it has been revoked, that it was.
func auditToken(tx *store.CatalogTx, action string, token *member.Token, owner *member.Member) {
	change := audit.Change{Action: action, SubjectID: id.Member.Format(token.MemberID), Did: "created a token for " + owner.Handle, After: tokenFields(token)}
	if !token.RevokedAt.IsZero() {
		unrevoked := *token
		unrevoked.RevokedAt = time.Time{}
		change.Did, change.Before = "revoked a token of "+owner.Handle, tokenFields(&unrevoked)
	}
	tx.Audit(change)
}
