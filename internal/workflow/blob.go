package workflow

import "github.com/quorate-project/quorate/internal/jsontext"

// inlineBytes is the largest value that travels with the run's live state.
const inlineBytes = 400

// Blob is an input or output. A small one is its text; a larger one is stored
// once, as a numbered payload of the run. The zero Blob is null.
type Blob struct {
	Text    jsontext.Value `json:"text,omitempty"`
	Payload int            `json:"payload,omitempty"`
	Size    int            `json:"size,omitempty"`
}

// IsZero reports whether the value is null.
func (b Blob) IsZero() bool { return b.Payload == 0 && len(b.Text) == 0 }

// Payload is a large value to store.
type Payload struct {
	Number int
	Text   jsontext.Value
}

func (t *turn) keep(value jsontext.Value) Blob {
	if value.IsNull() {
		return Blob{}
	}
	if len(value) <= inlineBytes {
		return Blob{Text: value}
	}
	t.Issued.Payloads++
	t.writes.Payloads = append(t.writes.Payloads, Payload{t.Issued.Payloads, value})
	return Blob{Payload: t.Issued.Payloads, Size: len(value)}
}

func (t *turn) read(blob Blob) jsontext.Value {
	if blob.Payload == 0 {
		return blob.Text
	}
	for _, payload := range t.writes.Payloads {
		if payload.Number == blob.Payload {
			return payload.Text
		}
	}
	key := Key{t.ID, blob.Payload}
	if blob.Payload <= t.inheritedPayloads {
		key.RunID = t.RetryOfID
	}
	value := t.env.Facts.Payload(key)
	t.lacksPayload = t.lacksPayload || len(value) == 0
	return value
}

// readOf reads a value of another run.
func (t *turn) readOf(other *Run, blob Blob) jsontext.Value {
	if blob.Payload == 0 {
		return blob.Text
	}
	return t.env.Facts.Payload(Key{other.ID, blob.Payload})
}
