package workflow

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// seatNamed returns nil for a seat that has been removed.
func (t *turn) seatNamed(seatID string) (*Seat, error) {
	parsed, _ := id.Seat.Parse(seatID)
	if number := parsed.Numbers[0]; number >= 1 && number <= t.Issued.Seats {
		return t.Seat(number), nil
	}
	return nil, NotFound("seat", seatID)
}

// RemoveSeat takes a seat out of the run.
type RemoveSeat struct {
	SeatID string
}

// Prepare implements Command.
func (c *RemoveSeat) Prepare(check *limits.Checker) uuid.UUID {
	return runOf(check, id.Seat, "seat", c.SeatID)
}

// Access implements Command.
func (*RemoveSeat) Access() (member.Access, string) { return member.AccessMember, "changing seats" }

func (c *RemoveSeat) apply(t *turn) error {
	seat, err := t.seatNamed(c.SeatID)
	if seat == nil {
		return err
	}
	if seat.Role != definition.Watcher || seat.HolderID != t.actor.ID {
		if err := t.require(member.AccessEditor, "removing a seat, other than one's own as a watcher,"); err != nil {
			return err
		}
	}
	if err := t.requireUnended(); err != nil {
		return err
	}
	if seat.Scope == ScopeTemplate {
		return fault.Invalid("seatId", "this seat comes from the workflow's definition; waive it for this run with addSeat and decisionRequired: false")
	}
	t.removeSeat(seat)
	return nil
}

// ReassignSeat hands a seat to someone else.
type ReassignSeat struct {
	SeatID           string
	ExpectedHolderID *string
	HolderID         string
	Reason           string
}

// Prepare implements Command.
func (c *ReassignSeat) Prepare(check *limits.Checker) uuid.UUID {
	check.Comment("reason", &c.Reason)
	return runOf(check, id.Seat, "seat", c.SeatID)
}

// Access implements Command.
func (*ReassignSeat) Access() (member.Access, string) { return member.AccessMember, "changing seats" }

func (c *ReassignSeat) apply(t *turn) error {
	seat, err := c.guardedSeat(t)
	if err != nil {
		return err
	}
	if err := t.mayHandOver(seat); err != nil {
		return err
	}
	holder, err := t.memberNamed("holderId", c.HolderID)
	if err != nil {
		return err
	}
	if err := t.requireSeatable(holder); err != nil {
		return err
	}
	if err := t.checkSuccessor(seat, holder); err != nil {
		return err
	}
	t.answerSeat = seat.Number
	t.handOver(seat, holder, c.Reason)
	return nil
}

func (c *ReassignSeat) guardedSeat(t *turn) (*Seat, error) {
	seat, err := t.seatNamed(c.SeatID)
	if err != nil {
		return nil, err
	}
	if err := t.requireUnended(); err != nil {
		return nil, err
	}
	if seat == nil {
		return nil, fault.New(fault.SeatChanged, "the seat has been removed; read the run again")
	}
	if c.ExpectedHolderID == nil {
		return seat, nil
	}
	expected, err := t.memberNamed("expectedHolderId", *c.ExpectedHolderID)
	if err == nil && expected.ID != seat.HolderID {
		err = fault.New(fault.SeatChanged, "%s holds the seat now, not %s", t.member(seat.HolderID).Handle, expected.Handle)
	}
	return seat, err
}

func (t *turn) mayHandOver(seat *Seat) error {
	others := slices.DeleteFunc(t.seatsOf(t.actor.ID, seat.Role, seat.StepIndex), func(own *Seat) bool { return own == seat })
	switch {
	case seat.escalated():
		return t.require(member.AccessAdmin, "handing over an escalation")
	case seat.HolderID != t.actor.ID || !seat.deciding(): // Handing over a waiver would waive someone else.
		return t.require(member.AccessEditor, "handing over a seat, other than one in which one decides,")
	case len(others) > 0:
		return t.require(member.AccessEditor, "handing over one of two seats in the same role")
	case t.access().Owners != "" && !t.countsOnlyAsOneOfAGroup(seat):
		return t.require(member.AccessEditor, "handing over a seat that counts for no group, in a workflow that has owners,")
	}
	return nil
}

// countsOnlyAsOneOfAGroup reports whether, at each review where a seat decides, it counts for a rule that names a group.
// Its next holder must then be of that group too, so whoever hands it over cannot bring in an outsider.
func (t *turn) countsOnlyAsOneOfAGroup(seat *Seat) bool {
	reviews := t.reviewsDecidedIn(seat)
	return len(reviews) > 0 && !slices.ContainsFunc(reviews, func(spec *definition.Step) bool {
		return !slices.ContainsFunc(t.rulesOf(t.Latest[spec.Index]), func(rule definition.Rule) bool { return rule.Group != "" && seat.CountsFor(rule) })
	})
}
