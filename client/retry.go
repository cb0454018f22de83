package client

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	firstPause   = 200 * time.Millisecond
	longestPause = 5 * time.Second
)

func isRateLimited(err error) bool { return CodeOf(err) == CodeRateLimited }

// isPassing reports whether the same request may well succeed later.
func isPassing(err error) bool { return isRateLimited(err) || CodeOf(err) == CodeUnavailable }

// isSurvivable reports whether a loop that runs for days should carry on after err.
func isSurvivable(err error) bool { return isPassing(err) || CodeOf(err) == CodeInternal }

// pauser spaces out tries, each pause longer than the last, with jitter. The zero value is ready.
type pauser struct{ delays *backoff.ExponentialBackOff }

// after waits before the try that follows err. It reports false if ctx ended first.
func (p *pauser) after(ctx context.Context, err error) bool {
	if p.delays == nil {
		p.delays = &backoff.ExponentialBackOff{InitialInterval: firstPause, MaxInterval: longestPause, Multiplier: 2, RandomizationFactor: 0.25}
		p.delays.Reset()
	}
	return sleep(ctx, max(p.delays.NextBackOff(), retryAfter(err)))
}

func (p *pauser) reset() { p.delays = nil }

func retryAfter(err error) time.Duration {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.RetryAfter
	}
	return 0
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return ctx.Err() == nil
	}
}

// outage is a pauser that logs once when the server goes away, and once when it is back.
type outage struct {
	client *Client
	pause  pauser
	away   bool
}

func (o *outage) wait(ctx context.Context, err error) bool {
	if !o.away {
		o.away = true
		o.client.log.WarnContext(ctx, "waiting for the server", "error", err)
	}
	return o.pause.after(ctx, err)
}

func (o *outage) over(ctx context.Context) {
	if o.away {
		o.client.log.InfoContext(ctx, "the server is back")
	}
	o.away = false
	o.pause.reset()
}
