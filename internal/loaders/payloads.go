package loaders

import (
	"context"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	// A payload over siblingPayloadBytes is fetched only when it is asked for.
	siblingPayloadBytes = 128 << 10
	payloadBatchBytes   = 16 << 20
)

// Value returns an input or output. Its bytes are shared.
func (l *Loaders) Value(runID uuid.UUID, blob workflow.Blob) (jsontext.Value, error) {
	if blob.Payload == 0 {
		return blob.Text, nil
	}
	siblings := l.smallPayloads
	if blob.Size > siblingPayloadBytes {
		siblings = alone
	}
	return l.payloads.load(l, workflow.Key{RunID: runID, Number: blob.Payload}, siblings, l.fetchPayloads)
}

// fetchPayloads refuses to hold more than an answer could carry, before it is in memory.
func (l *Loaders) fetchPayloads(ctx context.Context, keys []workflow.Key) (map[workflow.Key]jsontext.Value, error) {
	l.payloadTurn.Lock()
	defer l.payloadTurn.Unlock()
	if l.payloadBytes > l.maxAnswerBytes {
		return nil, limits.Exceeded("max-answer-bytes", l.maxAnswerBytes, "ask for less at once: the inputs and outputs that this reads are over %d bytes", l.payloadBytes)
	}
	found, err := l.db.Payloads(ctx, keys)
	for _, text := range found {
		l.payloadBytes += len(text)
	}
	return found, err
}

func (l *Loaders) smallPayloads(s *seen) []workflow.Key {
	var keys []workflow.Key
	size := 0
	name := func(runID uuid.UUID, blob workflow.Blob) {
		key := workflow.Key{RunID: runID, Number: blob.Payload}
		if blob.Payload != 0 && blob.Size <= siblingPayloadBytes && size < payloadBatchBytes && l.payloads.thunks[key] == nil {
			keys, size = append(keys, key), size+blob.Size
		}
	}
	for _, run := range s.runs {
		name(run.ID, run.Input)
	}
	s.eachStep(func(runID uuid.UUID, step *workflow.Step) {
		name(runID, step.Output)
		for _, item := range step.Given {
			name(runID, item.Blob)
		}
	})
	return keys
}
