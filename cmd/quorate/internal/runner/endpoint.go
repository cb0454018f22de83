package runner

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/tidwall/gjson"
)

const (
	// sdkRetries is how often the SDK repeats a request after 408, 409, 429, 5xx or a lost connection.
	sdkRetries = 4
	// maxReasonRunes is how much of an endpoint's own words an error keeps.
	maxReasonRunes = 1000
	// shortestSecret tells a real key from a placeholder such as "x", which would match ordinary words.
	shortestSecret = 8

	quotaSpent = `"insufficient_quota"`
)

// endpoint is a Chat Completions API. The SDK sends the requests, but the answers are read here,
// because the servers that call themselves compatible agree on little more than the HTTP status.
type endpoint struct {
	chat openai.ChatCompletionService
	key  string
}

func newEndpoint(baseURL string) endpoint {
	options := []option.RequestOption{option.WithMaxRetries(sdkRetries), option.WithMiddleware(readWhole)}
	if baseURL != "" {
		options = append(options, option.WithBaseURL(baseURL))
	}
	return endpoint{chat: openai.NewClient(options...).Chat.Completions, key: os.Getenv("OPENAI_API_KEY")}
}

// trouble is a request that brought no completion.
type trouble struct {
	// status is zero if there was no answer, and 200 if the answer was no completion.
	status int
	reason string
	// retryAfter is zero unless the endpoint named a pause.
	retryAfter time.Duration
	// shutOut is set when no request of any task could succeed.
	shutOut bool
}

func (t *trouble) Error() string {
	switch {
	case t.status != 0:
		return fmt.Sprintf("the model's endpoint answered %d: %s", t.status, t.reason)
	case t.shutOut:
		return "cannot reach the model's endpoint: " + t.reason
	}
	return "no answer from the model's endpoint: " + t.reason
}

func (t *trouble) has(statuses ...int) bool { return slices.Contains(statuses, t.status) }

func (t *trouble) isRateLimit() bool { return !t.shutOut && t.has(http.StatusTooManyRequests) }

// isPassing reports whether the same request may well succeed later.
func (t *trouble) isPassing() bool {
	return !t.shutOut && (t.status >= http.StatusInternalServerError ||
		t.has(0, http.StatusOK, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests))
}

// isBadRequest reports whether the endpoint may have objected to a parameter.
func (t *trouble) isBadRequest() bool {
	return t.has(http.StatusBadRequest, http.StatusUnprocessableEntity)
}

// send returns a completion that has at least one choice, or else the trouble.
func (e endpoint) send(ctx context.Context, request openai.ChatCompletionNewParams) (completion, *trouble) {
	var response *http.Response
	var body []byte
	_, err := e.chat.New(ctx, request, option.WithResponseInto(&response), option.WithResponseBodyInto(&body))
	refused := response != nil && response.StatusCode >= http.StatusBadRequest
	if refused {
		body, _ = io.ReadAll(response.Body) // It is in memory.
		_ = response.Body.Close()
	} else if err != nil {
		return completion{}, &trouble{reason: e.quote(err.Error()), shutOut: isUnreachable(err)}
	}

	answer := gjson.ParseBytes(body)
	if !refused && gjson.ValidBytes(body) && answer.Get("choices.0").IsObject() {
		return readCompletion(answer), nil
	}
	t := &trouble{status: response.StatusCode, reason: e.quote(cmp.Or(reasonIn(body), http.StatusText(response.StatusCode)))}
	// A gateway that has already sent 200 puts its provider's status in the body.
	if code := int(answer.Get("error.code").Int()); !refused && code >= http.StatusBadRequest && code < 600 {
		t.status = code
	} else if !refused {
		t.status, t.reason = http.StatusOK, "not a chat completion: "+t.reason
	}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31); err == nil {
		t.retryAfter = time.Duration(max(seconds, 1)) * time.Second
	}
	t.shutOut = t.has(http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusNotFound) || isQuotaSpent(t.status, body)
	return completion{}, t
}

// quote makes the endpoint's words fit for an error that the run's readers will see.
func (e endpoint) quote(text string) string {
	if len(e.key) >= shortestSecret {
		text = strings.ReplaceAll(text, e.key, "[OPENAI_API_KEY]")
	}
	return fmt.Sprintf("%.*s", maxReasonRunes, strings.Join(strings.Fields(text), " "))
}

// reasonIn finds the message in an error's body, which may have any shape.
func reasonIn(body []byte) string {
	if gjson.ValidBytes(body) {
		for _, path := range []string{"error.message", "0.error.message", "error", "message", "detail", "@this"} {
			if found := gjson.GetBytes(body, path); found.Str != "" {
				return found.Str
			}
		}
	}
	return string(bytes.TrimSpace(body))
}

func isUnreachable(err error) bool {
	network, failed := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted || errors.Is(err, http.ErrSchemeMismatch) || (failed && (network.Op == "dial" || network.Op == "proxyconnect"))
}

func isQuotaSpent(status int, body []byte) bool {
	return status == http.StatusTooManyRequests && bytes.Contains(body, []byte(quotaSpent))
}

// readWhole reads an answer within the SDK's retries, so that one that breaks off is asked for again.
// It also stops those retries for a spent quota, which comes as a 429 like a passing rate limit.
func readWhole(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxOutputBytes+1))
	_ = response.Body.Close()
	if err != nil {
		return nil, err
	}
	if len(body) > maxOutputBytes {
		body = fmt.Appendf(nil, "more than %d MiB", maxOutputBytes>>20)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	if isQuotaSpent(response.StatusCode, body) {
		response.Header.Set("X-Should-Retry", "false")
	}
	return response, nil
}
