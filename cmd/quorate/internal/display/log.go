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

// Logger returns a logger that writes each record to p as a sentence, after calling before.
func (p *Printer) Logger(before func()) *slog.Logger {
	return slog.New(logHandler{printer: p, before: before})
}

type logHandler struct {
	printer *Printer
	before  func()
	attrs   []slog.Attr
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
	h.before()
	h.printer.Line(Cell{strings.Join(parts, ": "), Yellow})
	return nil
}

// Lines passes another program's output on, line by line, each after a label.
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
		l.Printer.Line(Cell{l.Label, Faint}, Cell{Text: string(l.pending)})
		l.pending = l.pending[:0]
	}
}
