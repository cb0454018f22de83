package httpapi

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// weighedCache keeps the most recently used values whose weights fit its capacity.
type weighedCache[V any] struct {
	mu       sync.Mutex
	entries  *simplelru.LRU[string, weighed[V]]
	weight   int
	capacity int
}

type weighed[V any] struct {
	value  V
	weight int
}

func newWeighedCache[V any](capacity int) *weighedCache[V] {
	c := &weighedCache[V]{capacity: capacity}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ string, old weighed[V]) { c.weight -= old.weight }) // fails only for a size below 1
	return c
}

func (c *weighedCache[V]) get(key string) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.entries.Get(key)
	return entry.value, ok
}

// add passes over a value so heavy that it would push out many others.
func (c *weighedCache[V]) add(key string, value V, weight int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if weight > c.capacity/8 || c.entries.Contains(key) {
		return
	}
	c.entries.Add(key, weighed[V]{value, weight})
	for c.weight += weight; c.weight > c.capacity; {
		c.entries.RemoveOldest()
	}
}
