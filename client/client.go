// Package client talks to a Quorate server through its GraphQL API.
//
// [Client] has a method for each common operation and [Client.Do] for the rest.
// [Client.Work] turns a function into an agent, and [Client.Watch] and
// [Client.WatchEvents] follow a run across lost connections.
//
// A call that is safe to repeat is tried up to four times while the server is
// unavailable. Any other is repeated only when it was rate limited, and so did nothing.
// Refusals are of type [*Error].
//
// Types carry the schema's field names in their JSON tags, and a null as the zero value.
// Users' JSON is a [encoding/json.RawMessage], so numbers keep every digit.
// Expect new fields in structs and new values in enums.
package client

//go:generate go run github.com/Khan/genqlient

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/Khan/genqlient/graphql"
)

// Client acts as the member whose token it holds. It is safe for concurrent use.
type Client struct {
	endpoint *url.URL
	token    string
	http     *http.Client
	log      *slog.Logger
	// uncached asks the server to answer from its database, and not from its copies of runs.
	uncached bool
}

// Option changes a setting of a new [Client].
type Option func(*Client)

// WithHTTPClient sends requests through h. Leave its Timeout unset: claims and streams stay open.
func WithHTTPClient(h *http.Client) Option { return func(c *Client) { c.http = h } }

// WithLogger sets where workers and watchers report trouble. The default is [slog.Default].
func WithLogger(log *slog.Logger) Option { return func(c *Client) { c.log = log } }

// New returns a client of the server at serverURL, given with or without /graphql.
// It makes no request.
func New(serverURL, token string, options ...Option) (*Client, error) {
	endpoint, err := url.Parse(serverURL)
	if err != nil || (endpoint.Scheme != "http" && endpoint.Scheme != "https") || endpoint.Host == "" {
		return nil, errors.New("the server's URL must start with http:// or https:// and name a host")
	}
	endpoint.Fragment = ""
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/graphql") + "/graphql"
	if token == "" {
		return nil, errors.New("the token is empty")
	}
	if at := strings.IndexFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }); at >= 0 {
		return nil, fmt.Errorf("the token has a space or another character that no token has, at byte %d", at+1)
	}
	c := &Client{endpoint: endpoint, token: token, log: slog.Default(), http: &http.Client{
		// A redirect would turn the POST into a GET, or carry the token elsewhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	for _, option := range options {
		option(c)
	}
	return c, nil
}

// Do sends any query or mutation and decodes the answer's data into result, which may be nil.
// It cannot know whether the document is safe to repeat, so it repeats only when rate limited.
func (c *Client) Do(ctx context.Context, document string, variables map[string]any, result any) error {
	return c.unrepeatable().MakeRequest(ctx, &graphql.Request{Query: document, Variables: variables}, &graphql.Response{Data: result})
}
