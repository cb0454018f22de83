package httpapi

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// patience is how long a test waits for something that should happen at once.
const patience = 30 * time.Second

// toyAuth takes any credential as the handle of a member, until it is told to refuse it.
type toyAuth struct {
	refusals sync.Map
	// checked, if anyone is receiving, hears of each refusal.
	checked chan struct{}
}

func (a *toyAuth) Authenticate(_ context.Context, credential string) (*member.Viewer, error) {
	if code, refused := a.refusals.Load(credential); refused {
		select {
		case a.checked <- struct{}{}:
		default:
		}
		return nil, fault.New(code.(fault.Code), "refused")
	}
	var id uuid.UUID
	copy(id[:], credential)
	return &member.Viewer{TokenID: id, Member: &member.Member{ID: id, Handle: credential}}, nil
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// harness is a Server of the toy schema on loopback.
type harness struct {
	*Server
	*toySchema
	t      testing.TB
	auth   *toyAuth
	logs   *logBuffer
	addr   string
	client *http.Client
}

func start(t testing.TB, changes ...func(*Config)) *harness {
	t.Helper()
	h := &harness{t: t, toySchema: newToySchema(), auth: &toyAuth{checked: make(chan struct{})}, logs: &logBuffer{}}
	config := Config{Options: DefaultOptions(), Schema: h.toySchema, Auth: h.auth, Logger: slog.New(slog.NewJSONHandler(h.logs, nil))}
	for _, change := range changes {
		change(&config)
	}
	h.Server = New(config)
	h.recheck = 10 * time.Millisecond
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	h.addr, h.client = listener.Addr().String(), &http.Client{Transport: &http.Transport{}, Timeout: patience}
	served := make(chan error, 1)
	go func() { served <- h.Serve(listener) }()
	t.Cleanup(func() {
		h.client.CloseIdleConnections()
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		must(t, h.Shutdown(ctx))
		must(t, <-served)
		if a := h.admission; a.requests.used.Load() != 0 || a.claims.used.Load() != 0 {
			t.Error("a request kept its place after it ended")
		}
		eventually(t, "subscriptions and memory to be given back", func() bool {
			return h.admission.subscriptions.used.Load() == 0 && h.admission.memory.used.Load() == 0
		})
	})
	return h
}

type shownError struct {
	Message    string
	Path       []any
	Locations  []struct{ Line, Column int }
	Extensions map[string]any
}

// reply is an answer, or an event of a stream.
type reply struct {
	status int
	header http.Header
	body   string
	Data   json.RawMessage
	Errors []shownError
}

func (r reply) data() string { return strings.ReplaceAll(string(r.Data), "\n", "") }

func (r reply) extension(name string) any {
	if len(r.Errors) == 0 {
		return nil
	}
	return r.Errors[0].Extensions[name]
}

func (r reply) wantData(t testing.TB, want string) {
	t.Helper()
	if r.data() != want || len(r.Errors) > 0 {
		t.Errorf("got %.500s, want the data %s", r.body, want)
	}
}

// wantError checks the first error's code, and that its message has the given part.
func (r reply) wantError(t testing.TB, code fault.Code, part string) {
	t.Helper()
	if r.extension("code") != string(code) || !strings.Contains(r.Errors[0].Message, part) {
		t.Errorf("got %.500s, want %s with %q", r.body, code, part)
	}
}

func (r reply) wantStatus(t testing.TB, want int) reply {
	t.Helper()
	if r.status != want {
		t.Errorf("got status %d with %.500s, want %d", r.status, r.body, want)
	}
	return r
}

// httpRequest sends JSON as ana. Headers are pairs of name and value, and an empty value removes the header.
func (h *harness) httpRequest(ctx context.Context, method, path, body string, headers ...string) *http.Request {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+h.addr+path, strings.NewReader(body))
	must(h.t, err)
	headers = append([]string{"Authorization", "Bearer ana", "Content-Type", "application/json"}, headers...)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i+1] == "" {
			request.Header.Del(headers[i])
		}
	}
	return request
}

func (h *harness) do(method, path, body string, headers ...string) reply {
	h.t.Helper()
	response, err := h.client.Do(h.httpRequest(h.t.Context(), method, path, body, headers...))
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	got := reply{status: response.StatusCode, header: response.Header, body: string(text)}
	_ = json.Unmarshal(text, &got) // pages are not JSON
	return got
}

func (h *harness) post(query, variables string, headers ...string) reply {
	h.t.Helper()
	return h.do(http.MethodPost, "/graphql", body(query, variables), headers...)
}

// postLater posts in the background.
func (h *harness) postLater(query string) <-chan reply {
	answered := make(chan reply, 1)
	go func() { answered <- h.post(query, "") }()
	return answered
}

func body(query, variables string) string {
	quoted, _ := json.Marshal(query)
	if variables == "" {
		variables = "null"
	}
	return `{"query":` + string(quoted) + `,"variables":` + variables + `}`
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func receive[T any](t testing.TB, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(patience):
		t.Fatal("nothing arrived")
		panic("unreachable")
	}
}

// eventually is for states that nothing signals.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}
