// Package seatedit adds, changes and removes a template seat in a definition's
// text, and keeps the text's comments, style and line ends.
package seatedit

import (
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// Edit names a template seat by its step, role and holder.
type Edit struct {
	StepID string
	Role   definition.Role
	Holder *member.Member
	// IsTwin, if set, reports whether a handle that folds like the holder's belongs to someone else.
	IsTwin func(handle string) bool
	// DecisionRequired and Position, when nil, keep a seat's value or give a new seat the default.
	DecisionRequired *bool
	Position         *int
}

// Set adds or changes a template seat, and keeps the rest of the text as
// it is. It returns the same text if nothing changes. No other step changes its
// meaning, whatever it shares with this one. Errors are INVALID_INPUT.
func Set(text string, edit Edit) (string, error) {
	if err := edit.check(); err != nil {
		return "", err
	}
	o, step, err := edit.locate(text)
	if err != nil {
		return "", err
	}
	if kind := o.seatless[step]; kind != "" {
		return "", fault.Invalid("stepId", "%s have no seats; name a task or a review", kind)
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

// Remove removes a template seat with the same care. It returns the same text if there is no such seat.
func Remove(text string, edit Edit) (string, error) {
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

func (e Edit) check() error {
	switch {
	case e.Role == definition.Runner:
		return fault.Invalid("role", compiler.NoRunnerSeat)
	case !e.Role.Decides() && e.Role != definition.Watcher && e.Role != definition.Collaborator:
		return fault.Invalid("role", "%s is not a role", wording.Quote(string(e.Role)))
	case e.Holder != nil && !e.Holder.CanWork():
		return fault.Invalid("holderId", "%s", definition.WhyUnfit(e.Holder))
	case e.DecisionRequired != nil && *e.DecisionRequired && !e.Role.Decides():
		return fault.Invalid("decisionRequired", "a %s does not decide; only reviewers and approvers do", wording.Lower(e.Role))
	case e.Position != nil && (*e.Position < 0 || *e.Position > document.MaxCount):
		return fault.Invalid("position", "position must be from 0 to %d, not %d", document.MaxCount, *e.Position)
	}
	return nil
}

func (e Edit) locate(text string) (*outline, int, error) {
	if e.Holder == nil {
		return nil, 0, fault.Invalid("holderId", "a seat needs a holder")
	}
	o := readOutline(text)
	if o == nil {
		return nil, 0, fault.Invalid("workflowId", "the definition has errors; correct them with updateWorkflow first")
	}
	step := slices.Index(o.stepIDs, strings.TrimSpace(e.StepID))
	if step < 0 {
		return nil, 0, fault.Invalid("stepId", "no step is called %s%s", wording.Quote(e.StepID), new(document.Report).Suggest(e.StepID, o.stepIDs))
	}
	return o, step, nil
}

func (e Edit) names(s seat) bool {
	switch {
	case s.role != e.Role, s.memberFrom != "":
		return false
	case s.member == e.Holder.NodeID() || member.Lower(s.member) == member.Lower(e.Holder.Handle):
		return true
	}
	return member.Fold(s.member) == member.Fold(e.Holder.Handle) && (e.IsTwin == nil || !e.IsTwin(s.member))
}

func (e Edit) applyTo(s seat) seat {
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
	role               definition.Role
	member, memberFrom string
	decisionRequired   bool
	position           int
}
