package workflow

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/tally"
)

// QuorumOutcome is a value of the schema's QuorumOutcome.
type QuorumOutcome string

// How a review can stand.
const (
	OutcomePending          QuorumOutcome = "PENDING"
	OutcomeApproved         QuorumOutcome = "APPROVED"
	OutcomeChangesRequested QuorumOutcome = "CHANGES_REQUESTED"
	OutcomeRejected         QuorumOutcome = "REJECTED"
	OutcomeAbandoned        QuorumOutcome = "ABANDONED"
)

// Quorum is one tally of a review.
type Quorum struct {
	Step    StepRef       `json:"step"`
	Outcome QuorumOutcome `json:"outcome"`
	tally.Result
	RoundsLeft    int    `json:"rounds_left"`
	SubjectDigest string `json:"digest"`
}

// NodeID is the quorum's ID in the API.
func (q *Quorum) NodeID() string { return id.Quorum.Format(q.Step.RunID, q.Step.Index, q.Step.Round) }

// AllBallots yields every ballot, excluded ones included; one that counts for two rules, twice. A nil quorum has none.
func (q *Quorum) AllBallots() iter.Seq[*tally.Ballot] {
	if q == nil {
		return slices.Values[[]*tally.Ballot](nil)
	}
	ballots := slices.Clip(q.Excluded)
	for _, rule := range q.Rules {
		ballots = append(ballots, rule.Ballots...)
	}
	return slices.Values(ballots)
}

func describeRule(rule definition.Rule) string {
	text := words(rule.Role) + "s"
	if rule.HumansOnly {
		text = "human " + text
	}
	if rule.Group != "" {
		text += " from the group " + strconv.Quote(rule.Group)
	}
	return text
}

// Quorum is how the review stands, or stood when it closed. It is nil for a task and until a review opens.
func (s *StepRun) Quorum() *Quorum {
	if s.Closed != nil || s.Digest == "" {
		return s.Closed
	}
	return s.Run.tally(s.Step)
}

// rulesOf lists a review's rules: the definition's, and then those that data has given.
func (r *Run) rulesOf(step *Step) []definition.Rule {
	return append(slices.Clip(r.Plan.Steps[step.Index].Review.Rules), step.DataRules...)
}

// tally counts the active decisions in the seats in force. The outcome is left PENDING.
func (r *Run) tally(step *Step) *Quorum {
	policy, seats, votes := r.Plan.Steps[step.Index].Review, r.decidingSeats(step.Index), r.votesAt(step)
	slices.SortStableFunc(seats, func(a, b *Seat) int { return cmp.Compare(a.Position, b.Position) })
	result := tally.Count(r.rulesOf(step), seats, step.Exclusions, func(seat *Seat) (int, tally.Verdict) {
		if decision := votes.in(seat); decision != nil {
			return decision.Number, decision.Verdict
		}
		return 0, ""
	})
	return &Quorum{
		Step: StepRef{r.ID, step.Key()}, Outcome: OutcomePending, Result: result,
		RoundsLeft: max(policy.MaxRounds-1-step.Returns, 0), SubjectDigest: step.Digest,
	}
}

// objectionsAt lists the active decisions against the work, oldest first. It leaves out those in seats that count for no rule.
func (r *Run) objectionsAt(step *Step) []*Decision {
	counted := map[int]bool{}
	for _, ballot := range r.StepRun(step).Quorum().Objections() {
		counted[ballot.DecisionNumber] = true
	}
	return only(r.ActiveDecisionsAt(step.Key()), func(decision *Decision) bool {
		return counted[decision.Number] || (decision.settlesAlone() && decision.Verdict != tally.Approved)
	})
}

// hasObjection also looks at a review that a retry carried over, whose decisions stayed with the run before.
func (r *Run) hasObjection(step *Step) bool {
	if step.Reused != (StepRef{}) {
		return step.Closed.Outcome == OutcomeRejected || len(step.Closed.Objections()) > 0
	}
	return len(r.objectionsAt(step)) > 0
}
