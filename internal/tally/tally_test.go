package tally

import (
	"testing"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
)

// seat is an approver's, written as its verdict: + approves, ? requests changes, - rejects, . has yet to decide.
type seat struct {
	holder uuid.UUID
	mark   rune
}

func (seat) CountsFor(rule definition.Rule) bool { return rule.Role == definition.Approver }
func (s seat) Ballot() Ballot                    { return Ballot{HolderID: s.holder} }

func TestSettlement(t *testing.T) {
	for _, c := range []struct {
		need, votes      string
		veto, waitForAll bool
		barFirst         bool
		want             Verdict
	}{
		{need: "all", votes: ""},
		{need: "all", votes: "+."},
		{need: "all", votes: "++", want: Approved},
		{need: "all", votes: ".+", barFirst: true, want: Approved},
		{need: "any", votes: "+.", barFirst: true},
		{need: "majority", votes: "++.."},
		{need: "majority", votes: "++.", want: Approved},
		{need: "2", votes: "++?", veto: true, want: ChangesRequested},
		{need: "2", votes: "++?", want: Approved},
		{need: "2", votes: "?-.", want: Rejected},
		{need: "3", votes: "?."},
		{need: "any", votes: "+.", waitForAll: true},
	} {
		var seats []seat
		for i, mark := range c.votes {
			seats = append(seats, seat{uuid.UUID{byte(i + 1)}, mark})
		}
		var barred Exclusions
		if c.barFirst {
			barred.Bar(AsAuthor, seats[0].holder)
		}
		result := Count([]definition.Rule{{Role: definition.Approver, Need: c.need}}, seats, barred, func(s seat) (int, Verdict) {
			return 1, map[rune]Verdict{'+': Approved, '?': ChangesRequested, '-': Rejected}[s.mark]
		})
		if got := result.Settlement(c.veto, c.waitForAll); got != c.want {
			t.Errorf("%+v settles as %q", c, got)
		}
	}
}

func TestAMemberKeepsTheFirstGroundThatBarredThem(t *testing.T) {
	var barred Exclusions
	barred.Bar(AsAuthor, uuid.UUID{3}, uuid.Nil, uuid.UUID{1})
	barred.Bar(AsStarter, uuid.UUID{2}, uuid.UUID{3})
	for first, want := range map[byte]Ground{0: "", 1: AsAuthor, 2: AsStarter, 3: AsAuthor, 4: ""} {
		if got := barred.GroundFor(uuid.UUID{first}); got != want {
			t.Errorf("member %d is barred as %q, want %q", first, got, want)
		}
	}
}
