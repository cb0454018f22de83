package store

import "github.com/quorate-project/quorate/internal/lru"

// weighed is a fetched value with its weight in a cache.
type weighed[V any] struct {
	value  V
	weight int
}

// readThrough finds things that never change in a cache, and fetches the rest with their weights.
func readThrough[K comparable, V any](r Reader, c *lru.Cache[inSpace[K], V], keys []K, fetch func([]K) (map[K]weighed[V], error)) (map[K]V, error) {
	found := make(map[K]V, len(keys))
	var missing []K
	asked := map[K]bool{}
	for _, key := range keys {
		if value, ok := c.Get(inSpace[K]{r.spaceID, key}); ok {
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
		c.Put(inSpace[K]{r.spaceID, key}, entry.value, entry.weight)
	}
	return found, err
}
