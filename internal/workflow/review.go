package workflow

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

func (t *turn) openReview(step *Step) {
	spec := t.spec(step)
	for _, index := range t.tasksUnderReview(step.Index) {
		step.Subjects = append(step.Subjects, t.Latest[index].Key())
	}
	step.Exclusions = t.exclusionsAt(step.Index)
	step.Digest = t.digest(step)
	step.StartedAt, step.Since, step.DeadlineAt = t.env.Now, t.env.Now, t.after(spec.Timeout)
	if escalation := spec.Review.Escalate; escalation != nil {
		step.EscalateAt = t.env.Now.Add(escalation.After).Truncate(time.Microsecond)
	}
	t.setStatus(step, StepWaiting)
	for _, rule := range spec.Review.Rules {
		if step.Status.Open() {
			t.cast(step, rule)
		}
	}
}

// tend brings an open review in line with its seats and decisions, and settles it if it can.
func (t *turn) tend(step *Step) {
	seats := t.decidingSeats(step.Index)
	seated := map[voter]bool{}
	for _, seat := range seats {
		if !seat.escalated() {
			seated[seat.voter()] = true
		}
	}
	for _, decision := range t.ActiveDecisionsAt(step.Key()) {
		if !seated[voter{decision.DeciderID, decision.SeatRole}] {
			t.supersede(decision, BySeatChange, "")
		}
	}
	policy := t.spec(step).Review
	if verdict := t.tally(step).settlement(policy.Veto, policy.WaitForAll); verdict != "" {
		t.settle(step, verdict, "")
		return
	}
	t.assignReviewTasks(step, seats)
}

// assignReviewTasks keeps one task for each seat in which an agent has yet to decide.
func (t *turn) assignReviewTasks(step *Step, seats []*Seat) {
	votes := t.votesAt(step)
	seats = only(seats, func(seat *Seat) bool {
		return seat.AgentRevision != 0 && !step.excludes(seat.HolderID) && votes.in(seat) == nil
	})
	lacking := map[int]uuid.UUID{}
	for _, seat := range seats {
		lacking[seat.Number] = seat.HolderID
	}
	var tasks []Task
	for _, task := range step.Tasks {
		if lacking[task.SeatNumber] == task.MemberID {
			delete(lacking, task.SeatNumber)
			tasks = append(tasks, task)
		} else {
			t.endAttempt(&task, AttemptCanceled, "")
		}
	}
	for _, seat := range seats {
		if _, lacks := lacking[seat.Number]; lacks {
			step.TasksIssued++
			tasks = append(tasks, Task{Number: step.TasksIssued, SeatNumber: seat.Number, MemberID: seat.HolderID, ReadyAt: t.env.Now})
		}
	}
	step.Tasks = tasks
}

// settle closes a review with a verdict. timeout is the message of the timer that forced it, if one did.
func (t *turn) settle(step *Step, verdict Verdict, timeout string) {
	objections := t.objectionsAt(step)
	why := t.rejection(objections, timeout)
	var targets []int
	if verdict == ChangesRequested {
		if targets = t.reworkTargets(step); len(targets) == 0 {
			verdict, why = Rejected, "changes were requested with nothing to rework; "+why
		} else if t.tally(step).RoundsLeft == 0 {
			verdict, why = Rejected, "changes were requested with no round left; "+why
		}
	}
	t.freeze(step, QuorumOutcome(verdict))
	t.setOutput(step, t.reviewOutput(step, strings.ToLower(string(verdict)), timeout != ""), "")
	switch {
	case verdict == ChangesRequested:
		feedback := make([]remark, len(objections))
		for i, objection := range objections {
			feedback[i] = t.remarkOf(objection)
		}
		t.endStep(step, StepReturned)
		t.rework(targets, feedback)
	case verdict == Approved || t.spec(step).Review.ContinueOnReject:
		t.endStep(step, StepSucceeded)
	default:
		t.failStep(step, StepFailed, why)
	}
}

