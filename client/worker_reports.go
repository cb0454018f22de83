package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
	"unicode/utf8"
)

const (
	// reportPause is how long news gathers before it is sent.
	reportPause = 250 * time.Millisecond
	// lastReportTimeout bounds how long an outcome waits for the log that goes before it.
	lastReportTimeout = 10 * time.Second
	// maxLogBytes bounds the memory and the traffic of one attempt's log. By default the server keeps less.
	maxLogBytes = 16 << 20
	// These two are the server's limits on one report.
	maxReportBytes   = 64 << 10
	maxProgressBytes = 255
)

// reporter gathers an attempt's log, progress and usage, and sends them in the background.
// An attempt that reports nothing costs no goroutine and no request.
type reporter struct {
	client *Client
	task   *Task
	// held ends when the attempt is no longer this worker's.
	held context.Context

	mu sync.Mutex
	// log is the valid UTF-8 that the server has not acknowledged, which begins at offset.
	// partial is the start of a character whose end has not been written yet.
	log, partial []byte
	offset       int
	full         bool
	// progress is nil once the server has the latest.
	progress         *string
	usage, sentUsage Usage
	// closed is set when the handler has returned, and refused when the server takes no more reports.
	closed, refused bool

	// These are set by the first change, which starts the sender.
	news    chan struct{}
	stop    context.CancelFunc
	sending sync.WaitGroup
}

// change applies an edit under the lock, and wakes the sender. A nil reporter does nothing.
func (r *reporter) change(edit func(*reporter)) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	edit(r)
	if r.news == nil {
		var ctx context.Context
		ctx, r.stop = context.WithCancel(r.held)
		r.news = make(chan struct{}, 1)
		r.sending.Go(func() { r.sendUntilStopped(ctx) })
	}
	select {
	case r.news <- struct{}{}:
	default:
	}
}

func (r *reporter) Write(text []byte) (int, error) {
	r.change(func(r *reporter) {
		if r.full || r.refused {
			return
		}
		whole := append(r.partial, text...)
		end := len(whole)
		for i := end - 1; i >= 0 && i > end-utf8.UTFMax; i-- {
			if utf8.RuneStart(whole[i]) {
				if !utf8.FullRune(whole[i:]) {
					end = i
				}
				break
			}
		}
		r.appendLog(whole[:end])
		r.partial = bytes.Clone(whole[end:])
	})
	return len(text), nil
}

// appendLog makes the text valid before it is counted, so that the offsets here are the server's too.
func (r *reporter) appendLog(text []byte) {
	if r.full {
		return
	}
	text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	room := maxLogBytes - r.offset - len(r.log)
	r.log = append(r.log, head(text, room)...)
	if r.full = len(text) > room; r.full {
		r.log = fmt.Appendf(r.log, "\n[The worker cut the log here, after %d MiB.]\n", maxLogBytes>>20)
	}
}

func (r *reporter) sendUntilStopped(ctx context.Context) {
	for {
		select {
		case <-r.news:
		case <-ctx.Done():
			return
		}
		if sleep(ctx, reportPause) {
			r.flush(ctx)
		}
	}
}

// flush sends all that is new, and waits for a server that is away. Only one call may run at a time.
func (r *reporter) flush(ctx context.Context) {
	var pause pauser
	for more := true; more; {
		report, ok := r.next()
		if !ok {
			return
		}
		_, err := reportTask(ctx, r.client.once(answerTimeout), report)
		switch {
		case err == nil:
			// Less than a full piece waits for the next pause, so a steady trickle makes few requests.
			more = r.acknowledge(report) >= maxReportBytes || r.isClosed()
			pause.reset()
		case ctx.Err() != nil:
			return
		case isSurvivable(err):
			more = pause.after(ctx, err)
		case r.rewind(err):
		default:
			r.giveUp(ctx, err)
		}
	}
}

// next returns the report to send, if there is anything new.
func (r *reporter) next() (ReportTaskInput, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	report := ReportTaskInput{TaskRunID: r.task.TaskRunID, Progress: r.progress, Log: string(head(r.log, maxReportBytes)), LogOffset: new(r.offset), Usage: r.usage}
	return report, !r.refused && (report.Log != "" || report.Progress != nil || r.usage != r.sentUsage)
}

// acknowledge drops what the server now has, and returns how many bytes of log are left.
func (r *reporter) acknowledge(report ReportTaskInput) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.log, r.offset, r.sentUsage = r.log[len(report.Log):], r.offset+len(report.Log), report.Usage
	if r.progress == report.Progress {
		r.progress = nil
	}
	return len(r.log)
}

// rewind goes on from where the server's log ends, if err says that this is earlier. A database that failed over may have lost the end.
func (r *reporter) rewind(err error) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	refusal, refused := errors.AsType[*Error](err)
	if !refused || refusal.expectedOffset == nil || *refusal.expectedOffset >= r.offset {
		return false
	}
	r.offset = *refusal.expectedOffset
	return true
}

func (r *reporter) isClosed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.closed
}

func (r *reporter) giveUp(ctx context.Context, err error) {
	r.mu.Lock()
	r.refused, r.log = true, nil
	r.mu.Unlock()
	if CodeOf(err) != CodeLeaseLost {
		r.client.log.WarnContext(ctx, "the task's reports were refused", "run", r.task.StepRun.Run.ID, "step", r.task.StepRun.StepID, "error", err)
	}
}

// close sends the last reports, since the server takes none after the outcome, and returns the attempt's usage.
// If an outcome follows, the usage is left for it to carry.
func (r *reporter) close(outcomeFollows bool) Usage {
	r.mu.Lock()
	r.closed = true
	r.appendLog(r.partial)
	r.mu.Unlock()
	if r.stop == nil {
		return Usage{}
	}
	r.stop()
	r.sending.Wait()

	ctx, patience := context.WithoutCancel(r.held), handBackTimeout
	if outcomeFollows {
		ctx, patience, r.sentUsage = r.held, lastReportTimeout, r.usage
		if !r.task.DeadlineAt.IsZero() {
			patience = min(patience, max(time.Until(r.task.DeadlineAt)/2, reportPause))
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r.flush(ctx)
	return r.usage
}

// head returns at most limit bytes from the start of a text, and splits no character.
func head[T string | []byte](text T, limit int) T {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
