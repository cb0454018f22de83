package engine

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
)

// Offer is a claim that found nothing and is waiting. The next transaction of this replica that makes
// a task for its agent claims the task too, so the task is never queued and takes no second commit.
type Offer struct {
	engine *Engine
	work   *claimWork
	job    *job
}

// Offer stands by with a claim that Exchange has accepted. The caller must Withdraw it.
func (e *Engine) Offer(ctx context.Context, viewer *member.Viewer, claim *Claim) *Offer {
	work := &claimWork{claim: claim}
	offer := &Offer{e, work, &job{work: work, ctx: ctx, viewer: viewer, done: make(chan struct{})}}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.offers[viewer.Member.ID] = append(e.offers[viewer.Member.ID], offer)
	return offer
}

// Answered is closed once a transaction has taken the offer up and ended.
func (o *Offer) Answered() <-chan struct{} { return o.job.done }

// Withdraw ends the offer. If a transaction has taken it up, Withdraw returns that claim's answer.
func (o *Offer) Withdraw() (Claimed, error) {
	e, agentID := o.engine, o.job.viewer.Member.ID
	e.mu.Lock()
	place := slices.Index(e.offers[agentID], o)
	if place >= 0 {
		e.dropOffers(agentID, place, place+1)
	}
	e.mu.Unlock()
	if place >= 0 {
		return Claimed{}, nil
	}
	if err := o.job.await(); err != nil {
		return Claimed{}, err
	}
	return o.work.claimed, nil
}

func (e *Engine) dropOffers(agentID uuid.UUID, from, to int) {
	if e.offers[agentID] = slices.Delete(e.offers[agentID], from, to); len(e.offers[agentID]) == 0 {
		delete(e.offers, agentID)
	}
}

func (e *Engine) hasOffers() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.offers) > 0
}

// takeOffers takes each agent's oldest offers, as many as its ready tasks can feed.
func (e *Engine) takeOffers(ready map[uuid.UUID][]uuid.UUID) (claims []taken) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for agentID, runIDs := range ready {
		offers, count := e.offers[agentID], 0
		for tasks := len(runIDs); tasks > 0 && count < len(offers); count++ {
			offer := offers[count]
			offer.job.since = time.Now()
			claims, tasks = append(claims, taken{offer.job, offer.work.demand()}), tasks-offer.work.claim.Max
		}
		e.dropOffers(agentID, 0, count)
	}
	return claims
}
