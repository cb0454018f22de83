package workflow

import (
	"cmp"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
)

// Optional is text that the API shows as null when it is empty.
type Optional string

// RunStatus is a value of the schema's RunStatus.
type RunStatus string

// The statuses of a run.
const (
	RunPending   RunStatus = "PENDING"
	RunRunning   RunStatus = "RUNNING"
	RunSucceeded RunStatus = "SUCCEEDED"
	RunFailed    RunStatus = "FAILED"
	RunCanceled  RunStatus = "CANCELED"
)

// RunStatuses lists every status.
func RunStatuses() []RunStatus {
	return []RunStatus{RunPending, RunRunning, RunSucceeded, RunFailed, RunCanceled}
}

// Ended reports whether the status is final.
func (s RunStatus) Ended() bool { return s != RunPending && s != RunRunning }

// Run is the live state of a run at one instant: all that its next command depends on,
// and none of its history. Many goroutines share a Run, so it must never be changed.
type Run struct {
	ID           uuid.UUID `json:"-"`
	WorkflowID   uuid.UUID `json:"workflow"`
	Revision     int       `json:"revision"`
	Status       RunStatus `json:"status"`
	Version      int       `json:"version"`
	Title        string    `json:"title"`
	IssueID      Optional  `json:"issue,omitempty"`
	Input        Blob      `json:"input,omitzero"`
	ErrorMessage Optional  `json:"error,omitempty"`
	CreatedByID  uuid.UUID `json:"created_by"`
	CreatedAt    time.Time `json:"created_at"`
	StartedAt    time.Time `json:"started_at,omitzero"`
	EndedAt      time.Time `json:"ended_at,omitzero"`
	RetryOfID    uuid.UUID `json:"retry_of,omitzero"`
	// Priority is empty for NORMAL. Labels are in name order.
	Priority definition.Priority `json:"priority,omitempty"`
	Labels   []Label             `json:"labels,omitempty"`
	// Parent is set for a child run, and for a retry of one.
	Parent *Parent `json:"parent,omitempty"`
	// ChildRevisions are the revisions that the workflow steps start, by workflow key.
	ChildRevisions map[string]int `json:"child_revisions,omitempty"`
	// Lineage is shared by the runs that do the same work, such as a run and its retries. Empty stands for the run's own ID.
	Lineage string `json:"lineage,omitempty"`
	// Slot is nil until the run first needs one.
	Slot *Slot `json:"slot,omitempty"`
	// FixedOutcome is set when the ordinary steps have ended and finally steps follow.
	// StoppedByID is set with it if a member ended them by hand.
	FixedOutcome RunStatus `json:"outcome,omitempty"`
	StoppedByID  uuid.UUID `json:"stopped_by,omitzero"`
	// Trigger names the trigger that started the run, and ScheduledAt is the tick if that was a schedule.
	Trigger     Optional  `json:"trigger,omitempty"`
	ScheduledAt time.Time `json:"scheduled_at,omitzero"`
	// RedactedAt is when the run's content was erased.
	RedactedAt time.Time `json:"redacted_at,omitzero"`
	// EarlierStarters started the runs that this one retries.
	EarlierStarters []uuid.UUID `json:"earlier_starters,omitempty"`
	// Pins are the revisions that the target agents had when the run was created.
	Pins []AgentRevisionKey `json:"pins,omitempty"`
	// Unseated are the members whom casting passes over.
	Unseated []Unseating `json:"unseated,omitempty"`
	// StoodAside are the members who gave up their own part in unfinished work under a review.
	StoodAside []ReviewMember `json:"stood_aside,omitempty"`
	// Narrowed are the members who have removed or sidelined one of a review's deciders.
	Narrowed []ReviewMember `json:"narrowed,omitempty"`
	// NarrowedOthers are those of Narrowed who did it to someone other than themselves.
	NarrowedOthers []ReviewMember `json:"narrowed_others,omitempty"`
	// WasStuck says whether the run was stuck at its last write. Stuck gives the present answer.
	WasStuck bool `json:"stuck,omitempty"`
	// NextReconcileAt is never later than the earliest timer, but may be earlier.
	NextReconcileAt time.Time `json:"next_reconcile_at,omitzero"`
	Issued          Counters  `json:"issued,omitzero"`

	Plan *definition.Plan `json:"-"`
	// Latest holds each step's latest round, by index.
	Latest []*Step `json:"-"`
	// LiveSeats are those not removed, and ActiveDecisions those not superseded, by number.
	LiveSeats       []*Seat     `json:"-"`
	ActiveDecisions []*Decision `json:"-"`
	// AsOf is the database's time when this state was read or made.
	AsOf time.Time `json:"-"`

	index *partIndex
	// catalog is the Env.Catalog of the turn that made this state, and zero for a state that was read from storage.
	catalog uuid.UUID
}

// Counters are the last numbers given to a run's parts.
type Counters struct {
	Seats     int `json:"seats,omitempty"`
	Seatings  int `json:"seatings,omitempty"`
	Decisions int `json:"decisions,omitempty"`
	Attempts  int `json:"attempts,omitempty"`
	Payloads  int `json:"payloads,omitempty"`
}

// Key names a numbered part of a run: a seat, decision, attempt, payload or event.
type Key struct {
	RunID  uuid.UUID
	Number int
}

// AgentRevisionKey names one revision of an agent.
type AgentRevisionKey struct {
	AgentID uuid.UUID `json:"agent"`
	Number  int       `json:"number"`
}

// NodeID is the run's ID in the API.
func (r *Run) NodeID() string { return id.Run.Format(r.ID) }

// RevisionKey names the revision that the run started from.
func (r *Run) RevisionKey() blueprint.RevisionKey {
	return blueprint.RevisionKey{WorkflowID: r.WorkflowID, Number: r.Revision}
}

// SetPlan completes a run that was read from storage, where a step has no row until something happens to it.
func (r *Run) SetPlan(plan *definition.Plan) {
	stored := r.Latest
	r.Plan, r.Latest = plan, make([]*Step, len(plan.Steps))
	for _, step := range stored {
		r.Latest[step.Index] = step
	}
	for index, step := range r.Latest {
		if step == nil {
			r.Latest[index] = &Step{Index: index, Round: 1, Status: StepPending, CreatedAt: r.CreatedAt}
		}
	}
}

// ResultSource says where the run's result is. A run has one only once it has succeeded.
func (r *Run) ResultSource() (value Blob, pointer string) {
	step, pointer := r.resultStep()
	if step == nil {
		return Blob{}, ""
	}
	return step.Output, pointer
}

// resultStep returns the step whose output holds the run's result, or nil if there is no result.
func (r *Run) resultStep() (step *Step, pointer string) {
	if r.Status != RunSucceeded {
		return nil, ""
	}
	if result := r.Plan.Result; result != nil {
		if step := r.Latest[result.Step]; step.Status != StepFailed {
			return step, result.Pointer
		}
		return nil, ""
	}
	for _, step := range slices.Backward(r.Latest) {
		if step.Status == StepSucceeded && !r.Plan.Steps[step.Index].Final {
			return step, ""
		}
	}
	return nil, ""
}

func (r *Run) starters() []uuid.UUID { return adding(r.EarlierStarters, r.CreatedByID) }

// PriorityOrDefault is the run's priority as the API shows it.
func (r *Run) PriorityOrDefault() definition.Priority { return cmp.Or(r.Priority, definition.Normal) }
