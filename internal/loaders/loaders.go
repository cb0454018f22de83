// Package loaders makes every read, batched and limited to what the viewer may see.
//
// Each relation has one dataloader, with its own cache. A batch does not wait
// for more keys to arrive. The first load of a relation fetches it for every
// parent seen so far and primes the cache with the rest, because a field that
// is asked of one element of a list is asked of them all. So the number of
// statements depends on a query's shape, and not on the size of its lists.
package loaders

import (
	"context"
	"sync"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
)

// Source makes loaders.
type Source struct {
	Store  *store.Store
	Limits limits.Limits
	// MaxAnswerBytes also bounds the inputs and outputs that one answer reads.
	MaxAnswerBytes int
}

// For returns new loaders for one answer. They remember all that they read, so each query
// and mutation field needs its own. With no viewer, nothing exists.
func (s *Source) For(ctx context.Context, viewer *member.Viewer) *Loaders {
	if viewer == nil {
		viewer = &member.Viewer{Member: nobody}
	}
	return &Loaders{Shared: s.Share(ctx, viewer.SpaceID), who: identity{id: viewer.Member.ID, member: viewer.Member}}
}

// Uncached is For, but reads runs from the database even if the replica has a copy.
func (s *Source) Uncached(ctx context.Context, viewer *member.Viewer) *Loaders {
	l := s.For(ctx, viewer)
	l.db = l.db.Uncached()
	return l
}

// Share returns new dataloaders for the subscribers of one change. Each of them reads through As.
func (s *Source) Share(ctx context.Context, spaceID uuid.UUID) *Shared {
	return &Shared{ctx: ctx, db: s.Store.In(spaceID), limits: &s.Limits, maxAnswerBytes: s.MaxAnswerBytes}
}

// Shared is one set of dataloaders, and what they have read. It is safe for concurrent
// use. It holds things that a viewer may not see, so none of its exported methods returns one.
type Shared struct {
	// ctx carries a trace. Its end cancels no batch, because other callers may be waiting for it.
	ctx            context.Context
	db             store.Reader
	limits         *limits.Limits
	maxAnswerBytes int
	// edition is set by Publish.
	edition uint64
	// loaders maps each relation that has been used to its loader.
	loaders sync.Map
	large   largePayloads

	mu   sync.Mutex
	seen seen
	// catalog is set once the space's stamp has been read, which proves it current.
	catalog  *store.Catalog
	payloads payloadLedger
}

// knownCatalog returns the space's catalog, or nil if nothing has shown it to be current yet.
func (s *Shared) knownCatalog() *store.Catalog {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.catalog
}

// As returns one member's view of the shared loaders. Their rights are read with the
// rest, because a subscription outlives the check of its credential.
func (s *Shared) As(memberID uuid.UUID) *Loaders {
	return &Loaders{Shared: s, who: identity{id: memberID}}
}

// Loaders answer one viewer's reads, from one goroutine at a time.
// What does not exist, or is not theirs to see, is nil with no error.
type Loaders struct {
	*Shared
	// who is for viewer.go alone, which notes each use of it.
	who identity
	// admitted has the runs that the viewer has been given, and their workflows.
	admitted map[uuid.UUID]bool

	// For a guest, named has the members in the admitted runs, as of when namedAt things had been seen and admitted.
	named, companionIDs map[uuid.UUID]bool
	namedAt             int

	trials trialLedger
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// all loads each key in turn. The first load fetches the rest, if they have been seen.
func all[K, V any](keys []K, load func(K) (V, error)) ([]V, error) {
	values := make([]V, len(keys))
	for i, key := range keys {
		var err error
		if values[i], err = load(key); err != nil {
			return nil, err
		}
	}
	return values, nil
}
