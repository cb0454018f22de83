package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/quorate-project/quorate/internal/pgtest"
)

func TestTour(t *testing.T) {
	t.Parallel()
	runTour(t, start(t, command(t, externalAt(pgtest.NewEmptyDatabase(t)))))
}

type operation struct {
	Query     string         `json:"query"`
	Variables map[string]any `json:"variables,omitempty"`
}

type answer struct {
	Data   map[string]any
	Errors []any
}

// runTour does the main job with GraphiQL's own tabs, filling their placeholders as the page does.
func runTour(t *testing.T, s *server) {
	t.Helper()
	var tabs []struct {
		File, Token string
		Variables   map[string]any
	}
	must(t, json.Unmarshal([]byte(readFile(t, repoRoot, "graphiql/tour/tabs.json")), &tabs))
	definition := readFile(t, repoRoot, "examples/release-notes.yaml")
	known := map[string]any{"": s.token, "{{commits}}": []string{"1a2b3c4 Count a quorum"}}

	var events *subscription
	for _, tab := range tabs {
		query := strings.Replace(readFile(t, repoRoot, "graphiql/tour", tab.File), "{{definition}}", definition, 1)
		for name, written := range tab.Variables {
			if value, ok := known[written.(string)]; ok {
				tab.Variables[name] = value
			}
		}
		token, op := known[tab.Token].(string), operation{query, tab.Variables}
		if strings.Contains(query, "\nsubscription ") {
			events = s.subscribe(t, token, op)
			events.next(t) // it is open before the run moves on
			continue
		}
		var got answer
		must(t, json.Unmarshal([]byte(s.post(t, token, op)), &got))
		if got.Errors != nil {
			t.Fatalf("%s: %v", tab.File, got.Errors)
		}
		learn(known, got.Data)
	}

	decisions := 0
	for seq := 2.0; events.next(t); seq++ {
		if events.last["seq"] != seq {
			t.Fatalf("got event %v, want number %v", events.last, seq)
		}
		if events.last["type"] == "DECISION_RECORDED" {
			decisions++
		}
	}
	if status := events.last["run"].(map[string]any)["status"]; status != "SUCCEEDED" || decisions != 2 {
		t.Fatalf("the subscription ended with the run %v after %d decisions, want SUCCEEDED after 2", status, decisions)
	}
}

// learn keeps every field of an answer under the placeholder that would name it.
func learn(known map[string]any, value any) {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			known["{{"+name+"}}"] = field
			learn(known, field)
		}
	case []any:
		for _, item := range value {
			learn(known, item)
		}
	}
}

// wantTourKept checks that the server knows the run of an earlier tour.
func wantTourKept(t *testing.T, s *server, token string) {
	t.Helper()
	wantText(t, s.post(t, token, operation{Query: `{ runs { nodes { status decisions { decider { handle } } } } }`}), "SUCCEEDED", `"ana"`, `"ben"`)
}

func (s *server) post(t *testing.T, token string, op operation) string {
	t.Helper()
	body, err := json.Marshal(op)
	must(t, err)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.url+"/graphql", bytes.NewReader(body))
	must(t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + token}}
	response, err := s.client.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	must(t, err)
	return string(body)
}

// subscription is runEvents over graphql-transport-ws.
type subscription struct {
	conn *websocket.Conn
	last map[string]any
}

func (s *server) subscribe(t *testing.T, token string, op operation) *subscription {
	t.Helper()
	ctx := t.Context()
	options := &websocket.DialOptions{HTTPClient: s.client, Subprotocols: []string{"graphql-transport-ws"}}
	conn, _, err := websocket.Dial(ctx, s.url+"/graphql", options) //nolint:bodyclose // the connection owns the body
	must(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	must(t, wsjson.Write(ctx, conn, map[string]any{"type": "connection_init", "payload": map[string]string{"Authorization": "Bearer " + token}}))
	must(t, wsjson.Read(ctx, conn, new(any)))
	must(t, wsjson.Write(ctx, conn, map[string]any{"type": "subscribe", "id": "1", "payload": op}))
	return &subscription{conn: conn}
}

// next waits for an event, and returns false once the subscription completes.
func (s *subscription) next(t *testing.T) bool {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for {
		var message struct {
			Type    string
			Payload json.RawMessage
		}
		must(t, wsjson.Read(ctx, s.conn, &message))
		var got answer
		switch {
		case message.Type == "complete":
			_ = s.conn.CloseNow()
			return false
		case message.Type == "ping":
			must(t, wsjson.Write(ctx, s.conn, map[string]string{"type": "pong"}))
		case message.Type == "next" && json.Unmarshal(message.Payload, &got) == nil && got.Errors == nil:
			s.last = got.Data["runEvents"].(map[string]any)
			return true
		case message.Type != "pong":
			t.Fatalf("the subscription sent %s %s", message.Type, message.Payload)
		}
	}
}
