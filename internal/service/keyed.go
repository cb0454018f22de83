package service

import (
	"context"
	"sync"
	"time"
)

// Keyed is a service whose work is divided by a key, such as a space. Each key that has work gets
// a goroutine of its own, so a slow key delays no other, and no key is worked on twice at once.
type Keyed[K comparable] struct {
	name string
	gap  time.Duration
	find func(context.Context) ([]K, error)
	work func(context.Context, K)

	mu sync.Mutex
	// woken has the keys to work on next, and busy those being worked on. A key can be in both.
	woken, busy map[K]bool
	news        chan struct{}
}

// NewKeyed makes a service that calls find every gap, and work for each key that it returns or that Wake is given.
// work must log its own errors. What it leaves undone waits for the next find.
func NewKeyed[K comparable](name string, gap time.Duration, find func(context.Context) ([]K, error), work func(context.Context, K)) *Keyed[K] {
	return &Keyed[K]{name: name, gap: gap, find: find, work: work, woken: map[K]bool{}, busy: map[K]bool{}, news: make(chan struct{}, 1)}
}

// Name implements Service.
func (k *Keyed[K]) Name() string { return k.name }

// Wake has the keys worked on without waiting for find. A key that is busy is worked on once more. It never blocks.
func (k *Keyed[K]) Wake(keys ...K) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, key := range keys {
		k.woken[key] = true
	}
	select {
	case k.news <- struct{}{}:
	default:
	}
}

// Run implements Service. It returns only once all work has.
func (k *Keyed[K]) Run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ticker := time.NewTicker(k.gap)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-k.news:
			k.startWoken(ctx, &running)
		case <-ticker.C:
			keys, err := k.find(ctx)
			if err != nil {
				return err
			}
			k.Wake(keys...)
		}
	}
}

func (k *Keyed[K]) startWoken(ctx context.Context, running *sync.WaitGroup) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for key := range k.woken {
		if k.busy[key] {
			continue
		}
		delete(k.woken, key)
		k.busy[key] = true
		running.Go(func() {
			k.work(ctx, key)
			k.mu.Lock()
			delete(k.busy, key)
			k.mu.Unlock()
			k.Wake()
		})
	}
}
