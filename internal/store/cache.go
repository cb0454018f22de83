package store

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// cache keeps the most recently used values whose weights fit its capacity.
type cache[K comparable, V any] struct {
	mu               sync.Mutex
	entries          *simplelru.LRU[K, weighed[V]]
	weight, capacity int
}

type weighed[V any] struct {
	value  V
	weight int
}

func newCache[K comparable, V any](capacity int) *cache[K, V] {
	c := &cache[K, V]{capacity: capacity}
	// NewLRU fails only for a size that is not positive.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ K, evicted weighed[V]) { c.weight -= evicted.weight })
	return c
}

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, found := c.entries.Get(key)
	return entry.value, found
}

func (c *cache[K, V]) put(key K, value V, weight int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, found := c.entries.Peek(key); found {
		c.weight -= old.weight
	}
	c.entries.Add(key, weighed[V]{value, weight})
	for c.weight += weight; c.weight > c.capacity; {
		c.entries.RemoveOldest()
	}
}

func (c *cache[K, V]) remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
}

func (c *cache[K, V]) purge() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Purge()
}

// readThrough finds things that never change in a cache, and fetches the rest with their weights.
func readThrough[K comparable, V any](r Reader, c *cache[inSpace[K], V], keys []K, fetch func([]K) (map[K]weighed[V], error)) (map[K]V, error) {
	found := make(map[K]V, len(keys))
	var missing []K
	asked := map[K]bool{}
	for _, key := range keys {
		if value, ok := c.get(inSpace[K]{r.spaceID, key}); ok {
			found[key] = value
		} else if !asked[key] {
			asked[key] = true
			missing = append(missing, key)
		}
	}
	if len(missing) == 0 {
		return found, nil
	}
	fetched, err := fetch(missing)
	for key, entry := range fetched {
		found[key] = entry.value
		c.put(inSpace[K]{r.spaceID, key}, entry.value, entry.weight)
	}
	return found, err
}
