package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
)

// socket is a WebSocket that speaks graphql-transport-ws.
type socket struct{ conn *websocket.Conn }

// dial returns a socket that the server has accepted the member on.
func (c *client) dial(ctx context.Context) (*socket, error) {
	options := &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}}
	conn, _, err := websocket.Dial(ctx, "ws://"+c.server.address+"/graphql", options) //nolint:bodyclose // The library closes the response's body.
	if err != nil {
		return nil, err
	}
	s := &socket{conn}
	if err = s.send(ctx, object{"type": "connection_init", "payload": object{"Authorization": c.bearer}}); err == nil {
		_, _, err = conn.Read(ctx) // A refusal closes the socket.
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *socket) close() { _ = s.conn.CloseNow() }

func (s *socket) send(ctx context.Context, message object) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return s.conn.Write(ctx, websocket.MessageText, text)
}

func (s *socket) subscribe(ctx context.Context, id int, document string, variables object) error {
	return s.send(ctx, object{"type": "subscribe", "id": strconv.Itoa(id), "payload": object{"query": document, "variables": variables}})
}

// next returns the next data of any subscription, with that one's ID.
func (s *socket) next(ctx context.Context) (id int, data gjson.Result, err error) {
	for {
		_, text, err := s.conn.Read(ctx)
		if err != nil {
			return 0, data, err
		}
		message := gjson.ParseBytes(text)
		switch kind := message.Get("type").Str; {
		case kind == "ping":
			if err := s.send(ctx, object{"type": "pong"}); err != nil {
				return 0, data, err
			}
		case kind == "error" || message.Get("payload.errors").Exists():
			return 0, data, fmt.Errorf("a subscription failed: %.400s", text)
		case kind == "next":
			return int(message.Get("id").Int()), message.Get("payload.data"), nil
		}
	}
}
