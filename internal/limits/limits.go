// Package limits holds the bounds on what callers may store and list.
// The bounds on requests and documents are in package httpapi.
package limits

import (
	"strings"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// Limits are settings of the server. The name in a refusal is the setting's flag.
type Limits struct {
	DefinitionBytes int // max-definition-bytes
	PayloadBytes    int // max-payload-bytes: a run's input, a step's output
	JSONDepth       int // max-json-depth
	CommentBytes    int // max-comment-bytes: comments, notes, reasons
	NameBytes       int // max-name-bytes: handles, keys, titles, outside IDs
	LogBytes        int // max-log-bytes: what is kept of one attempt's log
	PageSize        int // max-page-size
	Seats           int // max-seats: in one run
	Items           int // max-items: in one for_each
	Depth           int // max-run-depth: of children below a root run
	Questions       int // max-questions: in one round of a task
	QueuedCommands  int // max-queued-commands: waiting for a commit, in one space
}

// Default returns the documented defaults.
func Default() Limits {
	return Limits{
		DefinitionBytes: 1 << 20,
		PayloadBytes:    4 << 20,
		JSONDepth:       128,
		CommentBytes:    64 << 10,
		NameBytes:       255,
		LogBytes:        1 << 20,
		PageSize:        500,
		Seats:           1000,
		Items:           10000,
		Depth:           10,
		Questions:       20,
		QueuedCommands:  10000,
	}
}

// Exceeded returns LIMIT_EXCEEDED for a setting; what describes the offending size.
func Exceeded(setting string, limit int, what string, args ...any) *fault.Error {
	return fault.New(fault.LimitExceeded, what+"; the limit is %d (%s)", append(args, limit, setting)...).With("limit", setting)
}

// Checker checks the fields of one input and remembers the first refusal.
// Its methods make plain text storable in place: U+0000 and invalid UTF-8 become U+FFFD.
type Checker struct {
	limits Limits
	err    error
	bytes  int
}

// Check starts checking one input.
func (l Limits) Check() *Checker { return &Checker{limits: l} }

// Err returns the first refusal, if any.
func (c *Checker) Err() error { return c.err }

// Bytes is the size of the payloads checked so far.
func (c *Checker) Bytes() int { return c.bytes }

// Refuse records err unless an earlier check has failed.
func (c *Checker) Refuse(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Name checks a short text such as a title or key. Nil is allowed.
func (c *Checker) Name(field string, text *string) {
	c.text(field, text, "max-name-bytes", c.limits.NameBytes)
}

// Comment checks a comment, note, reason or description. Nil is allowed.
func (c *Checker) Comment(field string, text *string) {
	c.text(field, text, "max-comment-bytes", c.limits.CommentBytes)
}

// Document checks a text that may be as long as a definition. Nil is allowed.
func (c *Checker) Document(field string, text *string) {
	c.text(field, text, "max-definition-bytes", c.limits.DefinitionBytes)
}

// Cut shortens an error message to the length of a comment. It never refuses.
func (c *Checker) Cut(text *string) { *text = Head(Storable(*text), c.limits.CommentBytes) }

// Head returns as many whole characters from the start of a text as fit in the given bytes.
func Head(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "")
}

// Payload checks a run's input or a step's output.
func (c *Checker) Payload(field string, value jsontext.Value) {
	c.bytes += len(value)
	if len(value) > c.limits.PayloadBytes {
		c.Refuse(Exceeded("max-payload-bytes", c.limits.PayloadBytes, "%s is %d bytes", field, len(value)).With("field", field))
	} else if depth := value.Depth(); depth > c.limits.JSONDepth {
		c.Refuse(Exceeded("max-json-depth", c.limits.JSONDepth, "%s is nested %d deep", field, depth).With("field", field))
	}
}

// Range checks that a number lies between low and high, both included.
func (c *Checker) Range(field string, n, low, high int) {
	if n < low || n > high {
		c.Refuse(fault.Invalid(field, "%s must be from %d to %d, not %d", field, low, high, n))
	}
}

func (c *Checker) text(field string, text *string, setting string, limit int) {
	if text == nil {
		return
	}
	if len(*text) > limit {
		c.Refuse(Exceeded(setting, limit, "%s is %d bytes", field, len(*text)).With("field", field))
		return
	}
	*text = Storable(*text)
}

// Storable replaces what PostgreSQL's text cannot hold with U+FFFD.
func Storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}
