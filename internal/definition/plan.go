// Package definition holds the plan: the compiled, immutable form of a
// workflow's text, which runs follow and the database stores.
//
// The packages below it each have one job. document reads YAML or JSON into
// values with positions, and compiler turns those into a plan or into problems.
// expression is CEL, schema is JSON Schema, and pattern is the regular
// expressions of both. seatedit changes the seats in a text and keeps the rest.
package definition

import (
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition/schema"
)

// Plan is a compiled definition with its defaults filled in. It is never
// changed, and is safe for concurrent use. Steps refer to each other by index,
// always to an earlier one. Steps holds the ordinary steps and then the final ones.
type Plan struct {
	Format      int     `json:"format"`
	Name        string  `json:"name,omitempty"`
	Description string  `json:"description,omitempty"`
	Steps       []*Step `json:"steps"`
	InputSchema *Schema `json:"input_schema,omitempty"`
	// Result is nil when the run's result is the output of its last step that succeeded.
	Result *Result `json:"result,omitempty"`
	// TitleFrom and IssueFrom read only the input.
	TitleFrom *Text `json:"title_from,omitempty"`
	IssueFrom *Text `json:"issue_from,omitempty"`
	// Labels are in name order.
	Labels      []Label      `json:"labels,omitempty"`
	Concurrency *Concurrency `json:"concurrency,omitempty"`
	// Priority is empty for the default.
	Priority Priority  `json:"priority,omitempty"`
	Triggers []Trigger `json:"triggers,omitempty"`
	// Mentions are the places where the text names a member.
	Mentions []Mention `json:"mentions,omitempty"`

	graph graph
}

// HasFinally reports whether the plan has final steps.
func (p *Plan) HasFinally() bool { return p.Steps[len(p.Steps)-1].Final }

// Schema is the JSON Schema of an input or an output.
type Schema = schema.Schema

// Result names the value that a run answers with.
type Result struct {
	Step    int    `json:"step"`
	Pointer string `json:"pointer,omitempty"`
}

// Mention is one place where the text names a member.
type Mention struct {
	MemberID uuid.UUID `json:"member"`
	Path     string    `json:"path"`
	Line     int       `json:"line"`
	Column   int       `json:"column"`
}

// StepType is a value of the schema's StepType.
type StepType string

// The types of step.
const (
	AgentTask    StepType = "AGENT_TASK"
	HumanTask    StepType = "HUMAN_TASK"
	ReviewStep   StepType = "REVIEW"
	SignalStep   StepType = "SIGNAL"
	DelayStep    StepType = "DELAY"
	WorkflowStep StepType = "WORKFLOW"
)

// Step is one step of a plan.
type Step struct {
	ID     string     `json:"id"`
	Index  int        `json:"index"`
	Type   StepType   `json:"type"`
	Prompt string     `json:"prompt,omitempty"`
	Needs  []int      `json:"needs,omitempty"`
	When   *Condition `json:"when,omitempty"`
	// Bindings is empty for a step that receives the default context.
	Bindings []Binding      `json:"bindings,omitempty"`
	Seats    []TemplateSeat `json:"seats,omitempty"`
	// Timeout is zero for none.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Remind is the time between reminders to the people whom the step waits for, and zero for none.
	Remind time.Duration `json:"remind,omitempty"`
	// TargetID is zero for none.
	TargetID     uuid.UUID `json:"target,omitzero"`
	OutputSchema *Schema   `json:"output_schema,omitempty"`
	Retry        Retry     `json:"retry"`
	// Review is set exactly when the kind is KindReview.
	Review *Review `json:"review,omitempty"`
	// Delay is set exactly when the kind is KindDelay.
	Delay *Delay `json:"delay,omitempty"`
	// Child is set exactly when the kind is KindWorkflow.
	Child *Child `json:"child,omitempty"`
	// Final is true for a step under `finally`. Its Needs are all final too.
	Final bool `json:"final,omitempty"`
	// Undoes is the ordinary task or workflow step that a final step undoes.
	Undoes *int `json:"undoes,omitempty"`
	// ContinueOnError and ClaimTimeout are set only for tasks. ClaimTimeout is zero for none.
	ContinueOnError bool          `json:"continue_on_error,omitempty"`
	ClaimTimeout    time.Duration `json:"claim_timeout,omitempty"`
	// TargetFrom is set only for a task or signal that has no TargetID.
	TargetFrom *Names     `json:"target_from,omitempty"`
	SeatsFrom  []DataSeat `json:"seats_from,omitempty"`
}

// Delay is what a delay step waits for. Exactly one field is set.
type Delay struct {
	For    time.Duration `json:"for,omitempty"`
	Until  *Instant      `json:"until,omitempty"`
	Window *Window       `json:"window,omitempty"`
}

// Child is what a workflow step starts.
type Child struct {
	// Workflow is the child's key.
	Workflow string `json:"workflow"`
	// ForEach is nil for a single child.
	ForEach           *Binding `json:"for_each,omitempty"`
	MaxParallel       int      `json:"max_parallel"`
	ContinueOnFailure bool     `json:"continue_on_failure,omitempty"`
	// At is where the text names the child.
	At Position `json:"at"`
}

