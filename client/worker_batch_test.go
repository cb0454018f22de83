package client

import (
	"slices"
	"testing"
)

func TestBatchesAreBoundedInCountAndBytes(t *testing.T) {
	const half = maxBatchBytes / 2
	for name, test := range map[string]struct{ sizes, want []int }{
		"count": {make([]int, 2*maxBatch+1), []int{maxBatch, maxBatch, 1}},
		"bytes": {[]int{half, half, 1, 3 * half, 1, 1}, []int{2, 1, 1, 2}},
	} {
		w := &worker{outbox: make(chan *parcel, len(test.sizes))}
		for _, size := range test.sizes {
			w.outbox <- &parcel{completion: CompleteTaskInput{Output: make([]byte, size)}}
		}
		var got []int
		for next := (*parcel)(nil); next != nil || len(w.outbox) > 0; {
			if next == nil {
				next = <-w.outbox
			}
			var batch []*parcel
			batch, next = w.gather(next)
			got = append(got, len(batch))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: batches of %v, want %v", name, got, test.want)
		}
	}
}
