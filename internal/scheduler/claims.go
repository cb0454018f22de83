// Package scheduler does what happens in its own time: claims that wait for
// work, the passes that fire timers, and the database's upkeep.
package scheduler

import (
	"context"
	"time"

	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/live"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	// lookGap is how often a waiting claim looks with no hint, and so how soon it learns that its token was revoked.
	lookGap = 4 * time.Second
	// busyGrace is how long even a claim that does not wait tries for a ready task whose run is locked: skipped is not empty.
	busyGrace = time.Second
)

// Claims serves claims that may wait. A waiting claim holds no connection.
type Claims struct {
	Engine *engine.Engine
	Hub    *live.Hub
	// Serving ends when the server begins to shut down, and every waiting claim then returns.
	Serving context.Context
}

// Exchange completes tasks and then, unless claim is nil, claims more. The completions commit before it waits.
func (c *Claims) Exchange(ctx context.Context, completions []*workflow.Complete, claim *engine.Claim) (refusals []*fault.Error, claimed engine.Claimed, err error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil || claim == nil {
		return c.Engine.Exchange(ctx, completions, nil)
	}
	started := time.Now()
	waiter := c.Hub.AwaitWork(viewer.SpaceID, viewer.Member.ID, max(claim.Max, 1))
	// A wake-up is owed to others if this claim took one and did not look, or is the one that knows when a backoff ends.
	owesWakeUp := false
	defer func() { waiter.Leave(owesWakeUp) }()
	if refusals, claimed, err = c.Engine.Exchange(ctx, completions, claim); err != nil || len(claimed.Tasks) > 0 {
		return refusals, claimed, err
	}

	waiting, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(c.Serving, stop)()
	for len(claimed.Tasks) == 0 {
		owesWakeUp = owesWakeUp || claimed.Queued
		pause, more := nextLook(claimed, time.Since(started), time.Duration(claim.WaitSeconds)*time.Second)
		if !more || waiting.Err() != nil {
			break
		}
		offer := c.Engine.Offer(ctx, viewer, claim)
		woken := waiter.Wait(waiting, offer.Answered(), pause)
		if claimed, err = offer.Withdraw(); len(claimed.Tasks) == 0 && err == nil && waiting.Err() == nil {
			_, claimed, err = c.Engine.Exchange(ctx, nil, claim)
		} else {
			owesWakeUp = owesWakeUp || woken
		}
		if err != nil {
			owesWakeUp = true
			if len(completions) > 0 {
				return refusals, engine.Claimed{}, nil // The completions stand, and their answer must not be lost.
			}
			return nil, engine.Claimed{}, err
		}
	}
	return refusals, claimed, nil
}

// nextLook is how long a claim that found nothing should pause, and whether it should look again at all.
func nextLook(claimed engine.Claimed, waited, wait time.Duration) (pause time.Duration, more bool) {
	if claimed.Queued && claimed.NextReady <= 0 {
		overdue := -claimed.NextReady
		return min(time.Millisecond+min(overdue, waited)/4, 100*time.Millisecond), waited < max(wait, busyGrace)
	}
	pause = min(wait-waited, lookGap)
	if claimed.Queued {
		pause = min(pause, claimed.NextReady)
	}
	return pause, waited < wait
}
