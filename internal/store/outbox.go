package store

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/notice"
)

// Lane is the deliveries to one receiver.
type Lane struct {
	SpaceID uuid.UUID
	notice.Receiver
}

// Lane names the lane of a receiver in the reader's space.
func (r Reader) Lane(receiver notice.Receiver) Lane { return Lane{r.spaceID, receiver} }

// dueReceivers reads one index entry for each receiver that has anything pending, however much that is.
const (
	pendingHeads = `SELECT receiver_id, next_attempt_at, space_id, mail FROM delivery WHERE next_attempt_at IS NOT NULL`
	firstHead    = ` ORDER BY receiver_id, next_attempt_at LIMIT 1`
	dueReceivers = `
WITH RECURSIVE head AS (
    (` + pendingHeads + firstHead + `)
    UNION ALL
    SELECT next.* FROM head, LATERAL (` + pendingHeads + ` AND receiver_id > head.receiver_id` + firstHead + `) next)
SELECT space_id, receiver_id, mail FROM head WHERE next_attempt_at <= now()`
)

// DueLanes lists the receivers, in any space, that have a delivery due.
func (s *Store) DueLanes(ctx context.Context) (lanes []Lane, err error) {
	err = s.each(ctx, s.pool, func(rows pgx.Rows) error {
		var lane Lane
		err := rows.Scan(intoID(&lane.SpaceID), intoID(&lane.ID), &lane.Mail)
		lanes = append(lanes, lane)
		return err
	}, dueReceivers)
	return lanes, err
}

// LeaseTerms say which of a lane's deliveries to take, and for how long.
type LeaseTerms struct {
	Most     int
	Duration time.Duration
	// Gather also takes the untried deliveries that would fall due within this time, provided that one is due now.
	Gather time.Duration
}

const (
	// lockLane keeps two replicas from each taking a part of what should be one message. The two-key form cannot collide with a space's lock.
	lockLane        = `SELECT pg_advisory_xact_lock(1, $1)`
	dueDeliveriesOf = `
SELECT ` + deliveryColumns + ` FROM delivery
WHERE space_id = $1 AND receiver_id = $2 AND next_attempt_at <= now() + $3::interval AND (next_attempt_at <= now() OR attempts = 0)
ORDER BY next_attempt_at, position LIMIT $4 FOR UPDATE SKIP LOCKED`
	leaseDelivery  = `UPDATE delivery SET attempts = attempts + 1, next_attempt_at = $3 WHERE space_id = $1 AND id = $2`
	settleDelivery = `UPDATE delivery SET status = $4, failures = $5, error = $6, next_attempt_at = $7 WHERE space_id = $1 AND id = $2 AND attempts = $3`
)

// LeaseDeliveries begins an attempt at a lane's longest overdue deliveries. If they are not settled in time, they are due again.
func (s *Store) LeaseDeliveries(ctx context.Context, lane Lane, terms LeaseTerms) (leased []*notice.Delivery, err error) {
	t, err := s.begin(ctx, lane.SpaceID, lockSpaceShared, func(batch *pipeline) {
		batch.Queue(lockLane, int32(binary.BigEndian.Uint32(lane.ID[12:])))
		batch.addEach(func(rows pgx.Rows) error {
			d, err := scanDelivery(rows)
			leased = append(leased, d)
			return err
		}, dueDeliveriesOf, lane.ID, terms.Gather, terms.Most)
	})
	if err != nil {
		return nil, err
	}
	defer t.Close(ctx)
	if len(leased) == 0 || leased[0].NextAttemptAt.After(t.Now) {
		return nil, nil
	}
	batch := &pipeline{spaceID: lane.SpaceID}
	for _, d := range leased {
		d.Attempts++
		batch.add(leaseDelivery, d.ID, t.Now.Add(terms.Duration))
	}
	if err := t.commit(ctx, batch); err != nil {
		return nil, err
	}
	return leased, nil
}

