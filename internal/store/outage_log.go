package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// outageLogGap is how often one cause is logged while it lasts.
const outageLogGap = 10 * time.Second

// outageLog writes why the database was unavailable. Every such error passes through it, whoever
// asked, so the layers above need not log them. One cause never hides another.
type outageLog struct {
	logger *slog.Logger
	mu     sync.Mutex
	// logged has the causes that were written since the time in since.
	logged map[string]bool
	since  time.Time
}

func (l *outageLog) report(err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	// Messages may differ in a port or a file's name, so causes are told apart by their code or type.
	cause := fmt.Sprintf("%T", err)
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		cause = pgErr.Code
	}
	if l.isNews(cause) {
		l.logger.Warn("the database could not serve a request", "cause", err.Error())
	}
}

// reportDamage names a run that cannot be read. Each such run is a cause of its own.
func (l *outageLog) reportDamage(err error) {
	if l.isNews(err.Error()) {
		l.logger.Warn("a stored run cannot be read", "cause", err.Error())
	}
}

// isNews reports whether a cause has not been logged lately, and notes that it now has.
func (l *outageLog) isNews(cause string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.since) > outageLogGap {
		l.logged, l.since = map[string]bool{}, time.Now()
	}
	known := l.logged[cause]
	l.logged[cause] = true
	return !known
}
