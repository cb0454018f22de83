package workflow

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
)

// Decide records the caller's verdict.
type Decide struct {
	StepRunID string
	Verdict   tally.Verdict
	Role      *definition.Role
	SeatID    string
	Comment   string
	Note      string
	memo
}

// Prepare implements Command.
func (c *Decide) Prepare(check *limits.Checker) uuid.UUID {
	check.Comment("comment", &c.Comment)
	check.Comment("note", &c.Note)
	return runOf(check, id.StepRun, "step run", c.StepRunID)
}

// Access implements Command.
func (*Decide) Access() (member.Access, string) { return member.AccessMember, "deciding" }

func (c *Decide) apply(t *turn) error {
	step, err := t.target(c.StepRunID)
	if err != nil {
		return err
	}
	if step.Closed != nil {
		if last := c.lastAt(t, step); last != nil && c.repeats(last) {
			t.answer.Decision = last
			return nil
		}
	}
	if err := t.requireOpenReview(step); err != nil {
		return err
	}
	return c.at(t, step)
}

// lastAt finds the caller's last decision at a closed review, in the role or seat that they name.
func (c *Decide) lastAt(t *turn, step *Step) *Decision {
	var last *Decision
	// The stored history lacks what a timer superseded in this very turn.
	for _, decision := range slices.Concat(t.env.Facts.DecisionsAt(StepRef{t.ID, step.Key()}), t.writes.SupersededDecisions) {
		named := (c.Role == nil || *c.Role == decision.SeatRole) && (c.SeatID == "" || c.SeatID == id.Seat.Format(t.ID, decision.SeatNumber))
		own := decision.Step == step.Key() && decision.DeciderID == t.actor.ID && !decision.Override
		if own && (named || decision.Escalated) && (last == nil || decision.Number >= last.Number) {
			last = decision
		}
	}
	return last
}

func (c *Decide) repeats(decision *Decision) bool {
	return decision.Verdict == c.Verdict && string(decision.Comment) == c.Comment && string(decision.Note) == c.Note
}

// at decides an open review.
func (c *Decide) at(t *turn, step *Step) error {
	seat, err := c.chooseSeat(t, step)
	if err != nil {
		return err
	}
	if c.Verdict == tally.ChangesRequested && strings.TrimSpace(c.Comment) == "" {
		return fault.Invalid("comment", "say in a comment what should change")
	}
	if last := t.votesAt(step).in(seat); last != nil && c.repeats(last) {
		t.answerDecision = last.Number
		return nil
	}
	if err := requireUsable(t.access(), t.actor); err != nil {
		return err
	}
	if group := t.lostGroup(step, seat, t.actor); group != "" {
		return fault.New(fault.Forbidden, "%s has left the group %q, which their seat at %q counts for; hand the seat to someone in it",
			t.actor.Handle, group, t.name(step))
	}
	if !seat.Decided {
		decided := *seat
		decided.Decided = true
		t.replaceSeat(&decided)
	}
	t.record(step, &Decision{
		SeatNumber: seat.Number, SeatRole: seat.Role, Escalated: seat.escalated(), AgentRevision: seat.AgentRevision,
		Verdict: c.Verdict, Comment: Optional(c.Comment), Note: Optional(c.Note),
	})
	if c.Verdict == tally.Approved {
		t.finishApproval(step, seat)
	}
	return nil
}

// chooseSeat finds the seat that the caller decides in. The order of its refusals is part of the API.
func (c *Decide) chooseSeat(t *turn, step *Step) (*Seat, error) {
	own := t.ownDecidingSeats(step)
	named := own
	if c.SeatID != "" {
		named = slices.DeleteFunc(slices.Clone(own), func(seat *Seat) bool { return seat.NodeID() != c.SeatID })
		if len(named) == 0 {
			return nil, fault.New(fault.SeatChanged, "%s no longer decides in that seat at %q; read the review again", t.actor.Handle, t.name(step))
		}
	}
	if err := t.refuseExcluded(step.Index, t.actor, "decide it"); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(own, (*Seat).escalated); i >= 0 {
		return own[i], nil
	}
	seatWords := "deciding seat"
	if c.Role != nil {
		seatWords += " as " + words(*c.Role)
		named = slices.DeleteFunc(named, func(seat *Seat) bool { return seat.Role != *c.Role })
	}
	if len(named) == 0 {
		return nil, fault.New(fault.NotSeated, "%s holds no %s at %q; %s", t.actor.Handle, seatWords, t.name(step), t.StepRun(step).Wait(t.env.Facts).clause)
	}
	if len(named) > 1 {
		return nil, fault.Invalid("role", "%s is both a reviewer and an approver at %q; name the role to decide in", t.actor.Handle, t.name(step))
	}
	return named[0], nil
}

func (t *turn) ownDecidingSeats(step *Step) []*Seat {
	return slices.DeleteFunc(t.decidingSeats(step.Index), func(seat *Seat) bool { return seat.HolderID != t.actor.ID })
}

// lostGroup names a group that the seat counts for and its holder has since left.
func (r *Run) lostGroup(step *Step, seat *Seat, holder *member.Member) string {
	for _, rule := range r.rulesOf(step) {
		if rule.Group != "" && seat.CountsFor(rule) && !holder.InGroup(rule.Group) {
			return rule.Group
		}
	}
	return ""
}

func (r *Run) mayDecideIn(step *Step, seat *Seat, holder *member.Member) bool {
	return holder.CanWork() && !step.excludes(holder.ID) && r.lostGroup(step, seat, holder) == ""
}

// SeatsOf lists the seats in which a member may decide now.
func (s *StepRun) SeatsOf(viewer *member.Member) []*Seat {
	if !s.Status.Open() || !isReview(s.Spec()) {
		return nil
	}
	return slices.DeleteFunc(s.Run.decidingSeats(s.Index), func(seat *Seat) bool {
		return seat.HolderID != viewer.ID || !s.Run.mayDecideIn(s.Step, seat, viewer)
	})
}

func (t *turn) requireOpenReview(step *Step) error {
	if err := t.requireOpen(step); err != nil {
		return err
	}
	if !isReview(t.spec(step)) {
		return fault.Invalid("stepRunId", "%q is a %s, not a review", t.name(step), t.spec(step).Kind())
	}
	return nil
}
