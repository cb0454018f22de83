package store

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/proof"
)

// Audit notes a change for the space's audit log. Commit refuses a transaction that wrote anything and noted nothing.
func (t *CatalogTx) Audit(change audit.Change) { t.audited = append(t.audited, change) }

// refuseUnaudited asks PostgreSQL, which gives a transaction an ID at its first write, so no statement escapes the check.
func (t *CatalogTx) refuseUnaudited(ctx context.Context) error {
	return t.store.each(ctx, t.conn, func(pgx.Rows) error {
		return errors.New("a catalog transaction wrote without calling Audit, and was rolled back")
	}, `SELECT WHERE pg_current_xact_id_if_assigned() IS NOT NULL`)
}

const (
	selectAuditHead  = `SELECT slug, audit_seq, audit_hash, clock_timestamp() FROM space WHERE id = $1`
	moveAuditHead    = `UPDATE space SET audit_seq = $2, audit_hash = $3 WHERE id = $1`
	insertAuditEntry = `INSERT INTO audit_entry (space_id, seq, at, actor_id, subject_id, statement, envelope) VALUES ($1, $2, $3, $4, $5, $6, $7)`
)

// AuditHead returns where the space's audit log ends, and the database's time.
func (r Reader) AuditHead(ctx context.Context) (head audit.Head, now time.Time, err error) {
	head.SpaceID = r.spaceID
	err = r.each(ctx, func(rows pgx.Rows) error { return rows.Scan(&head.Slug, &head.Seq, &head.Hash, &now) }, selectAuditHead)
	return head, now.UTC(), err
}

// appendAudit relies on the space's exclusive lock to keep the head still.
func (t *CatalogTx) appendAudit(ctx context.Context, batch *pipeline, signer *proof.Signer) error {
	head, _, err := t.AuditHead(ctx)
	if err != nil {
		return err
	}
	for _, change := range t.audited {
		entry, err := head.Append(change, t.Actor, t.Now, signer)
		if err != nil {
			return err
		}
		batch.add(insertAuditEntry, entry.Seq, entry.At, idOrNull(entry.ActorID()), entry.SubjectID, entry.Statement, textOrNull(entry.Envelope))
	}
	batch.add(moveAuditHead, head.Seq, head.Hash)
	return nil
}

// AuditFilter narrows the audit log. A zero field adds no condition.
type AuditFilter struct {
	ActorID       uuid.UUID
	SubjectID     string
	After, Before time.Time
}

// where returns the filter's conditions. The plan is generic, so the condition that chooses an index is in the text.
func (f AuditFilter) where() (sql string, args []any) {
	sql = ` FROM audit_entry WHERE space_id = $1 AND ($2::uuid IS NULL OR actor_id = $2) AND ($3::text IS NULL OR subject_id = $3)
AND at > coalesce($4::timestamptz, '-infinity') AND at < coalesce($5::timestamptz, 'infinity')`
	if f.SubjectID != "" {
		sql += ` AND subject_id = $3`
	} else if f.ActorID != uuid.Nil {
		sql += ` AND actor_id = $2`
	}
	return sql, []any{idOrNull(f.ActorID), textOrNull(f.SubjectID), timeOrNull(f.After), timeOrNull(f.Before)}
}

const (
	auditColumns      = `seq, at, statement, coalesce(envelope, '')`
	auditEntriesBySeq = `
SELECT e.* FROM unnest($2::int[]) AS wanted, LATERAL (SELECT ` + auditColumns + ` FROM audit_entry WHERE space_id = $1 AND seq = wanted LIMIT 1) e`
)

func (r Reader) scanAuditEntry(rows pgx.Rows) (*audit.Entry, error) {
	var seq int
	var at time.Time
	var statement, envelope string
	err := rows.Scan(&seq, &at, &statement, &envelope)
	return audit.Stored(r.spaceID, seq, at, statement, envelope), err
}

// AuditPage lists the entries below a seq, newest first.
func (r Reader) AuditPage(ctx context.Context, filter AuditFilter, below, limit int) ([]*audit.Entry, error) {
	where, args := filter.where()
	return list(ctx, r, r.scanAuditEntry, `SELECT `+auditColumns+where+` AND seq < $6 ORDER BY seq DESC LIMIT $7`, append(args, below, limit)...)
}

// CountAuditEntries counts the entries that pass a filter.
func (r Reader) CountAuditEntries(ctx context.Context, filter AuditFilter) (int, error) {
	where, args := filter.where()
	return one(ctx, r, scalar[int], `SELECT count(*)`+where, args...)
}

// AuditEntries finds entries by seq.
func (r Reader) AuditEntries(ctx context.Context, seqs []int) (map[int]*audit.Entry, error) {
	entries, err := list(ctx, r, r.scanAuditEntry, auditEntriesBySeq, seqs)
	return by(entries, func(entry *audit.Entry) int { return entry.Seq }), err
}
