package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/Khan/genqlient/graphql"
)

const (
	// answerTimeout bounds one try, so that a connection that died in silence is noticed.
	answerTimeout = 60 * time.Second
	callTries     = 4
)

// caller is the graphql.Client that generated operations go through.
type caller struct {
	client  *Client
	timeout time.Duration
	// repeatOn picks the errors that earn another try. Nil means one try.
	repeatOn func(error) bool
}

func (c *Client) repeatable() caller   { return caller{c, answerTimeout, isPassing} }
func (c *Client) unrepeatable() caller { return caller{c, answerTimeout, isRateLimited} }

// once is for the worker, which has its own reasons to try again.
func (c *Client) once(timeout time.Duration) caller { return caller{client: c, timeout: timeout} }

func (c caller) MakeRequest(ctx context.Context, request *graphql.Request, response *graphql.Response) error {
	var pause pauser
	for try := 1; ; try++ {
		err := c.try(ctx, request, response.Data)
		if err == nil || c.repeatOn == nil || !c.repeatOn(err) || try == callTries {
			return err
		}
		if !pause.after(ctx, err) {
			return errors.Join(ctx.Err(), err)
		}
	}
}

func (c caller) try(ctx context.Context, request *graphql.Request, data any) error {
	bounded, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	response, err := c.client.post(bounded, request, "application/graphql-response+json, application/json")
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		err = c.client.read(response, data)
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (c *Client) post(ctx context.Context, request *graphql.Request, accept string) (*http.Response, error) {
	body, err := encode(request)
	if err != nil {
		return nil, &Error{Code: CodeInvalidInput, Message: "cannot write the request as JSON: " + err.Error(), cause: err}
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	post.Header.Set("Authorization", "Bearer "+c.token)
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("Accept", accept)
	if c.uncached {
		post.Header.Set("Quorate-Uncached", "true")
	}
	response, err := c.http.Do(post)
	if err != nil {
		return nil, c.unanswered(err)
	}
	return response, nil
}

// encode writes JSON without escaping HTML, so that a raw value is stored as it was given.
func encode(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

func (c *Client) unanswered(cause error) error {
	if wrapped, ok := errors.AsType[*url.Error](cause); ok {
		cause = wrapped.Err
	}
	return &Error{Code: CodeUnavailable, Message: fmt.Sprintf("no answer from %s: %v", c.endpoint.Redacted(), cause), cause: cause}
}

// envelope is a GraphQL response.
type envelope struct {
	Data   json.RawMessage `json:"data"`
	Errors []struct {
		Message    string `json:"message"`
		Extensions struct {
			Error
			RetryAfterSeconds float64 `json:"retryAfterSeconds"`
			ExpectedOffset    *int    `json:"expectedOffset"`
		} `json:"extensions"`
	} `json:"errors"`
}

// open decodes the data and returns the first error.
func (e *envelope) open(data any) error {
	var err error
	if data != nil && len(e.Data) > 0 {
		err = json.Unmarshal(e.Data, data)
	}
	if len(e.Errors) > 0 {
		first := e.Errors[0]
		refusal := first.Extensions.Error
		refusal.Message, refusal.expectedOffset = first.Message, first.Extensions.ExpectedOffset
		refusal.RetryAfter = time.Duration(first.Extensions.RetryAfterSeconds * float64(time.Second))
		return &refusal
	}
	if err != nil {
		return fmt.Errorf("cannot read the server's answer: %w", err)
	}
	return nil
}

func (c *Client) read(response *http.Response, data any) error {
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return c.unanswered(err)
	}
	var reply envelope
	if json.Unmarshal(body, &reply) == nil && (len(reply.Errors) > 0 || len(reply.Data) > 0) {
		if err := reply.open(data); CodeOf(err) != "" || response.StatusCode == http.StatusOK {
			return err
		}
	}
	return c.statusError(response)
}

// statusError explains an answer that is not GraphQL, such as a proxy's.
func (c *Client) statusError(response *http.Response) error {
	refusal := &Error{Message: fmt.Sprintf("%s answered %s", c.endpoint.Redacted(), response.Status)}
	switch status := response.StatusCode; {
	case status == http.StatusTooManyRequests:
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		refusal.Code, refusal.RetryAfter = CodeRateLimited, time.Duration(seconds)*time.Second
	case status == http.StatusRequestEntityTooLarge:
		refusal.Code = CodeLimitExceeded
	case status == http.StatusUnauthorized:
		refusal.Code = CodeUnauthenticated
	case status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		refusal.Code = CodeUnavailable
	case response.Header.Get("Location") != "":
		refusal.Message += "; it points to " + response.Header.Get("Location")
	default:
		refusal.Message += ", and not in GraphQL; check that this is a Quorate server's URL"
	}
	return refusal
}
