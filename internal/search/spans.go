package search

import (
	"encoding/binary"
	"time"

	"github.com/google/uuid"
)

// Runs are listed by when they were created. To list them by when they ended as well, the ended ones are indexed
// by how long they lasted, in classes. A run of a known class that ended at a known time was created in a known span.

// Span is a class of durations: from Least, and under Most.
type Span struct{ Least, Most time.Duration }

// Spans has each class, by its number. The first is for runs that seem to have ended before they began,
// because a clock was set back. The second is under a second, and the last reaches 136 years.
var Spans = func() []Span {
	const longest = 1 << 32 * time.Second
	spans := []Span{{-longest, 0}, {0, time.Second}}
	for spans[len(spans)-1].Most < longest {
		least := spans[len(spans)-1].Most
		spans = append(spans, Span{least, 4 * least})
	}
	return spans
}()

// SpanOf returns the class of a run that has ended. It measures from the millisecond with which the run's ID begins.
func SpanOf(runID uuid.UUID, endedAt time.Time) int {
	lasted := endedAt.Sub(time.UnixMilli(int64(binary.BigEndian.Uint64(runID[:]) >> 16)))
	class := 0
	for class < len(Spans)-1 && lasted >= Spans[class].Most {
		class++
	}
	return class
}
