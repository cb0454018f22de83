package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	agentRevisionsByKey = `
SELECT r.* FROM unnest($2::uuid[], $3::int[]) AS wanted(agent_id, number),
LATERAL (SELECT agent_id, number, name, description, instructions, created_by, created_at FROM agent_revision
         WHERE space_id = $1 AND agent_id = wanted.agent_id AND number = wanted.number LIMIT 1) r`
	insertAgentRevision = `
INSERT INTO agent_revision (space_id, agent_id, number, name, description, instructions, created_by, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`
)

// AgentRevisions finds revisions of agents. It must not be asked for one that is not committed yet.
func (r Reader) AgentRevisions(ctx context.Context, keys []workflow.AgentRevisionKey) (map[workflow.AgentRevisionKey]*member.AgentRevision, error) {
	type key = workflow.AgentRevisionKey
	return readThrough(r, r.store.agentRevisions, keys, func(keys []key) (map[key]weighed[*member.AgentRevision], error) {
		return keyed(ctx, r, func(rows pgx.Rows) (key, weighed[*member.AgentRevision], error) {
			var a member.AgentRevision
			err := rows.Scan(intoID(&a.AgentID), &a.Number, &a.Name, &a.Description, &a.Instructions, intoID(&a.CreatedByID), &a.CreatedAt)
			return key{AgentID: a.AgentID, Number: a.Number}, weighed[*member.AgentRevision]{&a, 512 + len(a.Description) + len(a.Instructions)}, err
		}, agentRevisionsByKey, column(keys, func(k key) uuid.UUID { return k.AgentID }), column(keys, func(k key) int { return k.Number }))
	})
}

// CachedAgentRevision returns a revision of an agent if it needs no statement.
func (r Reader) CachedAgentRevision(key workflow.AgentRevisionKey) (*member.AgentRevision, bool) {
	return r.store.agentRevisions.Get(inSpace[workflow.AgentRevisionKey]{r.spaceID, key})
}

// InsertAgentRevision appends a revision of an agent.
func (t *CatalogTx) InsertAgentRevision(ctx context.Context, a *member.AgentRevision) error {
	return t.exec(ctx, insertAgentRevision, a.AgentID, a.Number, a.Name, a.Description, a.Instructions, idOrNull(a.CreatedByID), a.CreatedAt)
}

const agentRevisionsAt = `
SELECT wanted.n, r.number FROM unnest($2::uuid[], $3::timestamptz[]) WITH ORDINALITY AS wanted(agent_id, at, n),
LATERAL (SELECT number FROM agent_revision WHERE space_id = $1 AND agent_id = wanted.agent_id AND created_at <= wanted.at
         ORDER BY number DESC LIMIT 1) r`

// AgentRevisionsAt finds the number of each agent's newest revision at a time.
func (r Reader) AgentRevisionsAt(ctx context.Context, keys []workflow.AgentAt) (map[workflow.AgentAt]int, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (workflow.AgentAt, int, error) {
		ordinal, number := 1, 0
		err := rows.Scan(&ordinal, &number)
		return keys[ordinal-1], number, err
	}, agentRevisionsAt,
		column(keys, func(k workflow.AgentAt) uuid.UUID { return k.AgentID }),
		column(keys, func(k workflow.AgentAt) time.Time { return k.At }))
}
