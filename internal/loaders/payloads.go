package loaders

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Inputs and outputs can be large, so a batch takes only the siblings that the
// same field would select: results with a result, and inputs with an input.
const (
	// maxSiblingBytes is the largest payload that is fetched before it is asked for.
	maxSiblingBytes = 128 << 10
	// maxAheadBytes bounds the payloads that have been fetched and not asked for yet.
	maxAheadBytes = 16 << 20
	// firstGuessBytes is how much a batch may spend on other steps' values, before any has been asked for.
	firstGuessBytes = 256 << 10
)

var payloadsByKey = &relation[workflow.Key, jsontext.Value]{fetch: fromStore(store.Reader.Payloads)}

// Field is an input or output as one field of the schema shows it. The kind of field decides its siblings.
type Field struct {
	RunID uuid.UUID
	Blob  workflow.Blob
	// Pointer is the part of the value that the field shows.
	Pointer string

	kind fieldKind
	// name is the step's ID for an output, and the item's name for a context item.
	name string
}

type fieldKind int

const (
	inputField fieldKind = iota
	resultField
	outputField
	contextField
	questionField
)

// InputOf is a run's input.
func InputOf(run *workflow.Run) Field { return Field{RunID: run.ID, Blob: run.Input, kind: inputField} }

// ResultOf is a run's result.
func ResultOf(run *workflow.Run) Field {
	blob, pointer := run.ResultSource()
	return Field{RunID: run.ID, Blob: blob, Pointer: pointer, kind: resultField}
}

// OutputOf is a step run's output.
func OutputOf(step *workflow.StepRun) Field {
	return Field{RunID: step.Run.ID, Blob: step.Output, kind: outputField, name: step.StepID()}
}

// ValueOf is a context item's value.
func ValueOf(item *workflow.GivenValue) Field {
	return Field{RunID: item.Receiver.Run.ID, Blob: item.Blob, Pointer: item.Pointer, kind: contextField, name: item.Name}
}

// PartOf is a question's wording, schema or answer.
func PartOf(question *workflow.AskedQuestion, part workflow.Blob) Field {
	return Field{RunID: question.StepRun.Run.ID, Blob: part, kind: questionField}
}

func (f Field) key() workflow.Key { return workflow.Key{RunID: f.RunID, Number: f.Blob.Payload} }

// fields lists the fields of one kind, in all that has been seen.
func (s *seen) fields(kind fieldKind) (fields []Field) {
	switch kind {
	case inputField:
		fields = mapped(s.runs, InputOf)
	case resultField:
		fields = mapped(s.runs, ResultOf)
	case outputField:
		s.eachStep(func(run *workflow.Run, step *workflow.Step) { fields = append(fields, OutputOf(run.StepRun(step))) })
	case contextField:
		s.eachStep(func(run *workflow.Run, step *workflow.Step) {
			for _, item := range run.StepRun(step).Context() {
				fields = append(fields, ValueOf(&item))
			}
		})
	case questionField:
		s.eachStep(func(run *workflow.Run, step *workflow.Step) {
			for _, q := range run.StepRun(step).AskedQuestions() {
				fields = append(fields, PartOf(q, q.Wording), PartOf(q, q.Schema), PartOf(q, q.Reply))
			}
		})
	}
	return fields
}

// Value returns the whole input or output that a field shows. Its bytes are shared.
// It refuses to read more once the values asked for are more than an answer could carry.
func (l *Loaders) Value(field Field) (jsontext.Value, error) {
	if field.Blob.Payload == 0 {
		return field.Blob.Text, nil
	}
	var err error
	l.note(func(*seen) { err = l.payloads.ask(field, l.maxAnswerBytes) })
	if err != nil {
		return nil, err
	}
	if field.Blob.Size > maxSiblingBytes {
		return l.large.load(l.Shared, field.key())
	}
	return payloadsByKey.load(l.Shared, field.key(), func(s *seen) []workflow.Key { return l.payloads.readAhead(field, s) })
}

// payloadLedger tells the payloads that were asked for from those that were only fetched beside them.
type payloadLedger struct {
	// asked has every payload that has been fetched, and is true for those that were asked for.
	asked                  map[workflow.Key]bool
	askedBytes, aheadBytes int
}

func (p *payloadLedger) ask(field Field, limit int) error {
	asked, fetched := p.asked[field.key()]
	switch {
	case asked:
		return nil
	case p.askedBytes > limit:
		return limits.Exceeded("max-answer-bytes", limit, "ask for less at once: the inputs and outputs that this reads are over %d bytes", p.askedBytes)
	case fetched:
		p.aheadBytes -= field.Blob.Size
	case p.asked == nil:
		p.asked = map[workflow.Key]bool{}
	}
	p.asked[field.key()] = true
	p.askedBytes += field.Blob.Size
	return nil
}

// readAhead picks the payloads to fetch with one that was asked for. The same
// field of the other runs comes first. A query may select one step or all of
// them, so other steps' values are a guess, which may cost as much as has been asked for so far.
func (p *payloadLedger) readAhead(asked Field, s *seen) (keys []workflow.Key) {
	take := func(field Field, room int) (taken int) {
		size := field.Blob.Size
		if _, fetched := p.asked[field.key()]; fetched || field.Blob.Payload == 0 || size > min(room, maxSiblingBytes, maxAheadBytes-p.aheadBytes) {
			return 0
		}
		keys, p.asked[field.key()] = append(keys, field.key()), false
		p.aheadBytes += size
		return size
	}
	fields := s.fields(asked.kind)
	for _, field := range fields {
		if field.name == asked.name {
			take(field, maxAheadBytes)
		}
	}
	room := firstGuessBytes + p.askedBytes
	for _, field := range fields {
		room -= take(field, room)
	}
	return keys
}
