package tally

import (
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
)

// Rule is how one of a review's rules stands.
type Rule struct {
	definition.Rule
	Required   int       `json:"required"`
	Approvals  int       `json:"approvals"`
	Objections int       `json:"objections"`
	Ballots    []*Ballot `json:"ballots,omitempty"`
}

// GroupName is the rule's group, or nil if anyone counts.
func (r *Rule) GroupName() *string {
	if r.Group == "" {
		return nil
	}
	return &r.Group
}

// Met reports whether the rule has its approvals.
func (r *Rule) Met() bool { return r.Approvals >= r.Required }

// Pending lists the ballots with no decision.
func (r *Rule) Pending() []*Ballot {
	return slices.DeleteFunc(slices.Clone(r.Ballots), func(ballot *Ballot) bool { return ballot.Verdict != "" })
}

// Short reports whether the rule has fewer seats than the approvals that it needs.
func (r *Rule) Short() bool { return len(r.Ballots) < r.Required }

// blocked reports whether the rule has enough seats, but too many of them object.
func (r *Rule) blocked() bool { return !r.Short() && len(r.Ballots)-r.Objections < r.Required }

func (r *Rule) add(ballot *Ballot) {
	r.Ballots = append(r.Ballots, ballot)
	if ballot.Verdict == Approved {
		r.Approvals++
	} else if ballot.Verdict != "" {
		r.Objections++
	}
}
