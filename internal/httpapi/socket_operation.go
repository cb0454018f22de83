package httpapi

import (
	"context"
	"strconv"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/coder/websocket"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

// socketOperation is a query, mutation or subscription that a socket's client has started.
type socketOperation struct {
	socket *socket
	id     string
	abort  context.CancelCauseFunc
	// streaming is true once it is known to be a subscription. The socket's mu guards it.
	streaming bool
	// nextHead starts each of its next messages.
	nextHead string

	// turn is for a subscription.
	turn turn
}

// subscribe starts an operation in a goroutine of its own, which a subscription keeps only until it is prepared.
func (c *socket) subscribe(message socketMessage, r *request) *farewell {
	if !c.acknowledged.Load() {
		return &farewell{closeUnauthorized, "send connection_init first"}
	}
	if message.ID == "" || len(message.ID) > maxIDBytes || len(message.Payload) == 0 {
		return &farewell{closeBadRequest, "subscribe needs a payload, and an id of at most 255 bytes"}
	}
	ctx, abort := fault.WithAbort(c.ctx)
	op := &socketOperation{socket: c, id: message.ID, abort: abort}

	c.mu.Lock()
	duplicate, closing := c.operations[op.id] != nil, c.farewell != nil
	// An operation that was canceled has left the map, but holds memory until it has ended.
	full := len(c.operations) >= c.server.config.MaxSubscriptions || c.running >= 2*c.server.config.MaxSubscriptions
	if !duplicate && !closing && !full {
		c.started++
		c.running++
		c.working++
		c.operations[op.id] = op
		r.id = c.id + "-" + strconv.Itoa(c.started)
		c.mu.Unlock()
		go op.serve(ctx, message.Payload, r)
		return nil
	}
	c.mu.Unlock()

	defer abort(nil)
	r.memory.release()
	if duplicate {
		return &farewell{closeDuplicateID, "an operation with the id " + op.id + " is running already"}
	}
	if !closing { // once closed, the client sends again whatever had no answer
		err := limits.Exceeded("max-subscriptions", c.server.config.MaxSubscriptions, "the connection has too many operations open")
		_ = c.write(op.errorMessage(c.server.refusal(ctx, r, err)))
	}
	return nil
}

// cancel ends an operation for the client, which may use its id again at once.
func (c *socket) cancel(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if op := c.operations[id]; op != nil {
		delete(c.operations, id)
		op.abort(nil)
	}
}

// dismiss ends the socket's subscriptions with cause, lets its queries and mutations finish, and then closes it.
func (c *socket) dismiss(code websocket.StatusCode, reason string, cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.farewell != nil {
		return
	}
	c.farewell = &farewell{code, reason}
	for _, op := range c.operations {
		if op.streaming {
			op.abort(cause)
		}
	}
	c.closeIfDone(true)
}

// closeIfDone closes a dismissed socket that has no operation left. It needs mu.
// Subscriptions that remain once the other work has ended are stuck on a client that does not read.
func (c *socket) closeIfDone(workChanged bool) {
	switch last := c.farewell; {
	case last == nil:
	case c.running == 0:
		go c.close(last.code, last.reason)
	case c.working == 0 && workChanged:
		time.AfterFunc(farewellTimeout, func() { c.close(last.code, last.reason) })
	}
}

func (op *socketOperation) serve(ctx context.Context, payload []byte, r *request) {
	c, s := op.socket, op.socket.server
	r.caller = s.identify(ctx, c.authorization)
	err := s.decodeJSON("the payload", payload, &r.params, &r.memory)
	if err == nil {
		err = s.prepare(ctx, r)
	}
	if err == nil && r.isSubscription() {
		if err = s.admission.subscriptions.enter(); err == nil {
			op.stream(ctx, r)
			return
		}
	}
	defer op.end(r)
	var response *graphql.Response
	if err == nil {
		response, err = s.run(ctx, r)
	}
	if err != nil {
		op.finish(op.errorMessage(s.refusal(ctx, r, err)))
	} else if op.send(response) == nil {
		op.complete()
	}
}

// stream hands a subscription that has its place to the socket's turns.
func (op *socketOperation) stream(ctx context.Context, r *request) {
	s := op.socket.server
	end := func() {
		s.admission.subscriptions.leave()
		op.end(r)
	}
	if !op.startStreaming() {
		end()
		return
	}
	subscription := s.follow(ctx, r, op)
	op.socket.turns.add(&op.turn, func() progress {
		made := subscription.step()
		if made == completed {
			op.complete()
		}
		if made == completed || made == abandoned {
			end()
		}
		return made
	})
}

func (op *socketOperation) Wake()      { op.socket.turns.wake(&op.turn) }
func (op *socketOperation) StepAside() { op.socket.turns.stepAside(&op.turn) }

// startStreaming reports false if the socket was dismissed meanwhile. The client then subscribes again.
func (op *socketOperation) startStreaming() bool {
	c := op.socket
	c.mu.Lock()
	defer c.mu.Unlock()
	op.streaming = true
	c.working--
	c.closeIfDone(true)
	return c.farewell == nil
}

func (op *socketOperation) end(r *request) {
	c := op.socket
	op.abort(nil)
	r.memory.release()
	op.forget()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running--
	if !op.streaming {
		c.working--
	}
	c.closeIfDone(!op.streaming)
}

// forget frees the operation's id, and reports whether the client still expects to hear of it.
func (op *socketOperation) forget() (wanted bool) {
	c := op.socket
	c.mu.Lock()
	defer c.mu.Unlock()
	if wanted = c.operations[op.id] == op; wanted {
		delete(c.operations, op.id)
	}
	return wanted
}

func (op *socketOperation) wanted() bool {
	op.socket.mu.Lock()
	defer op.socket.mu.Unlock()
	return op.socket.operations[op.id] == op
}

func (op *socketOperation) send(response *graphql.Response) error {
	if !op.wanted() {
		return context.Canceled
	}
	if op.nextHead == "" {
		op.nextHead = string(op.message("next")) + `,"payload":`
	}
	return op.socket.write(frame(op.nextHead, response, "}")...)
}

func (op *socketOperation) complete() { op.finish(append(op.message("complete"), '}')) }

// finish frees the id before the client hears that it may use it again.
func (op *socketOperation) finish(message []byte) {
	if op.forget() {
		_ = op.socket.write(message) // a failed write closes the connection
	}
}

func (op *socketOperation) errorMessage(refusal *graphql.Response) []byte {
	return append(appendJSON(append(op.message("error"), `,"payload":`...), refusal.Errors), '}')
}

// message starts a message's JSON.
func (op *socketOperation) message(kind string) []byte {
	out := appendJSON(append(make([]byte, 0, len(op.id)+64), `{"id":`...), op.id)
	return append(append(append(out, `,"type":"`...), kind...), '"')
}
