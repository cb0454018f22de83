package client

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

const (
	// longestBeat bounds how long a handler goes on after its run is canceled.
	longestBeat  = 5 * time.Second
	shortestBeat = 100 * time.Millisecond
	// handBackTimeout is short because a lease runs out by itself.
	handBackTimeout = 2 * time.Second
	// maxFailureBytes is where the server cuts an error message; a far longer one would not fit in a request.
	maxFailureBytes = 64 << 10
)

// attempt is one task in a worker's hands.
type attempt struct {
	*worker
	task *Task
	// hasSlot turns false when a batch passes the slot on to the task that it claimed.
	hasSlot bool
}

func (a *attempt) run() {
	held, lose := context.WithCancelCause(a.alive)
	var beating sync.WaitGroup
	beating.Go(func() { lose(a.keepLease(held)) })
	settled, err := a.settle(held)
	lose(nil)
	beating.Wait()
	if !settled {
		a.handBack()
	}

	if a.options.Finished != nil {
		a.options.Finished(a.task, err)
	} else if err != nil && !errors.Is(err, ErrAsked) {
		a.client.log.WarnContext(a.alive, "task not completed", "run", a.task.StepRun.Run.ID, "taskRunId", a.task.TaskRunID, "step", a.task.StepRun.StepID, "error", err)
	}
	if a.hasSlot {
		<-a.slots
	}
}

// settle runs the handler and tells the server what came of it. It reports whether the attempt
// has ended there, and why, if no output was accepted.
func (a *attempt) settle(held context.Context) (settled bool, err error) {
	reports := &reporter{client: a.client, task: a.task, held: held}
	output, err := a.call(held, reports)
	_, fatal := errors.AsType[fatalError](err)
	usage := reports.close(!fatal && held.Err() == nil)
	if fatal {
		a.stop(err)
		return false, err
	}
	if cause := context.Cause(held); cause != nil {
		return CodeOf(cause) == CodeLeaseLost, cause
	}
	if asked, asks := errors.AsType[*askError](err); asks || err == nil {
		what, accepted := "output", error(nil)
		if asks {
			what, accepted = "question", ErrAsked
			usage = usage.Plus(asked.question.Usage.inRange()).inRange()
			err = a.ask(asked.question, usage)
		} else {
			err = a.deliver(CompleteTaskInput{TaskRunID: a.task.TaskRunID, Output: output, Usage: usage})
		}
		switch {
		case err == nil:
			return true, accepted
		case CodeOf(err) == CodeLeaseLost:
			return true, err
		case a.alive.Err() != nil || isSurvivable(err):
			return false, fmt.Errorf("the %s was not acknowledged: %w", what, err)
		}
		err = fmt.Errorf("the %s was refused: %w", what, err)
	}

	_, permanent := errors.AsType[permanentError](err)
	message := err.Error()
	message = strings.ToValidUTF8(message[:min(len(message), maxFailureBytes)], "\uFFFD")
	unreported := a.persist(func(ctx context.Context) error {
		_, err := failTask(ctx, a.client.once(answerTimeout), a.task.TaskRunID, message, !permanent, usage.orNil())
		return err
	})
	return unreported == nil || CodeOf(unreported) == CodeLeaseLost, err
}

func (a *attempt) call(ctx context.Context, reports *reporter) (output []byte, err error) {
	defer func() {
		if value := recover(); value != nil {
			a.client.log.ErrorContext(ctx, "handler panicked", "run", a.task.StepRun.Run.ID, "taskRunId", a.task.TaskRunID, "panic", value, "stack", string(debug.Stack()))
			err = fmt.Errorf("the handler panicked: %v", value)
		}
	}()
	task := *a.task
	task.reports = reports
	value, err := a.handle(ctx, &task)
	if err != nil {
		return nil, err
	}
	if output, err = encode(value); err != nil {
		return nil, fmt.Errorf("the output cannot be written as JSON: %w", err)
	}
	return output, nil
}

// deliver hands in an output: first in a batch, then alone, so that it neither suffers for its neighbours nor claims again.
func (a *attempt) deliver(completion CompleteTaskInput) error {
	batched := false
	return a.persist(func(ctx context.Context) error {
		if !batched {
			batched = true
			receipt := a.post(completion)
			a.hasSlot = !receipt.answered
			if receipt.answered || isSurvivable(receipt.err) {
				return receipt.err
			}
		}
		return completeOne(ctx, a.client.once(answerTimeout), completion)
	})
}

func (a *attempt) ask(question AskQuestionInput, usage Usage) error {
	question.TaskRunID, question.Usage = a.task.TaskRunID, usage
	return a.persist(func(ctx context.Context) error {
		_, err := askQuestion(ctx, a.client.once(answerTimeout), question)
		return err
	})
}

// persist repeats a write that is safe to repeat, for the length of a lease.
// It ignores the heartbeats: they also report a lost lease when the write went through and its answer did not.
func (a *attempt) persist(write func(context.Context) error) error {
	var pause pauser
	giveUp := time.Now().Add(a.options.Lease)
	for {
		err := write(a.alive)
		a.stopIfShutOut(err)
		if !isSurvivable(err) || time.Now().After(giveUp) || !pause.after(a.alive, err) {
			return err
		}
	}
}

// keepLease sends heartbeats until ctx ends or the lease is lost, and returns why it stopped.
// It measures the lease on this machine's clock, from before each request, so the two clocks need not agree.
func (a *attempt) keepLease(ctx context.Context) error {
	lease := a.options.Lease
	interval := min(lease/3, longestBeat)
	expires := time.Now().Add(lease)
	for wait := interval; ; {
		if !a.task.DeadlineAt.IsZero() {
			wait = min(wait, max(time.Until(a.task.DeadlineAt)+shortestBeat, interval/5))
		}
		if !sleep(ctx, min(wait, time.Until(expires))) {
			return nil
		}
		sent := time.Now()
		if !sent.Before(expires) {
			return &Error{Code: CodeLeaseLost, Message: "the lease ran out before a heartbeat could reach the server"}
		}
		_, err := heartbeatTask(ctx, a.client.once(min(expires.Sub(sent), lease/2)), a.task.TaskRunID, int(lease.Seconds()))
		switch {
		case err == nil:
			expires, wait = sent.Add(lease), interval-time.Since(sent)
		case CodeOf(err) == CodeLeaseLost:
			return err
		default:
			a.stopIfShutOut(err)
			wait = max(interval/3, retryAfter(err))
		}
	}
}

// handBack cuts the lease to a second, so that another worker gets the task without its counting as a failure.
func (a *attempt) handBack() {
	_, _ = heartbeatTask(context.WithoutCancel(a.alive), a.client.once(handBackTimeout), a.task.TaskRunID, 1)
}
