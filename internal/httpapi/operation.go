package httpapi

import (
	"context"
	"errors"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/fault"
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

// follow sends the events of a prepared subscription, one at a time, so a slow subscriber holds one event
// at most. ctx must come from fault.WithAbort. It reports whether the client should be told that
// the stream is complete; if not, the client has gone or should reconnect.
func (s *Server) follow(ctx context.Context, r *request, send func(*graphql.Response) error) (complete bool) {
	r.memory.release()
	memory := &eventShare{queue: s.admission.events}
	if viewer := r.caller.viewer; viewer != nil {
		memory.memberID = viewer.Member.ID
	}
	defer memory.release()
	running := s.newExecution(r, memory)
	// A span for the whole stream would grow without end, and be exported only once it was over.
	_, span := startSpan(ctx, r)
	endSpan(span, nil)
	for {
		response, last := running.next(ctx)
		if s.draining.Err() != nil {
			return false
		}
		if ctx.Err() != nil { // whatever was being resolved is cut short
			memory.release()
			cause := context.Cause(ctx)
			if fault.CodeOf(cause) == fault.Internal && errors.Is(cause, context.Canceled) {
				return false
			}
			return send(running.failure(context.WithoutCancel(ctx), cause)) == nil
		}
		if response != nil {
			if send(response) != nil {
				return false
			}
			s.metrics.events.Inc()
		}
		memory.release()
		if last {
			return true
		}
	}
}
