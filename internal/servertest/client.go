package servertest

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"
)

// Vars are an operation's variables.
type Vars = map[string]any

// Client calls a server with one token.
type Client struct {
	t     testing.TB
	http  *http.Client
	URL   string
	Token string
}

// NewClient returns a client of the server at a base URL. An empty token sends none.
func NewClient(t testing.TB, url, token string) *Client {
	transport := &http.Transport{MaxIdleConnsPerHost: 64}
	t.Cleanup(transport.CloseIdleConnections)
	return &Client{t, &http.Client{Transport: transport}, url, token}
}

// Admin returns a client for the default space's admin.
func (s *Server) Admin(t testing.TB) *Client { return NewClient(t, s.URL, s.AdminToken) }

// As returns a client of the same server with another token.
func (c *Client) As(token string) *Client { return &Client{c.t, c.http, c.URL, token} }

// At returns a client of another server with the same token.
func (c *Client) At(server *Server) *Client { return &Client{c.t, c.http, server.URL, c.Token} }

// Answer is a GraphQL response, to be read by path.
type Answer struct{ gjson.Result }

// Data reads a path below "data".
func (a Answer) Data(path string) gjson.Result { return a.Get("data." + path) }

// Code is that of the first error, or empty.
func (a Answer) Code() string { return a.Get("errors.0.extensions.code").String() }

// Message is that of the first error, or empty.
func (a Answer) Message() string { return a.Get("errors.0.message").String() }

func (c *Client) post(ctx context.Context, accept, query string, vars Vars) (*http.Response, error) {
	body, err := json.Marshal(Vars{"query": query, "variables": vars})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL+"/graphql", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", accept)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	return c.http.Do(request)
}

// Send returns an error only if no answer arrived.
func (c *Client) Send(ctx context.Context, query string, vars Vars) (Answer, error) {
	response, err := c.post(ctx, "application/json", query, vars)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return Answer{gjson.ParseBytes(body)}, err
}

// Try returns the answer, errors and all. It may be called from any goroutine.
func (c *Client) Try(query string, vars Vars) Answer {
	c.t.Helper()
	answer, err := c.Send(c.t.Context(), query, vars)
	if err != nil {
		c.t.Errorf("no answer to %s: %v", query, err)
	}
	return answer
}

// Do returns the answer's data, and ends the test if there is an error.
func (c *Client) Do(query string, vars Vars) gjson.Result {
	c.t.Helper()
	answer := c.Try(query, vars)
	if answer.Get("errors").Exists() || !answer.Get("data").IsObject() {
		c.t.Fatalf("%s\nanswered %s", query, answer.Raw)
	}
	return answer.Get("data")
}
