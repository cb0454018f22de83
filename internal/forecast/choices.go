package forecast

import (
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Seating is a command that needs a member to seat.
type Seating func(holderID string) workflow.Command

// HandOver gives a seat to another member.
func HandOver(seat *workflow.Seat) Seating {
	return func(holderID string) workflow.Command {
		return &workflow.ReassignSeat{SeatID: seat.NodeID(), HolderID: holderID}
	}
}

// SetRunner gives a step a runner.
func SetRunner(step *workflow.StepRun) Seating {
	return func(holderID string) workflow.Command {
		command := &workflow.SetRunner{HolderID: holderID}
		command.RunID, command.StepID = step.Run.NodeID(), step.StepID()
		return command
	}
}

// AddSeat adds a seat at a step, or at every step of its run. It displaces nobody.
func AddSeat(step *workflow.StepRun, role definition.Role, everyStep bool) Seating {
	return func(holderID string) workflow.Command {
		command := &workflow.AddSeat{RunID: step.Run.NodeID(), SeatInput: workflow.SeatInput{Role: role, HolderID: holderID}}
		if !everyStep {
			command.StepID = new(step.StepID())
		}
		return command
	}
}

// CanSeat reports whether the principal may give the command for a suitable member. It tries an imaginary
// person who is new to the run and in every group that its reviews name, so that only the principal can be the obstacle.
func (t *Trial) CanSeat(seating Seating) bool {
	newcomer := &member.Member{ID: uuid.Max, Kind: member.KindUser, Access: member.AccessMember, Active: true}
	for _, spec := range t.Run.Plan.Steps {
		if spec.Review != nil {
			for _, rule := range spec.Review.Rules {
				newcomer.Groups = append(newcomer.Groups, rule.Group)
			}
		}
	}
	for _, step := range t.Run.Latest {
		for _, rule := range step.DataRules {
			newcomer.Groups = append(newcomer.Groups, rule.Group)
		}
	}
	slices.Sort(newcomer.Groups)
	return t.try(seating(newcomer.NodeID()), newcomer) != nil
}

// SeatRoles lists the roles in which the principal may seat someone else at a step. A runner is set, not added.
func (t *Trial) SeatRoles(step *workflow.StepRun) []definition.Role {
	roles := []definition.Role{definition.Reviewer, definition.Approver, definition.Watcher, definition.Collaborator}
	return slices.DeleteFunc(roles, func(role definition.Role) bool { return !t.CanSeat(AddSeat(step, role, false)) })
}

// choiceWork bounds the work for one list of choices, so that a large run tries fewer members.
const choiceWork = 200_000

// Choose returns the first members, up to most, for whom the command is allowed. more says that there may be others.
func (t *Trial) Choose(seating Seating, members []*member.Member, most int) (chosen []*member.Member, more bool) {
	stopAt := t.Work + choiceWork
	for _, candidate := range members {
		if t.Work >= stopAt {
			return chosen, true
		}
		if t.try(seating(candidate.NodeID()), candidate) == nil {
			continue
		}
		if len(chosen) == most {
			return chosen, true
		}
		chosen = append(chosen, candidate)
	}
	return chosen, false
}
