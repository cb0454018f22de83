package live

import (
	"cmp"
	"context"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// LogChunk is a piece of an attempt's log. Its text is whole characters.
type LogChunk struct {
	Offset   int
	Text     string
	Progress workflow.Optional
}

// NextOffset is where the next chunk begins.
func (c *LogChunk) NextOffset() int { return c.Offset + len(c.Text) }

// logBytesAtOnce bounds what a subscriber that is behind holds in memory.
const logBytesAtOnce = 64 << 10

// AttemptLog streams each byte of an attempt's log from an offset once, in order, until the attempt ends.
// An offset inside a character stands for the next one. With withProgress, a change of progress alone is a chunk with no text.
func (h *Hub) AttemptLog(ctx context.Context, taskRunID string, fromOffset int, withProgress bool) (Stream[*LogChunk], error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return nil, err
	}
	if fromOffset < 0 {
		return nil, fault.Invalid("fromOffset", "fromOffset cannot be negative; 0 starts from the beginning of the log")
	}
	attempt, err := h.share(viewer.SpaceID).As(viewer.Member.ID).AttemptByTaskRun(taskRunID)
	if attempt == nil {
		return nil, cmp.Or(err, error(workflow.NotFound("task run", taskRunID)))
	}
	return &logStream{
		reports: h.watch(ctx, viewer, store.ReportTopic(attempt.Key())), run: h.watch(ctx, viewer, attempt.Step.RunID), catalog: h.watchCatalog(ctx, viewer),
		attempt: attempt, withProgress: withProgress, offset: fromOffset, behind: true,
	}, nil
}

type logStream struct {
	// reports tells of more log, run of the attempt's end, and run or catalog of the viewer's loss of access.
	reports, run, catalog watch
	attempt               *workflow.Attempt
	withProgress          bool
	// offset and progress are as far as the subscriber has been told.
	offset   int
	progress workflow.Optional
	// behind says that there may be more to read, which no change will announce.
	behind, finished bool
}

func (s *logStream) Close() {
	s.reports.Close()
	s.run.Close()
	s.catalog.Close()
}

func (s *logStream) Next(ctx context.Context) (*LogChunk, *loaders.Loaders, error) {
	for !s.finished {
		l, err := s.reasonToRead()
		if err != nil {
			return nil, nil, err
		}
		var chunk *LogChunk
		renew := func(*loaders.Loaders) *loaders.Loaders { return s.reports.ownLoaders() }
		l, err = retryDuringOutage(ctx, l, renew, func(l *loaders.Loaders) (err error) {
			chunk, err = s.read(l)
			return err
		})
		if err != nil {
			return nil, nil, err
		}
		news := chunk.Text != "" || (s.withProgress && chunk.Progress != s.progress)
		if s.offset, s.progress = chunk.NextOffset(), chunk.Progress; news {
			return chunk, l, nil
		}
	}
	return nil, nil, io.EOF
}

// reasonToRead returns ErrIdle unless there may be something to read, and then loaders that were made since.
// The subscribers of a log share them for a report. They would be too old for any other reason.
func (s *logStream) reasonToRead() (*loaders.Loaders, error) {
	if !s.behind && !s.reports.hasChanged() && !s.run.hasChanged() && !s.catalog.hasChanged() {
		return nil, ErrIdle
	}
	shared := s.reports.latest(nil)
	if !s.behind && !s.run.hasChanged() && !s.catalog.hasChanged() {
		return shared, nil
	}
	s.run.latest(nil)
	s.catalog.latest(nil)
	return s.reports.ownLoaders(), nil
}

// read returns what follows the offset. It reads the attempt before its log, so the log of one that has ended is whole.
func (s *logStream) read(l *loaders.Loaders) (*LogChunk, error) {
	attempt, err := l.Attempt(s.attempt.Key())
	if attempt == nil {
		return nil, cmp.Or(err, error(workflow.NotFound("task run", s.attempt.TaskRunID())))
	}
	reported, err := l.Reported(attempt)
	if err != nil {
		return nil, err
	}
	chunk, end := &LogChunk{Offset: s.offset, Progress: reported.Progress}, reported.Log.Stored
	if s.offset < end {
		end = min(end, s.offset+logBytesAtOnce)
		text, err := l.LogBytes(attempt, s.offset, end)
		if err != nil {
			return nil, err
		}
		for ; text != "" && !utf8.RuneStart(text[0]); text = text[1:] {
			chunk.Offset++
		}
		chunk.Text = strings.ToValidUTF8(text, "") // Only the last character can be broken.
	}
	s.behind = end < reported.Log.Stored
	s.finished = !s.behind && attempt.Status != workflow.AttemptRunning
	return chunk, nil
}
