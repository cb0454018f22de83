package workflow

import (
	"bytes"
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// memo keeps a command's slow work on large values, such as validations and
// digests, since the command is applied again whenever facts were missing.
// So one command must not be applied from two goroutines at once.
type memo struct {
	results map[memoKey]memoEntry
}

// memoKey names a piece of work by the part of the plan that asks for it.
type memoKey struct {
	work string
	of   any
}

type memoEntry struct {
	values []jsontext.Value
	result any
}

func (m *memo) memory() *memo { return m }

// remember does the work, unless it was last done for the same key on the same values. A nil memo keeps nothing.
func remember[T any](m *memo, key memoKey, values []jsontext.Value, work func() T) T {
	if m == nil {
		return work()
	}
	same := func(a, b jsontext.Value) bool { return bytes.Equal(a, b) }
	if known, found := m.results[key]; found && slices.EqualFunc(known.values, values, same) {
		result, _ := known.result.(T) // A nil error is stored as nil.
		return result
	}
	if m.results == nil {
		m.results = map[memoKey]memoEntry{}
	}
	result := work()
	m.results[key] = memoEntry{values, result}
	return result
}

func (m *memo) validate(schema *definition.Schema, value jsontext.Value) error {
	if schema == nil {
		return nil
	}
	return remember(m, memoKey{"validation", schema}, []jsontext.Value{value}, func() error { return schema.Validate(value) })
}
