package httpapi

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

func TestReservedAnswerIsNotRefusedLater(t *testing.T) {
	t.Parallel()
	h := start(t, func(c *Config) { c.MaxBytesInFlight = 10 << 20 })
	first := h.postLater(`mutation { reserve(bytes: 1000000) again: reserve(bytes: 1000000) hold item { a: text(bytes: 1000000) b: text(bytes: 4000000) } }`)
	holding := receive(t, h.holds)
	if used, want := h.admission.memory.used.Load(), counted(1000000*memoryPerReservedByte); used < want || used > want+10_000 {
		t.Errorf("reserving twice took %d bytes, want about %d", used, want)
	}

	refused := h.post(`mutation { reserve(bytes: 1000000) item { id } }`, "")
	if refused.wantError(t, fault.Unavailable, "max-bytes-in-flight"); refused.data() != `{"reserve":null,"item":{"id":"value"}}` {
		t.Errorf("a refused reservation stopped the rest of the answer: %s", refused.body)
	}

	other, filling := h.postLater(`mutation { reserve(bytes: 400000) hold }`), receive(t, h.holds)
	close(holding.release)
	if got := receive(t, first); len(got.Errors) > 0 || len(got.Data) < 5000000 {
		t.Errorf("got %.300s", got.body)
	}
	close(filling.release)
	receive(t, other).wantData(t, `{"reserve":"reserved","hold":"released"}`)

	eventually(t, "the memory to be given back", func() bool { return h.admission.memory.used.Load() == 0 })
	if limits.Reserve(filling.ctx, 1000000) == nil {
		t.Error("a request that has ended reserved memory")
	}
}

func TestLargeEventsWaitForStalledSubscribers(t *testing.T) {
	t.Parallel()
	const (
		limit      = 16 << 20
		eventBytes = 16 << 20 // more than the kernel buffers
		stalled    = 5
	)
	large := fmt.Sprintf(`subscription { items { text(bytes: %d) } }`, eventBytes)
	for name, open := range map[string]func(h *harness, as, query string) subscriber{
		"sse": func(h *harness, as, query string) subscriber {
			return h.openEvents(query, "Authorization", "Bearer "+as)
		},
		"websocket": func(h *harness, as, query string) subscriber { return h.openSocket(as).subscribe("1", query) },
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, func(c *Config) { c.MaxBytesInFlight = limit })
			publish := func(as, query string, waiting int64) subscriber {
				client := open(h, as, query)
				receive(t, h.feeds).events <- "event"
				eventually(t, "the first event to be built and the others to wait", func() bool {
					used := h.admission.memory.used.Load()
					return h.admission.events.waiting.Load() == waiting && used > 0 && used < counted(memoryPerByte*eventBytes)
				})
				return client
			}
			anas := []subscriber{publish("ana", large, 0), publish("ana", large, 1)}
			eventually(t, "the second event to have the turn", func() bool {
				free := h.admission.events.turn.TryAcquire(1)
				if free {
					h.admission.events.turn.Release(1)
				}
				return !free
			})
			for i := int64(2); i < stalled; i++ {
				anas = append(anas, publish("ana", large, i))
			}
			ben := publish("ben", large, stalled)

			expect(t, publish("cleo", `subscription { feed }`, stalled), "next").wantData(t, `{"feed":"event"}`)
			h.post(`{ me }`, "").wantData(t, `{"me":"ana"}`)

			// Only one of ana's waiting events is ahead of ben's, and one that leaves gives up its place.
			anas[stalled-1].leave()
			anas[0].leave()
			takeEvent := func(client subscriber) {
				if kind, got := client.read(); kind != "next" || len(got.Data) != eventBytes+len(`{"items":{"text":""}}`) {
					t.Errorf("got %s with %d bytes: %.200s", kind, len(got.Data), got.body)
				}
			}
			takeEvent(anas[1])
			takeEvent(ben)
			var rest sync.WaitGroup
			for _, client := range anas[2 : stalled-1] {
				rest.Go(func() { takeEvent(client) })
			}
			rest.Wait()
			eventually(t, "idle subscribers to hold nothing", func() bool { return h.admission.memory.used.Load() == 0 })
		})
	}
}

func TestEventsThatGrowTogetherAllFinishWithinTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const step, steps, limit = 1 << 20, 12, 64 << 20
		pool := &gate{limit: limit}
		queue, done := newEventQueue(pool), make(chan error)
		for i := range 100 {
			go func() {
				share := &eventShare{queue: queue, memberID: uuid.UUID{byte(i % 7)}, beforeWait: func() {}}
				ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
				defer cancel()
				var err error
				for n := 0; n < steps && err == nil; n++ {
					time.Sleep(time.Duration(1+i%5) * time.Millisecond)
					if err = share.take(ctx, step); pool.used.Load() > limit {
						err = fmt.Errorf("events hold %d bytes", pool.used.Load())
					}
				}
				share.built(steps*step, 0)
				time.Sleep(time.Second)
				share.release()
				done <- err
			}()
		}
		for range 100 {
			if err := <-done; err != nil {
				t.Error(err)
			}
		}
		if pool.used.Load() != 0 || len(queue.lines) != 0 {
			t.Errorf("%d bytes and %d lines are left", pool.used.Load(), len(queue.lines))
		}
	})
}
