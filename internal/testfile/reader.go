package testfile

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/sandbox"
	"github.com/quorate-project/quorate/internal/workflow"
)

// defaultStart is when a case begins unless it says otherwise. It is a Monday.
var defaultStart = time.Date(2030, time.January, 7, 9, 0, 0, 0, time.UTC)

// mainRun is the name of the run that a case starts.
const mainRun = "main"

// reader turns a test file into cases. Its methods report what is wrong with a value, and return a default.
type reader struct {
	document.Report
	readFile ReadFile
	dir      string
	// space holds the file's members, against which the definitions are compiled.
	space *sandbox.Space
	// workflows has the one under test first.
	workflows []*saved
	invalid   []*File
	cases     []*testCase
}

type testCase struct {
	name    string
	beginAt time.Time
	// lines has the start of the main run first.
	lines []line
}

func (r *reader) topLevel(root document.Place) {
	if root.Kind != document.MapNode {
		r.Fail(root, "a test file must be a mapping with the keys workflow, members and cases, not %s", root.Describe())
		return
	}
	if _, isDefinition := root.Find("steps"); isDefinition {
		r.Fail(root, "this is a definition; a test file names one under workflow, and lists cases")
		return
	}
	f := r.Fields(root, "workflow", "children", "members", "cases")
	r.members(f["members"])
	if r.Require(root, f, "workflow") {
		for _, at := range append([]document.Place{f["workflow"]}, f["children"].List()...) {
			r.workflow(at)
		}
		for _, flow := range r.workflows {
			r.requireChildren(flow.at, flow.plan)
		}
	}
	if r.Require(root, f, "cases") {
		for _, at := range f["cases"].List() {
			r.testCase(at)
		}
	}
}

func (r *reader) testCase(at document.Place) {
	f := r.Fields(at, slices.Concat([]string{"name", "started_by", "started_at", "script", "refused"}, startKeys)...)
	if f == nil {
		return
	}
	if r.Require(at, f, "name"); !f["refused"].Given() {
		r.Require(at, f, "script")
	}
	c := &testCase{name: r.Word(f["name"]), beginAt: cmp.Or(r.instant(f["started_at"]), defaultStart)}
	c.lines = []line{{at: at, as: r.member(f["started_by"]), refused: r.code(f["refused"]), action: r.start(mainRun, f), ofNoRun: true}}
	for _, item := range f["script"].List() {
		c.lines = append(c.lines, r.line(item))
	}
	r.cases = append(r.cases, c)
}

// entries yields the keys of a mapping whose keys are the user's own, with the places of their values.
func (r *reader) entries(at document.Place, example string) iter.Seq2[string, document.Place] {
	return func(yield func(string, document.Place) bool) {
		if !at.Given() {
			return
		}
		if at.Kind != document.MapNode {
			r.Fail(at, "%s must be a mapping such as %s, not %s", at.Name(), example, at.Describe())
		}
		for _, entry := range at.Entries {
			if !yield(strings.TrimSpace(entry.Key.Text), at.Child(entry.Key.Text, entry.Value)) {
				return
			}
		}
	}
}

// instant returns the zero time if there is none.
func (r *reader) instant(at document.Place) time.Time {
	text := r.Word(at)
	tidy := strings.Replace(strings.ToUpper(text), " ", "T", 1)
	parsed, err := time.Parse(time.RFC3339, tidy)
	if err != nil {
		parsed, err = time.Parse("2006-01-02T15:04:05Z0700", tidy) // as date +%FT%T%z writes it
	}
	if text != "" && (err != nil || parsed.Year() < 1970 || parsed.Year() > 3000) {
		r.Fail(at, "%s must be a time from 1970 to 3000 with its zone, such as 2030-01-07T09:00:00Z, not %s", at.Name(), at.Describe())
	}
	return parsed.UTC().Truncate(time.Microsecond)
}

// enum reads one of the API's enum values, in any letter case. It returns "" if there is none.
func enum[T ~string](r *reader, at document.Place, values ...T) T {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return T(r.Choice(at, "", names...))
}

func (r *reader) code(at document.Place) fault.Code {
	return enum(r, at, fault.Forbidden, fault.NotFound, fault.InvalidInput, fault.InvalidDefinition, fault.InvalidTransition, fault.InvalidState, fault.AlreadyExists,
		fault.StepClosed, fault.NotSeated, fault.SeatChanged, fault.SelfReview, fault.LeaseLost, fault.IdempotencyMismatch, fault.LimitExceeded)
}

func (r *reader) runStatus(at document.Place) workflow.RunStatus {
	return enum(r, at, workflow.RunStatuses()...)
}

func (r *reader) stepStatus(at document.Place) workflow.StepStatus {
	return enum(r, at, workflow.StepPending, workflow.StepReady, workflow.StepRunning, workflow.StepWaiting, workflow.StepSucceeded,
		workflow.StepFailed, workflow.StepCanceled, workflow.StepBlocked, workflow.StepSkipped)
}

func (r *reader) role(at document.Place) definition.Role {
	return enum(r, at, definition.Reviewer, definition.Approver, definition.Watcher, definition.Collaborator, definition.Runner)
}

// unlessZero returns nil for the zero value.
func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
