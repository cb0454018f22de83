package httpapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/quorate-project/quorate/internal/fault"
)

const (
	subprotocol = "graphql-transport-ws"
	// farewellTimeout is how long a subscriber that is being dismissed has to take what is left to send.
	farewellTimeout = 2 * time.Second
	maxIDBytes      = 255
)

// The protocol's close codes. Clients reconnect after closeForbidden, and give up after the others.
const (
	closeBadRequest     websocket.StatusCode = 4400
	closeUnauthorized   websocket.StatusCode = 4401
	closeForbidden      websocket.StatusCode = 4403
	closeBadSubprotocol websocket.StatusCode = 4406
	closeInitTimeout    websocket.StatusCode = 4408
	closeDuplicateID    websocket.StatusCode = 4409
	closeTooManyInits   websocket.StatusCode = 4429
)

// socket is one WebSocket that speaks graphql-transport-ws.
type socket struct {
	server *Server
	conn   *websocket.Conn
	id     string
	// ctx ends when the connection has.
	ctx context.Context

	// These are set by connection_init, before any operation starts.
	authorization string
	signedIn      bool
	acknowledged  atomic.Bool

	writing sync.Mutex
	turns   turns

	mu         sync.Mutex
	operations map[string]*socketOperation
	started    int
	// running and working count all operations that have not ended, and the queries and mutations among them.
	running, working int
	// farewell is set once the socket takes no more operations, and is to close after its last.
	farewell *farewell
}

type farewell struct {
	code   websocket.StatusCode
	reason string
}

type socketMessage struct {
	ID      string          `json:"id"`
	Type    string          `json:"type"`
	Payload json.RawMessage `json:"payload"`
}

func (s *Server) serveSocket(w http.ResponseWriter, httpRequest *http.Request, r *request) {
	if !s.originAllowed(httpRequest) {
		err := fault.New(fault.Forbidden, "this origin may not open a WebSocket; the server's allowed-origins must list it")
		s.refuse(w, httpRequest, acceptance{}, r, err)
		return
	}
	// Counted before the upgrade, so that Shutdown, once net/http has let go, cannot miss it.
	s.sockets.Add(1)
	conn, err := websocket.Accept(batchingHijacker{w, s.config.WriteTimeout}, httpRequest,
		&websocket.AcceptOptions{Subprotocols: []string{subprotocol}, InsecureSkipVerify: true})
	if err != nil {
		s.sockets.Done()
		return
	}
	conn.SetReadLimit(-1) // readMessage has its own, which says why
	s.metrics.countAnswer(http.StatusSwitchingProtocols)
	c := &socket{server: s, conn: conn, id: r.id, authorization: r.header.Get("Authorization"), operations: map[string]*socketOperation{}}
	go c.serve() // returning frees what net/http holds for the request
}

// originAllowed admits programs, which send no origin, the server's own pages, and allowed-origins.
func (s *Server) originAllowed(httpRequest *http.Request) bool {
	origin := httpRequest.Header.Get("Origin")
	if parsed, err := url.Parse(origin); origin == "" || err == nil && strings.EqualFold(parsed.Host, httpRequest.Host) {
		return true
	}
	return s.cors != nil && s.cors.OriginAllowed(httpRequest)
}

func (c *socket) serve() {
	s := c.server
	defer s.sockets.Done()
	s.admission.connections.force()
	defer s.admission.connections.leave()
	s.metrics.sockets.Inc()
	defer s.metrics.sockets.Dec()
	defer c.cut()

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c.ctx = ctx
	if c.conn.Subprotocol() != subprotocol {
		c.close(closeBadSubprotocol, "use the subprotocol "+subprotocol)
		return
	}
	defer context.AfterFunc(s.stopped, c.cut)()
	defer context.AfterFunc(s.draining, func() { c.dismiss(websocket.StatusGoingAway, "the server is shutting down", nil) })()
	defer time.AfterFunc(s.config.ReadTimeout, func() {
		if !c.acknowledged.Load() {
			c.close(closeInitTimeout, "connection_init did not arrive in time")
		}
	}).Stop()
	repeat(ctx, s.config.KeepAlive, c.ping)

	for {
		r := s.newRequest("", "websocket", nil)
		if refused := c.receive(r); refused != nil {
			r.memory.release()
			if refused.code != 0 {
				c.close(refused.code, refused.reason)
			}
			return
		}
	}
}

