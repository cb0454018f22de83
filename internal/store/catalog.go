package store

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/proof"
)

// Catalog remembers the members, tokens and workflows read while a space had one
// stamp. Whoever has just read that stamp from the database may use it: none of it can be stale.
type Catalog struct {
	stamp     uuid.UUID
	Members   Memo[uuid.UUID, *member.Member]
	Tokens    Memo[uuid.UUID, *member.Token]
	Groups    Memo[string, []*member.Member]
	Workflows Memo[string, *blueprint.Workflow]
	MailTypes Memo[uuid.UUID, notice.MailTypes]
	access    atomic.Pointer[AccessByWorkflow]
	webhooks  atomic.Pointer[[]*notice.Webhook]
}

func (s *Store) catalogAt(spaceID, stamp uuid.UUID) *Catalog {
	catalog, found := s.catalogs.Get(spaceID)
	if !found || catalog.stamp != stamp {
		catalog = &Catalog{stamp: stamp}
		s.catalogs.Put(spaceID, catalog, 1)
	}
	return catalog
}

// Stamp changes whenever the space's catalog does.
func (c *Catalog) Stamp() uuid.UUID { return c.stamp }

// memoEntries bounds a Memo. Past it, nothing more is remembered.
const memoEntries = 20000

// Memo is a bounded map that is safe for concurrent use.
type Memo[K comparable, V any] struct {
	mu      sync.RWMutex
	entries map[K]V
}

// Get returns a remembered value.
func (m *Memo[K, V]) Get(key K) (V, bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	value, found := m.entries[key]
	return value, found
}

// Remember keeps values that were read after the catalog's stamp was.
func (m *Memo[K, V]) Remember(values map[K]V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[K]V{}
	}
	for key, value := range values {
		if len(m.entries) < memoEntries {
			m.entries[key] = value
		}
	}
}

// CatalogTx changes members, tokens and workflows. It holds the space's lock exclusively, so no run command in that space runs meanwhile.
type CatalogTx struct {
	*tx
	// savedMembers have their inbox streams woken, which is how a signed-in page learns of a change to its member.
	savedMembers []uuid.UUID
	redactedRuns []uuid.UUID
	// Actor is whom the audit log names for the transaction's changes.
	Actor   audit.Actor
	audited []audit.Change
}

// LockCatalog begins a transaction that holds the space's lock exclusively. The space need not exist yet.
func (s *Store) LockCatalog(ctx context.Context, spaceID uuid.UUID) (*CatalogTx, error) {
	if err := s.catalogTurns.enter(ctx, spaceID); err != nil {
		return nil, &fault.Error{Code: fault.Unavailable, Message: "the request ended while other changes to the space went first, and nothing was changed; try again", Cause: err}
	}
	t, err := s.begin(ctx, spaceID, lockSpaceExclusive, func(*pipeline) {})
	if err != nil {
		s.catalogTurns.leave(spaceID)
		return nil, err
	}
	return &CatalogTx{tx: t}, nil
}

// Close rolls back whatever was not committed, and lets the space's next catalog transaction begin.
func (t *CatalogTx) Close(ctx context.Context) {
	t.tx.Close(ctx)
	t.store.catalogTurns.leave(t.spaceID)
}

const restampSpace = `UPDATE space SET catalog_stamp = $2 WHERE id = $1`

// Commit makes the changes durable together with their audit entries, and returns what to announce.
// With a nil signer the entries are not signed. A transaction with no entry commits nothing.
func (t *CatalogTx) Commit(ctx context.Context, signer *proof.Signer) (Change, error) {
	if len(t.audited) == 0 {
		return Change{}, t.refuseUnaudited(ctx)
	}
	change := Change{SpaceID: t.spaceID, Catalog: true, InboxIDs: t.savedMembers, RunIDs: t.redactedRuns}
	defer t.store.forgetRedacted(change)
	batch := &pipeline{spaceID: t.spaceID}
	if err := t.appendAudit(ctx, batch, signer); err != nil {
		return Change{}, err
	}
	batch.add(restampSpace, uuid.New())
	t.store.logChange(batch, change)
	return change, t.commit(ctx, batch)
}
