package httpapi

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"

	"github.com/quorate-project/quorate/internal/document"
	"github.com/quorate-project/quorate/internal/limits"
)

const (
	// memoryPerCost is roughly what a unit of cost takes while an answer is built.
	memoryPerCost = 400
	// reserveStep is how often, in units of cost, the meter reserves memory for fields.
	reserveStep = 256
	// largeValueBytes is the size from which a value's memory is reserved.
	largeValueBytes = 256
	// memoryPerReservedByte allows for a task's context to be selected twice, as text and in its message.
	memoryPerReservedByte = 2 * (1 + memoryPerByte)
)

// errStopped is what each field gives once the meter has stopped the answer. It is never shown.
var errStopped = errors.New("the answer was stopped")

// meter measures an answer as it is resolved, and stops it at a limit. gqlgen writes an answer
// only once all of it is resolved, so one that is stopped here is never held in memory as text.
type meter struct {
	maxCost, maxBytes int
	memory            memoryShare

	cost, bytes, expected atomic.Int64
	stopped               atomic.Pointer[error]

	mu sync.Mutex
	// spare is memory that Prepare or Reserve has taken, and that the answer has not used yet.
	spare int
}

// resolve measures a field that gqlgen's own code resolves.
func (m *meter) resolve(ctx context.Context, next graphql.Resolver) (any, error) {
	if err := m.Stopped(); err != nil {
		return nil, err
	}
	result, err := next(ctx)
	if stopped := m.Count(ctx, result); stopped != nil {
		return nil, stopped
	}
	return result, err
}

// Stopped implements limits.FieldCounter.
func (m *meter) Stopped() error { return m.stopFor(nil) }

// Count implements limits.FieldCounter. It runs for every field, and so must stay cheap.
func (m *meter) Count(ctx context.Context, result any) error {
	cost, bytes := weigh(result)
	if reason := m.add(ctx, cost, bytes); reason != nil {
		return m.stopFor(reason)
	}
	return nil
}

// Expect implements limits.Answer. Copies are counted apart from results, and may add up to
// twice the limit, as a resolver may copy a value once to pick a part of it and again to show that.
func (m *meter) Expect(ctx context.Context, bytes int) (err error) {
	if int(m.expected.Add(int64(bytes))) > 2*m.maxBytes {
		err = m.tooLarge()
	} else if bytes >= largeValueBytes {
		err = m.use(ctx, bytes)
	}
	return m.stopFor(err)
}

// Prepare implements limits.Answer.
func (m *meter) Prepare(ctx context.Context, bytes int) error {
	if bytes < largeValueBytes {
		return nil
	}
	return m.stopFor(m.keepSpare(bytes*memoryPerByte, func(lacking int) error { return m.memory.take(ctx, lacking) }))
}

// Reserve implements limits.Answer. A refusal does not stop the answer, which may still report what the mutation did.
func (m *meter) Reserve(bytes int) error {
	return m.keepSpare(bytes*memoryPerReservedByte, m.memory.guarantee)
}

// keepSpare raises the spare memory to the given size, by taking what it lacks.
func (m *meter) keepSpare(bytes int, take func(lacking int) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	lacking := max(0, bytes-m.spare)
	if err := take(lacking); err != nil {
		return err
	}
	m.spare += lacking
	return nil
}

// use takes memory for the answer, from the spare memory first.
func (m *meter) use(ctx context.Context, bytes int) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	covered := min(bytes, m.spare)
	m.spare -= covered
	return m.memory.take(ctx, bytes-covered)
}

// stopFor stops the answer unless reason is nil. It returns errStopped if the answer is stopped, for any reason.
func (m *meter) stopFor(reason error) error {
	if reason != nil {
		m.stopped.CompareAndSwap(nil, new(reason))
	}
	if m.stopped.Load() != nil {
		return errStopped
	}
	return nil
}

func (m *meter) add(ctx context.Context, cost, bytes int) error {
	total := int(m.cost.Add(int64(cost)))
	if total > m.maxCost {
		return limits.Exceeded("max-query-cost", m.maxCost, "the answer has too many objects and fields (ask for smaller pages or fewer nested lists)")
	}
	if bytes > 0 && int(m.bytes.Add(int64(bytes))) > m.maxBytes {
		return m.tooLarge()
	}
	memory := (total/reserveStep - (total-cost)/reserveStep) * reserveStep * memoryPerCost
	if bytes >= largeValueBytes {
		memory += bytes * memoryPerByte
	}
	if memory == 0 {
		return nil
	}
	return m.use(ctx, memory)
}

// finish returns why the answer with the given data must not be sent, or nil. It readies m for the next answer.
func (m *meter) finish(data []byte) error {
	m.cost.Store(0)
	m.bytes.Store(0)
	m.expected.Store(0)
	m.mu.Lock()
	m.memory.built(cap(data), m.spare)
	m.spare = 0
	m.mu.Unlock()
	if reason := m.stopped.Swap(nil); reason != nil {
		return *reason
	}
	if len(data) > m.maxBytes {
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
		return document.FieldCost, value.Len()
	}
	if value.Kind() != reflect.Slice {
		return document.FieldCost, 0
	}
	switch value.Type().Elem().Kind() {
	case reflect.Uint8:
		return document.FieldCost, value.Len()
	case reflect.String:
		for i := range value.Len() {
			bytes += value.Index(i).Len()
		}
		return document.FieldCost + value.Len(), bytes
	default:
		return document.FieldCost + value.Len()*document.ItemCost, 0
	}
}
