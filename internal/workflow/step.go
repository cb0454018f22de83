package workflow

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/tally"
)

// StepStatus is a value of the schema's StepRunStatus.
type StepStatus string

// The statuses of a step run.
const (
	StepPending   StepStatus = "PENDING"
	StepReady     StepStatus = "READY"
	StepRunning   StepStatus = "RUNNING"
	StepWaiting   StepStatus = "WAITING"
	StepSucceeded StepStatus = "SUCCEEDED"
	StepFailed    StepStatus = "FAILED"
	StepCanceled  StepStatus = "CANCELED"
	StepBlocked   StepStatus = "BLOCKED"
	StepSkipped   StepStatus = "SKIPPED"
	StepReturned  StepStatus = "RETURNED"
)

// Open reports whether the step has opened and not ended.
func (s StepStatus) Open() bool { return s == StepReady || s == StepRunning || s == StepWaiting }

// Ended reports whether the status is final.
func (s StepStatus) Ended() bool { return s != StepPending && !s.Open() }

// StepKey names one round of one step within a run. The zero StepKey names none.
type StepKey struct {
	Index int `json:"index"`
	Round int `json:"round"`
}

// StepRef names a step run anywhere in a space.
type StepRef struct {
	RunID uuid.UUID `json:"run"`
	StepKey
}

// NodeID is the step run's ID in the API.
func (r StepRef) NodeID() string { return id.StepRun.Format(r.RunID, r.Index, r.Round) }

// RefOf returns the step run that the ID of a step run or a task names.
func RefOf(parsed id.ID) StepRef {
	return StepRef{parsed.UUID, StepKey{parsed.Numbers[0], parsed.Numbers[1]}}
}

// Step is one round of one step.
type Step struct {
	Index      int        `json:"index"`
	Round      int        `json:"round"`
	Status     StepStatus `json:"status"`
	Superseded bool       `json:"superseded,omitempty"`
	CreatedAt  time.Time  `json:"created_at"`
	StartedAt  time.Time  `json:"started_at,omitzero"`
	EndedAt    time.Time  `json:"ended_at,omitzero"`
	// Since is when the step began to wait as it does now.
	Since      time.Time `json:"since,omitzero"`
	DeadlineAt time.Time `json:"deadline_at,omitzero"`

	Given []ContextItem `json:"context,omitempty"`
	// Feedback and PreviousOutput are what rework hands to this round.
	Feedback       Blob `json:"feedback,omitzero"`
	PreviousOutput Blob `json:"previous_output,omitzero"`

	// Requests are the requests for changes that Feedback is made of.
	Requests []ChangeRequest `json:"requests,omitempty"`
	// Generation counts how often the step was reworked or undone, in this run and those before it.
	Generation int `json:"generation,omitempty"`
	// PreviousError is why the step failed in the run that this one retries.
	PreviousError Optional `json:"previous_error,omitempty"`
	// Questions are those that the task's agent has asked in this round, oldest first.
	Questions []Question `json:"questions,omitempty"`
	// Children is set when a workflow step opens. EarlierChildren names the step run whose children a retry may keep.
	Children        Children `json:"children,omitzero"`
	EarlierChildren StepRef  `json:"earlier_children,omitzero"`
	// RepeatsChildren says that none of those is kept, even if it succeeded.
	RepeatsChildren bool `json:"repeats_children,omitempty"`

	// TargetID is the member whom target_from named when the step opened.
	TargetID uuid.UUID `json:"target,omitzero"`
	// Begun says that an attempt was started in any round. It is kept only in a run that has finally steps.
	Begun bool `json:"begun,omitempty"`
	// Signal is one that came before its step opened.
	Signal *Signal `json:"signal,omitempty"`
	// RunnerID is set when a task opens, and RunnerRevision with it if the runner is an agent.
	RunnerID       uuid.UUID `json:"runner,omitzero"`
	RunnerRevision int       `json:"runner_revision,omitempty"`
	// Tasks are an open step's work for agents: one at a task, one for each agent's seat at a review.
	Tasks       []Task `json:"tasks,omitempty"`
	TasksIssued int    `json:"tasks_issued,omitempty"`
	// Tries counts the attempts at a task, by any runner.
	Tries       int `json:"tries,omitempty"`
	LastAttempt int `json:"last_attempt,omitempty"`
	// LastTask is the number of the task that the latest attempt belongs to.
	LastTask         int    `json:"last_task,omitempty"`
	OutsideTaskID    string `json:"outside_task_id,omitempty"`
	OutsideTaskRunID string `json:"outside_task_run_id,omitempty"`

	Output Blob `json:"output,omitzero"`
	// Summary is the one given, or the start of an output that is stored apart.
	Summary       string    `json:"summary,omitempty"`
	ErrorMessage  Optional  `json:"error,omitempty"`
	CompletedByID uuid.UUID `json:"completed_by,omitzero"`
	// Authors completed this or an earlier round, or were its runner then.
	Authors []uuid.UUID `json:"authors,omitempty"`
	Reused  StepRef     `json:"reused_from,omitzero"`

	// Subjects, Digest and Exclusions are fixed when a review opens; Closed and Approvers when it closes.
	Subjects   []StepKey        `json:"subjects,omitempty"`
	Digest     string           `json:"digest,omitempty"`
	Exclusions tally.Exclusions `json:"exclusions,omitempty"`
	Closed     *Quorum          `json:"quorum,omitempty"`
	Approvers  []uuid.UUID      `json:"approvers,omitempty"`
	// DataRules and DataExcluded are what group_from and exclude_from have given, in this round and all before it.
	DataRules    []definition.Rule `json:"data_rules,omitempty"`
	DataExcluded []uuid.UUID       `json:"data_excluded,omitempty"`
	// Receipted says that a receipt was stored when the review settled.
	Receipted bool `json:"receipted,omitempty"`
	// CarriedVotes were given in the run that this one was moved from. They count if the review opens on the same digest.
	CarriedVotes []*Decision `json:"carried_votes,omitempty"`
	// Verdicts counts how often this review has settled, in any round.
	Verdicts int `json:"verdicts,omitempty"`
	// Returns counts how often this review sent the work back in earlier rounds.
	Returns int `json:"returns,omitempty"`
	// SentBack says that it has ever done so, or closed over an objection, in this run or one that it retries.
	SentBack   bool      `json:"sent_back,omitempty"`
	EscalateAt time.Time `json:"escalate_at,omitzero"`
	// DelegateAt is when an absence next begins or ends in a way that may send one of the review's seats to a delegate.
	DelegateAt time.Time `json:"delegate_at,omitzero"`

	Inbox []InboxEntry `json:"inbox,omitempty"`
	// RemindAt is when the people in Inbox are next reminded.
	RemindAt time.Time `json:"remind_at,omitzero"`
}

