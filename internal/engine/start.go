package engine

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

const maxStartsAtOnce = 500

// Started is the answer to a request for a run.
type Started struct {
	RunID uuid.UUID
	// Result has no Outcome if an idempotency key found an earlier run.
	Result
}

// Start creates all of the runs, or none.
func (e *Engine) Start(ctx context.Context, starts ...*workflow.Start) ([]Started, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return nil, err
	}
	if len(starts) > maxStartsAtOnce {
		return nil, fault.New(fault.LimitExceeded, "startRuns takes at most %d runs, not %d; split the request", maxStartsAtOnce, len(starts)).With("field", "runs")
	}
	work := &startWork{starts: starts, digests: make([]string, len(starts))}
	for i, start := range starts {
		check := e.Limits.Check()
		if start.Prepare(check); check.Err() != nil {
			return nil, work.blame(i, check.Err())
		}
		if work.bytes += check.Bytes(); start.IdempotencyKey != "" {
			work.digests[i] = digestOf(*start)
		}
	}
	if err := e.submit(ctx, viewer.SpaceID, viewer, work)[0]; err != nil {
		return nil, err
	}
	return work.results, nil
}

// digestOf covers every argument but the workflow, which may be named by key or by ID. It is stored, so it must never change.
func digestOf(start workflow.Start) string {
	arguments := []any{start.RevisionNumber, start.Title, start.Input, start.IssueID, start.Hold}
	for _, seat := range start.Seats {
		arguments = append(arguments, []any{seat.StepID, seat.Role, member.Fold(seat.HolderID), seat.DecisionRequired, seat.Position})
	}
	sum := sha256.Sum256(jsontext.Must(arguments))
	return base64.RawStdEncoding.EncodeToString(sum[:18])
}

type startWork struct {
	starts  []*workflow.Start
	digests []string
	bytes   int
	results []Started
}

func (w *startWork) demand() demand { return demand{runs: len(w.starts), bytes: w.bytes} }

// blame says which of several starts was refused.
func (w *startWork) blame(index int, err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || len(w.starts) == 1 {
		return err
	}
	blamed := &fault.Error{Code: refusal.Code, Message: fmt.Sprintf("no run was started, because of runs[%d]: %s", index, refusal.Message), Extensions: maps.Clone(refusal.Extensions)}
	return blamed.With("index", index)
}

func (w *startWork) decide(s *stage) (refusal error) {
	if err := s.env.Actor.Require(member.AccessMember, "starting a run"); err != nil {
		return err
	}
	w.results = make([]Started, len(w.starts))
	// Going on past a refusal gathers every start's questions in one round.
	for i, start := range w.starts {
		started, err := s.start(start, w.digests[i])
		if w.results[i] = started; err != nil && refusal == nil {
			refusal = w.blame(i, err)
		}
	}
	return refusal
}

func (s *stage) start(start *workflow.Start, digest string) (Started, error) {
	flow := s.facts.workflows.get(start.WorkflowID)
	request := store.Request{Key: start.IdempotencyKey}
	if flow != nil && request.Key != "" {
		request.Digest = flow.NodeID() + " " + digest
	}
	if started, answered, err := s.repeat(request); answered {
		return started, err
	}
	if flow == nil {
		return Started{}, workflow.NotFound("workflow", start.WorkflowID).With("field", "workflowId")
	}
	if err := requirePublished(flow); err != nil {
		return Started{}, err
	}
	revision := flow.Newest()
	if start.RevisionNumber != nil && *start.RevisionNumber != revision.Number {
		if err := s.env.Actor.Require(member.AccessEditor, "running an earlier revision"); err != nil {
			return Started{}, err
		}
		revision.Number = *start.RevisionNumber
	}
	plan := s.facts.plans.get(revision)
	if plan == nil {
		return Started{}, flow.NoRevision(revision.Number).With("field", "revisionNumber")
	}
	outcome, err := start.Create(s.newRunID(), workflow.Blueprint{WorkflowID: flow.ID, Revision: revision.Number, Name: flow.Name, Plan: plan}, s.env)
	return s.created(outcome, request, err)
}

// repeat answers a request whose idempotency key was used before, or may have been.
func (s *stage) repeat(request store.Request) (started Started, answered bool, err error) {
	if request.Key == "" {
		return Started{}, false, nil
	}
	earlier := s.facts.requests.get(request.Key)
	for _, write := range s.staged {
		if write.Request.Key == request.Key {
			earlier = &write.Request
		}
	}
	if earlier == nil {
		return Started{}, s.facts.incomplete, nil
	}
	if earlier.Digest != request.Digest {
		return Started{}, true, fault.New(fault.IdempotencyMismatch, "the idempotency key %q started %s with other arguments; repeat those, or use a new key",
			request.Key, id.Run.Format(earlier.RunID))
	}
	return Started{RunID: earlier.RunID}, true, nil
}

func (s *stage) created(outcome *workflow.Outcome, request store.Request, err error) (Started, error) {
	if err != nil {
		return Started{}, err
	}
	request.RunID = outcome.Run.ID
	s.write(outcome, request)
	return Started{outcome.Run.ID, Result{outcome, s.tx.Catalog}}, nil
}

func requirePublished(flow *blueprint.Workflow) error {
	if flow.Status != blueprint.Published {
		return fault.New(fault.InvalidState, "%q is %s, and only a published workflow starts runs; publish it with updateWorkflow", flow.Key, flow.Status)
	}
	return nil
}

// Retry starts a new run from a failed or canceled one.
func (e *Engine) Retry(ctx context.Context, retry *workflow.Retry) (Started, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return Started{}, err
	}
	check := e.Limits.Check()
	work := &retryWork{retry: retry, runID: retry.Prepare(check)}
	if err := check.Err(); err != nil {
		return Started{}, err
	}
	if err := e.submit(ctx, viewer.SpaceID, viewer, work)[0]; err != nil {
		return Started{}, err
	}
	return work.result, nil
}

type retryWork struct {
	retry  *workflow.Retry
	runID  uuid.UUID
	result Started
}

func (w *retryWork) demand() demand { return demand{runID: w.runID, runs: 1} }

func (w *retryWork) decide(s *stage) (err error) {
	if err := s.env.Actor.Require(member.AccessMember, "retrying a run"); err != nil {
		return err
	}
	request := store.Request{Key: w.retry.IdempotencyKey}
	if request.Key != "" {
		request.Digest = "retry " + w.retry.RunID
	}
	var answered bool
	if w.result, answered, err = s.repeat(request); answered {
		return err
	}
	old, err := s.run(w.runID)
	if err != nil {
		return err
	}
	if s.writes[old.ID] != nil {
		return errUnwritten // The retry copies its stored payloads.
	}
	outcome, err := w.retry.Create(s.newRunID(), old, s.env)
	if err != nil {
		return err
	}
	if retryID := s.facts.retries.get(old.ID); retryID != uuid.Nil {
		return fault.New(fault.InvalidState, "the run was already retried as %s; retry that one instead", id.Run.Format(retryID))
	}
	if flow := s.facts.workflows.get(id.Workflow.Format(old.WorkflowID)); flow != nil {
		err = requirePublished(flow)
	}
	w.result, err = s.created(outcome, request, err)
	return err
}
