package httpapi

import (
	"bytes"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/live"
)

// serveSSE answers with server-sent events, in the "distinct connections" mode of graphql-sse.
// That protocol also reports an invalid document within the stream; refused is that error, or nil.
// It returns an error only when it has written nothing.
func (s *Server) serveSSE(w http.ResponseWriter, httpRequest *http.Request, r *request, refused error) error {
	r.transport = "sse"
	ctx, abort := fault.WithAbort(httpRequest.Context())
	defer abort(nil)
	stream := &sseStream{server: s, w: w, control: http.NewResponseController(w), woken: make(chan struct{}, 1)}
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
	for subscription := s.follow(ctx, r, stream); ; {
		switch subscription.step() {
		case sent:
		case idle:
			<-stream.woken
		case completed:
			stream.complete()
			return nil
		case abandoned:
			return nil
		}
	}
}

func (s *Server) answerOnce(ctx context.Context, r *request, refused error) (*graphql.Response, error) {
	if refused != nil {
		return s.refusal(ctx, r, refused), nil
	}
	return s.run(ctx, r)
}

// sseStream writes events from its handler and keep-alives from a timer.
type sseStream struct {
	server  *Server
	w       http.ResponseWriter
	control *http.ResponseController
	woken   chan struct{}

	writing sync.Mutex
	// state guards closed and hurried. Once closed is set, the handler has returned and w must not be used.
	state   sync.Mutex
	closed  bool
	hurried bool
}

func (e *sseStream) open() {
	e.server.metrics.countAnswer(http.StatusOK)
	header := e.w.Header()
	header.Set("Content-Type", mediaEvents+"; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Accel-Buffering", "no") // or nginx holds events back
	_ = e.write([]byte(":\n\n"))          // a client that has gone is noticed at the next write
}

func (e *sseStream) Wake() {
	select {
	case e.woken <- struct{}{}:
	default:
	}
}

// StepAside has nothing to do, since the stream has its handler's goroutine to itself.
func (*sseStream) StepAside() {}

func (e *sseStream) send(response *graphql.Response) error {
	// In JSON a line break can only be spacing; here it would end the event's data.
	if len(response.Data) <= live.MaxSharedEventBytes && bytes.ContainsAny(response.Data, "\r\n") {
		response.Data = bytes.Clone(response.Data)
	}
	for data := response.Data; ; {
		i := bytes.IndexAny(data, "\r\n")
		if i < 0 {
			break
		}
		data[i], data = ' ', data[i+1:]
	}
	return e.write(frame("event: next\ndata: ", response, "\n\n")...)
}

func (e *sseStream) complete() { _ = e.write([]byte("event: complete\ndata:\n\n")) }

func (e *sseStream) write(parts ...[]byte) error {
	e.writing.Lock()
	defer e.writing.Unlock()
	if !e.setDeadline(time.Now().Add(e.server.config.WriteTimeout)) {
		return http.ErrAbortHandler
	}
	// Over HTTP/2 a deadline that passes ends the stream even when nothing is being written.
	defer e.setDeadline(time.Time{})
	for _, part := range parts {
		if _, err := e.w.Write(part); err != nil {
			return err
		}
	}
	return e.control.Flush()
}

func (e *sseStream) setDeadline(deadline time.Time) (open bool) {
	e.state.Lock()
	defer e.state.Unlock()
	if !e.closed && !e.hurried {
		_ = e.control.SetWriteDeadline(deadline)
	}
	return !e.closed
}

// hurry keeps a subscriber that has stopped reading from holding up a shutdown.
func (e *sseStream) hurry() {
	e.state.Lock()
	defer e.state.Unlock()
	if !e.closed {
		e.hurried = true
		_ = e.control.SetWriteDeadline(time.Now().Add(farewellTimeout))
	}
}

// close waits for a keep-alive that is being written, and lets no other start.
func (e *sseStream) close() {
	e.writing.Lock()
	defer e.writing.Unlock()
	e.setDeadline(time.Now().Add(e.server.config.WriteTimeout))
	e.state.Lock()
	defer e.state.Unlock()
	e.closed = true
}