// Key names the step run within its run.
func (s *Step) Key() StepKey { return StepKey{s.Index, s.Round} }

// hasSentBack also knows the steps that were stored before SentBack was kept.
func (s *Step) hasSentBack() bool { return s.SentBack || s.Returns > 0 || s.Status == StepReturned }

// outputForOthers is what later steps see of the output. A step that failed or was canceled shows none.
func (s *Step) outputForOthers() Blob {
	if s.Status != StepSucceeded && s.Status != StepSkipped {
		return Blob{}
	}
	return s.Output
}

// closedOverObjection reports whether a review was rejected, or was cut short while someone objected.
func (s *Step) closedOverObjection() bool {
	return s.Closed != nil && s.Closed.Outcome != OutcomeApproved && (s.Closed.Outcome == OutcomeRejected || len(s.Closed.Objections()) > 0)
}

func (s *Step) runByAgent() bool { return s.RunnerRevision != 0 }

func (s *Step) runByPerson() bool { return s.RunnerID != uuid.Nil && !s.runByAgent() }

// driver is the member who moved an agent's step to RUNNING with transitionStepRun, or zero.
// Their attempt has no lease, so it does not expire if they leave.
func (s *Step) driver() uuid.UUID {
	if s.Status == StepRunning && s.runByAgent() && s.Tasks[0].Live.LeaseExpiresAt.IsZero() {
		return s.Tasks[0].Live.MemberID
	}
	return uuid.Nil
}

// StepRun is a step with the state of the run that it was read from, so that all its fields tell of one instant.
type StepRun struct {
	*Step
	Run *Run
}

// StepRun returns the view of one of the run's steps.
func (r *Run) StepRun(step *Step) *StepRun { return &StepRun{step, r} }

// Step returns the latest round of the step with this ID in the definition, or nil.
func (r *Run) Step(stepID string) *StepRun {
	if spec := r.Plan.StepByID(stepID); spec != nil {
		return r.StepRun(r.Latest[spec.Index])
	}
	return nil
}

// Ref names the step run.
func (s *StepRun) Ref() StepRef { return StepRef{s.Run.ID, s.Key()} }

// NodeID is the step run's ID in the API.
func (s *StepRun) NodeID() string { return s.Ref().NodeID() }

// Spec is the step as the plan declares it.
func (s *StepRun) Spec() *definition.Step { return s.Run.Plan.Steps[s.Index] }

// StepID is the step's ID in the definition.
func (s *StepRun) StepID() string { return s.Spec().ID }

// Type is the step's type.
func (s *StepRun) Type() definition.StepType { return s.Spec().Type }

// Prompt is the step's prompt.
func (s *StepRun) Prompt() string { return s.Spec().Prompt }

// Bindings are the step's bindings.
func (s *StepRun) Bindings() []definition.Binding { return s.Spec().Bindings }

// TaskID is that of the latest attempt.
func (s *StepRun) TaskID() Optional {
	if s.LastAttempt == 0 {
		return ""
	}
	return Optional(taskID(s.Ref(), s.LastTask, s.OutsideTaskID))
}

// TaskRunID is that of the latest attempt.
func (s *StepRun) TaskRunID() Optional {
	if s.LastAttempt == 0 {
		return ""
	}
	return Optional(taskRunID(Key{s.Run.ID, s.LastAttempt}, s.OutsideTaskRunID))
}

// OutputSummary is the summary that came with the output, else the start of the output.
func (s *StepRun) OutputSummary() Optional {
	if s.Summary != "" || s.Output.IsZero() {
		return Optional(s.Summary)
	}
	return Optional(summarize(s.Output.Text.Text()))
}

// Context returns the values that the step received.
func (s *StepRun) Context() []GivenValue {
	values := make([]GivenValue, len(s.Given))
	for i, item := range s.Given {
		values[i] = GivenValue{item, s}
	}
	return values
}

func summarize(text string) string {
	const characters = 500
	count := 0
	for offset := range text {
		if count++; count > characters {
			return text[:offset]
		}
	}
	return text
}
