package workflow

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// MaxLeaseSeconds is the longest lease on a task.
const MaxLeaseSeconds = 3600

// TaskKind is a value of the schema's TaskKind.
type TaskKind string

// The kinds of task.
const (
	KindWork   TaskKind = "WORK"
	KindReview TaskKind = "REVIEW"
)

const (
	// ReviewAnswerShape shows an agent what the output of a review task looks like.
	ReviewAnswerShape  = `{"verdict": "approved" | "changes_requested" | "rejected", "comment": "…"}`
	reviewAnswerSchema = `{"type":"object","required":["verdict"],"properties":{` +
		`"verdict":{"type":"string","enum":["approved","changes_requested","rejected"]},` +
		`"comment":{"type":"string","description":"For the author. Required with changes_requested."}}}`
)

// ClaimedTask is a claimed attempt, with all that a worker needs to do it.
type ClaimedTask struct {
	TaskID, TaskRunID string
	Kind              TaskKind
	Attempt           int
	StepRun           *StepRun
	Seat              *Seat
	Agent             AgentRevisionKey
	PreviousError     Optional
	LeaseExpiresAt    time.Time
	DeadlineAt        time.Time
}

// Prompt is the step's prompt.
func (c *ClaimedTask) Prompt() string { return c.StepRun.Prompt() }

// Context returns the values that the step received.
func (c *ClaimedTask) Context() []GivenValue { return c.StepRun.Context() }

// Size is at most how many bytes the task's prompt and context come to.
func (c *ClaimedTask) Size() int {
	size := len(c.Prompt()) + len(c.PreviousError)
	for _, item := range c.StepRun.Given {
		size += item.Blob.Size + len(item.Blob.Text)
	}
	return size
}

// OutputSchema is what the task's output must meet.
func (c *ClaimedTask) OutputSchema() jsontext.Value {
	if c.Kind == KindReview {
		return jsontext.Value(reviewAnswerSchema)
	}
	return c.StepRun.Spec().OutputSchema.JSON()
}

// Claim leases the caller's first ready task in a run. Answer.Task is nil if there is none.
type Claim struct {
	RunID  uuid.UUID
	Lease  time.Duration
	Worker string
	// StepID, if it is set, leaves the tasks of the other steps alone.
	StepID string
}

// Prepare implements Command.
func (c *Claim) Prepare(*limits.Checker) uuid.UUID { return c.RunID }

// Access implements Command.
func (*Claim) Access() (member.Access, string) { return member.AccessMember, "claiming tasks" }

func (c *Claim) apply(t *turn) error {
	ready := only(t.AppendReadyTasks(nil, t.env.Now), func(task QueuedTask) bool {
		return task.AgentID == t.actor.ID && (c.StepID == "" || c.StepID == t.Plan.Steps[task.Step].ID)
	})
	if len(ready) == 0 || !t.mayUse(t.env.Facts, t.actor) {
		return nil
	}
	first := slices.MinFunc(ready, CompareTasks)
	step := t.hold(first.Step)
	task := &step.Tasks[slices.IndexFunc(step.Tasks, func(task Task) bool { return task.Number == first.Number })]
	step.OutsideTaskRunID = ""
	t.startAttempt(step, task, c.Lease, c.Worker)
	claimed := &ClaimedTask{
		TaskID: task.Live.TaskID(), TaskRunID: task.Live.TaskRunID(), Kind: KindWork, Attempt: task.Live.Number,
		StepRun: t.StepRun(step), Agent: AgentRevisionKey{t.actor.ID, step.RunnerRevision},
		LeaseExpiresAt: task.Live.LeaseExpiresAt, DeadlineAt: step.DeadlineAt, PreviousError: task.PreviousError,
	}
	if task.SeatNumber != 0 {
		claimed.Kind, claimed.Seat = KindReview, t.Seat(task.SeatNumber)
		claimed.Agent.Number = claimed.Seat.AgentRevision
	}
	t.answer.Task = claimed
	return nil
}
