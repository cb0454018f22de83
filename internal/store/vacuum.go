package store

import (
	"context"
	"strings"
)

// vacuumAfter is how many deleted rows a claim may have to step over.
const vacuumAfter = 5000

var queueTables = []string{"queue", "inbox", "run_due", "mailbox", "slot"}

// VacuumQueues clears the dead rows at the head of the queues, in each shard where this replica has
// left enough. Autovacuum looks once a minute, in which a busy server leaves far more.
func (s *Store) VacuumQueues(ctx context.Context) error {
	known := s.pool.layout.Load()
	for _, node := range known.upNodes() {
		for _, at := range known.held[node] {
			if err := s.vacuum(ctx, at); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) vacuum(ctx context.Context, at *shard) error {
	if at.churn.Load() < vacuumAfter {
		return nil
	}
	at.churn.Store(0)
	tables := queueTables
	if at.distributed() {
		tables = column(tables, func(table string) string { return at.names.shards[table] })
	}
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	return s.classify(at.node.query(ctx, ignoreRow, `VACUUM (SKIP_LOCKED) `+strings.Join(tables, ", "), nil))
}
