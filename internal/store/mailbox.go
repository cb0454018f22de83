package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Letter is a stored message. Letters sort by their posting, receiver, kind and sender.
type Letter struct {
	// Posting names the transaction that sent it.
	Posting uuid.UUID
	workflow.Message
}

const (
	intoMailbox  = `INSERT INTO mailbox (space_id, run_id, kind, sender_id, posting) `
	postMessages = intoMailbox + `SELECT $1, m.*, $5 FROM unnest($2::uuid[], $3::text[], $4::uuid[]) AS m ON CONFLICT DO NOTHING`
	postToItems  = intoMailbox + `
SELECT $1, i.child_id, wanted.kind, wanted.run_id, $6 FROM unnest($2::uuid[], $3::int[], $4::int[], $5::text[]) AS wanted(run_id, step, round, kind),
LATERAL (SELECT child_id` + itemsOfStep + ` AND running OFFSET 0) i ON CONFLICT DO NOTHING`
	deleteLetters = `
DELETE FROM mailbox USING (
    SELECT (SELECT ctid FROM mailbox WHERE space_id = $1 AND posting = gone.posting AND run_id = gone.run_id AND kind = gone.kind AND sender_id = gone.sender_id) AS place
    FROM unnest($2::uuid[], $3::text[], $4::uuid[], $5::uuid[]) AS gone(run_id, kind, sender_id, posting)` + everyRow + `) found
WHERE space_id = $1 AND ctid = found.place`

	lettersAfter = `
SELECT posting, run_id, kind, sender_id FROM mailbox WHERE space_id = $1 AND (posting, run_id, kind, sender_id) > ($2, $3, $4, $5)
ORDER BY posting, run_id, kind, sender_id LIMIT $6`
	spacesWithLetters = `SELECT DISTINCT space_id FROM mailbox`
)

func messageColumns(messages []workflow.Message) []any {
	return []any{
		column(messages, func(m workflow.Message) uuid.UUID { return m.To }),
		column(messages, func(m workflow.Message) string { return string(m.Kind) }),
		column(messages, func(m workflow.Message) uuid.UUID { return m.From }),
	}
}

// Post has Commit store messages with the writes that sent them.
func (t *RunTx) Post(messages []workflow.Message, broadcasts []workflow.Broadcast) {
	if len(messages)+len(broadcasts) == 0 {
		return
	}
	t.records = append(t.records, func(batch *pipeline) {
		if len(messages) > 0 {
			batch.add(postMessages, append(messageColumns(messages), t.newPosting())...)
		}
		if len(broadcasts) > 0 {
			batch.add(postToItems, append(stepColumns(column(broadcasts, func(b workflow.Broadcast) workflow.StepRef { return b.Step })),
				column(broadcasts, func(b workflow.Broadcast) string { return string(b.Kind) }), t.newPosting())...)
		}
	})
}

func (t *RunTx) newPosting() uuid.UUID {
	t.posted = true
	return id.At(t.Now, 0)
}

// RemoveLetters has Commit delete letters that the transaction has applied.
func (t *RunTx) RemoveLetters(letters []Letter) {
	if len(letters) == 0 {
		return
	}
	t.records = append(t.records, func(batch *pipeline) {
		t.conn.shard.churn.Add(int64(len(letters)))
		batch.add(deleteLetters, append(messageColumns(column(letters, func(l Letter) workflow.Message { return l.Message })),
			column(letters, func(l Letter) uuid.UUID { return l.Posting }))...)
	})
}

// Letters lists the letters that sort after one, oldest first. The zero Letter sorts before all.
func (r Reader) Letters(ctx context.Context, after Letter, limit int) ([]Letter, error) {
	return list(ctx, r, func(rows pgx.Rows) (l Letter, err error) {
		err = rows.Scan(intoID(&l.Posting), intoID(&l.To), &l.Kind, intoID(&l.From))
		return l, err
	}, lettersAfter, after.Posting, after.To, after.Kind, after.From, limit)
}

// SpacesWithLetters lists the spaces in which a message has yet to be applied.
func (s *Store) SpacesWithLetters(ctx context.Context) ([]uuid.UUID, error) {
	return s.spaceIDs(ctx, spacesWithLetters)
}
