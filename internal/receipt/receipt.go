// Package receipt writes down how a review settled, in the form that package proof signs. It does no I/O.
package receipt

import (
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
	"github.com/quorate-project/quorate/proof"
)

// Receipt is a stored receipt.
type Receipt struct {
	// Review is the step run that settled.
	Review          workflow.StepRef
	KeyID, Envelope string
}

// RunID is the ID, in the API, of the run in which the review settled.
func (r *Receipt) RunID() string { return id.Run.Format(r.Review.RunID) }

// Origin is the space and the revision that a run belongs to.
type Origin struct {
	Space    proof.Space
	Workflow proof.Workflow
}

// Facts answers what a settled review does not hold. As with workflow.Facts, one that has not loaded
// an answer returns the zero value, and its owner then loads it and asks for the predicate again.
type Facts interface {
	workflow.Roster
	Token(tokenID uuid.UUID) *member.Token
	Origin(blueprint.RevisionKey) Origin
	// SeatEvents lists at least the seat events of a run and of the runs that it retries, oldest first.
	SeatEvents(run *workflow.Run) []*workflow.Event
}

// Subjects returns the digest of each value that a review was shown.
func Subjects(settled *workflow.ReviewSettled) []proof.Subject {
	subjects := make([]proof.Subject, len(settled.Shown))
	for i, shown := range settled.Shown {
		subjects[i] = proof.NewSubject(shown.Name, shown.Value.Text())
	}
	return subjects
}

// Predicate says how a review settled.
func Predicate(settled *workflow.ReviewSettled, facts Facts) proof.Review {
	quorum, origin := settled.Quorum, facts.Origin(settled.Run.RevisionKey())
	review := proof.Review{
		Space: origin.Space, Workflow: origin.Workflow, Run: settled.Run.NodeID(), Step: settled.Run.Plan.Steps[quorum.Step.Index].ID, Round: quorum.Step.Round,
		SubjectDigest: quorum.SubjectDigest, Outcome: lower(quorum.Outcome), SettledBy: string(settled.How), SettledAt: settled.At.UTC(),
		Authors: []proof.Member{}, Decisions: []proof.Decision{}, SeatChanges: seatChanges(settled, facts),
	}
	counted := map[int]bool{}
	for _, rule := range quorum.Rules {
		review.Rules = append(review.Rules, proof.Rule{
			Role: lower(rule.Role), Need: rule.Need, Group: rule.Group, HumansOnly: rule.HumansOnly,
			Seats: len(rule.Ballots), Required: rule.Required, Approvals: rule.Approvals, Objections: rule.Objections,
		})
		for _, ballot := range rule.Ballots {
			counted[ballot.DecisionNumber] = true
		}
	}
	for _, authorID := range settled.Authors {
		review.Authors = append(review.Authors, name(facts, authorID))
	}
	for _, d := range settled.Decisions {
		review.Decisions = append(review.Decisions, proof.Decision{
			ID: d.NodeID(), Decider: name(facts, d.DeciderID), Role: lower(d.SeatRole), Verdict: lower(d.Verdict),
			Counted: counted[d.Number] || d.Override || d.Escalated, DecidedAt: d.DecidedAt.UTC(), Credential: credential(facts, d), AgentRevision: d.AgentRevision,
		})
	}
	return review
}

func credential(facts Facts, decision *workflow.Decision) proof.Credential {
	used := proof.Credential{Type: "unknown"}
	if decision.Via != "" {
		used.Type = string(decision.Via)
	}
	if decision.TokenID != uuid.Nil {
		used.TokenID = id.Token.Format(decision.TokenID)
		if token := facts.Token(decision.TokenID); token != nil {
			used.IssuedBy = id.Member.Format(token.CreatedByID)
		}
	}
	return used
}

func name(roster workflow.Roster, memberID uuid.UUID) proof.Member {
	if found := roster.Member(memberID); found != nil {
		return audit.Name(found)
	}
	return proof.Member{ID: id.Member.Format(memberID)}
}

func lower[T ~string](value T) string { return strings.ToLower(string(value)) }
