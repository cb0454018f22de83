package httpapi

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestNoWakeIsLostAndStepsNeverOverlap(t *testing.T) {
	t.Parallel()
	const changes = 2000
	var (
		q     turns
		ended sync.WaitGroup
	)
	for range 20 {
		var (
			place     turn
			announced atomic.Int64
			atWork    atomic.Bool
			told      int64
		)
		ended.Add(1)
		q.add(&place, func() progress {
			if atWork.Swap(true) {
				t.Error("two steps overlap")
			}
			defer atWork.Store(false)
			if told == announced.Load() {
				return idle
			}
			if told++; told%100 == 0 {
				q.stepAside(&place)
			}
			if told < changes {
				return sent
			}
			ended.Done()
			return completed
		})
		go func() {
			for range changes {
				announced.Add(1)
				q.wake(&place)
			}
		}()
	}
	ended.Wait()
	eventually(t, "the goroutines to end", func() bool {
		q.mu.Lock()
		defer q.mu.Unlock()
		return q.takers == 0 && q.first == nil
	})
}

func TestLargeEventsThatWaitHoldUpNoOtherOnTheirSocket(t *testing.T) {
	t.Parallel()
	const limit, large = 4 << 20, 2 * maxTakers
	h := start(t, func(c *Config) { c.MaxBytesInFlight = limit })
	h.admission.events.add(limit)
	c := h.openSocket("ana")
	for i := range large {
		c.subscribe(fmt.Sprint(i), `subscription { items { text(bytes: 1000000) } }`)
		receive(t, h.feeds).events <- "event"
	}
	c.subscribe("small", `subscription { feed }`)
	small := receive(t, h.feeds)
	small.events <- "event"
	expect(t, c, "next").wantData(t, `{"feed":"event"}`)
	h.admission.events.add(-limit)
	for range large {
		expect(t, c, "next")
	}
}

// countedWrites counts what would be system calls.
type countedWrites struct {
	net.Conn
	writes  int
	largest atomic.Int64
}

func (c *countedWrites) Write(data []byte) (int, error) {
	c.writes++
	c.largest.Store(max(c.largest.Load(), int64(len(data))))
	return c.Conn.Write(data)
}

func TestBatchesKeepTheirOrderAndOutliveClose(t *testing.T) {
	t.Parallel()
	ours, theirs := net.Pipe()
	counted := &countedWrites{Conn: ours}
	conn := &batchingConn{Conn: counted, timeout: time.Minute}
	var want strings.Builder
	writing, wrote := context.WithCancel(t.Context())
	go func() {
		for i := range 1000 {
			message := fmt.Sprintln(i, strings.Repeat("x", 100))
			if i%300 == 299 {
				message = strings.Repeat(message, 500)
			}
			want.WriteString(message)
			_, _ = conn.Write([]byte(message))
		}
		wrote()
		_ = conn.Close()
	}()
	eventually(t, "a batch to fill", func() bool {
		conn.mu.Lock()
		defer conn.mu.Unlock()
		return conn.batch != nil && len(*conn.batch) >= batchBytes || counted.largest.Load() >= batchBytes
	})
	if writing.Err() != nil {
		t.Error("the writer did not wait for a peer that reads nothing")
	}
	got, err := io.ReadAll(theirs)
	if err != nil || string(got) != want.String() {
		t.Errorf("got %d bytes of %d, and %v", len(got), want.Len(), err)
	}
	if counted.writes >= 1000 {
		t.Errorf("1000 messages took %d writes", counted.writes)
	}
}
