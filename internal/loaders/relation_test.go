package loaders

import (
	"errors"
	"slices"
	"sync"
	"testing"
)

// squares is a relation that records the keys of each fetch, and fails with the given error.
func squares(batches *[][]int, failure error) *relation[int, int] {
	return &relation[int, int]{fetch: func(_ *Shared, keys []int) (map[int]int, error) {
		*batches = append(*batches, slices.Sorted(slices.Values(keys)))
		return zip(keys, mapped(keys, func(key int) int { return key * key })), failure
	}}
}

func oneToFour(*seen) []int { return []int{1, 2, 2, 3, 4} }

func TestTheFirstLoadFetchesTheSiblingsThatAreNotCached(t *testing.T) {
	var batches [][]int
	r, s := squares(&batches, nil), &Shared{ctx: t.Context()}
	r.prime(s, 3, -9)
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			got, err := all([]int{2, 1, 3, 4, 5}, func(key int) (int, error) { return r.load(s, key, oneToFour) })
			if want := []int{4, 1, -9, 16, 25}; err != nil || !slices.Equal(got, want) {
				t.Errorf("got %v and %v, want %v", got, err, want)
			}
		})
	}
	readers.Wait()
	if want := [][]int{{1, 2, 4}, {5}}; !slices.EqualFunc(batches, want, slices.Equal) {
		t.Errorf("the batches were %v, want %v", batches, want)
	}
}

func TestAFailedFetchIsNotRepeatedForEachSibling(t *testing.T) {
	var batches [][]int
	outage := errors.New("outage")
	r, s := squares(&batches, outage), &Shared{ctx: t.Context()}
	for key := 1; key <= 4; key++ {
		if _, err := r.load(s, key, oneToFour); !errors.Is(err, outage) {
			t.Errorf("key %d gave %v", key, err)
		}
	}
	if len(batches) != 1 {
		t.Errorf("the batches were %v", batches)
	}
}
