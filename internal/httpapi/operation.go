package httpapi

import (
	"context"
	"errors"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/limits"
)

// prepare makes every check that comes before an operation runs, on any transport.
func (s *Server) prepare(ctx context.Context, r *request) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = panicError(cause)
		}
	}()
	if err := s.admission.pace(r.caller.viewer); err != nil {
		return err
	}
	if r.operation, err = s.documents.find(ctx, &r.params); err != nil {
		return err
	}
	if !r.operation.Public && r.caller.err != nil {
		return r.caller.err
	}
	if r.variables, err = r.operation.CoerceVariables(r.params.Variables); err != nil {
		return err
	}
	if cost := r.operation.Cost(r.variables); cost > s.config.MaxQueryCost {
		return limits.Exceeded("max-query-cost", s.config.MaxQueryCost, "the operation may cost %d (ask for smaller pages or fewer nested lists)", cost)
	}
	return nil
}

func (r *request) isSubscription() bool { return r.operation.Operation == ast.Subscription }

func (r *request) operationName() string {
	if r.operation == nil {
		return ""
	}
	return r.operation.Name
}

// run answers a prepared query or mutation. An error means that none of it ran.
func (s *Server) run(ctx context.Context, r *request) (*graphql.Response, error) {
	place, wait := &s.admission.requests, r.operation.ClaimWait(r.variables)
	if wait > 0 {
		place = &s.admission.claims
	}
	if err := place.enter(); err != nil {
		return nil, err
	}
	defer place.leave()

	started := time.Now()
	ctx, cancel := context.WithDeadline(ctx, started.Add(s.config.RequestTimeout+wait))
	defer cancel()
	ctx, span := startSpan(ctx, r)
	running := s.newExecution(r, &r.memory)
	response, _ := running.next(ctx)
	if response == nil {
		response = running.failure(ctx, errors.New("the operation gave no response"))
	}
	endSpan(span, response)
	s.observe(ctx, r, wait > 0, time.Since(started), response)
	return response, nil
}
