package workflow

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/tally"
)

// review is a turn's work on one review step.
type review struct {
	*turn
	step   *Step
	policy *definition.Review
}

func (t *turn) review(step *Step) review { return review{t, step, t.spec(step).Review} }

// evaluate drops the votes of members who have lost their seats, and settles the review if its tally allows.
// If it stays open, the seats of those who are away go to their delegates.
func (r review) evaluate() {
	seats := r.decidingSeats(r.step.Index)
	unseated := r.votesAt(r.step)
	for _, seat := range seats {
		if !seat.escalated() {
			delete(unseated, seat.voter())
		}
	}
	for _, decision := range r.ActiveDecisionsAt(r.step.Key()) {
		if unseated[voter{decision.DeciderID, decision.SeatRole}] != nil {
			r.supersede(decision, BySeatChange, "")
		}
	}
	if verdict := r.tally(r.step).Settlement(r.policy.Veto, r.policy.WaitForAll); verdict != "" {
		r.settle(verdict, "")
		return
	}
	if r.delegateSeats(seats) {
		seats = r.decidingSeats(r.step.Index)
	}
	r.assignTasks(seats)
}

// assignTasks keeps one task for each seat in which an agent has yet to decide.
func (r review) assignTasks(seats []*Seat) {
	votes := r.votesAt(r.step)
	seats = only(seats, func(seat *Seat) bool {
		return seat.AgentRevision != 0 && !r.step.excludes(seat.HolderID) && votes.in(seat) == nil
	})
	lacking := map[int]uuid.UUID{}
	for _, seat := range seats {
		lacking[seat.Number] = seat.HolderID
	}
	var tasks []Task
	for _, task := range r.step.Tasks {
		if lacking[task.SeatNumber] == task.MemberID {
			delete(lacking, task.SeatNumber)
			tasks = append(tasks, task)
		} else {
			r.endAttempt(&task, AttemptCanceled, "")
		}
	}
	for _, seat := range seats {
		if _, lacks := lacking[seat.Number]; lacks {
			r.step.TasksIssued++
			tasks = append(tasks, Task{Number: r.step.TasksIssued, SeatNumber: seat.Number, MemberID: seat.HolderID, ReadyAt: r.env.Now})
		}
	}
	r.step.Tasks = tasks
}

// settle closes a review with a verdict. timeout is the message of the timer that forced it, if one did.
func (r review) settle(verdict tally.Verdict, timeout string) {
	objections := r.objectionsAt(r.step)
	why := r.rejection(objections, timeout)
	var targets []int
	if verdict == tally.ChangesRequested {
		if targets = r.reworkTargets(); len(targets) == 0 {
			verdict, why = tally.Rejected, "changes were requested with nothing to rework; "+why
		} else if r.tally(r.step).RoundsLeft == 0 {
			verdict, why = tally.Rejected, "changes were requested with no round left; "+why
		}
	}
	r.step.Verdicts++
	r.freeze(QuorumOutcome(verdict))
	r.reportSettled(timeout != "")
	r.setOutput(r.step, r.output(strings.ToLower(string(verdict)), timeout != ""), "")
	switch {
	case verdict == tally.ChangesRequested:
		feedback := make([]remark, len(objections))
		for i, objection := range objections {
			feedback[i] = r.remarkOf(objection)
		}
		r.endStep(r.step, StepReturned)
		r.rework(targets, r.step, feedback)
	case verdict == tally.Approved || r.policy.ContinueOnReject:
		r.endStep(r.step, StepSucceeded)
	default:
		r.failStep(r.step, StepFailed, why)
	}
}

// rejection says who stood against the work, or else that time ran out.
func (r review) rejection(objections []*Decision, timeout string) string {
	if len(objections) == 0 {
		return "rejected, as it " + timeout
	}
	var names []string
	for _, objection := range objections {
		names = append(names, r.member(objection.DeciderID).Handle)
	}
	return "rejected by " + listing(adding(nil, names...), "and")
}

// freeze stores the tally in the step, so that later changes to seats do not alter a closed review.
func (r review) freeze(outcome QuorumOutcome) {
	r.step.Closed = r.tally(r.step)
	r.step.Closed.Outcome = outcome
	var approvers []uuid.UUID
	for _, decision := range r.ActiveDecisionsAt(r.step.Key()) {
		if decision.Verdict == tally.Approved {
			approvers = append(approvers, decision.DeciderID)
		}
	}
	r.step.Approvers = adding(nil, approvers...)
}

// digest is the SHA-256 of a review's context as one canonical JSON object.
func (r review) digest() string {
	object := make(map[string]jsontext.Value, len(r.step.Given))
	var values []jsontext.Value
	for _, item := range r.step.Given {
		object[item.Name] = r.partOf(item.Blob, item.Pointer)
		values = append(values, jsontext.Value(item.Name), object[item.Name])
	}
	if r.lacksPayload {
		return "unknown"
	}
	return remember(r.memo, memoKey{"digest", r.spec(r.step)}, values, func() string {
		// What Must writes is valid JSON, so it has a canonical form.
		canonical, _ := jsontext.Must(object).Canonical()
		sum := sha256.Sum256(canonical)
		return hex.EncodeToString(sum[:])
	})
}

// reworkTargets lists the steps that a review sends work back to. A skipped one has no work to do again.
func (r review) reworkTargets() []int {
	named := r.policy.Rework
	if len(named) == 0 {
		// A finally step never reopens the ordinary steps.
		return only(r.tasksUnderReview(r.step.Index), func(index int) bool { return r.Plan.Steps[index].Final == r.spec(r.step).Final })
	}
	return slices.DeleteFunc(slices.Clone(named), func(index int) bool { return r.Latest[index].Status == StepSkipped })
}
