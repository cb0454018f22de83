package loaders

import (
	"context"
	"maps"

	"github.com/graph-gophers/dataloader/v7"

	"github.com/quorate-project/quorate/internal/store"
)

// relation describes one kind of read, such as members by ID. It holds no
// state: each set of loaders makes its own dataloader for it on first use.
type relation[K comparable, V any] struct {
	// fetch reads many keys with one statement. A key that it leaves out gets the zero value.
	fetch func(*Shared, []K) (map[K]V, error)
	// see, if set, records a fetched value as a parent for later batches.
	see func(*seen, K, V)
}

// fromStore makes a fetch of one of the store's methods.
func fromStore[K comparable, V any](read func(store.Reader, context.Context, []K) (map[K]V, error)) func(*Shared, []K) (map[K]V, error) {
	return func(s *Shared, keys []K) (map[K]V, error) { return read(s.db, s.ctx, keys) }
}

// fromCatalog is fromStore for what the space's catalog remembers. Once the
// catalog is known to be current, only the keys that it lacks are read.
func fromCatalog[K comparable, V any](memoOf func(*store.Catalog) *store.Memo[K, V], read func(store.Reader, context.Context, []K) (map[K]V, error)) func(*Shared, []K) (map[K]V, error) {
	return func(s *Shared, keys []K) (map[K]V, error) {
		catalog := s.knownCatalog()
		if catalog == nil {
			return read(s.db, s.ctx, keys)
		}
		memo, found := memoOf(catalog), make(map[K]V, len(keys))
		var missing []K
		for _, key := range keys {
			if value, known := memo.Get(key); known {
				found[key] = value
			} else {
				missing = append(missing, key)
			}
		}
		if len(missing) == 0 {
			return found, nil
		}
		rest, err := read(s.db, s.ctx, missing)
		if err != nil {
			return nil, err
		}
		memo.Remember(rest)
		maps.Copy(found, rest)
		return found, nil
	}
}

// siblings lists the keys that are likely to be asked for next. It runs under the lock that guards seen.
type siblings[K any] func(*seen) []K

func alone[K any](*seen) []K { return nil }

// fetched is what a loader caches. It carries the error because Prime takes
// none, and each sibling of a failed read would otherwise repeat the statement.
type fetched[V any] struct {
	value V
	err   error
}

// loader is a relation's dataloader within one set of loaders.
type loader[K comparable, V any] struct {
	*dataloader.Loader[K, fetched[V]]
	cache *dataloader.InMemoryCache[K, fetched[V]]
}

// siblingsKey passes a load's siblings to the batch function, through the context.
type siblingsKey struct{}

// in returns the relation's loader in a set, and makes it if need be.
func (r *relation[K, V]) in(s *Shared) *loader[K, V] {
	if made, found := s.loaders.Load(r); found {
		return made.(*loader[K, V])
	}
	l := &loader[K, V]{cache: dataloader.NewCache[K, fetched[V]]()}
	batch := func(ctx context.Context, keys []K) []*dataloader.Result[fetched[V]] {
		return []*dataloader.Result[fetched[V]]{{Data: r.fetchWithSiblings(s, keys[0], ctx.Value(siblingsKey{}).(siblings[K]))}}
	}
	// A capacity of 1 starts the batch at once. It has no need to wait for other keys, since it knows the siblings.
	l.Loader = dataloader.NewBatchedLoader(batch, dataloader.WithCache(dataloader.Cache[K, fetched[V]](l.cache)),
		dataloader.WithBatchCapacity[K, fetched[V]](1), dataloader.WithInputCapacity[K, fetched[V]](1))
	made, _ := s.loaders.LoadOrStore(r, l)
	return made.(*loader[K, V])
}

// load returns one value. The first load of a key also fetches and primes its siblings.
func (r *relation[K, V]) load(s *Shared, key K, with siblings[K]) (V, error) {
	l := r.in(s)
	// Load allocates before it looks in the cache, and nearly every call is a hit.
	thunk, cached := l.cache.Get(s.ctx, key)
	if !cached {
		thunk = l.Load(context.WithValue(s.ctx, siblingsKey{}, with), key)
	}
	result, err := thunk()
	if err != nil {
		return result.value, err // The batch function panicked.
	}
	return result.value, result.err
}

func (r *relation[K, V]) fetchWithSiblings(s *Shared, key K, with siblings[K]) fetched[V] {
	var wanted []K
	s.note(func(parents *seen) { wanted = with(parents) })
	others := r.unasked(s, wanted)
	found, err := r.fetch(s, append(others, key))
	if err == nil && r.see != nil {
		s.note(func(parents *seen) {
			for key, value := range found {
				r.see(parents, key, value)
			}
		})
	}
	l := r.in(s)
	for _, other := range others {
		l.Prime(s.ctx, other, fetched[V]{found[other], err})
	}
	return fetched[V]{found[key], err}
}

// prime gives the relation a value that needs no read. It replaces any that the key had.
func (r *relation[K, V]) prime(s *Shared, key K, value V) {
	r.in(s).Clear(s.ctx, key).Prime(s.ctx, key, fetched[V]{value: value})
}

// unasked lists, once each, the keys that are neither cached nor being fetched.
func (r *relation[K, V]) unasked(s *Shared, keys []K) (missing []K) {
	cache, visited := r.in(s).cache, map[K]bool{}
	for _, key := range keys {
		if visited[key] {
			continue
		}
		visited[key] = true
		if _, cached := cache.Get(s.ctx, key); !cached {
			missing = append(missing, key)
		}
	}
	return missing
}
