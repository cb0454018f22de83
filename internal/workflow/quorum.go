package workflow

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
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
	Step          StepRef       `json:"step"`
	Outcome       QuorumOutcome `json:"outcome"`
	Rules         []*RuleTally  `json:"rules"`
	Excluded      []*Ballot     `json:"excluded,omitempty"`
	RoundsLeft    int           `json:"rounds_left"`
	SubjectDigest string        `json:"digest"`
}

// NodeID is the quorum's ID in the API.
func (q *Quorum) NodeID() string { return id.Quorum.Format(q.Step.RunID, q.Step.Index, q.Step.Round) }

// AllBallots yields every ballot, excluded ones included; one that counts for two rules, twice. A nil quorum has none.
func (q *Quorum) AllBallots() iter.Seq[*Ballot] {
	if q == nil {
		return slices.Values[[]*Ballot](nil)
	}
	ballots := slices.Clip(q.Excluded)
	for _, rule := range q.Rules {
		ballots = append(ballots, rule.Ballots...)
	}
	return slices.Values(ballots)
}

// RuleTally is how one rule stands.
type RuleTally struct {
	definition.Rule
	Required   int       `json:"required"`
	Approvals  int       `json:"approvals"`
	Objections int       `json:"objections"`
	Ballots    []*Ballot `json:"ballots,omitempty"`
}

// GroupName is the rule's group, if it has one.
func (r *RuleTally) GroupName() Optional { return Optional(r.Group) }

// Met reports whether the rule has its approvals.
func (r *RuleTally) Met() bool { return r.Approvals >= r.Required }

// Pending lists the ballots with no decision.
func (r *RuleTally) Pending() []*Ballot {
	return slices.DeleteFunc(slices.Clone(r.Ballots), func(ballot *Ballot) bool { return ballot.Verdict != "" })
}

func (r *RuleTally) short() bool { return len(r.Ballots) < r.Required }

// blocked reports whether it is objections that put the rule out of reach.
func (r *RuleTally) blocked() bool { return !r.short() && len(r.Ballots)-r.Objections < r.Required }

// Ballot is a seat as one tally saw it.
type Ballot struct {
	RunID      uuid.UUID       `json:"run"`
	SeatNumber int             `json:"seat"`
	Role       definition.Role `json:"role"`
	HolderID   uuid.UUID       `json:"holder"`
	// DecisionNumber and Verdict are zero until the holder decides.
	DecisionNumber int     `json:"decision,omitempty"`
	Verdict        Verdict `json:"verdict,omitempty"`
}

// SeatID is the seat's ID in the API.
func (b *Ballot) SeatID() string { return id.Seat.Format(b.RunID, b.SeatNumber) }

// required is how many approvals a need comes to on a slate of n seats.
// It is never zero, so an empty slate cannot pass.
func required(need string, n int) int {
	switch need {
	case "all":
		return max(n, 1)
	case "majority":
		return n/2 + 1
	case "any":
		return 1
	}
	count, _ := strconv.Atoi(need)
	return max(count, 1)
}

// rulesFor returns the review's rules. By default, each role that has a deciding seat must approve as a whole.
func rulesFor(policy *definition.Review, deciding []*Seat) []definition.Rule {
	if len(policy.Rules) > 0 {
		return policy.Rules
	}
	var rules []definition.Rule
	for _, role := range []definition.Role{definition.Reviewer, definition.Approver} {
		if rule := (definition.Rule{Role: role, Need: "all"}); slices.ContainsFunc(deciding, func(seat *Seat) bool { return seat.countsFor(rule) }) {
			rules = append(rules, rule)
		}
	}
	if len(rules) == 0 {
		rules = append(rules, definition.Rule{Role: definition.Approver, Need: "all"})
	}
	return rules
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

// tally counts the active decisions in the seats in force. The outcome is left PENDING.
func (r *Run) tally(step *Step) *Quorum {
	policy := r.Plan.Steps[step.Index].Review
	quorum := &Quorum{
		Step: StepRef{r.ID, step.Key()}, Outcome: OutcomePending,
		RoundsLeft: max(policy.MaxRounds-1-step.Returns, 0), SubjectDigest: step.Digest,
	}
	seats := r.decidingSeats(step.Index)
	slices.SortStableFunc(seats, func(a, b *Seat) int { return cmp.Compare(a.Position, b.Position) })
	for _, rule := range rulesFor(policy, seats) {
		quorum.Rules = append(quorum.Rules, &RuleTally{Rule: rule})
	}
	votes := r.votesAt(step)
	for _, seat := range seats {
		ballot := &Ballot{RunID: r.ID, SeatNumber: seat.Number, Role: seat.Role, HolderID: seat.HolderID}
		if step.excludes(seat.HolderID) {
			quorum.Excluded = append(quorum.Excluded, ballot)
			continue
		}
		if decision := votes.in(seat); decision != nil {
			ballot.DecisionNumber, ballot.Verdict = decision.Number, decision.Verdict
		}
		for _, rule := range quorum.Rules {
			if seat.countsFor(rule.Rule) {
				rule.count(ballot)
			}
		}
	}
	for _, rule := range quorum.Rules {
		rule.Required = required(rule.Need, len(rule.Ballots))
	}
	return quorum
}

func (r *RuleTally) count(ballot *Ballot) {
	r.Ballots = append(r.Ballots, ballot)
	if ballot.Verdict == Approved {
		r.Approvals++
	} else if ballot.Verdict != "" {
		r.Objections++
	}
}

// settlement is the verdict that the tally amounts to, if any. Objections are looked at before approvals.
func (q *Quorum) settlement(veto, waitForAll bool) Verdict {
	met, objected, blocked := true, false, false
	for _, rule := range q.Rules {
		if waitForAll && rule.Approvals+rule.Objections < len(rule.Ballots) {
			return ""
		}
		met = met && rule.Met()
		objected = objected || rule.Objections > 0
		blocked = blocked || rule.blocked()
	}
	switch {
	case objected && (veto || blocked):
		if slices.ContainsFunc(q.objections(), func(ballot *Ballot) bool { return ballot.Verdict == Rejected }) {
			return Rejected
		}
		return ChangesRequested
	case met:
		return Approved
	}
	return ""
}

// objections lists the counted ballots that do not approve; one that counts for two rules, twice.
func (q *Quorum) objections() []*Ballot {
	var objections []*Ballot
	for _, rule := range q.Rules {
		for _, ballot := range rule.Ballots {
			if ballot.Verdict != "" && ballot.Verdict != Approved {
				objections = append(objections, ballot)
			}
		}
	}
	return objections
}

// objectionsAt lists the active decisions against a review that are more than advice, oldest first.
func (r *Run) objectionsAt(step *Step) []*Decision {
	counted := map[int]bool{}
	for _, ballot := range r.StepRun(step).Quorum().objections() {
		counted[ballot.DecisionNumber] = true
	}
	return only(r.ActiveDecisionsAt(step.Key()), func(decision *Decision) bool {
		return counted[decision.Number] || (decision.settlesAlone() && decision.Verdict != Approved)
	})
}

// hasObjection also looks at a review that a retry carried over, whose decisions stayed with the run before.
func (r *Run) hasObjection(step *Step) bool {
	if step.Reused != (StepRef{}) {
		return step.Closed.Outcome == OutcomeRejected || len(step.Closed.objections()) > 0
	}
	return len(r.objectionsAt(step)) > 0
}
