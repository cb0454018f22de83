package loaders

import (
	"sync"
	"unsafe"
	"weak"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// largePayloads remembers large values only for as long as some answer is using them. Subscribers
// share loaders until the next change, however far off that is, and nothing counts what those hold.
type largePayloads struct {
	// values maps a workflow.Key to a weakValue.
	values sync.Map
}

// weakValue points to the bytes themselves, which any slice of them keeps alive.
type weakValue struct {
	start  weak.Pointer[byte]
	length int
}

// load returns a value that is still in memory, or else reads it. Callers that ask at once share one read.
func (p *largePayloads) load(s *Shared, key workflow.Key) (jsontext.Value, error) {
	if found, ok := p.values.Load(key); ok {
		known := found.(weakValue)
		if start := known.start.Value(); start != nil {
			return unsafe.Slice(start, known.length), nil
		}
	}
	value, err := payloadsByKey.load(s, key, alone)
	if len(value) > 0 {
		p.values.Store(key, weakValue{weak.Make(&value[0]), len(value)})
		payloadsByKey.in(s).Clear(s.ctx, key)
	}
	return value, err
}
