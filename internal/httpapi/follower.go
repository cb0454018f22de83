package httpapi

import (
	"context"
	"errors"

	"github.com/99designs/gqlgen/graphql"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/live"
)

// progress is what came of one step of a subscription.
type progress int

const (
	// sent means that an event went out, and there may be more.
	sent progress = iota
	// idle means that there is nothing to do until the subscription is woken.
	idle
	// completed means that the client should be told that the stream is complete.
	completed
	// abandoned means that the client has gone or should reconnect.
	abandoned
)

// eventSink is a transport's part in a subscription. Wake and StepAside are those of live.Subscriber.
type eventSink interface {
	Wake()
	StepAside()
	send(*graphql.Response) error
}

// follower sends the events of a subscription, one at a time, so a slow subscriber holds one event at most.
// Between its steps it needs no goroutine.
type follower struct {
	eventSink
	ctx     context.Context
	running *execution
	memory  eventShare
	resting bool
}

// follow readies a prepared subscription for its first step. ctx must come from fault.WithAbort, and its end wakes the sink.
func (s *Server) follow(ctx context.Context, r *request, sink eventSink) *follower {
	r.memory.release()
	r.params.Query, r.params.Variables = "", nil // The operation has its own.
	f := &follower{eventSink: sink, memory: eventShare{queue: s.admission.events, beforeWait: sink.StepAside}}
	if viewer := r.caller.viewer; viewer != nil {
		f.memory.memberID = viewer.Member.ID
	}
	f.ctx, f.running = live.WithSubscriber(ctx, f), s.newExecution(r, &f.memory)
	context.AfterFunc(ctx, sink.Wake)
	// A span for the whole stream would grow without end, and be exported only once it was over.
	_, span := startSpan(ctx, r)
	endSpan(span, nil)
	return f
}

// Rest implements live.Subscriber.
func (f *follower) Rest() { f.resting = true }

// step sends the next event, if there is one. After completed or abandoned it must not be called again.
func (f *follower) step() progress {
	s, ctx := f.running.server, f.ctx
	defer f.memory.release()
	f.resting = false
	response, last := f.running.next(ctx)
	if s.draining.Err() != nil {
		return abandoned
	}
	if ctx.Err() != nil { // whatever was being resolved is cut short
		f.memory.release()
		cause := context.Cause(ctx)
		if fault.CodeOf(cause) == fault.Internal && errors.Is(cause, context.Canceled) ||
			f.send(f.running.failure(context.WithoutCancel(ctx), cause)) != nil {
			return abandoned
		}
		return completed
	}
	if f.resting {
		return idle
	}
	if response != nil {
		if f.send(response) != nil {
			return abandoned
		}
		s.metrics.events.Inc()
	}
	if last {
		return completed
	}
	return sent
}
