package testfile

import (
	"cmp"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/sandbox"
	"github.com/quorate-project/quorate/internal/workflow"
)

// timelineLength is how many of a run's events a failure shows.
const timelineLength = 100

// player plays one case. Its report holds the failures.
type player struct {
	document.Report
	space *sandbox.Space
	began time.Time
	// runs are those that the case has started, by name.
	runs map[string]uuid.UUID
}

// scene is one action's view of a case: the run that it is about, and who acts.
type scene struct {
	*player
	// runID is zero for an action that needs no run.
	runID uuid.UUID
	// as is empty if the line leaves the member to its verb.
	as string
}

func (r *reader) play(c *testCase) *Case {
	p := &player{space: sandbox.New(c.beginAt), began: c.beginAt, runs: map[string]uuid.UUID{}}
	for _, who := range r.space.Members() {
		p.space.PutMember(*who)
	}
	for _, flow := range r.workflows {
		p.space.Save(flow.key, flow.plan).Access = flow.access
	}
	result := &Case{Name: c.name}
	for _, l := range c.lines {
		if about := p.playLine(l); p.Errors > 0 {
			result.Failures = p.List()
			p.describe(about, result)
			break
		}
	}
	return result
}

// playLine plays a line on each of its runs until one fails, and returns the run that a failure is about.
func (p *player) playLine(l line) named {
	targets, err := p.find(cmp.Or(l.in, mainRun), l.observes)
	if l.ofNoRun {
		targets = []named{{}}
	} else if err != nil {
		p.Fail(l.at, "%v", err)
	}
	for _, target := range targets {
		p.judge(l, l.action(&scene{p, target.runID, l.as}))
		if err := p.space.Settle(); err != nil {
			p.Fail(l.at, "%v", err)
		}
		if p.Errors > 0 && !l.ofNoRun {
			return target
		}
	}
	return named{mainRun, p.lastRetryOf(p.runs[mainRun])}
}

// judge compares how an action ended with what its line expects.
func (p *player) judge(l line, err error) {
	switch code := fault.CodeOf(err); {
	case code == l.refused:
	case code == fault.Internal:
		p.Fail(l.at, "%v", err)
	case l.refused == "":
		p.Fail(l.at, "expected this to be accepted, but it was refused with %s: %v", code, err)
	case err == nil:
		p.Fail(l.at, "expected this to be refused with %s, but it was accepted", l.refused)
	default:
		p.Fail(l.at, "expected this to be refused with %s, but it was refused with %s: %v", l.refused, code, err)
	}
}

func (p *player) describe(about named, result *Case) {
	if about.runID == uuid.Nil {
		return
	}
	events := p.space.Events(about.runID)
	result.Run, result.Earlier = about.name, max(len(events)-timelineLength, 0)
	for _, event := range events[result.Earlier:] {
		result.Timeline = append(result.Timeline, Moment{event.At.Sub(p.began), event.Message})
	}
	for _, wait := range (&scene{player: p, runID: about.runID}).run().Waits(p.space) {
		result.Waits = append(result.Waits, wait.Message())
	}
}

// run is the scene's run as it is now.
func (s *scene) run() *workflow.Run {
	run := *s.space.Run(s.runID)
	run.AsOf = s.space.Now
	return &run
}

// adminID is who acts for an editor, unless the line names someone.
var adminID = sandbox.MemberID(member.AdminHandle)

// actor is the member whom the line names, or else the usual one for its verb.
func (s *scene) actor(usualID uuid.UUID) *member.Member {
	if s.as != "" {
		return s.space.MemberByRef(s.as)
	}
	return s.space.Member(cmp.Or(usualID, adminID))
}

// signIn refuses an inactive member, as a server does.
func signIn(who *member.Member) (member.Principal, error) {
	if !who.Active {
		return member.Principal{}, fault.New(fault.Forbidden, "%s is inactive", who.Handle)
	}
	return member.Principal{Member: who, Via: member.ViaToken}, nil
}

func (s *scene) apply(usualID uuid.UUID, command workflow.Command) error {
	by, err := signIn(s.actor(usualID))
	if err == nil {
		_, err = s.space.Apply(by, command)
	}
	return err
}

func (s *scene) step(stepID string) (*workflow.StepRun, error) { return stepOf(s.run(), stepID) }

func stepOf(run *workflow.Run, stepID string) (*workflow.StepRun, error) {
	if step := run.Step(stepID); step != nil {
		return step, nil
	}
	var stepIDs []string
	for _, spec := range run.Plan.Steps {
		stepIDs = append(stepIDs, spec.ID)
	}
	return nil, fmt.Errorf("the run has no step %s%s", wording.Quote(stepID), wording.DidYouMean(wording.Nearest(stepID, stepIDs)))
}

// atStep makes an action whose subject is a step.
func (r *reader) atStep(subject document.Place, do func(s *scene, step *workflow.StepRun) error) action {
	stepID := r.Word(subject)
	return func(s *scene) error {
		step, err := s.step(stepID)
		if err != nil {
			return err
		}
		return do(s, step)
	}
}
