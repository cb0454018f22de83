package httpapi

import (
	"bytes"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/quorate-project/quorate/internal/fault"
)

// serveEvents answers with server-sent events, in the "distinct connections" mode of graphql-sse.
// That protocol also reports an invalid document, given as refused, within the stream.
// It returns an error only when it has written nothing.
func (s *Server) serveEvents(w http.ResponseWriter, httpRequest *http.Request, r *request, refused error) error {
	r.transport = "sse"
	ctx, abort := fault.WithAbort(httpRequest.Context())
	defer abort(nil)
	stream := &eventStream{server: s, w: w, control: http.NewResponseController(w)}
	defer stream.close()

	if refused != nil || !r.isSubscription() {
		response, err := s.answerOnce(ctx, r, refused)
		if err != nil {
			return err
		}
		stream.open()
		if stream.send(response) == nil {
			stream.complete()
		}
		return nil
	}

	if err := s.admission.subscriptions.enter(); err != nil {
		return err
	}
	defer s.admission.subscriptions.leave()
	defer context.AfterFunc(s.draining, func() {
		abort(nil)
		stream.hurry()
	})()
	stream.open()
	s.watchCredential(ctx, r.header.Get("Authorization"), r.caller.viewer, abort)
	repeat(ctx, s.config.KeepAlive, func() bool {
		if stream.write([]byte(":\n\n")) != nil {
			abort(nil)
		}
		return true
	})
	if s.follow(ctx, r, stream.send) {
		stream.complete()
	}
	return nil
}

func (s *Server) answerOnce(ctx context.Context, r *request, refused error) (*graphql.Response, error) {
	if refused != nil {
		return s.refusal(ctx, r, refused), nil
	}
	return s.run(ctx, r)
}

// eventStream writes events from its handler and keep-alives from a timer.
type eventStream struct {
	server  *Server
	w       http.ResponseWriter
	control *http.ResponseController

	writing sync.Mutex
	// state guards closed, after which the writer is net/http's again. A write holds it only to set a deadline.
	state   sync.Mutex
	closed  bool
	hurried bool
}

func (e *eventStream) open() {
	e.server.metrics.countAnswer(http.StatusOK)
	header := e.w.Header()
	header.Set("Content-Type", mediaEvents+"; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Accel-Buffering", "no") // or nginx holds events back
	_ = e.write([]byte(":\n\n"))          // a client that has gone is noticed at the next write
}

func (e *eventStream) send(response *graphql.Response) error {
	const prefix = "event: next\ndata: "
	event := appendResponse(append(make([]byte, 0, len(response.Data)+64), prefix...), response)
	// In JSON a line break can only be spacing; here it would end the event's data.
	for data := event[len(prefix):]; ; {
		i := bytes.IndexAny(data, "\r\n")
		if i < 0 {
			break
		}
		data[i], data = ' ', data[i+1:]
	}
	return e.write(append(event, "\n\n"...))
}

func (e *eventStream) complete() { _ = e.write([]byte("event: complete\ndata:\n\n")) }

func (e *eventStream) write(text []byte) error {
	e.writing.Lock()
	defer e.writing.Unlock()
	if !e.setDeadline(time.Now().Add(e.server.config.WriteTimeout)) {
		return http.ErrAbortHandler
	}
	// Over HTTP/2 a deadline that passes ends the stream even when nothing is being written.
	defer e.setDeadline(time.Time{})
	if _, err := e.w.Write(text); err != nil {
		return err
	}
	return e.control.Flush()
}

func (e *eventStream) setDeadline(deadline time.Time) (open bool) {
	e.state.Lock()
	defer e.state.Unlock()
	if !e.closed && !e.hurried {
		_ = e.control.SetWriteDeadline(deadline)
	}
	return !e.closed
}

// hurry keeps a subscriber that has stopped reading from holding up a shutdown.
func (e *eventStream) hurry() {
	e.state.Lock()
	defer e.state.Unlock()
	if !e.closed {
		e.hurried = true
		_ = e.control.SetWriteDeadline(time.Now().Add(farewellTimeout))
	}
}

// close waits for a keep-alive that is being written, and lets no other start.
func (e *eventStream) close() {
	e.writing.Lock()
	defer e.writing.Unlock()
	e.setDeadline(time.Now().Add(e.server.config.WriteTimeout))
	e.state.Lock()
	defer e.state.Unlock()
	e.closed = true
}
