package httpapi

import (
	"context"
	"errors"
	"reflect"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"

	"github.com/quorate-project/quorate/internal/limits"
)

const (
	// memoryPerCost is roughly what a unit of cost takes while an answer is built.
	memoryPerCost = 400
	// reserveStep is how often, in units of cost, the meter reserves memory for fields.
	reserveStep = 256
	// largeValueBytes is the size from which a value's memory is reserved.
	largeValueBytes = 256
)

// errStopped is what each field gives once the meter has stopped the answer. It is never shown.
var errStopped = errors.New("the answer was stopped")

// meter measures an answer as it is resolved, and stops it at a limit. gqlgen writes an answer
// only once all of it is resolved, so one that is stopped here is never held in memory as text.
type meter struct {
	maxCost, maxBytes int
	// memory is nil for a subscription, which must not end because the server is busy for a moment.
	memory *reservation
	// inner holds the extensions' field interceptors, if there are any.
	inner graphql.FieldMiddleware

	cost, bytes, expected atomic.Int64
	stopped               atomic.Pointer[error]
}

// resolve runs for every field, and so must stay cheap.
func (m *meter) resolve(ctx context.Context, next graphql.Resolver) (result any, err error) {
	if m.stopped.Load() != nil {
		return nil, errStopped
	}
	if m.inner == nil {
		result, err = next(ctx)
	} else {
		result, err = m.inner(ctx, next)
	}
	if reason := m.add(weigh(result)); reason != nil {
		m.stop(reason)
		return nil, errStopped
	}
	return result, err
}

// Expect implements limits.Answer. Copies are counted apart from results, and may add up to
// twice the limit, as a resolver may copy a value once to pick a part of it and again to show that.
func (m *meter) Expect(bytes int) error {
	if int(m.expected.Add(int64(bytes))) > 2*m.maxBytes {
		m.stop(m.tooLarge())
	} else if bytes >= largeValueBytes && m.memory != nil {
		if err := m.memory.grow(bytes); err != nil {
			m.stop(err)
		}
	}
	if m.stopped.Load() != nil {
		return errStopped
	}
	return nil
}

func (m *meter) stop(reason error) { m.stopped.CompareAndSwap(nil, &reason) }

func (m *meter) add(cost, bytes int) error {
	total := int(m.cost.Add(int64(cost)))
	if total > m.maxCost {
		return limits.Exceeded("max-query-cost", m.maxCost, "the answer has too many objects and fields (ask for smaller pages or fewer nested lists)")
	}
	if bytes > 0 && int(m.bytes.Add(int64(bytes))) > m.maxBytes {
		return m.tooLarge()
	}
	reserve := (total/reserveStep - (total-cost)/reserveStep) * reserveStep * memoryPerCost
	if bytes >= largeValueBytes {
		reserve += bytes * memoryPerByte
	}
	if reserve == 0 || m.memory == nil {
		return nil
	}
	return m.memory.grow(reserve)
}

// finish returns why the answer, whose data has the given length, must not be sent. It readies m for the next one.
func (m *meter) finish(length int) error {
	m.cost.Store(0)
	m.bytes.Store(0)
	m.expected.Store(0)
	if reason := m.stopped.Swap(nil); reason != nil {
		return *reason
	}
	if length > m.maxBytes {
		return m.tooLarge()
	}
	return nil
}

func (m *meter) tooLarge() error {
	return limits.Exceeded("max-answer-bytes", m.maxBytes, "the answer is too large (ask for smaller pages or fewer large fields)")
}

// weigh returns what a field's result adds to an answer, apart from the fields within it.
func weigh(result any) (cost, bytes int) {
	value := reflect.Indirect(reflect.ValueOf(result))
	if value.Kind() == reflect.String {
		return fieldCost, value.Len()
	}
	if value.Kind() != reflect.Slice {
		return fieldCost, 0
	}
	switch value.Type().Elem().Kind() {
	case reflect.Uint8:
		return fieldCost, value.Len()
	case reflect.String:
		for i := range value.Len() {
			bytes += value.Index(i).Len()
		}
		return fieldCost + value.Len(), bytes
	default:
		return fieldCost + value.Len()*itemCost, 0
	}
}
