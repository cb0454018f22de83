// Package lru is a cache that is bounded by the weight of its values, not by their number.
package lru

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache keeps the most recently used values whose weights fit its capacity. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mu               sync.Mutex
	entries          *simplelru.LRU[K, entry[V]]
	weight, capacity int
}

type entry[V any] struct {
	value  V
	weight int
}

// New returns an empty cache. The capacity is in the same unit as the weights, usually bytes.
func New[K comparable, V any](capacity int) *Cache[K, V] {
	c := &Cache[K, V]{capacity: capacity}
	// NewLRU fails only for a size that is not positive.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ K, evicted entry[V]) { c.weight -= evicted.weight })
	return c
}

// Get returns the value of a key, which then counts as the most recently used.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, ok := c.entries.Get(key)
	return found.value, ok
}

// Put replaces the value of a key, and evicts the least recently used values until the rest fit.
// A value that is heavier than the whole capacity is not kept, and evicts only the value that it replaces.
func (c *Cache[K, V]) Put(key K, value V, weight int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if weight > c.capacity {
		c.entries.Remove(key)
		return
	}
	if old, found := c.entries.Peek(key); found {
		c.weight -= old.weight
	}
	c.entries.Add(key, entry[V]{value, weight})
	for c.weight += weight; c.weight > c.capacity; {
		c.entries.RemoveOldest()
	}
}

// Remove forgets a key.
func (c *Cache[K, V]) Remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
}

// Purge forgets every key.
func (c *Cache[K, V]) Purge() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Purge()
}
