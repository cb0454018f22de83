package generated

import (
	"bytes"
	"context"
	"io"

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
