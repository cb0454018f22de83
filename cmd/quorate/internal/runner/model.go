package runner

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/quorate-project/quorate/client"
)

const (
	// sdkRetries is how often the SDK repeats a request after 408, 409, 429, 5xx or a lost connection.
	sdkRetries = 4
	// A rate limit that outlasts the SDK's retries is waited out for ratePatience, in pauses of ratePause unless the endpoint names one.
	ratePatience = 10 * time.Minute
	ratePause    = 20 * time.Second

	quotaSpent = "insufficient_quota"
)

// Model answers tasks through an OpenAI-compatible Chat Completions endpoint.
type Model struct {
	name      string
	maxTokens int64
	chat      openai.ChatCompletionService
	log       *slog.Logger
}

// NewModel returns the named model at baseURL, or at the SDK's default if that is empty.
// The SDK reads its key from OPENAI_API_KEY. A maxTokens of zero leaves the limit to the endpoint.
func NewModel(name, baseURL string, maxTokens int64, log *slog.Logger) *Model {
	options := []option.RequestOption{option.WithMaxRetries(sdkRetries), option.WithMiddleware(stopOnSpentQuota)}
	if baseURL != "" {
		options = append(options, option.WithBaseURL(baseURL))
	}
	return &Model{name: name, maxTokens: maxTokens, chat: openai.NewClient(options...).Chat.Completions, log: log}
}

// Handle is a client.Handler.
func (m *Model) Handle(ctx context.Context, task *client.Task) (any, error) {
	request := openai.ChatCompletionNewParams{Model: m.name}
	if instructions := task.AgentRevision.Instructions; instructions != "" {
		request.Messages = append(request.Messages, openai.SystemMessage(instructions))
	}
	request.Messages = append(request.Messages, openai.UserMessage(task.Message))
	if m.maxTokens > 0 {
		request.MaxCompletionTokens = openai.Int(m.maxTokens)
	}
	var format responseFormat
	if task.OutputSchema != nil {
		format = formatFor(task.OutputSchema)
		request.ResponseFormat = format.param()
	}

	completion, err := m.ask(ctx, request)
	if err != nil {
		return nil, explain(err)
	}
	answer, err := answerOf(completion)
	if err != nil {
		return nil, err
	}
	if format.wrapped {
		return unwrap(answer)
	}
	return outputOf(task, answer)
}

// ask waits out rate limits. The worker's heartbeats hold the task meanwhile.
func (m *Model) ask(ctx context.Context, request openai.ChatCompletionNewParams) (*openai.ChatCompletion, error) {
	giveUp := time.Now().Add(ratePatience)
	for {
		completion, err := m.chat.New(ctx, request)
		refusal, ok := errors.AsType[*openai.Error](err)
		if !ok || refusal.StatusCode != http.StatusTooManyRequests || isQuotaSpent(refusal) {
			return completion, err
		}
		pause := ratePause
		if seconds, err := strconv.Atoi(refusal.Response.Header.Get("Retry-After")); err == nil {
			pause = time.Duration(max(seconds, 1)) * time.Second
		}
		if time.Now().Add(pause).After(giveUp) {
			return nil, err
		}
		m.log.WarnContext(ctx, "the model is rate limited; waiting", "pause", pause)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// answerOf returns a completion's text only if the model finished it.
func answerOf(completion *openai.ChatCompletion) (string, error) {
	if len(completion.Choices) == 0 {
		return "", errors.New("the model's endpoint answered with no choices")
	}
	switch choice := completion.Choices[0]; {
	case choice.Message.Refusal != "":
		return "", client.Permanent(fmt.Errorf("the model refused: %s", choice.Message.Refusal))
	case choice.FinishReason == "content_filter":
		return "", client.Permanent(errors.New("the endpoint's content filter withheld the answer"))
	case choice.FinishReason == "length":
		return "", fmt.Errorf("the model's answer was cut off after %d tokens; raise --max-output-tokens, or ask for less", completion.Usage.CompletionTokens)
	case choice.Message.Content == "":
		return "", fmt.Errorf("the model's answer is empty (finish_reason %q)", choice.FinishReason)
	default:
		return choice.Message.Content, nil
	}
}

// explain words an error and sorts it: the worker's fault, the task's, or bad luck.
func explain(err error) error {
	if network, ok := errors.AsType[*net.OpError](err); ok && network.Op == "dial" {
		return client.Fatal(fmt.Errorf("cannot reach the model's endpoint: %w", err))
	}
	refusal, ok := errors.AsType[*openai.Error](err)
	if !ok {
		return fmt.Errorf("no usable answer from the model's endpoint: %w", err)
	}
	status := refusal.StatusCode
	err = fmt.Errorf("the model's endpoint answered %d: %s", status, cmp.Or(refusal.Message, http.StatusText(status)))
	switch {
	case isQuotaSpent(refusal), status == http.StatusUnauthorized, status == http.StatusPaymentRequired,
		status == http.StatusForbidden, status == http.StatusNotFound:
		return client.Fatal(err)
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge, status == http.StatusUnprocessableEntity:
		return client.Permanent(err)
	}
	return err
}

func isQuotaSpent(refusal *openai.Error) bool {
	return refusal.Code == quotaSpent || refusal.Type == quotaSpent
}

// stopOnSpentQuota tells the SDK not to retry a spent quota, which comes as a 429 like a passing rate limit.
func stopOnSpentQuota(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err != nil || response.StatusCode != http.StatusTooManyRequests {
		return response, err
	}
	body, err := io.ReadAll(response.Body)
	_ = response.Body.Close()
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	if bytes.Contains(body, []byte(strconv.Quote(quotaSpent))) {
		response.Header.Set("X-Should-Retry", "false")
	}
	return response, nil
}
