package store

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// Change names what one transaction touched. It is a hint to read again, and holds no state.
type Change struct {
	SpaceID uuid.UUID
	// Catalog says that a member, token or workflow changed.
	Catalog bool
	// RunIDs have new events, AgentIDs a new task for each time that they are listed, and InboxIDs a changed inbox.
	// InboxIDs also carries the ReportTopic of an attempt that has a new report.
	RunIDs, AgentIDs, InboxIDs []uuid.UUID
}

// Empty reports whether there is nobody to wake.
func (c Change) Empty() bool {
	return !c.Catalog && len(c.RunIDs)+len(c.AgentIDs)+len(c.InboxIDs) == 0
}

// ChangeRetention is how long a replica may be cut off and still catch up on every change.
const ChangeRetention = 2 * time.Minute

const insertChange = `INSERT INTO change (space_id, replica_id, catalog, runs, agents, inboxes) VALUES ($1, $2, $3, $4, $5, $6)`

func (s *Store) logChange(batch *pipeline, change Change) {
	if !change.Empty() {
		batch.add(insertChange, s.replicaID, change.Catalog, change.RunIDs, change.AgentIDs, change.InboxIDs)
	}
}

// ChangeCursor tells exactly which changes had committed on one node, in whatever order they did.
// The zero cursor is the FromNow of a database that is not distributed.
type ChangeCursor struct {
	node     *Node
	snapshot string
	// newest is the highest transaction ID among the changes. The snapshot's own bound will not do: after a
	// crash or failover, PostgreSQL hands out again the IDs above the last one that reached the disk.
	newest string
}

// FromNow returns a cursor whose first reading lists nothing.
func (n *Node) FromNow() ChangeCursor { return ChangeCursor{node: n} }

// FromStart returns a cursor whose first reading lists all that the node's log still has.
func (n *Node) FromStart() ChangeCursor { return ChangeCursor{node: n, newest: "0"} }

const changesSince = `
SELECT pg_current_snapshot()::text, coalesce(newest::text, '0'), c.* FROM (SELECT) AS always
LEFT JOIN (SELECT xid AS newest FROM change WHERE xid < pg_snapshot_xmax(pg_current_snapshot()) ORDER BY xid DESC LIMIT 1) n ON true
LEFT JOIN (
    SELECT space_id, catalog, runs, agents, inboxes FROM change
    WHERE xid > $3::text::xid8 AND xid < pg_snapshot_xmax(pg_current_snapshot()) AND replica_id <> $1
    UNION ALL
    SELECT space_id, catalog, runs, agents, inboxes FROM change
    WHERE xid = ANY (ARRAY(SELECT open FROM pg_snapshot_xip($2::text::pg_snapshot) AS open WHERE open < $3::text::xid8)) AND replica_id <> $1) c ON true`

// ChangesSince lists what other replicas have committed since the cursor, and returns the next cursor.
// While one of this replica's own commits is in doubt, it lists those too.
func (s *Store) ChangesSince(ctx context.Context, cursor ChangeCursor) (changes []Change, next ChangeCursor, err error) {
	plain := func(ids []pgtype.UUID) []uuid.UUID {
		return column(ids, func(id pgtype.UUID) uuid.UUID { return id.Bytes })
	}
	except := s.replicaID
	if until := s.inDoubtUntil.Load(); until != nil && time.Now().Before(*until) {
		except = uuid.Nil
	}
	next.node = cmp.Or(cursor.node, s.pool.entry)
	err = s.each(ctx, next.node, func(rows pgx.Rows) error {
		var spaceID uuid.UUID
		var catalog pgtype.Bool
		var runs, agents, inboxes []pgtype.UUID
		err := rows.Scan(&next.snapshot, &next.newest, intoID(&spaceID), &catalog, &runs, &agents, &inboxes)
		if catalog.Valid {
			changes = append(changes, Change{spaceID, catalog.Bool, plain(runs), plain(agents), plain(inboxes)})
			s.forgetRedacted(changes[len(changes)-1])
		}
		return err
	}, changesSince, except, textOrNull(cursor.snapshot), textOrNull(cursor.newest))
	return changes, next, err
}

const (
	knownVersion   = ` AND ` + schemaVersion + ` <= $1`
	trimOldChanges = `
DELETE FROM change WHERE xid < coalesce(
    (SELECT xid FROM change WHERE logged_at >= now() - $2::interval ORDER BY xid LIMIT 1), pg_snapshot_xmax(pg_current_snapshot()))` + knownVersion
	// Rows from the future come from a database that was moved to another cluster.
	trimFutureChanges = `DELETE FROM change WHERE xid >= pg_snapshot_xmax(pg_current_snapshot())` + knownVersion
)

// TrimChanges deletes the changes that every replica has had time to read.
func (s *Store) TrimChanges(ctx context.Context) error {
	return s.pool.atEachNode(ctx, s.pool.layout.Load(), func(ctx context.Context, node *Node) error {
		if err := s.each(ctx, node, ignoreRow, trimOldChanges, s.version, ChangeRetention); err != nil {
			return err
		}
		return s.each(ctx, node, ignoreRow, trimFutureChanges, s.version)
	})
}

// Notify tells the other replicas that there are changes to read, on each node where this one has committed since the last call.
func (s *Store) Notify(ctx context.Context) error {
	return s.pool.atEachNode(ctx, s.pool.layout.Load(), func(ctx context.Context, node *Node) error {
		if !node.unannounced.Swap(false) {
			return nil
		}
		return s.each(ctx, node, ignoreRow, `SELECT pg_notify('quorate', $1)`, s.replicaID.String())
	})
}

// CanListen is false behind a pooler with no direct URL, where notifications never arrive.
func (n *Node) CanListen() bool { return n.listen != nil }

// Listen calls notified once it is listening, and then whenever another replica notifies this node, until ctx ends or the connection does.
func (n *Node) Listen(ctx context.Context, notified func()) error {
	s := n.store
	conn, err := pgx.ConnectConfig(ctx, n.listen)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	listen := func() error {
		ctx, cancel := context.WithTimeout(ctx, s.timeout)
		defer cancel()
		_, err := conn.Exec(ctx, `LISTEN quorate`)
		return err
	}
	if err := listen(); err != nil {
		return err
	}
	notified()
	self := s.replicaID.String()
	for {
		// A frozen connection is as silent as an idle one, so LISTEN is sent again after a silence, to tell them apart.
		quiet, cancel := context.WithTimeout(ctx, s.timeout)
		notification, err := conn.WaitForNotification(quiet)
		cancel()
		if pgconn.Timeout(err) && ctx.Err() == nil {
			err = listen()
		} else if err == nil && notification.Payload != self {
			notified()
		}
		if err != nil {
			return err
		}
	}
}
