package definition

import (
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// SeatEdit names a template seat by its step, role and holder.
type SeatEdit struct {
	StepID string
	Role   Role
	Holder *member.Member
	// DecisionRequired and Position, when nil, keep a seat's value or give a new seat the default.
	DecisionRequired *bool
	Position         *int
}

// SetSeat adds or changes a template seat, and keeps the rest of the text as
// it is. It returns the same text if nothing changes. No other step changes its
// meaning, whatever it shares with this one. Errors are INVALID_INPUT.
func SetSeat(text string, edit SeatEdit) (string, error) {
	if err := edit.check(); err != nil {
		return "", err
	}
	o, step, err := edit.locate(text)
	if err != nil {
		return "", err
	}
	seats := slices.Clone(o.seats[step])
	i := slices.IndexFunc(seats, edit.names)
	w := newSeatWriter(o.source, o.steps[step])
	var inPlace []splice
	if i < 0 {
		added := edit.applyTo(seat{role: edit.Role, member: edit.Holder.Handle, decisionRequired: edit.Role.Decides()})
		seats, inPlace = append(seats, added), w.add(added)
	} else {
		if seats[i] = edit.applyTo(seats[i]); seats[i] == o.seats[step][i] {
			return text, nil
		}
		inPlace = w.change(i, o.seats[step][i], seats[i])
	}
	return o.rewrite(step, seats, inPlace, w.writeOut(seats), w.setAside(seats))
}

// RemoveSeat removes a template seat with the same care. It returns the same text if there is no such seat.
func RemoveSeat(text string, edit SeatEdit) (string, error) {
	o, step, err := edit.locate(text)
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(o.seats[step], edit.names)
	if i < 0 {
		return text, nil
	}
	seats := slices.DeleteFunc(slices.Clone(o.seats[step]), edit.names)
	w := newSeatWriter(o.source, o.steps[step])
	var withKey []splice
	if len(seats) == 0 {
		withKey = w.removeAll()
	}
	return o.rewrite(step, seats, withKey, w.remove(i), w.writeOut(seats), w.setAside(seats))
}

func (e SeatEdit) check() error {
	switch {
	case e.Role == Runner:
		return fault.Invalid("role", noRunnerSeat)
	case !e.Role.Decides() && e.Role != Watcher && e.Role != Collaborator:
		return fault.Invalid("role", "%s is not a role", quote(string(e.Role)))
	case e.Holder != nil && !e.Holder.CanWork():
		return fault.Invalid("holderId", "%s", whyUnfit(e.Holder))
	case e.DecisionRequired != nil && *e.DecisionRequired && !e.Role.Decides():
		return fault.Invalid("decisionRequired", "a %s does not decide; only reviewers and approvers do", lower(e.Role))
	case e.Position != nil && (*e.Position < 0 || *e.Position > maxCount):
		return fault.Invalid("position", "position must be from 0 to %d, not %d", maxCount, *e.Position)
	}
	return nil
}

func (e SeatEdit) locate(text string) (*outline, int, error) {
	if e.Holder == nil {
		return nil, 0, fault.Invalid("holderId", "a seat needs a holder")
	}
	o := readOutline(text)
	if o == nil {
		return nil, 0, fault.Invalid("workflowId", "the definition has errors; correct them with updateWorkflow first")
	}
	step := slices.Index(o.stepIDs, strings.TrimSpace(e.StepID))
	if step < 0 {
		return nil, 0, fault.Invalid("stepId", "no step is called %s%s", quote(e.StepID), new(report).suggest(e.StepID, o.stepIDs))
	}
	return o, step, nil
}

func (e SeatEdit) names(s seat) bool {
	return s.role == e.Role && (member.Fold(s.member) == member.Fold(e.Holder.Handle) || s.member == e.Holder.NodeID())
}

func (e SeatEdit) applyTo(s seat) seat {
	if e.DecisionRequired != nil {
		s.decisionRequired = *e.DecisionRequired
	}
	if e.Position != nil {
		s.position = *e.Position
	}
	return s
}

// seat is a template seat with its member as the text names them.
type seat struct {
	role             Role
	member           string
	decisionRequired bool
	position         int
}

// outline is a definition read as far as its seats.
type outline struct {
	*source
	root    *node
	steps   []*node
	stepIDs []string
	seats   [][]seat
}

// readOutline returns nil if what it reads has an error.
func readOutline(text string) *outline {
	// The text was saved under the server's limits, which may be above the defaults.
	const slack = 8
	l := limits.Default()
	l.DefinitionBytes, l.JSONDepth = slack*max(l.DefinitionBytes, len(text)), slack*l.JSONDepth
	c := &compiler{}
	root, err := read(text, l, &c.report)
	if err != nil || root == nil {
		return nil
	}
	steps, _ := root.find("steps")
	o := &outline{source: newSource(text), root: root}
	for _, item := range (place{node: steps.value}).list() {
		step := &draft{keys: c.fields(item, stepKeys()...)}
		c.require(item, step.keys, "step_id")
		if c.seats(step); c.errors > 0 || len(o.steps) == maxSteps {
			return nil
		}
		var seats []seat
		for _, s := range step.seats {
			seats = append(seats, seat{s.Role, s.holder.ref, s.DecisionRequired, s.Position})
		}
		o.steps, o.stepIDs, o.seats = append(o.steps, item.node), append(o.stepIDs, c.word(step.keys["step_id"])), append(o.seats, seats)
	}
	if c.errors > 0 {
		return nil
	}
	return o
}

// rewrite returns the first proposal that gives the step these seats and changes nothing else.
// If each changes steps that merge this one, those get their own seats written out.
func (o *outline) rewrite(step int, seats []seat, proposals ...[]splice) (string, error) {
	want := slices.Clone(o.seats)
	want[step] = seats
	var spilled []*outline
	for _, splices := range proposals {
		edited := o.try(splices)
		if edited == nil || !slices.Equal(edited.seats[step], seats) {
			continue
		}
		if slices.EqualFunc(edited.seats, want, slices.Equal) {
			return edited.text, nil
		}
		spilled = append(spilled, edited)
	}
	for _, edited := range spilled {
		var splices []splice
		for i, other := range edited.steps {
			if !slices.Equal(edited.seats[i], want[i]) {
				splices = append(splices, newSeatWriter(edited.source, other).writeOut(want[i])...)
			}
		}
		if pinned := edited.try(splices); pinned != nil && slices.EqualFunc(pinned.seats, want, slices.Equal) {
			return pinned.text, nil
		}
	}
	return "", fault.Invalid("stepId", "the seats of %s cannot be changed here without changing something else; edit the text with updateWorkflow", quote(o.stepIDs[step]))
}

// try applies splices, and returns the result if it differs in nothing but seats.
func (o *outline) try(splices []splice) *outline {
	text, ok := o.apply(splices)
	if !ok || splices == nil {
		return nil
	}
	edited := readOutline(text)
	if edited == nil || !sameApartFrom("steps", o.root, edited.root) ||
		!slices.EqualFunc(o.steps, edited.steps, func(a, b *node) bool { return sameApartFrom("seats", a, b) }) {
		return nil
	}
	return edited
}

func sameApartFrom(key string, a, b *node) bool {
	rest := func(n *node) []entry {
		return slices.DeleteFunc(slices.Clone(n.entries), func(e entry) bool { return foldKey(e.key.text) == key || isExtension(e.key.text) })
	}
	return slices.EqualFunc(rest(a), rest(b), sameEntry)
}

func sameEntry(a, b entry) bool { return a.key.text == b.key.text && sameNode(a.value, b.value) }

func sameNode(a, b *node) bool {
	return a.kind == b.kind && a.text == b.text && slices.EqualFunc(a.items, b.items, sameNode) && slices.EqualFunc(a.entries, b.entries, sameEntry)
}
