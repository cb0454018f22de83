package compiler

import (
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

type seatDraft struct {
	definition.TemplateSeat
	at     document.Place
	holder *mention
	// from is where member_from is written, in place of a holder.
	from document.Place
}

func (c *compiler) seats(step *draft) {
	for _, item := range step.keys["seats"].List() {
		f := c.Fields(item, "role", "member", "member_from", "decision_required", "position")
		if f == nil {
			continue
		}
		seat := seatDraft{at: item, from: f["member_from"]}
		if c.Require(item, f, "role") {
			seat.Role = c.seatRole(f["role"])
		}
		if seat.from.Given() && f["member"].Given() {
			c.Fail(document.KeyOf(seat.from), "a seat has member or member_from, not both; write a seat for each")
		} else if !seat.from.Given() && c.Require(item, f, "member") {
			seat.holder = c.mention(f["member"])
		}
		seat.Position = c.Integer(f["position"], 0, 0)
		seat.DecisionRequired = c.Boolean(f["decision_required"], seat.Role.Decides())
		if seat.DecisionRequired && seat.Role != "" && !seat.Role.Decides() {
			c.Fail(f["decision_required"], "a %s does not decide; only reviewers and approvers do", wording.Lower(seat.Role))
		}
		step.seats = append(step.seats, seat)
	}
}

func (c *compiler) seatsFromData(step *draft) {
	for _, seat := range step.seats {
		if members := c.names(step, seat.from); members != nil {
			step.SeatsFrom = append(step.SeatsFrom, definition.DataSeat{Role: seat.Role, Members: members, DecisionRequired: seat.DecisionRequired, Position: seat.Position})
		}
	}
}

// NoRunnerSeat is the refusal of a template seat with the role of runner.
const NoRunnerSeat = "a template seat cannot be a runner; name the step's target instead"

func (c *compiler) seatRole(at document.Place) definition.Role {
	if wording.FoldKey(at.Text) == wording.Lower(definition.Runner) {
		c.Fail(at, NoRunnerSeat)
		return ""
	}
	return definition.Role(strings.ToUpper(c.Choice(at, "", "reviewer", "approver", "watcher", "collaborator")))
}

// WrittenStep is a step's seats as the text has them.
type WrittenStep struct {
	Node  *document.Node
	ID    string
	Seats []WrittenSeat
	// Seatless names the step's kind, such as "signals", if that takes no seats.
	Seatless string
}

// WrittenSeat is a template seat with its holder's handle or ID, in place of HolderID.
// A seat with member_from has that expression in MemberFrom instead.
type WrittenSeat struct {
	definition.TemplateSeat
	Member, MemberFrom string
}

// ReadSeats reads only the steps' IDs, types and seats, and looks up no member. ok is false if those have an error.
func ReadSeats(root *document.Node) (steps []WrittenStep, ok bool) {
	c := &compiler{}
	list := func(key string) []document.Place {
		entry, _ := root.Find(key)
		return document.Place{Node: entry.Value}.List()
	}
	for _, item := range slices.Concat(list("steps"), list("finally")) {
		step := &draft{Step: &definition.Step{}, keys: c.Fields(item, stepKeys()...)}
		c.Require(item, step.keys, "step_id")
		written := WrittenStep{Node: item.Node, ID: c.Word(step.keys["step_id"])}
		if c.stepType(step); step.kind != nil && !slices.Contains(step.kind.keys, "seats") {
			written.Seatless = step.kind.noun
		}
		if c.seats(step); c.Errors > 0 || len(steps) == definition.MaxSteps {
			return nil, false
		}
		for _, seat := range step.seats {
			one := WrittenSeat{TemplateSeat: seat.TemplateSeat, MemberFrom: c.Word(seat.from)}
			if seat.holder != nil {
				one.Member = seat.holder.ref
			}
			written.Seats = append(written.Seats, one)
		}
		steps = append(steps, written)
	}
	return steps, true
}
