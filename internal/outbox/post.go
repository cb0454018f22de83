package outbox

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/notice"
)

const (
	postTimeout = 10 * time.Second
	// maxAnswerBytes is how much of an answer's headers, and of its body, is read. The body is read only so that the connection can be used again.
	maxAnswerBytes  = 64 << 10
	maxFailureBytes = 300
)

// newClient returns a client that follows no redirect. It uses no proxy, since the guard could then judge only the proxy's address.
func newClient(g guard, roots *x509.CertPool) *http.Client {
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext:     (&net.Dialer{Timeout: postTimeout, Control: g.control}).DialContext,
			TLSClientConfig: &tls.Config{RootCAs: roots}, TLSHandshakeTimeout: postTimeout, ForceAttemptHTTP2: true,
			MaxIdleConns: 1024, MaxIdleConnsPerHost: postsAtOnce, IdleConnTimeout: 30 * time.Second,
			MaxResponseHeaderBytes: maxAnswerBytes, DisableCompression: true,
		},
	}
}

// post makes one attempt. Its result is final only if the receiver says that it is gone.
func (o *Outbox) post(ctx context.Context, webhook *notice.Webhook, delivery *notice.Delivery) notice.Result {
	ctx, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	request, err := newPost(ctx, webhook, delivery.NodeID(), delivery.Body(webhook.Format, o.PublicURL), time.Now())
	if err != nil {
		return notice.Result{Failure: "the webhook's URL or secret cannot be used; replace it"}
	}
	response, err := o.client.Do(request)
	if err != nil {
		return notice.Result{Failure: clip(whyUnanswered(err))}
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes)
	return resultOf(response, time.Now())
}

func newPost(ctx context.Context, webhook *notice.Webhook, deliveryID string, body []byte, now time.Time) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Quorate")
	request.Header.Set(standardwebhooks.HeaderWebhookID, deliveryID)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	var signatures []string
	for _, secret := range webhook.Secrets(now) {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err != nil {
			return nil, err
		}
		signature, err := signer.Sign(deliveryID, now, body)
		if err != nil {
			return nil, err
		}
		signatures = append(signatures, signature)
	}
	if len(signatures) > 0 {
		request.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	}
	return request, nil
}

// resultOf keeps nothing of an answer but its status, since the rest could repeat a secret.
func resultOf(response *http.Response, now time.Time) notice.Result {
	status := response.StatusCode
	failure := strings.TrimSpace(fmt.Sprintf("the receiver answered %d %s", status, http.StatusText(status)))
	switch {
	case status/100 == 2:
		return notice.Result{}
	case status/100 == 3:
		return notice.Result{Failure: failure + "; no redirect is followed, so give the webhook the final URL"}
	case status == http.StatusGone:
		return notice.Result{Failure: failure + ", so the webhook was deactivated", Final: true}
	}
	result, after := notice.Result{Failure: failure}, response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		result.RetryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(after); err == nil {
		result.RetryAfter = max(at.Sub(now), 0)
	}
	return result
}

// whyUnanswered words the causes that it knows. The error itself quotes the URL, and may quote the answer.
func whyUnanswered(err error) string {
	if refused, ok := errors.AsType[*refusedAddressError](err); ok {
		return refused.Error()
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return "the name " + lookup.Name + " could not be resolved: " + lookup.Err
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the receiver's certificate was refused: " + certificate.Err.Error()
	}
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		return "the receiver did not answer within " + postTimeout.String()
	}
	if errors.Is(err, context.Canceled) {
		return "the server stopped before the receiver answered"
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return "the connection failed: " + network.Err.Error()
	}
	return "the receiver closed the connection, or its answer was not valid HTTP or TLS"
}

func clip(failure string) string {
	return limits.Storable(failure[:min(len(failure), maxFailureBytes)])
}
