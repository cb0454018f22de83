// Package tally counts the votes at a review and says what they amount to.
// It knows seats and rules, and nothing of runs. Like package workflow it is
// pure, and its JSON tags are a stored format.
package tally

import (
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
)

// Verdict is a value of the schema's Verdict.
type Verdict string

// The verdicts.
const (
	Approved         Verdict = "APPROVED"
	ChangesRequested Verdict = "CHANGES_REQUESTED"
	Rejected         Verdict = "REJECTED"
)

// Valid reports whether v is one of the three verdicts.
func (v Verdict) Valid() bool { return v == Approved || v == ChangesRequested || v == Rejected }

// Ballot is a seat as one count saw it.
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

// Seat is a deciding seat, as far as a count depends on it.
type Seat interface {
	CountsFor(rule definition.Rule) bool
	// Ballot returns the seat's ballot, with no verdict.
	Ballot() Ballot
}

// Result is how a review's rules stand.
type Result struct {
	Rules []*Rule `json:"rules"`
	// Excluded are the ballots of members whom the review bars. They count for nothing.
	Excluded []*Ballot `json:"excluded,omitempty"`
}

// Count fills a ballot for each seat, in the order given, and counts it for every rule that the seat counts for.
// vote returns the decision that stands in a seat, or zeros. With no rules, each role that has a seat must approve as a whole.
func Count[S Seat](rules []definition.Rule, seats []S, barred Exclusions, vote func(S) (decision int, verdict Verdict)) Result {
	if len(rules) == 0 {
		rules = defaultRules(seats)
	}
	var result Result
	for _, rule := range rules {
		result.Rules = append(result.Rules, &Rule{Rule: rule})
	}
	ballots := make([]Ballot, len(seats))
	for i, seat := range seats {
		ballots[i] = seat.Ballot()
		ballot := &ballots[i]
		if barred.Has(ballot.HolderID) {
			result.Excluded = append(result.Excluded, ballot)
			continue
		}
		ballot.DecisionNumber, ballot.Verdict = vote(seat)
		for _, rule := range result.Rules {
			if seat.CountsFor(rule.Rule) {
				rule.add(ballot)
			}
		}
	}
	for _, rule := range result.Rules {
		rule.Required = required(rule.Need, len(rule.Ballots))
	}
	return result
}

func defaultRules[S Seat](seats []S) []definition.Rule {
	var rules []definition.Rule
	for _, role := range []definition.Role{definition.Reviewer, definition.Approver} {
		if rule := (definition.Rule{Role: role, Need: "all"}); slices.ContainsFunc(seats, func(seat S) bool { return seat.CountsFor(rule) }) {
			rules = append(rules, rule)
		}
	}
	if len(rules) == 0 {
		rules = append(rules, definition.Rule{Role: definition.Approver, Need: "all"})
	}
	return rules
}

// required is how many approvals a need comes to among n seats.
// It is never zero, so a review with no seats cannot pass.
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

// Settlement is the verdict that the count amounts to, or "" while the review must stay open.
// Objections are looked at before approvals.
func (r Result) Settlement(veto, waitForAll bool) Verdict {
	met, objected, blocked := true, false, false
	for _, rule := range r.Rules {
		if waitForAll && rule.Approvals+rule.Objections < len(rule.Ballots) {
			return ""
		}
		met = met && rule.Met()
		objected = objected || rule.Objections > 0
		blocked = blocked || rule.blocked()
	}
	switch {
	case objected && (veto || blocked):
		if slices.ContainsFunc(r.Objections(), func(ballot *Ballot) bool { return ballot.Verdict == Rejected }) {
			return Rejected
		}
		return ChangesRequested
	case met:
		return Approved
	}
	return ""
}

// Objections lists the counted ballots that do not approve. A ballot that counts for two rules is listed twice.
func (r Result) Objections() []*Ballot {
	var objections []*Ballot
	for _, rule := range r.Rules {
		for _, ballot := range rule.Ballots {
			if ballot.Verdict != "" && ballot.Verdict != Approved {
				objections = append(objections, ballot)
			}
		}
	}
	return objections
}

// Short reports whether some rule has too few seats to be met.
func (r Result) Short() bool { return slices.ContainsFunc(r.Rules, (*Rule).Short) }
