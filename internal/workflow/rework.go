package workflow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// rework gives the targets, and all that has followed from them, a new round.
// by is the review that is to judge whether the feedback was met, or nil.
func (t *turn) rework(targets []int, by *Step, feedback []remark) {
	t.widen()
	names := make([]string, len(targets))
	stepIDs := make([]string, len(targets))
	for i, index := range targets {
		stepIDs[i] = t.Plan.Steps[index].ID
		names[i] = strconv.Quote(stepIDs[i])
	}
	first := t.Latest[targets[0]]
	t.emit(Event{Type: ReworkStarted, Step: StepKey{first.Index, first.Round + 1}, Data: details{"targets": stepIDs}.json()},
		"%s went back for another round", listing(names, "and"))

	request := ChangeRequest{Remarks: t.keep(jsontext.Must(feedback))}
	if by != nil {
		request.Review, request.Verdicts = t.name(by), by.Verdicts
	}
	isTarget := make([]bool, len(t.Latest))
	for _, index := range targets {
		isTarget[index] = true
	}
	undone := slices.Clone(isTarget)
	for index, old := range t.Latest {
		undone[index] = isTarget[index] || slices.ContainsFunc(t.spec(old).Needs, func(need int) bool { return undone[need] })
		// Even a pending signal gets a new round, so that one sent for the old work cannot pass the new.
		if !undone[index] || (old.Status == StepPending && t.spec(old).Kind() != definition.KindSignal) {
			continue
		}
		next := t.nextRound(old)
		if next.Requests = t.standingRequests(old); isTarget[index] {
			next.Requests = append(next.Requests, request)
		}
		t.composeFeedback(next, old)
	}
	t.revisit = true
}

// nextRound retires a step run, with its decisions and escalation, and puts a pending one in its place.
func (t *turn) nextRound(old *Step) *Step {
	if !old.Status.Ended() {
		if old.Status == StepPending {
			old = t.own(old)
		}
		t.endStep(old, StepCanceled)
	}
	for _, decision := range t.ActiveDecisionsAt(old.Key()) {
		t.supersede(decision, ByRework, "")
	}
	for _, seat := range t.seatsAt(old.Index) {
		if seat.escalated() {
			t.removeSeat(seat)
		}
	}
	past := *old
	past.Superseded = true
	t.writes.PastSteps = append(t.writes.PastSteps, &past)

	next := &Step{Index: old.Index, Round: old.Round + 1, Status: StepPending, CreatedAt: t.env.Now, Returns: old.Returns}
	next.inherit(old)
	next.Generation++
	if old.Status == StepReturned {
		next.Returns++
	}
	t.Latest[old.Index] = next
	return next
}

// inherit keeps what is true of a step in all its later rounds, and any feedback that the old round never answered.
func (s *Step) inherit(old *Step) {
	s.inheritRecord(old)
	s.Requests, s.Verdicts = old.Requests, old.Verdicts
	if !old.answeredFeedback() {
		s.Feedback, s.PreviousOutput = old.Feedback, old.PreviousOutput
	}
}

// inheritRecord is the part of inherit that holds none of the old run's values.
func (s *Step) inheritRecord(old *Step) {
	s.Authors, s.SentBack, s.Generation = old.Authors, old.hasSentBack() || old.closedOverObjection(), old.Generation
	s.Begun, s.DataRules, s.DataExcluded = old.Begun, old.DataRules, old.DataExcluded
}

// RequestRework reopens a finished step and all that follows it.
type RequestRework struct {
	StepRunID string
	Comment   string
}

// Prepare implements Command.
func (c *RequestRework) Prepare(check *limits.Checker) uuid.UUID {
	check.Comment("comment", &c.Comment)
	return runOf(check, id.StepRun, "step run", c.StepRunID)
}

// Access implements Command.
func (*RequestRework) Access() (member.Access, string) {
	return member.AccessEditor, "requesting rework"
}

func (c *RequestRework) apply(t *turn) error {
	step, err := t.target(c.StepRunID)
	if err != nil {
		return err
	}
	if err := t.requireUnended(); err != nil {
		return err
	}
	switch {
	case step.Superseded:
		return t.requireOpen(step)
	case t.FixedOutcome != "" && !t.spec(step).Final:
		return fault.New(fault.InvalidState, "the run will end as %s, and only its finally steps can still be done again", t.FixedOutcome)
	case step.Status != StepSucceeded:
		return fault.New(fault.InvalidState, "%q is %s; only a step that has succeeded can be done again", t.name(step), step.Status)
	case strings.TrimSpace(c.Comment) == "":
		return fault.Invalid("comment", "say in a comment what should change")
	case step.excludes(t.actor.ID):
		return t.refuseExcluded(step.Index, t.actor, "reset its votes")
	}
	downstream := func(review int) bool { return t.Plan.Upstream(step.Index, review) }
	if err := t.refuseEvasion(t.actor, "request rework", t.env.Facts, downstream); err != nil {
		return err
	}
	var lastReview *Step
	for _, later := range t.Latest {
		if isReview(t.spec(later)) && downstream(later.Index) {
			lastReview = later
		}
	}
	t.rework([]int{step.Index}, lastReview, []remark{{By: t.actor.Handle, Comment: &c.Comment}})
	return nil
}