// rejection says who stood against the work, or else that time ran out.
func (t *turn) rejection(objections []*Decision, timeout string) string {
	if len(objections) == 0 {
		return "rejected, as it " + timeout
	}
	var names []string
	for _, objection := range objections {
		names = append(names, t.member(objection.DeciderID).Handle)
	}
	return "rejected by " + listing(adding(nil, names...), "and")
}

// freeze stores the tally for good.
func (t *turn) freeze(step *Step, outcome QuorumOutcome) {
	step.Closed = t.tally(step)
	step.Closed.Outcome = outcome
	var approvers []uuid.UUID
	for _, decision := range t.ActiveDecisionsAt(step.Key()) {
		if decision.Verdict == Approved {
			approvers = append(approvers, decision.DeciderID)
		}
	}
	step.Approvers = adding(nil, approvers...)
}

// remark is a comment as a step's feedback shows it.
type remark struct {
	By      string  `json:"by"`
	Role    *string `json:"role"`
	Verdict string  `json:"verdict,omitempty"`
	Comment *string `json:"comment"`
}

func (t *turn) remarkOf(decision *Decision) remark {
	return remark{By: t.member(decision.DeciderID).Handle, Role: orNull(words(decision.SeatRole)), Comment: orNull(string(decision.Comment))}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (t *turn) reviewOutput(step *Step, outcome string, timedOut bool) jsontext.Value {
	decisions := []remark{}
	for _, decision := range t.ActiveDecisionsAt(step.Key()) {
		entry := t.remarkOf(decision)
		entry.Verdict = strings.ToLower(string(decision.Verdict))
		decisions = append(decisions, entry)
	}
	return jsontext.Must(struct {
		Outcome   string   `json:"outcome"`
		TimedOut  bool     `json:"timed_out"`
		Decisions []remark `json:"decisions"`
	}{outcome, timedOut, decisions})
}

// timeOutReview lets any objection settle the review, and otherwise follows on_timeout.
func (t *turn) timeOutReview(step *Step, message string) {
	quorum, onTimeout := t.tally(step), t.spec(step).Review.OnTimeout
	switch {
	case len(quorum.objections()) > 0:
		t.settle(step, quorum.settlement(true, false), message)
	case onTimeout == definition.TimeoutRejects:
		t.settle(step, Rejected, message)
	case onTimeout == definition.TimeoutFails:
		t.failStep(step, StepFailed, message)
	case slices.ContainsFunc(quorum.Rules, (*RuleTally).short):
		t.failStep(step, StepFailed, message+" with too few seats to be approved")
	default:
		t.settle(step, Approved, message)
	}
}

// escalate seats the review's last resort for this round, or says why it cannot.
func (t *turn) escalate(step *Step) {
	step.EscalateAt = time.Time{}
	policy := t.spec(step).Review
	holder := t.member(policy.Escalate.ToID)
	seat := Seat{StepIndex: step.Index, Scope: ScopeStep, Role: definition.Approver, DecisionRequired: true, Provenance: Escalation}.heldBy(holder)
	obstacle := ""
	switch {
	case !holder.Active:
		obstacle = "they are inactive"
	case !holder.CanWork():
		obstacle = "they have VIEWER access"
	case step.excludes(holder.ID):
		obstacle = fmt.Sprintf("the review excludes them (`exclude` has `%s`)", excludedAs(step.Exclusions, holder.ID))
	case holder.IsAgent() && slices.ContainsFunc(policy.Rules, func(rule definition.Rule) bool { return rule.HumansOnly }):
		obstacle = "they are an agent, and the review is for humans only"
	default:
		if err := t.addSeat(seat); err != nil {
			obstacle = err.Error()
		}
	}
	event := Event{
		Type: ReviewEscalated, Step: step.Key(), MemberID: holder.ID, SeatNumber: seat.Number,
		Data: details{"seated": obstacle == "", "reason": obstacle}.json(),
	}
	if obstacle != "" {
		t.emit(event, "%q is late, but could not be escalated to %s: %s", t.name(step), holder.Handle, obstacle)
		return
	}
	t.emit(event, "%q is late, and was escalated to %s", t.name(step), holder.Handle)
}
