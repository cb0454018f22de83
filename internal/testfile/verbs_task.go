package testfile

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

const longestLease = workflow.MaxLeaseSeconds * time.Second

// worker is the member whom the line names, or else the step's runner, or the only agent that has a task at a review.
func (s *scene) worker(step *workflow.StepRun) (*member.Member, error) {
	usualID := step.Doer().MemberID
	if len(step.Tasks) == 1 {
		usualID = step.Tasks[0].MemberID
	} else if usualID == uuid.Nil && step.Spec().Kind() == definition.KindTask { // It ended without opening.
		usualID = step.Run.RunnerAt(step.Index).MemberID
	}
	if usualID == uuid.Nil && s.as == "" {
		return nil, fmt.Errorf("%q is a %s that is %s, with no one member to work on it; name them with as", step.StepID(), step.Spec().Kind(), step.Status)
	}
	return s.actor(usualID), nil
}

// atTask makes an action in which a member works on a step.
func (r *reader) atTask(subject document.Place, do func(s *scene, step *workflow.StepRun, who *member.Member) error) action {
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		who, err := s.worker(step)
		if err != nil {
			return err
		}
		return do(s, step, who)
	})
}

// claim leases a member's task at a step. A server would leave the claim waiting where this refuses it.
func (s *scene) claim(step *workflow.StepRun, who *member.Member, lease time.Duration) (workflow.Fence, error) {
	by, err := signIn(who)
	if err != nil {
		return workflow.Fence{}, err
	}
	outcome, err := s.space.Apply(by, &workflow.Claim{RunID: s.runID, Lease: lease, StepID: step.StepID()})
	if err != nil {
		return workflow.Fence{}, err
	}
	if task := outcome.Answer.Task; task != nil {
		return workflow.Fence{TaskRunID: task.TaskRunID}, nil
	}
	why := fmt.Sprintf("%q is %s", step.StepID(), step.Status)
	if wait := step.Wait(s.space); wait != nil {
		why = wait.Message()
	}
	return workflow.Fence{}, fault.New(fault.InvalidState, "%s has no task to claim: %s", who.Handle, why)
}

// endAttempt gives the command that ends a member's running attempt at a step, and first claims one if there is none.
func (s *scene) endAttempt(step *workflow.StepRun, who *member.Member, command func(workflow.Fence) workflow.Command) error {
	for _, task := range step.Tasks {
		if task.Live != nil && task.Live.MemberID == who.ID {
			return s.apply(who.ID, command(workflow.Fence{TaskRunID: task.Live.NodeID()}))
		}
	}
	fence, err := s.claim(step, who, longestLease)
	if err != nil {
		return err
	}
	return s.apply(who.ID, command(fence))
}

func (r *reader) complete(subject document.Place, f document.Fields) action {
	output := r.JSON(f["output"])
	return r.atTask(subject, func(s *scene, step *workflow.StepRun, who *member.Member) error {
		if !who.IsAgent() {
			return s.apply(who.ID, &workflow.Submit{StepRunID: step.NodeID(), Output: output})
		}
		return s.endAttempt(step, who, func(fence workflow.Fence) workflow.Command { return &workflow.Complete{Fence: fence, Output: output} })
	})
}

func (r *reader) fail(subject document.Place, f document.Fields) action {
	message, retryable := cmp.Or(r.Text(f["error"]), "the script failed it"), r.Boolean(f["retryable"], true)
	return r.atTask(subject, func(s *scene, step *workflow.StepRun, who *member.Member) error {
		if !who.IsAgent() {
			return s.apply(who.ID, &workflow.TransitionStep{StepRunID: step.NodeID(), ExpectedStatus: step.Status, NewStatus: workflow.StepFailed, ErrorMessage: message})
		}
		return s.endAttempt(step, who, func(fence workflow.Fence) workflow.Command {
			return &workflow.Fail{Fence: fence, ErrorMessage: message, Retryable: retryable}
		})
	})
}

func (r *reader) lease(at document.Place) time.Duration {
	lease := r.Duration(at, longestLease)
	if lease < time.Second || lease > longestLease {
		r.Fail(at, "a lease is from 1s to 1h")
	}
	return lease
}

func (r *reader) claim(subject document.Place, f document.Fields) action {
	lease := r.lease(f["lease"])
	return r.atTask(subject, func(s *scene, step *workflow.StepRun, who *member.Member) error {
		_, err := s.claim(step, who, lease)
		return err
	})
}

// heartbeat is for the member's last attempt at the step, even one that has ended.
func (r *reader) heartbeat(subject document.Place, f document.Fields) action {
	seconds := int(r.lease(f["lease"]) / time.Second)
	return r.atTask(subject, func(s *scene, step *workflow.StepRun, who *member.Member) error {
		for _, attempt := range slices.Backward(s.space.Attempts(s.runID)) {
			if attempt.Step.Index == step.Index && attempt.MemberID == who.ID {
				return s.apply(who.ID, &workflow.Heartbeat{Fence: workflow.Fence{TaskRunID: attempt.NodeID()}, LeaseSeconds: seconds})
			}
		}
		return fmt.Errorf("%s has not claimed %q", who.Handle, step.StepID())
	})
}

func (r *reader) ask(subject document.Place, f document.Fields) action {
	text, to, answerSchema, checkpoint := r.Text(f["text"]), r.member(f["to"]), r.JSON(f["answer_schema"]), r.JSON(f["checkpoint"])
	return r.atTask(subject, func(s *scene, step *workflow.StepRun, who *member.Member) error {
		return s.endAttempt(step, who, func(fence workflow.Fence) workflow.Command {
			return &workflow.Ask{Fence: fence, Text: text, ToID: to, AnswerSchema: answerSchema, Checkpoint: checkpoint}
		})
	})
}

func (r *reader) answer(subject document.Place, f document.Fields) action {
	answer := r.JSON(f["with"])
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		last := step.AskedQuestion(len(step.Questions))
		if last == nil {
			return fmt.Errorf("no question has been asked at %q", step.StepID())
		}
		return s.apply(last.AskedOfID, &workflow.AnswerQuestion{QuestionID: last.NodeID(), Answer: answer})
	})
}

func (r *reader) retryTask(subject document.Place, f document.Fields) action {
	agent := r.member(f["agent"])
	return r.atStep(subject, func(s *scene, step *workflow.StepRun) error {
		return s.apply(adminID, &workflow.RetryTask{StepRunID: step.NodeID(), AgentID: agent})
	})
}
