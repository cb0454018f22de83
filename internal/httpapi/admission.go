package httpapi

import (
	"sync/atomic"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// trackedTokens bounds the rate limiters. The token that is dropped is the one idle for longest.
const trackedTokens = 20_000

// admission decides what the server takes on. A request that it cannot take is refused at once.
// Only the events of a subscription are queued.
type admission struct {
	requests, claims, subscriptions, connections, memory gate
	events                                               *eventQueue
	// hooks are counted apart from requests, since a delivery holds its place before its sender is verified.
	hooks gate

	perSecond int
	rates     *lru.Cache[uuid.UUID, *rate.Limiter]
}

func newAdmission(options Options) *admission {
	rates, _ := lru.New[uuid.UUID, *rate.Limiter](trackedTokens) // fails only for a size below 1
	a := &admission{
		requests:      gate{setting: "max-requests-in-flight", limit: int64(options.MaxRequestsInFlight)},
		hooks:         gate{setting: "max-requests-in-flight", limit: int64(options.MaxRequestsInFlight)},
		claims:        gate{setting: "max-waiting-claims", limit: int64(options.MaxWaitingClaims)},
		subscriptions: gate{setting: "max-open-subscriptions", limit: int64(options.MaxOpenSubscriptions)},
		connections:   gate{setting: "max-connections", limit: int64(options.MaxConnections)},
		memory:        gate{setting: "max-bytes-in-flight", limit: int64(options.MaxBytesInFlight)},
		perSecond:     options.RequestsPerSecond,
		rates:         rates,
	}
	a.events = newEventQueue(&a.memory)
	return a
}

// pace counts a request against its token's rate. A member's JWTs share one, as do all callers with no viewer.
func (a *admission) pace(viewer *member.Viewer) error {
	var key uuid.UUID
	if viewer != nil {
		if key = viewer.TokenID; key == uuid.Nil {
			key = viewer.Member.ID
		}
	}
	limiter, ok := a.rates.Get(key)
	if !ok {
		limiter = rate.NewLimiter(rate.Limit(a.perSecond), a.perSecond)
		if earlier, raced, _ := a.rates.PeekOrAdd(key, limiter); raced {
			limiter = earlier
		}
	}
	if limiter.Allow() {
		return nil
	}
	return fault.New(fault.RateLimited, "too many requests from this token; the limit is %d a second (max-requests-per-second)", a.perSecond).
		With("limit", "max-requests-per-second").With("retryAfterSeconds", 1)
}

// gate counts something that the server has only so much of.
type gate struct {
	setting string
	limit   int64
	used    atomic.Int64
}

// enter takes a place, which leave gives back, or says that there is none.
func (g *gate) enter() error {
	if g.force() {
		g.leave()
		return g.full()
	}
	return nil
}

// force takes a place even when there is none, and reports whether that was so.
func (g *gate) force() (over bool) { return g.used.Add(1) > g.limit }

func (g *gate) leave() { g.used.Add(-1) }

func (g *gate) full() *fault.Error {
	return fault.New(fault.Unavailable, "the server is too busy; try again shortly (%s is %d)", g.setting, g.limit).
		With("limit", g.setting).With("retryAfterSeconds", 1)
}
