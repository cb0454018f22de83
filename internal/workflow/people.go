package workflow

import (
	"fmt"
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// findPeople evaluates the expressions that name a step's people, as the step opens. It fails closed: a name that
// leads to nobody is an error. What earlier rounds named stays, so an author cannot drop an objector by leaving them out.
func (t *turn) findPeople(step *Step) error {
	spec := t.spec(step)
	if spec.TargetFrom != nil {
		if err := t.findTarget(step); err != nil {
			return err
		}
	}
	for _, seats := range spec.SeatsFrom {
		if err := t.findSeats(step, seats); err != nil {
			return err
		}
	}
	if !isReview(spec) {
		return nil
	}
	for _, rules := range spec.Review.RulesFrom {
		if err := t.findRules(step, rules); err != nil {
			return err
		}
	}
	if spec.Review.ExcludeFrom == nil {
		return nil
	}
	excluded, err := t.membersFrom(step, "exclude_from", spec.Review.ExcludeFrom)
	for _, who := range excluded {
		step.DataExcluded = adding(step.DataExcluded, who.ID)
	}
	return err
}

func (t *turn) findTarget(step *Step) error {
	targets, err := t.workersFrom(step, "target_from", t.spec(step).TargetFrom)
	if len(targets) == 0 {
		return err
	}
	if len(targets) > 1 {
		return fmt.Errorf("its `target_from` gives %d names, and a step has one target", len(targets))
	}
	target := targets[0]
	step.TargetID = target.ID
	if target.IsAgent() && !slices.ContainsFunc(t.Pins, func(pin AgentRevisionKey) bool { return pin.AgentID == target.ID }) {
		t.Pins = adding(t.Pins, AgentRevisionKey{target.ID, t.revisionAtStart(target.ID, target.RevisionNumber)})
	}
	return nil
}

func (t *turn) findSeats(step *Step, wanted definition.DataSeat) error {
	holders, err := t.workersFrom(step, "member_from", wanted.Members)
	if err != nil {
		return err
	}
	if wanted.Role == definition.Runner && len(holders) > 1 {
		return fmt.Errorf("its `member_from` gives %d runners, and a step has one", len(holders))
	}
	for _, holder := range holders {
		seat := Seat{
			StepIndex: step.Index, Scope: ScopeTemplate, Role: wanted.Role, Provenance: Manual,
			DecisionRequired: wanted.DecisionRequired, Position: wanted.Position,
		}.heldBy(holder)
		handedOver := slices.Contains(t.Unseated, Unseating{step.Index, seat.Role, holder.ID})
		runnerTaken := seat.Role == definition.Runner && t.runnerSeat(step.Index) != nil
		if t.sameAs(seat) != nil || handedOver || runnerTaken {
			continue
		}
		if err := t.addSeat(seat); err != nil {
			return fmt.Errorf("its `member_from` could not be seated: %w", err)
		}
	}
	return nil
}

func (t *turn) findRules(step *Step, wanted definition.DataRule) error {
	groups, err := t.namesFrom(step, "group_from", wanted.Groups)
	// Asking for every group before judging any lets one statement load them all.
	unknown := only(groups, func(group string) bool { return len(t.env.Facts.Group(member.Fold(limits.Storable(group)))) == 0 })
	if len(unknown) > 0 {
		return fmt.Errorf("its `group_from` names the group %q, which has no members", summarize(unknown[0]))
	}
	for _, group := range groups {
		rule := wanted.Rule
		if rule.Group = member.Fold(limits.Storable(group)); !slices.Contains(t.rulesOf(step), rule) {
			step.DataRules = adding(step.DataRules, rule)
		}
	}
	return err
}

func (t *turn) namesFrom(step *Step, key string, from *definition.Names) ([]string, error) {
	names, err := evaluate(t, step, from)
	if err != nil {
		return nil, fmt.Errorf("its `%s` could not be evaluated: %w", key, err)
	}
	return names, nil
}

func (t *turn) membersFrom(step *Step, key string, from *definition.Names) ([]*member.Member, error) {
	names, err := t.namesFrom(step, key, from)
	found := make([]*member.Member, len(names))
	for i, name := range names {
		found[i] = t.env.Facts.MemberByRef(name)
	}
	if i := slices.Index(found, nil); i >= 0 {
		return nil, fmt.Errorf("its `%s` names %q, who is not a member", key, summarize(names[i]))
	}
	return found, err
}

// workersFrom is membersFrom for members who are to work or decide.
func (t *turn) workersFrom(step *Step, key string, from *definition.Names) ([]*member.Member, error) {
	workers, err := t.membersFrom(step, key, from)
	for _, who := range workers {
		if !who.CanWork() {
			return nil, fmt.Errorf("its `%s` names %s, who is inactive or has VIEWER access", key, who.Handle)
		}
		if !t.mayUse(t.env.Facts, who) {
			return nil, fmt.Errorf("its `%s` names %s, an agent that belongs to other owners", key, who.Handle)
		}
	}
	return workers, err
}
