package seatedit

import (
	"slices"

	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

// outline is a definition read as far as its seats.
type outline struct {
	*source
	root    *document.Node
	steps   []*document.Node
	stepIDs []string
	seats   [][]seat
	// seatless has, for each step of a kind that takes no seats, the name of that kind.
	seatless []string
}

// readOutline returns nil if what it reads has an error.
func readOutline(text string) *outline {
	// The text was saved under the server's limits, which may be above the defaults.
	const slack = 8
	l := limits.Default()
	l.DefinitionBytes, l.JSONDepth = slack*max(l.DefinitionBytes, len(text)), slack*l.JSONDepth
	var report document.Report
	root, err := document.Read(text, l, &report)
	if err != nil || root == nil || report.Errors > 0 {
		return nil
	}
	steps, ok := compiler.ReadSeats(root)
	if !ok {
		return nil
	}
	o := &outline{source: newSource(text), root: root}
	for _, step := range steps {
		var seats []seat
		for _, s := range step.Seats {
			seats = append(seats, seat{s.Role, s.Member, s.MemberFrom, s.DecisionRequired, s.Position})
		}
		o.steps, o.stepIDs, o.seats = append(o.steps, step.Node), append(o.stepIDs, step.ID), append(o.seats, seats)
		o.seatless = append(o.seatless, step.Seatless)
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
	return "", fault.Invalid("stepId", "the seats of %s cannot be changed here without changing something else; edit the text with updateWorkflow", wording.Quote(o.stepIDs[step]))
}

// try applies splices, and returns the result if it differs in nothing but seats.
func (o *outline) try(splices []splice) *outline {
	text, ok := o.apply(splices)
	if !ok || splices == nil {
		return nil
	}
	edited := readOutline(text)
	if edited == nil || !sameApartFrom(o.root, edited.root, "steps", "finally") ||
		!slices.EqualFunc(o.steps, edited.steps, func(a, b *document.Node) bool { return sameApartFrom(a, b, "seats") }) {
		return nil
	}
	return edited
}

func sameApartFrom(a, b *document.Node, keys ...string) bool {
	rest := func(n *document.Node) []document.Entry {
		return slices.DeleteFunc(slices.Clone(n.Entries), func(e document.Entry) bool {
			return slices.Contains(keys, wording.FoldKey(e.Key.Text)) || document.IsExtension(e.Key.Text)
		})
	}
	return slices.EqualFunc(rest(a), rest(b), sameEntry)
}

func sameEntry(a, b document.Entry) bool {
	return a.Key.Text == b.Key.Text && sameNode(a.Value, b.Value)
}

func sameNode(a, b *document.Node) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, sameNode) && slices.EqualFunc(a.Entries, b.Entries, sameEntry)
}
