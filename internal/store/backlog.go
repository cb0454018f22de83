package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Backlog is the work that waits, in all spaces.
type Backlog struct {
	ReadyTasks, OpenReviews, StuckReviews, StuckRuns float64
	// OldestTaskSeconds is how long the oldest ready task has waited, and OverdueSeconds the most overdue run.
	OldestTaskSeconds, OverdueSeconds float64
}

// Every open review has a row in the inbox, shown or not.
const readBacklog = `
WITH reviews AS (SELECT DISTINCT space_id, run_id, step FROM inbox WHERE review)
SELECT ready.count, coalesce(extract(epoch FROM now() - ready.oldest), 0),
       (SELECT count(*) FROM reviews), (SELECT count(*) FROM reviews WHERE (SELECT stuck FROM run WHERE space_id = reviews.space_id AND id = reviews.run_id)),
       (SELECT count(*) FROM run WHERE stuck AND status = 'RUNNING'),
       (SELECT coalesce(greatest(extract(epoch FROM now() - min(` + wakeAt + `)), 0), 0) FROM run_due)
FROM (SELECT count(*), min(ready_at) AS oldest FROM queue WHERE ready_at <= now()) ready`

// Backlog measures the waiting work. It reads all of it, so it is for a metrics scrape and not for a request.
func (s *Store) Backlog(ctx context.Context) (b Backlog, err error) {
	err = s.each(ctx, s.pool, func(rows pgx.Rows) error {
		var part Backlog
		err := rows.Scan(&part.ReadyTasks, &part.OldestTaskSeconds, &part.OpenReviews, &part.StuckReviews, &part.StuckRuns, &part.OverdueSeconds)
		b = Backlog{
			ReadyTasks: b.ReadyTasks + part.ReadyTasks, OpenReviews: b.OpenReviews + part.OpenReviews,
			StuckReviews: b.StuckReviews + part.StuckReviews, StuckRuns: b.StuckRuns + part.StuckRuns,
			OldestTaskSeconds: max(b.OldestTaskSeconds, part.OldestTaskSeconds), OverdueSeconds: max(b.OverdueSeconds, part.OverdueSeconds),
		}
		return err
	}, readBacklog)
	return b, err
}