// SettleDeliveries stores the result of each leased delivery's attempt, unless a later attempt has begun.
func (s *Store) SettleDeliveries(ctx context.Context, spaceID uuid.UUID, leased []*notice.Delivery, results []notice.Result) error {
	t, err := s.begin(ctx, spaceID, lockSpaceShared, func(*pipeline) {})
	if err != nil {
		return err
	}
	defer t.Close(ctx)
	batch := &pipeline{spaceID: spaceID}
	for i, d := range leased {
		d.Settle(results[i], t.Now)
		batch.add(settleDelivery, d.ID, d.Attempts, d.Status, d.Failures, d.ErrorMessage, timeOrNull(d.NextAttemptAt))
	}
	return t.commit(ctx, batch)
}

// OutboxBacklog is the pending deliveries of one kind, in all spaces.
type OutboxBacklog struct{ Depth, OldestSeconds float64 }

const readOutbox = `SELECT mail, count(*), greatest(extract(epoch FROM now() - min(queued_at)), 0) FROM delivery WHERE next_attempt_at IS NOT NULL GROUP BY mail`

// Outbox measures what has yet to be sent. It reads all of it, so it is for a metrics scrape and not for a request.
func (s *Store) Outbox(ctx context.Context) (webhooks, mail OutboxBacklog, err error) {
	err = s.each(ctx, s.pool, func(rows pgx.Rows) error {
		var isMail bool
		var backlog OutboxBacklog
		err := rows.Scan(&isMail, &backlog.Depth, &backlog.OldestSeconds)
		total := &webhooks
		if isMail {
			total = &mail
		}
		*total = OutboxBacklog{total.Depth + backlog.Depth, max(total.OldestSeconds, backlog.OldestSeconds)}
		return err
	}, readOutbox)
	return webhooks, mail, err
}

const (
	// deliveryRetention is longer than all of a delivery's retries.
	deliveryRetention = 7 * 24 * time.Hour
	// triggerKeyRetention is how long a trigger knows a delivery again.
	triggerKeyRetention = 30 * 24 * time.Hour
	trimmedAtOnce       = 2000

	spacesToTrim = `
(SELECT space_id FROM delivery WHERE queued_at < now() - $1::interval ORDER BY queued_at LIMIT $3)
UNION (SELECT space_id FROM trigger_key WHERE used_at < now() - $2::interval ORDER BY used_at LIMIT $3)`
	trimDeliveries = `
DELETE FROM delivery WHERE space_id = $1 AND queued_at <= (
    SELECT max(queued_at) FROM (SELECT queued_at FROM delivery WHERE space_id = $1 AND queued_at < $2 ORDER BY queued_at LIMIT $3) old)`
	trimTriggerKeys = `
DELETE FROM trigger_key WHERE space_id = $1 AND used_at <= (
    SELECT max(used_at) FROM (SELECT used_at FROM trigger_key WHERE space_id = $1 AND used_at < $2 ORDER BY used_at LIMIT $3) old)`
)

// TrimDeliveries deletes old deliveries, whatever their status, and the old keys of those that triggers received.
func (s *Store) TrimDeliveries(ctx context.Context) error {
	for ctx.Err() == nil {
		spaceIDs, err := s.spaceIDs(ctx, spacesToTrim, deliveryRetention, triggerKeyRetention, trimmedAtOnce)
		for _, spaceID := range spaceIDs {
			err = errors.Join(err, s.trimSomeDeliveries(ctx, spaceID))
		}
		if err != nil || len(spaceIDs) == 0 {
			return err
		}
		time.Sleep(10 * time.Millisecond) // Leaves the database some time for commands.
	}
	return nil
}

func (s *Store) trimSomeDeliveries(ctx context.Context, spaceID uuid.UUID) error {
	t, err := s.begin(ctx, spaceID, lockSpaceShared, func(*pipeline) {})
	if err != nil {
		return err
	}
	defer t.Close(ctx)
	batch := &pipeline{spaceID: spaceID}
	batch.add(trimDeliveries, t.Now.Add(-deliveryRetention), trimmedAtOnce)
	batch.add(trimTriggerKeys, t.Now.Add(-triggerKeyRetention), trimmedAtOnce)
	return t.commit(ctx, batch)
}
