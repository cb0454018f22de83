package migrations

import (
	"context"
	"database/sql"
	"log/slog"
	"time"

	"github.com/pressly/goose/v3"
)

// progressGap is how often a long migration says how far it is. A quick upgrade says nothing.
const progressGap = 5 * time.Second

// upWithProgress applies the pending migrations one by one, and logs which one is taking its time.
func upWithProgress(ctx context.Context, databaseURL string, provider *goose.Provider, latest int64) error {
	began := time.Now()
	ticker := time.NewTicker(progressGap)
	defer ticker.Stop()
	for {
		if err := keepDistributed(ctx, databaseURL); err != nil {
			return err
		}
		current, err := provider.GetDBVersion(ctx)
		if err != nil || current >= latest {
			return err
		}
		done := make(chan error, 1)
		go func() {
			_, err := provider.UpByOne(ctx)
			done <- err
		}()
		for applying := true; applying; {
			select {
			case <-ticker.C:
				slog.Info("upgrading the database", "version", current, "of", latest, "after", time.Since(began).Round(time.Second))
			case err := <-done:
				if applying = false; err != nil {
					return err
				}
			}
		}
	}
}

// progress logs how many of the stored runs a migration has been through.
type progress struct {
	work        string
	done, total int
	loggedAt    time.Time
}

func newProgress(ctx context.Context, tx *sql.Tx, work string) (*progress, error) {
	p := &progress{work: work, loggedAt: time.Now()}
	return p, tx.QueryRowContext(ctx, `SELECT count(*) FROM run`).Scan(&p.total)
}

func (p *progress) add(runs int) {
	if p.done += runs; time.Since(p.loggedAt) >= progressGap {
		p.loggedAt = time.Now()
		slog.Info(p.work, "done", p.done, "of", p.total)
	}
}
