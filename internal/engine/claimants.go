package engine

import (
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

// claimants are the claims in progress on this replica, by agent and oldest first.
//
// A claim that waits parks its next look here, as a job. Whoever hears of tasks takes as many parked jobs as
// the tasks can feed: a transaction that has just made them runs the jobs itself, and anyone else queues them.
type claimants struct {
	// enqueue submits jobs without blocking.
	enqueue func(spaceID uuid.UUID, jobs ...*job)

	mu      sync.Mutex
	byAgent map[agentKey][]*claimant
	parked  int
}

type agentKey struct{ spaceID, agentID uuid.UUID }

// claimant is one request's claim.
type claimant struct {
	viewer viewerCaller
	claim  *Claim
	since  time.Time
	// knowsOfTasks says that the claim may leave tasks behind that the others have not heard of. Only its request uses it.
	knowsOfTasks bool

	// look is set while the claim is parked. missed says that tasks were announced
	// for it while it was not, and news that a look might find something new. The claimants' lock guards all three.
	look         *job
	missed, news bool
}

func (c *claimant) agent() agentKey { return agentKey{c.viewer.SpaceID, c.viewer.Member.ID} }

func (c *claimant) newWork() *claimWork {
	return &claimWork{Claim: c.claim, agentID: c.viewer.Member.ID}
}

func newClaimants(enqueue func(spaceID uuid.UUID, jobs ...*job)) *claimants {
	return &claimants{enqueue: enqueue, byAgent: map[agentKey][]*claimant{}}
}

// enter registers a claim before its first look, so that it misses no task that is made meanwhile. The caller must leave.
func (all *claimants) enter(viewer viewerCaller, claim *Claim) *claimant {
	c := &claimant{viewer: viewer, claim: claim, since: time.Now()}
	all.mu.Lock()
	defer all.mu.Unlock()
	all.byAgent[c.agent()] = append(all.byAgent[c.agent()], c)
	return c
}

// leave removes a claim that is not parked, and passes on any news of tasks that it has not acted on.
func (all *claimants) leave(c *claimant) {
	all.mu.Lock()
	agent, passOn := c.agent(), c.missed || c.knowsOfTasks
	if all.byAgent[agent] = slices.DeleteFunc(all.byAgent[agent], func(other *claimant) bool { return other == c }); len(all.byAgent[agent]) == 0 {
		delete(all.byAgent, agent)
	}
	all.mu.Unlock()
	if passOn {
		all.wake(agent, c.claim.Max)
	}
}

// park reports false, and parks nothing, if tasks were announced since the claim last looked.
func (all *claimants) park(c *claimant, look *job) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if c.missed {
		c.missed = false
		return false
	}
	c.look = look
	all.parked++
	return true
}

// unpark takes a claim's job back. It reports false if someone else has taken it.
func (all *claimants) unpark(c *claimant) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.release(c) != nil
}

func (all *claimants) release(c *claimant) *job {
	look := c.look
	if look != nil {
		c.look = nil
		all.parked--
	}
	return look
}

func (all *claimants) anyParked() bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.parked > 0
}

// take returns an agent's oldest parked jobs, as many as the tasks can feed. The caller must have them run.
func (all *claimants) take(agent agentKey, tasks int) []*job {
	all.mu.Lock()
	defer all.mu.Unlock()
	jobs, _ := all.takeLocked(agent, tasks)
	return jobs
}

func (all *claimants) takeLocked(agent agentKey, tasks int) (jobs []*job, tasksLeft int) {
	for _, c := range all.byAgent[agent] {
		if tasks > 0 && c.look != nil {
			jobs, tasks = append(jobs, all.release(c)), tasks-c.claim.Max
		}
	}
	return jobs, tasks
}

// wake queues parked jobs for committed tasks. If tasks are left over, claims that are looking now will look once more.
func (all *claimants) wake(agent agentKey, tasks int) {
	all.mu.Lock()
	var looking []*claimant
	for _, c := range all.byAgent[agent] {
		if c.news = true; c.look == nil && !c.missed {
			looking = append(looking, c)
		}
	}
	jobs, tasks := all.takeLocked(agent, tasks)
	for _, c := range looking {
		if tasks > 0 {
			c.missed, tasks = true, tasks-c.claim.Max
		}
	}
	all.mu.Unlock()
	all.enqueue(agent.spaceID, jobs...)
}

// stirSpace has each of a space's claims look once its pause is over.
func (all *claimants) stirSpace(spaceID uuid.UUID) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for agent, claims := range all.byAgent {
		for _, c := range claims {
			c.news = c.news || agent.spaceID == spaceID
		}
	}
}

// takeNews reports whether there has been any since the last call.
func (all *claimants) takeNews(c *claimant) (news bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	news, c.news = c.news, false
	return news
}

func (all *claimants) wakeAll() {
	all.mu.Lock()
	agents := slices.Collect(maps.Keys(all.byAgent))
	all.mu.Unlock()
	for _, agent := range agents {
		all.wake(agent, math.MaxInt)
	}
}
