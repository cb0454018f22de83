package display

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
)

// longestLine is where Lines breaks a line that does not end.
const longestLine = 16 << 10

// Logger returns a logger that writes each record to notes as a sentence, above whatever out shows live.
// It drops a record that repeats the last, as when several workers lose the same server.
func Logger(notes, out *Printer) *slog.Logger {
	return slog.New(logHandler{notes: notes, out: out, last: new("")})
}

type logHandler struct {
	notes, out *Printer
	// last is guarded by out's lock.
	last  *string
	attrs []slog.Attr
}

func (logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
func (h logHandler) WithGroup(string) slog.Handler                  { return h }

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.attrs = slices.Concat(h.attrs, attrs)
	return h
}

func (h logHandler) Handle(_ context.Context, record slog.Record) error {
	parts := []string{record.Message}
	record = record.Clone()
	record.AddAttrs(h.attrs...)
	record.Attrs(func(attr slog.Attr) bool {
		parts = append(parts, attr.Value.String())
		return true
	})
	h.out.above(func() {
		if sentence := strings.Join(parts, ": "); sentence != *h.last {
			*h.last = sentence
			h.notes.Line(Cell{sentence, Yellow})
		}
	})
	return nil
}

// Lines passes another program's output on, line by line, each after the label if there is one.
type Lines struct {
	Printer *Printer
	Label   string
	pending []byte
}

func (l *Lines) Write(chunk []byte) (int, error) {
	for piece := range bytes.Lines(chunk) {
		l.pending = append(l.pending, piece...)
		if bytes.HasSuffix(piece, []byte("\n")) || len(l.pending) > longestLine {
			l.Flush()
		}
	}
	return len(chunk), nil
}

// Flush writes a last line that has no end.
func (l *Lines) Flush() {
	if len(l.pending) > 0 {
		line := strings.TrimSuffix(Text(string(l.pending)), "\n")
		if l.Label != "" {
			line = l.Printer.paint(Line(l.Label), Faint) + " " + line
		}
		l.Printer.write(line + "\n")
		l.pending = l.pending[:0]
	}
}
