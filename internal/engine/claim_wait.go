package engine

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
)

const (
	// lookGap is how soon a waiting claim looks after news that did not wake it: a task that another claim
	// was woken for, or a change to the catalog, which may have revoked its token. With no news it never looks.
	lookGap = 4 * time.Second
	// busyGrace is how long even a claim that does not wait tries for a ready task whose run is locked, or that lay below the queue's floor.
	busyGrace = time.Second
)

// WakeClaims gives waiting claims a look at the tasks that a commit on any replica has queued. It never blocks.
func (e *Engine) WakeClaims(change store.Change) {
	if change.Catalog {
		e.claimants.stirSpace(change.SpaceID)
	}
	tasks := map[uuid.UUID]int{}
	for _, agentID := range change.AgentIDs {
		tasks[agentID]++
	}
	for agentID, count := range tasks {
		e.claimants.wake(agentKey{change.SpaceID, agentID}, count)
	}
}

// WakeAllClaims makes every waiting claim look, after a time in which changes may have gone unheard.
func (e *Engine) WakeAllClaims() { e.claimants.wakeAll() }

// StopWaiting makes every waiting claim return with no tasks, now and from now on. It must be called at most once.
func (e *Engine) StopWaiting() { close(e.draining) }

// awaitTasks looks again and again until the claim has tasks or its wait is over.
func (e *Engine) awaitTasks(ctx context.Context, c *claimant, claimed Claimed) (Claimed, error) {
	// However long the first look took, it leaves the whole of busyGrace.
	firstLook := time.Now()
	wait := time.Duration(c.claim.WaitSeconds)*time.Second - firstLook.Sub(c.since)
	for len(claimed.Tasks) == 0 {
		c.knowsOfTasks = c.knowsOfTasks || claimed.queued
		pause, more := nextLook(claimed, time.Since(firstLook), wait)
		if !more || e.waitIsOver(ctx) {
			break
		}
		look := c.newWork()
		j := newJob(ctx, c.viewer, look)
		if taken := e.park(ctx, c, j, pause); !taken {
			if e.waitIsOver(ctx) {
				break
			}
			if !e.claimants.takeNews(c) && !claimed.queued {
				continue
			}
			e.commits.Submit(c.viewer.SpaceID, j)
		}
		if err := j.Wait(); err != nil {
			c.knowsOfTasks = true
			return Claimed{}, err
		}
		claimed = look.claimed
	}
	c.knowsOfTasks = c.knowsOfTasks || claimed.cutShort
	return claimed, nil
}

// park leaves a claim's next look for whoever hears of a task, for at most the pause. It reports whether someone took it.
func (e *Engine) park(ctx context.Context, c *claimant, look *job, pause time.Duration) (taken bool) {
	if !e.claimants.park(c, look) {
		return false
	}
	timer := time.NewTimer(pause)
	defer timer.Stop()
	select {
	case <-look.Done():
	case <-timer.C:
	case <-ctx.Done():
	case <-e.draining:
	}
	return !e.claimants.unpark(c)
}

func (e *Engine) waitIsOver(ctx context.Context) bool {
	select {
	case <-e.draining:
		return true
	default:
		return ctx.Err() != nil
	}
}

// nextLook is how long a claim that found nothing should pause, and whether it should look again at all.
func nextLook(claimed Claimed, waited, wait time.Duration) (pause time.Duration, more bool) {
	if claimed.queued && claimed.nextReady <= 0 {
		overdue := -claimed.nextReady
		return min(time.Millisecond+min(overdue, waited)/4, 100*time.Millisecond), waited < max(wait, busyGrace)
	}
	pause = min(wait-waited, lookGap)
	if claimed.queued {
		pause = min(pause, claimed.nextReady)
	}
	return pause, waited < wait
}
