package generated

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/99designs/gqlgen/graphql"
)

// object stands in for graphql.FieldSet, which makes a map and a copy of each field to write an object.
type object struct {
	fields   []graphql.CollectedField
	Values   []graphql.Marshaler
	Invalids int
	// few holds the values of a small object, which then takes one allocation.
	few [4]graphql.Marshaler
}

func newObject(fields []graphql.CollectedField) *object {
	o := &object{fields: fields}
	if len(fields) <= len(o.few) {
		o.Values = o.few[:len(fields)]
	} else {
		o.Values = make([]graphql.Marshaler, len(fields))
	}
	return o
}

// Dispatch has nothing to do, since no field is resolved concurrently.
func (*object) Dispatch(context.Context) {}

// MarshalGQL implements graphql.Marshaler.
func (o *object) MarshalGQL(w io.Writer) {
	out, buffered := w.(*bytes.Buffer)
	if !buffered || o.mayRepeatKeys() {
		set := graphql.NewFieldSet(o.fields)
		set.Values = o.Values
		set.MarshalGQL(w)
		return
	}
	out.WriteByte('{')
	for i, value := range o.Values {
		key := out.AvailableBuffer()
		if i > 0 {
			key = append(key, ',')
		}
		out.Write(append(append(append(key, '"'), o.fields[i].Alias...), '"', ':')) // A GraphQL name needs no escapes.
		value.MarshalGQL(w)
	}
	out.WriteByte('}')
}

// mayRepeatKeys is true for fields that were selected on different types, which gqlgen does not always merge.
func (o *object) mayRepeatKeys() bool {
	for i := range o.fields {
		if o.fields[i].ObjectDefinition != o.fields[0].ObjectDefinition {
			return true
		}
	}
	return false
}

// text is a string as graphql.MarshalString writes it, but in about a quarter of the time if it needs no escapes.
type text string

// MarshalGQL implements graphql.Marshaler.
func (t text) MarshalGQL(w io.Writer) {
	out, buffered := w.(*bytes.Buffer)
	if !buffered || t.needsEscapes() {
		graphql.MarshalString(string(t)).MarshalGQL(w)
		return
	}
	out.Grow(len(t) + 2)
	out.Write(append(append(append(out.AvailableBuffer(), '"'), t...), '"'))
}

func (t text) needsEscapes() bool {
	for i := range len(t) {
		if c := t[i]; c < ' ' || c == '"' || c == '\\' {
			return true
		}
	}
	return false
}

// maxScratchBytes is the size up to which an answer is written to a reused buffer and copied, in place of growing a new one.
const maxScratchBytes = 512 << 10

var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// respond writes an answer's data to memory of its own.
func respond(data graphql.Marshaler) *graphql.Response {
	out := scratch.Get().(*bytes.Buffer)
	data.MarshalGQL(out)
	if out.Cap() > maxScratchBytes {
		return &graphql.Response{Data: out.Bytes()}
	}
	response := &graphql.Response{Data: bytes.Clone(out.Bytes())}
	out.Reset()
	scratch.Put(out)
	return response
}