// receive handles one message. It returns how to close, with no code if the connection is gone already.
// The memory that r reserves passes to the operation that the message starts, if it starts one.
func (c *socket) receive(r *request) *farewell {
	text, refused := c.readMessage(r)
	if refused != nil {
		return refused
	}
	var message socketMessage
	if err := json.Unmarshal(text, &message); err != nil {
		return &farewell{closeBadRequest, "a message must be a JSON object with a type: " + err.Error()}
	}
	if message.Type == "subscribe" {
		return c.subscribe(message, r)
	}
	r.memory.release()
	switch message.Type {
	case "connection_init":
		return c.initialize(message.Payload)
	case "complete":
		c.cancel(message.ID)
	case "ping":
		_ = c.write([]byte(`{"type":"pong"}`)) // a failed write closes the connection
	case "pong":
	default:
		return &farewell{closeBadRequest, fmt.Sprintf("unknown message type %.40q", message.Type)}
	}
	return nil
}

func (c *socket) readMessage(r *request) ([]byte, *farewell) {
	_, reader, err := c.conn.Reader(context.Background())
	if err != nil {
		return nil, &farewell{}
	}
	defer time.AfterFunc(c.server.config.ReadTimeout, c.cut).Stop()
	limit := c.server.config.MaxRequestBytes
	if !c.signedIn {
		limit = min(limit, maxAnonymousBytes)
	}
	text, err := readAtMost(reader, 0, limit, &r.memory)
	switch {
	case err == nil:
		return text, nil
	case errors.Is(err, errTooLarge) && limit < c.server.config.MaxRequestBytes:
		return nil, &farewell{websocket.StatusMessageTooBig, "UNAUTHENTICATED: a message of this size needs a token"}
	case errors.Is(err, errTooLarge):
		return nil, &farewell{websocket.StatusMessageTooBig, fmt.Sprintf("LIMIT_EXCEEDED: the message has too many bytes; the limit is %d (max-request-bytes)", limit)}
	case fault.CodeOf(err) == fault.Unavailable:
		return nil, &farewell{websocket.StatusTryAgainLater, "UNAVAILABLE: " + err.Error()}
	}
	return nil, &farewell{}
}

// initialize takes the credential from the payload, or else from the header of the upgrade request.
// With neither, the socket can still introspect.
func (c *socket) initialize(payload json.RawMessage) *farewell {
	if c.acknowledged.Swap(true) {
		return &farewell{closeTooManyInits, "connection_init was sent twice"}
	}
	var fields map[string]any
	if len(payload) > 0 && json.Unmarshal(payload, &fields) != nil {
		return &farewell{closeBadRequest, "the payload of connection_init must be an object"}
	}
	for key, value := range fields {
		if text, _ := value.(string); text != "" && strings.EqualFold(key, "Authorization") {
			c.authorization = text
		}
	}
	if c.authorization != "" {
		caller := c.server.identify(c.ctx, c.authorization)
		if caller.err != nil {
			known := c.server.explain(c.ctx, &request{id: c.id}, caller.err)
			if known.Code == fault.Unauthenticated || known.Code == fault.Forbidden {
				return &farewell{closeForbidden, string(known.Code) + ": " + known.Message}
			}
			return &farewell{websocket.StatusTryAgainLater, string(known.Code) + ": " + known.Message}
		}
		c.signedIn = true
		c.server.watchCredential(c.ctx, c.authorization, caller.viewer, func(err error) {
			c.dismiss(closeForbidden, string(fault.Unauthenticated)+": "+err.Error(), err)
		})
	}
	_ = c.write([]byte(`{"type":"connection_ack"}`)) // a failed write closes the connection
	return nil
}

// ping finds a peer that has vanished without closing. Every WebSocket client answers these by itself.
func (c *socket) ping() (again bool) {
	ctx, cancel := context.WithTimeout(c.ctx, c.server.config.WriteTimeout)
	defer cancel()
	if c.conn.Ping(ctx) != nil && ctx.Err() != nil {
		c.cut()
	}
	return true
}

// write sends the parts as one message. The connection applies write-timeout, so a failure may show only later.
func (c *socket) write(parts ...[]byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	err := c.writeMessage(context.Background(), parts)
	if err != nil {
		c.cut()
	}
	return err
}

func (c *socket) writeMessage(ctx context.Context, parts [][]byte) error {
	if len(parts) == 1 {
		return c.conn.Write(ctx, websocket.MessageText, parts[0])
	}
	message, err := c.conn.Writer(ctx, websocket.MessageText)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if _, err := message.Write(part); err != nil {
			return err
		}
	}
	return message.Close()
}

func (c *socket) close(code websocket.StatusCode, reason string) {
	const maxReasonBytes = 123
	_ = c.conn.Close(code, strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], ""))
}

func (c *socket) cut() { _ = c.conn.CloseNow() }
