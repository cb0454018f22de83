package httpapi

import (
	"fmt"
	"net/url"
	"strings"
	"time"
)

// Options are settings of the server. Each comment starts with the setting's flag,
// which is also the name that a refusal gives.
type Options struct {
	// allowed-origins: the web pages, besides the server's own, that may call it from a browser.
	// An entry is an origin such as https://app.example.com, with at most one *.
	AllowedOrigins []string

	MaxRequestBytes int // max-request-bytes: a request body or WebSocket message
	MaxQueryTokens  int // max-query-tokens: names, values and punctuation in a document
	MaxQueryDepth   int // max-query-depth: nested fields and inline fragments, introspection aside
	MaxSelections   int // max-selections: in a document once its fragments expand
	MaxQueryCost    int // max-query-cost: 1 for each field of an answer and 10 for each object in a list
	MaxAnswerBytes  int // max-answer-bytes: one answer or subscription event

	RequestsPerSecond    int // max-requests-per-second: for each token, on each replica
	MaxRequestsInFlight  int // max-requests-in-flight: queries and mutations at work, waiting claims aside
	MaxWaitingClaims     int // max-waiting-claims: requests that may wait for a task
	MaxBytesInFlight     int // max-bytes-in-flight: the estimated memory of large requests, answers and events at work
	MaxConnections       int // max-connections: WebSockets included
	MaxSubscriptions     int // max-subscriptions: on one connection
	MaxOpenSubscriptions int // max-open-subscriptions: on one replica

	ReadTimeout    time.Duration // read-timeout: to send a request, a WebSocket message or connection_init
	WriteTimeout   time.Duration // write-timeout: to take an event or a megabyte of an answer, or to answer a ping
	RequestTimeout time.Duration // request-timeout: to run a query or mutation, on top of a claim's wait
	IdleTimeout    time.Duration // idle-timeout: between the requests of a connection
	KeepAlive      time.Duration // keep-alive: between the pings on a stream
}

// DefaultOptions returns the documented defaults.
func DefaultOptions() Options {
	return Options{
		MaxRequestBytes: 8 << 20,
		MaxQueryTokens:  50_000,
		MaxQueryDepth:   20,
		MaxSelections:   2000,
		MaxQueryCost:    500_000,
		MaxAnswerBytes:  64 << 20,

		RequestsPerSecond:    50_000,
		MaxRequestsInFlight:  2048,
		MaxWaitingClaims:     10_000,
		MaxBytesInFlight:     512 << 20,
		MaxConnections:       50_000,
		MaxSubscriptions:     1000,
		MaxOpenSubscriptions: 100_000,

		ReadTimeout:    30 * time.Second,
		WriteTimeout:   30 * time.Second,
		RequestTimeout: 30 * time.Second,
		IdleTimeout:    2 * time.Minute,
		KeepAlive:      15 * time.Second,
	}
}

// Validate refuses origins that no browser would send, and so could never match.
func (o Options) Validate() error {
	for _, origin := range o.AllowedOrigins {
		if origin == "*" {
			continue
		}
		parsed, err := url.Parse(strings.Replace(origin, "*", "0", 1))
		if err != nil || parsed.Host == "" || strings.Count(origin, "*") > 1 ||
			!strings.EqualFold(parsed.String(), parsed.Scheme+"://"+parsed.Host) {
			return fmt.Errorf("allowed-origins: %q is not an origin; write a scheme and a host with no path, such as https://app.example.com", origin)
		}
	}
	return nil
}
