package workflow

import (
	"hash/fnv"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// Task is work that one member owes an open step. It is queued, running, withheld,
// waiting for an answer, or out of attempts.
type Task struct {
	// Number and SeatNumber are set only for a review's tasks.
	Number     int       `json:"number,omitempty"`
	SeatNumber int       `json:"seat,omitempty"`
	MemberID   uuid.UUID `json:"member"`
	// ReadyAt is set while the task is queued, and Live while it runs.
	ReadyAt  time.Time `json:"ready_at,omitzero"`
	Live     *Attempt  `json:"attempt,omitempty"`
	Failures int       `json:"failures,omitempty"`
	Losses   int       `json:"losses,omitempty"`
	// Forgiven counts the attempts before retryTask, which no longer count against the task.
	Forgiven int `json:"forgiven,omitempty"`
	// PreviousError is why the attempt before failed.
	PreviousError Optional `json:"previous_error,omitempty"`
	// Withheld says that the task is out of the queue because the workflow may not use its agent.
	Withheld bool `json:"withheld,omitempty"`
}

// Queued reports whether the task waits for a claim.
func (t *Task) Queued() bool { return !t.ReadyAt.IsZero() }

func (t *Task) exhausted() bool { return !t.Queued() && t.Live == nil && !t.Withheld }

// AttemptStatus is a value of the schema's AttemptStatus.
type AttemptStatus string

// The statuses of an attempt.
const (
	AttemptRunning   AttemptStatus = "RUNNING"
	AttemptSucceeded AttemptStatus = "SUCCEEDED"
	AttemptErred     AttemptStatus = "FAILED"
	AttemptLost      AttemptStatus = "LOST"
	AttemptTimedOut  AttemptStatus = "TIMED_OUT"
	AttemptCanceled  AttemptStatus = "CANCELED"
	AttemptAsked     AttemptStatus = "ASKED"
)

// Attempt is one try at a task.
type Attempt struct {
	Step StepRef `json:"step"`
	// Serial numbers the attempt within its run, and Number within its task.
	Serial           int           `json:"serial"`
	Number           int           `json:"number"`
	TaskNumber       int           `json:"task,omitempty"`
	OutsideTaskID    string        `json:"outside_task_id,omitempty"`
	OutsideTaskRunID string        `json:"outside_task_run_id,omitempty"`
	Status           AttemptStatus `json:"status"`
	MemberID         uuid.UUID     `json:"member"`
	Worker           Optional      `json:"worker,omitempty"`
	ErrorMessage     Optional      `json:"error,omitempty"`
	StartedAt        time.Time     `json:"started_at"`
	EndedAt          time.Time     `json:"ended_at,omitzero"`
	// LeaseExpiresAt is zero for an attempt that transitionStepRun started.
	LeaseExpiresAt time.Time `json:"lease_expires_at,omitzero"`
	// Answered says that completeTask, failTask or askQuestion ended it, and so may be repeated.
	Answered bool `json:"answered,omitempty"`
}

// NodeID is the attempt's ID in the API.
func (a *Attempt) NodeID() string { return id.Attempt.Format(a.Step.RunID, a.Serial) }

// TaskID is the same for every attempt at the task.
func (a *Attempt) TaskID() string { return taskID(a.Step, a.TaskNumber, a.OutsideTaskID) }

// TaskRunID is the attempt's fencing token.
func (a *Attempt) TaskRunID() string {
	return taskRunID(Key{a.Step.RunID, a.Serial}, a.OutsideTaskRunID)
}

func taskID(step StepRef, number int, outside string) string {
	if outside != "" {
		return outside
	}
	return id.Task.Format(step.RunID, step.Index, step.Round, number)
}

func taskRunID(attempt Key, outside string) string {
	if outside != "" {
		return outside
	}
	return id.Attempt.Format(attempt.RunID, attempt.Number)
}

// startAttempt gives a task to the actor. A lease of 0 is none.
func (t *turn) startAttempt(step *Step, task *Task, lease time.Duration, worker string) {
	t.Issued.Attempts++
	attempt := &Attempt{
		Step: StepRef{t.ID, step.Key()}, Serial: t.Issued.Attempts, TaskNumber: task.Number,
		OutsideTaskID: step.OutsideTaskID, OutsideTaskRunID: step.OutsideTaskRunID,
		Status: AttemptRunning, MemberID: t.actor.ID, Worker: Optional(worker), StartedAt: t.env.Now,
	}
	task.Live, task.ReadyAt, task.Withheld = attempt, time.Time{}, false
	step.LastAttempt, step.LastTask, step.Begun = attempt.Serial, task.Number, t.Plan.HasFinally()
	if step.runByAgent() {
		step.DeadlineAt = t.after(t.spec(step).Timeout)
	}
	if lease > 0 {
		attempt.LeaseExpiresAt = earliest(t.after(lease), step.DeadlineAt)
	}
	if task.SeatNumber != 0 {
		attempt.Number = task.Forgiven + task.Failures + task.Losses + 1
		t.emit(Event{Type: AttemptStarted, Step: step.Key(), MemberID: task.MemberID, SeatNumber: task.SeatNumber, Data: attempt.details()},
			"%s began to review %q", t.actor.Handle, t.name(step))
		return
	}
	step.Tries++
	attempt.Number = step.Tries
	if step.StartedAt.IsZero() {
		step.StartedAt = t.env.Now
	}
	t.setStatus(step, StepRunning)
}

func (a *Attempt) details() jsontext.Value {
	return details{"attempt": a.Number, "taskRunId": a.TaskRunID(), "status": a.Status, "worker": string(a.Worker)}.json()
}

// endAttempt ends the task's running attempt, if it has one, and returns it.
func (t *turn) endAttempt(task *Task, status AttemptStatus, message string) *Attempt {
	if task.Live == nil {
		return nil
	}
	ended := *task.Live
	ended.Status, ended.ErrorMessage, ended.EndedAt = status, Optional(message), t.env.Now
	task.Live = nil
	t.writes.EndedAttempts = append(t.writes.EndedAttempts, &ended)
	return &ended
}

func (t *turn) cancelTasks(step *Step) {
	for i := range step.Tasks {
		t.endAttempt(&step.Tasks[i], AttemptCanceled, "")
	}
	step.Tasks = nil
}

// loseAttempt ends an attempt whose lease has expired, unless the step's deadline ended it first.
func (t *turn) loseAttempt(step *Step, task *Task) {
	if task.Live != nil {
		t.failAttempt(step, task, AttemptLost, "its lease expired with no heartbeat", true)
	}
}

// failAttempt ends an attempt as failed, lost or timed out, and queues the task again if its retry
// policy allows. If not, a task step fails. A review stays open, since others may still decide it.
func (t *turn) failAttempt(step *Step, task *Task, status AttemptStatus, message string, retryable bool) *Attempt {
	attempt := t.endAttempt(task, status, message)
	t.emit(Event{Type: AttemptFailed, Step: step.Key(), MemberID: attempt.MemberID, SeatNumber: task.SeatNumber, Data: attempt.details()},
		"attempt %d at %q failed%s", attempt.Number, t.name(step), because(message))

	task.PreviousError = errorForNextAttempt(message)
	policy, delay := t.spec(step).Retry, time.Duration(0)
	if status == AttemptLost {
		task.Losses++
		retryable = task.Losses <= policy.MaxLost
	} else {
		task.Failures++
		retryable = retryable && task.Failures < policy.MaxAttempts
		delay = backoff(policy, task.Failures, attempt)
	}
	switch {
	case task.SeatNumber != 0:
		if retryable {
			task.ReadyAt = t.env.Now.Add(delay)
		}
	case !retryable:
		t.failStep(step, StepFailed, message)
	case step.runByAgent():
		task.ReadyAt = t.env.Now.Add(delay)
		step.Since, step.DeadlineAt = t.env.Now, time.Time{}
		t.setStatus(step, StepReady)
	default:
		t.setStatus(step, StepWaiting)
	}
	return attempt
}

// errorForNextAttempt is the start of a failure's message, which travels with the run's live state.
func errorForNextAttempt(message string) Optional { return Optional(cut(message, 8<<10)) }

// backoff doubles with each failure and adds up to a fifth, within the cap.
// The jitter is a hash of the attempt's ID, since there is no randomness here.
func backoff(policy definition.Retry, failures int, attempt *Attempt) time.Duration {
	delay := min(policy.Backoff, policy.MaxBackoff)
	for i := 1; i < failures && delay > 0 && delay < policy.MaxBackoff; i++ {
		delay += min(delay, policy.MaxBackoff-delay)
	}
	hash := fnv.New32a()
	_, _ = hash.Write(strconv.AppendInt(attempt.Step.RunID[:], int64(attempt.Serial), 10))
	jitter := delay / 5000 * time.Duration(hash.Sum32()%1000)
	return (delay + min(jitter, policy.MaxBackoff-delay)).Truncate(time.Microsecond)
}

// completeStep accepts the actor's output for a task step.
func (t *turn) completeStep(step *Step, output jsontext.Value, summary string) error {
	if err := t.memo.validate(t.spec(step).OutputSchema, output); err != nil {
		return schema.WithMismatches(fault.Invalid("output", "the output does not meet the schema of %q: %v", t.name(step), err), err)
	}
	t.setOutput(step, output, summary)
	step.CompletedByID, step.Begun = t.actor.ID, t.Plan.HasFinally()
	step.Authors = adding(step.Authors, t.actor.ID, step.RunnerID)
	for i := range step.Tasks {
		if attempt := t.endAttempt(&step.Tasks[i], AttemptSucceeded, ""); attempt != nil {
			step.Authors = adding(step.Authors, attempt.MemberID)
		}
	}
	t.endStep(step, StepSucceeded)
	return nil
}

func (t *turn) setOutput(step *Step, output jsontext.Value, summary string) {
	step.Output, step.Summary = t.keep(output), summary
	if summary == "" && step.Output.Payload != 0 {
		step.Summary = remember(t.memo, memoKey{"summary", t.spec(step)}, []jsontext.Value{output}, func() string {
			return strings.Clone(summarize(output.Text())) // A copy, so the whole text is not kept alive.
		})
	}
}
