package workflow

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

const (
	// MaxReportBytes is the most log that one report may carry.
	MaxReportBytes   = 64 << 10
	maxProgressBytes = 255
)

// Report is what a worker says of a running attempt. It is no Command, since it leaves the run as it is.
// Nil fields and an empty Log change nothing.
type Report struct {
	TaskRunID string
	Progress  *string
	Log       string
	LogOffset *int
	Usage     *Usage
}

// Reported is all that has been said of an attempt, except for the text of its log.
type Reported struct {
	Progress Optional
	Usage    Usage
	Log      LogSize
}

// LogSize is the length of a log, in bytes.
type LogSize struct {
	// Sent and Stored are equal until the log is cut. After that only Sent grows.
	Sent, Stored int
	Cut          bool
}

// Key names the attempt within its space.
func (a *Attempt) Key() Key { return Key{a.Step.RunID, a.Serial} }

// RunningAttempt returns the attempt with this serial number, or nil unless it is running.
func (r *Run) RunningAttempt(serial int) *Attempt {
	for _, step := range r.Latest {
		for _, task := range step.Tasks {
			if task.Live != nil && task.Live.Serial == serial {
				return task.Live
			}
		}
	}
	return nil
}

// Prepare makes the checks that need no state, and tidies the report's text.
func (r *Report) Prepare(check *limits.Checker) {
	if r.Progress != nil {
		r.Progress = new(limits.Head(limits.Storable(*r.Progress), maxProgressBytes))
	}
	if r.Log = strings.ToValidUTF8(r.Log, "\uFFFD"); len(r.Log) > MaxReportBytes {
		check.Refuse(fault.New(fault.LimitExceeded, "a report takes at most %d bytes of log, not %d; send it in pieces", MaxReportBytes, len(r.Log)).With("field", "log"))
	}
	if r.LogOffset != nil && *r.LogOffset < 0 {
		check.Refuse(fault.Invalid("logOffset", "logOffset cannot be negative; the first piece of a log has 0"))
	}
	r.Usage.check(check)
}

// AcceptsReport refuses a report from anyone but the attempt's worker, or on an attempt that is over.
func (a *Attempt) AcceptsReport(from *member.Member, now time.Time) error {
	switch {
	case a.MemberID != from.ID:
		return fault.New(fault.Forbidden, "%s did not claim this attempt, and only the member who did may report on it", from.Handle)
	case a.Status != AttemptRunning:
		return leaseLost(a)
	case !a.LeaseExpiresAt.IsZero() && !a.LeaseExpiresAt.After(now):
		return fault.New(fault.LeaseLost, "the lease of attempt %d has expired; stop working on it", a.Number)
	}
	return nil
}

// AppendTo returns the text that the report adds to a log, and the log's size with it.
// What was sent before is left out. The text that passes the limit is replaced by a note, and nothing is added after that.
func (r *Report) AppendTo(log LogSize, limit int) (text string, after LogSize, err error) {
	text = r.Log
	if r.LogOffset != nil {
		repeated := log.Sent - *r.LogOffset
		if repeated < 0 {
			return "", log, badLogOffset(log, "logOffset is %d, but only %d bytes of log have arrived; send the rest first", *r.LogOffset, log.Sent)
		}
		if text = text[min(repeated, len(text)):]; text != "" && !utf8.RuneStart(text[0]) {
			return "", log, badLogOffset(log, "the log that has arrived ends at byte %d, inside a character of this text; logOffset counts bytes of UTF-8", log.Sent)
		}
	}
	log.Sent += len(text)
	if room := max(limit-log.Stored, 0); log.Cut {
		text = ""
	} else if len(text) > room {
		text, log.Cut = limits.Head(text, room), true
		text += fmt.Sprintf("\n[The log was cut here, after %d bytes (max-log-bytes).]\n", log.Stored+len(text))
	}
	log.Stored += len(text)
	return text, log, nil
}

func badLogOffset(log LogSize, format string, args ...any) error {
	return fault.Invalid("logOffset", format, args...).With("expectedOffset", log.Sent)
}
