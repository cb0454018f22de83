package lru

import (
	"slices"
	"testing"
)

func TestCacheKeepsToItsWeight(t *testing.T) {
	cache := New[int, string](30)
	for _, step := range []struct {
		name string
		do   func()
		want []int // least recently used first
	}{
		{"fill", func() { cache.Put(1, "", 10); cache.Put(2, "", 10); cache.Put(3, "", 10) }, []int{1, 2, 3}},
		{"a read counts as a use", func() { cache.Get(1); cache.Put(4, "", 10) }, []int{3, 1, 4}},
		{"a replaced value gives back its weight", func() { cache.Put(4, "", 20) }, []int{1, 4}},
		{"a value over the capacity evicts no other", func() { cache.Put(5, "", 31) }, []int{1, 4}},
		{"nor does it leave a stale one", func() { cache.Put(4, "", 31) }, []int{1}},
		{"a removed value gives back its weight", func() { cache.Remove(1); cache.Put(6, "", 15); cache.Put(7, "", 15) }, []int{6, 7}},
		{"so does a purge", func() { cache.Purge(); cache.Put(8, "", 30) }, []int{8}},
	} {
		if step.do(); !slices.Equal(cache.entries.Keys(), step.want) {
			t.Fatalf("%s: the cache has %v, want %v", step.name, cache.entries.Keys(), step.want)
		}
	}
}
