package workflow

import (
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

const maxRunLeaseSeconds = 300

// Lease says who is reconciling a run. It saves duplicate work, and no result depends on it. The zero Lease is free.
type Lease struct {
	Owner     string
	ExpiresAt time.Time
}

// LeaseHolder names a run and the owner who acts on its lease.
type LeaseHolder struct {
	RunID string
	Owner string
}

// Prepare implements Command.
func (c *LeaseHolder) Prepare(check *limits.Checker) uuid.UUID {
	check.Name("owner", &c.Owner)
	if strings.TrimSpace(c.Owner) == "" {
		check.Refuse(fault.Invalid("owner", "a lease needs an owner's name"))
	}
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*LeaseHolder) Access() (member.Access, string) { return member.AccessAdmin, "leasing a run" }

// ClaimLease takes a lease that is free, expired or the owner's own.
type ClaimLease struct {
	LeaseHolder
	LeaseSeconds int
}

// Prepare implements Command.
func (c *ClaimLease) Prepare(check *limits.Checker) uuid.UUID {
	check.Range("leaseSeconds", c.LeaseSeconds, 1, maxRunLeaseSeconds)
	return c.LeaseHolder.Prepare(check)
}

func (c *ClaimLease) apply(t *turn) error {
	held := t.env.Facts.Lease(t.ID)
	c.takeIf(t, held.Owner == c.Owner || !held.ExpiresAt.After(t.env.Now))
	return nil
}

func (c *ClaimLease) takeIf(t *turn, allowed bool) {
	if t.answer.Applied = allowed && !t.Status.Ended(); t.answer.Applied {
		t.writes.Lease = &Lease{c.Owner, t.after(time.Duration(c.LeaseSeconds) * time.Second)}
	}
}

// RenewLease extends the owner's own lease.
type RenewLease struct {
	ClaimLease
}

func (c *RenewLease) apply(t *turn) error {
	c.takeIf(t, t.env.Facts.Lease(t.ID).Owner == c.Owner)
	return nil
}

// ReleaseLease frees the owner's own lease, and may bring the next pass forward.
type ReleaseLease struct {
	LeaseHolder
	NextReconcileAt *time.Time
}

func (c *ReleaseLease) apply(t *turn) error {
	if t.answer.Applied = !t.Status.Ended() && t.env.Facts.Lease(t.ID).Owner == c.Owner; !t.answer.Applied {
		return nil
	}
	t.writes.Lease = &Lease{}
	if c.NextReconcileAt != nil {
		t.NextReconcileAt = earliest(t.NextReconcileAt, c.NextReconcileAt.UTC().Truncate(time.Microsecond))
	}
	return nil
}

// Reconcile is one pass: it applies the due timers, casts members who have
// joined a group, and sets the time of the next pass.
type Reconcile struct {
	RunID string
	// Releases is the owner whose lease the pass frees, if they still have it.
	Releases string
}

// Prepare implements Command.
func (c *Reconcile) Prepare(check *limits.Checker) uuid.UUID {
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*Reconcile) Access() (member.Access, string) { return member.AccessAdmin, "reconciling a run" }

func (c *Reconcile) apply(t *turn) error {
	if t.Status.Ended() {
		return nil
	}
	t.actor, t.writes.Reconciled = nil, true
	if issued := t.Version; t.Status == RunRunning {
		if t.castShortRules(); t.Version != issued {
			t.advance()
			t.noteStuck()
		}
	}
	if c.Releases != "" && t.env.Facts.Lease(t.ID).Owner == c.Releases {
		t.writes.Lease = &Lease{}
	}
	return nil
}
