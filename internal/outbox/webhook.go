package outbox

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
)

const (
	// postsAtOnce bounds the requests that one replica has open to one receiver. A chat gets one at a time, so that its messages are in order.
	postsAtOnce = 32
	postLease   = postTimeout + 5*time.Second
	// A lane whose requests have all failed rests, so that a dead receiver's backlog is not tried at full speed.
	// It rests longer if the receiver asked for that.
	shortestRest, longestRest = time.Second, time.Minute
)

// postSome makes one attempt at some of a webhook's due deliveries, and reports whether there may be more.
func (o *Outbox) postSome(ctx context.Context, lane store.Lane) (more bool, err error) {
	webhooks, err := o.store.In(lane.SpaceID).Webhooks(ctx)
	if err != nil {
		return false, err
	}
	webhook, terms := notice.FindWebhook(webhooks, lane.ID), store.LeaseTerms{Most: postsAtOnce, Duration: postLease}
	usable := webhook != nil && webhook.Active
	if usable && webhook.Format == notice.Slack {
		terms.Most = 1
	}
	leased, err := o.store.LeaseDeliveries(ctx, lane, terms)
	if len(leased) == 0 {
		return false, err
	}
	more = len(leased) == terms.Most
	if !usable {
		unsent := notice.Result{Failure: "not sent, because the webhook was not active", Final: true}
		return more, o.store.SettleDeliveries(ctx, lane.SpaceID, leased, slices.Repeat([]notice.Result{unsent}, len(leased)))
	}

	results := make([]notice.Result, len(leased))
	var posts sync.WaitGroup
	for i, delivery := range leased {
		posts.Go(func() { results[i] = o.post(ctx, webhook, delivery) })
	}
	posts.Wait()
	rest, anyDelivered, gone := shortestRest, false, false
	for _, result := range results {
		o.observe(lane.Receiver, result)
		rest, anyDelivered, gone = max(rest, result.RetryAfter), anyDelivered || result.Failure == "", gone || result.Final
	}
	if gone {
		if err := o.catalog.RetireWebhook(ctx, lane.SpaceID, webhook); err != nil {
			return false, err
		}
	}
	if err := o.store.SettleDeliveries(ctx, lane.SpaceID, leased, results); err != nil {
		return false, err
	}
	if !gone && (!anyDelivered || rest > shortestRest) {
		service.Sleep(ctx, min(rest, longestRest))
	}
	return more, nil
}
