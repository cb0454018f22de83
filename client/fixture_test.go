package client_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// patience only turns a hang into a failure.
const patience = 2 * time.Minute

const oneStep = "steps: [{step_id: work, target: bot, prompt: Work.}]"

// fixture is a real server with an agent, bot, that reaches it through a relay in which a test can make trouble.
type fixture struct {
	*testing.T
	ctx        context.Context
	server     *servertest.Server
	admin, bot *client.Client
	botToken   *client.Token
	relay      *httptest.Server
	target     atomic.Pointer[url.URL]
	trouble    atomic.Pointer[trouble]
}

// trouble may answer a request itself, or pass it to the server with forward.
type trouble func(w http.ResponseWriter, r request, forward func(http.ResponseWriter))

type request struct {
	OperationName string
	Variables     struct {
		Completions []client.CompleteTaskInput
		Claim       *client.ClaimTasksInput
	}
}

func (r request) completes() bool { return len(r.Variables.Completions) > 0 }

func newFixture(t *testing.T, definition string) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{T: t, server: servertest.Start(t)}
	var cancel context.CancelFunc
	f.ctx, cancel = context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)

	f.relayTo(f.server)
	proxy := &httputil.ReverseProxy{
		Rewrite:  func(r *httputil.ProxyRequest) { r.SetURL(f.target.Load()) },
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	f.relay = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		var parsed request
		if trouble := f.trouble.Load(); trouble != nil && json.Unmarshal(body, &parsed) == nil {
			(*trouble)(w, parsed, func(w http.ResponseWriter) { proxy.ServeHTTP(w, r) })
		} else {
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(f.relay.Close)

	f.admin = f.connect(f.server.URL, f.server.AdminToken)
	must(f.admin.CreateAgent(f.ctx, client.CreateAgentInput{Handle: "bot", Instructions: "Be brief."}))(t)
	token, secret, err := f.admin.CreateToken(f.ctx, client.CreateTokenInput{MemberID: "bot"})
	f.check(err)
	f.botToken, f.bot = token, f.connect(f.relay.URL, secret)
	must(f.admin.CreateWorkflow(f.ctx, client.CreateWorkflowInput{Name: "job", Definition: definition, Status: client.WorkflowPublished}))(t)
	return f
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) connect(url, token string) *client.Client {
	return must(client.New(url, token, client.WithLogger(slog.New(slog.DiscardHandler))))(f)
}

func (f *fixture) relayTo(server *servertest.Server) { f.target.Store(must(url.Parse(server.URL))(f)) }

func (f *fixture) makeTrouble(t trouble) { f.trouble.Store(&t) }

// loseAnswer lets the server act on a request, and then cuts the connection.
func loseAnswer(forward func(http.ResponseWriter)) {
	forward(httptest.NewRecorder())
	panic(http.ErrAbortHandler)
}

func refuse(w http.ResponseWriter, status int, code client.ErrorCode) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{"errors": []any{map[string]any{"message": "not now", "extensions": map[string]any{"code": code}}}})
}

func (f *fixture) start(input string) *client.Run {
	f.Helper()
	return must(f.admin.StartRun(f.ctx, client.StartRunInput{WorkflowID: "job", Input: json.RawMessage(input)}))(f)
}

// ended waits for a run to end, and requires that status.
func (f *fixture) ended(run *client.Run, want client.RunStatus) *client.Run {
	f.Helper()
	for latest, err := range f.admin.Watch(f.ctx, run.ID) {
		f.check(err)
		run = latest
	}
	if run.Status != want {
		f.Fatalf("the run ended as %s (%s), want %s", run.Status, run.ErrorMessage, want)
	}
	return run
}

// attempts returns the statuses of the attempts at a run's first step.
func (f *fixture) attempts(run *client.Run) (statuses []string) {
	f.Helper()
	var data struct {
		StepRun struct{ Attempts []struct{ Status string } }
	}
	f.check(f.admin.Do(f.ctx, `query($id: ID!) { stepRun(id: $id) { attempts { status } } }`, map[string]any{"id": run.Steps[0].ID}, &data))
	for _, attempt := range data.StepRun.Attempts {
		statuses = append(statuses, attempt.Status)
	}
	return statuses
}

// running is a worker in the background.
type running struct {
	stop     context.CancelFunc
	finished chan error
	result   chan error
}

func (f *fixture) work(options client.WorkOptions, handle client.Handler) *running {
	ctx, stop := context.WithCancel(f.ctx)
	w := &running{stop: stop, finished: make(chan error, 1000), result: make(chan error, 1)}
	options.Finished = func(_ *client.Task, err error) { w.finished <- err }
	go func() {
		w.result <- f.bot.Work(ctx, handle, options)
		close(w.result)
	}()
	f.Cleanup(func() {
		stop()
		if err := <-w.result; err != nil {
			f.Errorf("Work returned %v", err)
		}
	})
	return w
}

func receive[T any](f *fixture, from <-chan T) (value T) {
	f.Helper()
	select {
	case value = <-from:
	case <-f.ctx.Done():
		f.Fatal("nothing came")
	}
	return value
}

func echo(_ context.Context, task *client.Task) (any, error) { return task.Value("input"), nil }

// stall returns a handler that says when it has started, and then why it was stopped.
func stall() (handle client.Handler, started <-chan struct{}, stopped <-chan error) {
	start, stop := make(chan struct{}, 100), make(chan error, 100)
	return func(ctx context.Context, _ *client.Task) (any, error) {
		start <- struct{}{}
		<-ctx.Done()
		stop <- context.Cause(ctx)
		return nil, ctx.Err()
	}, start, stop
}
