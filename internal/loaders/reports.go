package loaders

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var (
	reportsOfRun = &relation[uuid.UUID, map[int]workflow.Reported]{
		fetch: fromStore(store.Reader.ReportsOf),
		see: func(s *seen, runID uuid.UUID, reports map[int]workflow.Reported) {
			for serial, reported := range reports {
				if size := reported.Log.Stored; size > 0 && size <= maxSiblingBytes {
					s.logs = append(s.logs, store.LogRange{Attempt: workflow.Key{RunID: runID, Number: serial}, To: size})
				}
			}
		},
	}
	usageOfRun = &relation[uuid.UUID, workflow.Usage]{fetch: fromStore(store.Reader.UsageOf)}
	logByRange = &relation[store.LogRange, string]{fetch: fromStore(store.Reader.Logs)}
)

// Reported finds what a worker has said of an attempt. It is zero if they have said nothing.
func (l *Loaders) Reported(attempt *workflow.Attempt) (workflow.Reported, error) {
	reports, err := reportsOfRun.load(l.Shared, attempt.Step.RunID, (*seen).loadedRunIDs)
	return reports[attempt.Serial], err
}

// Usage sums what a run has cost.
func (l *Loaders) Usage(run *workflow.Run) (workflow.Usage, error) {
	return usageOfRun.load(l.Shared, run.ID, (*seen).loadedRunIDs)
}

// Log reads an attempt's whole log, as long as Reported says that it is.
// Small logs are read together. A large one is read alone and not remembered, since subscribers may keep their loaders for long.
func (l *Loaders) Log(attempt *workflow.Attempt) (string, error) {
	reported, err := l.Reported(attempt)
	whole := store.LogRange{Attempt: attempt.Key(), To: reported.Log.Stored}
	switch {
	case err != nil || whole.To == 0:
		return "", err
	case whole.To <= maxSiblingBytes:
		return logByRange.load(l.Shared, whole, (*seen).takeLogs)
	}
	found, err := l.db.Logs(l.ctx, []store.LogRange{whole})
	return found[whole], err
}

// takeLogs picks the logs to fetch with one that was asked for, until maxAheadBytes have been picked in all.
func (s *seen) takeLogs() (taken []store.LogRange) {
	for ; len(s.logs) > 0 && s.logBytesAhead < maxAheadBytes; s.logs = s.logs[1:] {
		taken, s.logBytesAhead = append(taken, s.logs[0]), s.logBytesAhead+s.logs[0].To
	}
	return taken
}

// LogBytes reads a part of an attempt's log, which may begin or end inside a character.
func (l *Loaders) LogBytes(attempt *workflow.Attempt, from, to int) (string, error) {
	return logByRange.load(l.Shared, store.LogRange{Attempt: attempt.Key(), From: from, To: to}, alone)
}
