package main

import (
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"
)

// extras measures what a webhook for every run's ending costs, and what signed receipts do, each beside the same load without.
func extras(ctx context.Context, l *lab) (r result, err error) {
	plainSteps, plainErr := enterQuorate(ctx, l, 1, keySingle)
	hooked, received, hookErr := l.enterWithWebhook(ctx)
	plainVotes, votesErr := enterReviews(ctx, l)
	signed, signErr := l.enterWithSigning(ctx)
	if err := errors.Join(plainErr, hookErr, votesErr, signErr); err != nil {
		return r, err
	}
	entrants := []*entrant{plainSteps, hooked, plainVotes, signed}
	for i, label := range []string{"three steps", "three steps, and a webhook for the ending", "a review of three votes", "a review of three votes, and its signed receipt"} {
		entrants[i].label = label
	}
	if err := l.race(ctx, entrants, l.inFlight, l.round/2); err != nil {
		return r, err
	}
	for waited := time.Now(); received.Load() < hooked.started.Load(); {
		if err := pause(ctx, 100*time.Millisecond); err != nil || time.Since(waited) > requestTimeout {
			return r, errors.Join(err, fmt.Errorf("the receiver heard of %d of %d endings", received.Load(), hooked.started.Load()))
		}
	}
	r.Table = rateTable(entrants, "run", 1)
	for i, work := range []string{"One webhook for every run's ending", "Signed receipts"} {
		cost := 1 - entrants[2*i+1].rate(1).Median/entrants[2*i].rate(1).Median
		r.judge(work, "costs under 15% of the rate", cost < 0.15, "%.0f%%", 100*cost)
	}
	return r, nil
}

// withVariables returns a lab whose servers also get these settings.
func (l *lab) withVariables(variables ...string) *lab {
	other := &lab{settings: l.settings, cluster: l.cluster, variables: variables}
	l.onClose(other.close)
	return other
}

func (l *lab) enterWithWebhook(ctx context.Context) (*entrant, *atomic.Int64, error) {
	received := &atomic.Int64{}
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		received.Add(1)
	}))
	l.onClose(receiver.Close)
	e, err := enterQuorate(ctx, l.withVariables("QUORATE_WEBHOOK_ALLOW=127.0.0.1/32"), 1, keySingle)
	if err == nil {
		_, err = e.system.(*quorate).site.admin.call(`mutation($url: String!) { createWebhook(input: {url: $url, types: [RUN_SUCCEEDED]}) { __typename } }`,
			object{"url": receiver.URL})
	}
	return e, received, err
}

func (l *lab) enterWithSigning(ctx context.Context) (*entrant, error) {
	dir, err := os.MkdirTemp("", "quorate-bench-key")
	if err != nil {
		return nil, err
	}
	l.onClose(func() { _ = os.RemoveAll(dir) })
	_, key, keyErr := ed25519.GenerateKey(nil)
	encoded, encodeErr := x509.MarshalPKCS8PrivateKey(key)
	path := filepath.Join(dir, "key.pem")
	if err := errors.Join(keyErr, encodeErr, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}), 0o600)); err != nil {
		return nil, err
	}
	return enterReviews(ctx, l.withVariables("QUORATE_SIGNING_KEY="+path))
}
