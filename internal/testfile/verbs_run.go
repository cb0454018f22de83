package testfile

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/workflow"
)

// startKeys are the arguments of a start, in a case or in a line.
var startKeys = []string{"input", "title", "priority", "labels", "seats", "hold"}

func (r *reader) startAnother(subject document.Place, f document.Fields) action {
	name := r.Word(subject)
	if strings.Contains(name, "/") {
		r.Fail(subject, "a run's name cannot hold a /")
	}
	return r.start(name, f)
}

func (r *reader) start(name string, f document.Fields) action {
	start := workflow.Start{
		WorkflowID: r.workflowKey(f["workflow"]), Input: r.JSON(f["input"]), Title: r.Word(f["title"]), Hold: r.Boolean(f["hold"], false),
		Priority: unlessZero(enum(r, f["priority"], definition.High, definition.Normal, definition.Low)),
	}
	for label, value := range r.entries(f["labels"], "{customer: acme}") {
		start.Labels = append(start.Labels, workflow.Label{Name: label, Value: r.Text(value)})
	}
	for _, at := range f["seats"].List() {
		if seat := r.Fields(at, "member", "role", "at", "waived"); seat != nil && r.Require(at, seat, "member") && r.Require(at, seat, "role") {
			start.Seats = append(start.Seats, r.seatInput(seat["member"], seat))
		}
	}
	return func(s *scene) error {
		if _, taken := s.runs[name]; taken {
			return fmt.Errorf("a run is already called %s", wording.Quote(name))
		}
		by, err := signIn(s.actor(adminID))
		if err != nil {
			return err
		}
		outcome, err := s.space.Start(by, new(start))
		if err == nil {
			s.runs[name] = outcome.Answer.RunID
		}
		return err
	}
}

func (r *reader) cancel(subject document.Place, f document.Fields) action {
	reason, force := r.Text(subject), r.Boolean(f["force"], false)
	return func(s *scene) error {
		return s.apply(adminID, &workflow.Cancel{RunID: s.run().NodeID(), Reason: reason, Force: force})
	}
}

func (r *reader) retry(subject document.Place, f document.Fields) action {
	latest, move := r.Choice(subject, "same", "same", "latest") == "latest", r.Boolean(f["move"], false)
	return func(s *scene) error {
		retry := &workflow.Retry{RunID: s.run().NodeID(), Cancel: move}
		if latest {
			retry.RevisionNumber = new(s.space.Workflow(id.Workflow.Format(s.run().WorkflowID)).RevisionNumber)
		}
		by, err := signIn(s.actor(adminID))
		if err == nil {
			_, err = s.space.Retry(by, retry)
		}
		return err
	}
}

func (r *reader) transitionRun(subject document.Place, f document.Fields) action {
	to, message := r.runStatus(subject), r.Text(f["error"])
	return func(s *scene) error {
		run := s.run()
		if run.Status == workflow.RunRunning && run.FixedOutcome != "" {
			return fault.New(fault.InvalidState, "the run will end as %s, and only its finally steps are left", run.FixedOutcome)
		}
		return s.apply(adminID, &workflow.TransitionRun{RunID: run.NodeID(), ExpectedStatus: run.Status, NewStatus: to, ErrorMessage: message})
	}
}

func (r *reader) transition(subject document.Place, f document.Fields) action {
	to, output, message := r.stepStatus(f["to"]), r.JSON(f["output"]), r.Text(f["error"])
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		return s.apply(step.Doer().MemberID, &workflow.TransitionStep{StepRunID: step.NodeID(), ExpectedStatus: step.Status, NewStatus: to, Output: output, ErrorMessage: message})
	})
}

// signal names the present round unless the line names another.
func (r *reader) signal(subject document.Place, f document.Fields) action {
	payload, round := r.JSON(f["payload"]), r.Integer(f["round"], 0, 1)
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		signal := &workflow.SendSignal{RunID: step.Run.NodeID(), StepID: step.StepID(), Payload: payload, Round: new(cmp.Or(round, step.Round))}
		return s.apply(cmp.Or(step.TargetID, step.Spec().TargetID, step.Run.CreatedByID), signal)
	})
}

func (r *reader) rework(subject document.Place, f document.Fields) action {
	comment := r.Text(f["comment"])
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		return s.apply(adminID, &workflow.RequestRework{StepRunID: step.NodeID(), Comment: comment})
	})
}

func (r *reader) wait(subject document.Place, _ document.Fields) action {
	length := r.Duration(subject, 0)
	return func(s *scene) error { return s.advance(s.space.Now.Add(length)) }
}

func (r *reader) waitUntil(subject document.Place, _ document.Fields) action {
	until := r.instant(subject)
	return func(s *scene) error { return s.advance(until) }
}

// maxYears keeps a case's length within what a time.Duration holds.
const maxYears = 100

func (s *scene) advance(until time.Time) error {
	switch {
	case until.Before(s.space.Now):
		return fmt.Errorf("that time has passed: it is %s", s.space.Now.Format(time.RFC3339))
	case until.After(s.began.AddDate(maxYears, 0, 0)):
		return fmt.Errorf("a case lasts at most %d years", maxYears)
	}
	return s.space.Advance(until.Truncate(time.Microsecond))
}
