package engine

import (
	"context"

	"github.com/quorate-project/quorate/internal/store"
)

// table is one kind of fact. A key that names nothing is known to have the zero value.
type table[K comparable, V any] struct {
	facts *facts
	fetch func(context.Context, []K) (map[K]V, error)
	// peek and keep reach a cache that outlives the batch.
	peek  func(K) (V, bool)
	keep  func(map[K]V)
	known map[K]V
	asked map[K]bool
}

func (t *table[K, V]) open(f *facts, fetch func(context.Context, []K) (map[K]V, error)) *table[K, V] {
	t.facts, t.fetch = f, fetch
	return t
}

func (t *table[K, V]) share(memo *store.Memo[K, V]) { t.peek, t.keep = memo.Get, memo.Remember }

func (t *table[K, V]) set(key K, value V) {
	if t.known == nil {
		t.known = map[K]V{}
	}
	t.known[key] = value
}

func (t *table[K, V]) get(key K) V {
	value, found := t.known[key]
	if !found && t.peek != nil {
		value, found = t.peek(key)
	}
	if !found {
		if t.asked == nil {
			t.asked = map[K]bool{}
			t.facts.loads = append(t.facts.loads, t.load)
		}
		t.asked[key], t.facts.incomplete = true, true
	}
	return value
}

func (t *table[K, V]) load(ctx context.Context) error {
	var keys []K
	for key := range t.asked {
		if _, learned := t.known[key]; !learned {
			keys = append(keys, key)
		}
	}
	t.asked = nil
	found, err := t.fetch(ctx, keys)
	if err != nil {
		return err
	}
	for _, key := range keys {
		t.set(key, found[key])
	}
	if t.keep != nil {
		t.keep(found)
	}
	return nil
}