// Position is a place in a definition's text.
type Position struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// ItemBinding is the name under which a child receives its item, if the step has bindings too.
const ItemBinding = "item"

// Priority is a value of the schema's Priority.
type Priority string

// The priorities of a run.
const (
	High   Priority = "HIGH"
	Normal Priority = "NORMAL"
	Low    Priority = "LOW"
)

// FromInput is the Step of a binding to the run's input.
const FromInput = -1

// Binding names a value that a step receives.
type Binding struct {
	Name string `json:"name"`
	Step int    `json:"step"`
	// FromStep is the ID of Step, and nil for the run's input.
	FromStep *string `json:"from_step,omitempty"`
	Pointer  string  `json:"pointer,omitempty"`
}

// Role is a value of the schema's SeatRole.
type Role string

// The roles of a seat.
const (
	Reviewer     Role = "REVIEWER"
	Approver     Role = "APPROVER"
	Watcher      Role = "WATCHER"
	Collaborator Role = "COLLABORATOR"
	Runner       Role = "RUNNER"
)

// Decides reports whether seats of this role can decide a review.
func (r Role) Decides() bool { return r == Reviewer || r == Approver }

// TemplateSeat is a seat that every run has at one step.
type TemplateSeat struct {
	Role             Role      `json:"role"`
	HolderID         uuid.UUID `json:"holder"`
	DecisionRequired bool      `json:"decision_required,omitempty"`
	Position         int       `json:"position,omitempty"`
}

// DataSeat gives a seat to each member that an expression names when the step opens.
type DataSeat struct {
	Role             Role   `json:"role"`
	Members          *Names `json:"members"`
	DecisionRequired bool   `json:"decision_required,omitempty"`
	Position         int    `json:"position,omitempty"`
}

// Retry is how often a task is tried.
type Retry struct {
	MaxAttempts int           `json:"max_attempts"`
	MaxLost     int           `json:"max_lost"`
	Backoff     time.Duration `json:"backoff"`
	MaxBackoff  time.Duration `json:"max_backoff"`
}

// Review is how a review is settled.
type Review struct {
	// When Rules and RulesFrom are both empty, the run's seats make the default rules.
	Rules           []Rule `json:"rules,omitempty"`
	ExcludeAuthors  bool   `json:"exclude_authors,omitempty"`
	ExcludeStarter  bool   `json:"exclude_starter,omitempty"`
	ExcludeDeciders bool   `json:"exclude_deciders,omitempty"`
	Veto            bool   `json:"veto,omitempty"`
	WaitForAll      bool   `json:"wait_for_all,omitempty"`
	// Rework is empty when changes go back to the tasks under review.
	Rework           []int       `json:"rework,omitempty"`
	MaxRounds        int         `json:"max_rounds"`
	ContinueOnReject bool        `json:"continue_on_reject,omitempty"`
	OnTimeout        OnTimeout   `json:"on_timeout"`
	Escalate         *Escalation `json:"escalate,omitempty"`
	RulesFrom        []DataRule  `json:"rules_from,omitempty"`
	// ExcludeFrom names members who are excluded as well as those above.
	ExcludeFrom *Names `json:"exclude_from,omitempty"`
}

// OnTimeout is what a review does when its time is up.
type OnTimeout string

// The values of on_timeout.
const (
	TimeoutFails    OnTimeout = "fail"
	TimeoutApproves OnTimeout = "approve"
	TimeoutRejects  OnTimeout = "reject"
)

// Escalation seats one more approver at a review that runs late.
type Escalation struct {
	After time.Duration `json:"after"`
	ToID  uuid.UUID     `json:"to"`
}

// CastAll is the Cast of a rule that seats its whole group.
const CastAll = -1

// Rule is one condition of a quorum.
type Rule struct {
	Role Role `json:"role"`
	// Need is "all", "any", "majority" or a positive number in decimal.
	Need string `json:"need"`
	// Group is folded, and empty for anyone.
	Group string `json:"group,omitempty"`
	// Cast is how many of the group to seat, or CastAll. It is 0 with no group.
	Cast       int  `json:"cast,omitempty"`
	HumansOnly bool `json:"humans_only,omitempty"`
}

// DataRule makes a rule for each group that an expression names when the review opens. Its own Group is empty.
type DataRule struct {
	Rule
	Groups *Names `json:"groups"`
}

// FewestSeats is the smallest number of seats that can meet the rule.
func (r Rule) FewestSeats() int {
	n, _ := strconv.Atoi(r.Need)
	return max(n, 1)
}

// NeedsWholeCast reports whether the votes that a rule needs depend on how many
// it seats. Seating fewer than it casts would then make it easier to meet.
func (r Rule) NeedsWholeCast() bool { return r.Need == "all" || r.Need == "majority" }
