package runner

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/openai/openai-go/v3"

	"github.com/quorate-project/quorate/client"
)

const (
	// A rate limit or an outage that outlasts the SDK's retries is waited out for patience,
	// in pauses of defaultPause unless the endpoint names one.
	patience     = 10 * time.Minute
	defaultPause = 20 * time.Second

	// trialPrompt is a request that no working endpoint refuses. trialTimeout leaves a local server time to load its model.
	trialPrompt       = "Reply with the word OK."
	trialInstructions = "Be brief."
	trialTimeout      = 5 * time.Minute
)

// ModelOptions says which model answers, and how.
type ModelOptions struct {
	Name string
	// BaseURL is the SDK's default if empty. The key comes from OPENAI_API_KEY.
	BaseURL string
	// MaxTokens, unless zero, bounds each answer.
	MaxTokens int64
	Output    OutputMode
	// Logs sends the model's reasoning, and its counts of tokens, to the attempt's log.
	Logs bool
	// Log is told what the worker waits for.
	Log *slog.Logger
}

// Model answers tasks through an OpenAI-compatible Chat Completions endpoint.
type Model struct {
	options  ModelOptions
	endpoint endpoint
	// newerBound is set if the endpoint wants max_completion_tokens in place of max_tokens.
	newerBound bool
	streak     streak
}

// NewModel returns a model once its endpoint has answered a trial request, so that a wrong set-up costs no task.
func NewModel(ctx context.Context, options ModelOptions) (*Model, error) {
	m := &Model{options: options, endpoint: newEndpoint(options.BaseURL)}
	giveUp := time.Now().Add(patience)
	for {
		t := m.trial(ctx, false)
		// The older name goes first: an endpoint that lacks it says so, while some ignore the newer one in silence.
		if t != nil && t.isBadRequest() && options.MaxTokens > 0 && !m.newerBound {
			m.newerBound = true
			continue
		}
		if t == nil {
			return m, nil
		}
		if !t.isRateLimit() || !wait(ctx, options.Log, t, giveUp) {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("a trial request failed, so no task was claimed: %w", t))
		}
	}
}

// Handle is a client.Handler.
func (m *Model) Handle(ctx context.Context, task *client.Task) (any, error) {
	format := formatFor(task)
	instructions, message := task.AgentRevision.Instructions, task.Message+format.statement
	request := m.request(instructions, message)
	request.ResponseFormat = format.param()

	completion, err := m.ask(ctx, task, request)
	var answer string
	if err == nil {
		m.report(task, completion)
		answer, err = completion.answerTo(instructions + "\n" + message)
	}
	if err = m.streak.note(task.TaskID, err); err != nil {
		return nil, err
	}
	if format.wrapped {
		return unwrap(answer)
	}
	return outputOf(task, answer, m.options.Output)
}

// report records what a completion cost, whether or not it becomes the output.
func (m *Model) report(task *client.Task, c completion) {
	task.AddUsage(client.Usage{InputTokens: float64(c.inputTokens), OutputTokens: float64(c.outputTokens), CostUSD: c.costUSD})
	if m.options.Logs && c.reasoning != "" {
		task.Logf("%s", c.reasoning)
	}
	if m.options.Logs && c.inputTokens+c.outputTokens > 0 {
		task.Logf("[%s read %d tokens and wrote %d.]", m.options.Name, c.inputTokens, c.outputTokens)
	}
}

func (m *Model) request(instructions, message string) openai.ChatCompletionNewParams {
	request := openai.ChatCompletionNewParams{Model: m.options.Name}
	if instructions != "" {
		request.Messages = append(request.Messages, openai.SystemMessage(instructions))
	}
	request.Messages = append(request.Messages, openai.UserMessage(message))
	if bound := m.options.MaxTokens; bound > 0 && m.newerBound {
		request.MaxCompletionTokens = openai.Int(bound)
	} else if bound > 0 {
		request.MaxTokens = openai.Int(bound)
	}
	return request
}

// trial returns nil if the endpoint answers a request that has nothing of any task in it.
// Some models take no system message, so the trial for a task that has one has one too.
func (m *Model) trial(ctx context.Context, instructed bool) *trouble {
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	var instructions string
	if instructed {
		instructions = trialInstructions
	}
	_, t := m.endpoint.send(ctx, m.request(instructions, trialPrompt))
	return t
}

// ask sends a task's request, and waits out rate limits and outages while the worker's heartbeats hold the task.
// Endpoints use the same statuses for a bad key and a bad input, so a trial request decides whose fault a failure is.
// The error is client.Fatal if it is the endpoint's.
func (m *Model) ask(ctx context.Context, task *client.Task, request openai.ChatCompletionNewParams) (completion, error) {
	log, giveUp := m.options.Log.With("task", labelOf(task)), time.Now().Add(patience)
	waitOut := func(t *trouble) bool {
		task.Progress("Waiting for the model's endpoint")
		defer task.Progress("")
		return wait(ctx, log, t, giveUp)
	}
	for repeated := false; ; {
		answer, t := m.endpoint.send(ctx, request)
		switch {
		case t == nil:
			return answer, nil
		case ctx.Err() != nil:
			return answer, context.Cause(ctx)
		case t.shutOut:
			return answer, client.Fatal(t)
		case t.isBadRequest() && request.ResponseFormat.OfJSONSchema != nil:
			log.InfoContext(ctx, "asking again without response_format", "error", t)
			request.ResponseFormat.OfJSONSchema = nil
			continue
		case t.isRateLimit() && waitOut(t):
			continue
		}

		switch general := m.trial(ctx, task.AgentRevision.Instructions != ""); {
		case general != nil && general.isPassing() && waitOut(general):
		case ctx.Err() != nil:
			return answer, context.Cause(ctx)
		case general != nil:
			return answer, client.Fatal(general)
		case !t.isPassing():
			return answer, client.Permanent(t)
		case repeated:
			return answer, t
		default: // An outage may have ended just before the trial.
			repeated = true
		}
	}
}

// wait pauses after passing trouble. It reports false if the pause would end after giveUp, or if ctx ends.
func wait(ctx context.Context, log *slog.Logger, t *trouble, giveUp time.Time) bool {
	pause := cmp.Or(t.retryAfter, defaultPause)
	if ctx.Err() != nil || time.Now().Add(pause).After(giveUp) {
		return false
	}
	if t.isRateLimit() {
		log.WarnContext(ctx, "the model is rate limited; waiting", "pause", pause)
	} else {
		log.WarnContext(ctx, "the model's endpoint is down; waiting", "pause", pause, "error", t)
	}
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
