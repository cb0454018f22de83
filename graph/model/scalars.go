// Package model holds what the schema needs beyond the domain's own types.
package model

import (
	"io"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// MarshalDateTime writes a time in UTC with six decimals, so that times sort as text. The zero time is null.
func MarshalDateTime(at time.Time) graphql.Marshaler {
	if at.IsZero() {
		return graphql.Null
	}
	return graphql.WriterFunc(func(w io.Writer) {
		_, _ = w.Write(at.UTC().AppendFormat(make([]byte, 0, 32), `"2006-01-02T15:04:05.000000Z"`))
	})
}

// UnmarshalDateTime reads an RFC 3339 timestamp with any offset. Its T and Z may be in lower case.
func UnmarshalDateTime(value any) (time.Time, error) {
	text, _ := value.(string)
	at, err := time.Parse(time.RFC3339Nano, strings.ToUpper(text))
	if err != nil || at.UTC().Year() < 1970 || at.UTC().Year() > 9999 {
		return time.Time{}, fault.New(fault.InvalidInput, "a DateTime is an RFC 3339 timestamp from 1970 on, such as \"2030-01-31T09:30:00Z\"")
	}
	return at, nil
}

// MarshalJSON writes users' JSON as the text that it is.
func MarshalJSON(value jsontext.Value) graphql.Marshaler {
	if value.IsNull() {
		return graphql.Null
	}
	return graphql.WriterFunc(func(w io.Writer) { _, _ = w.Write(value) })
}

// UnmarshalJSON takes a value whose numbers are json.Number, so that they keep every digit.
func UnmarshalJSON(value any) (jsontext.Value, error) {
	text, err := jsontext.From(value)
	if err != nil {
		return nil, fault.New(fault.InvalidInput, "the value is not JSON: %v", err)
	}
	return text, nil
}

// MarshalOptional writes the empty text as null.
func MarshalOptional(text workflow.Optional) graphql.Marshaler {
	if text == "" {
		return graphql.Null
	}
	return graphql.MarshalString(string(text))
}

// UnmarshalOptional is the reverse, which gqlgen requires of every scalar.
func UnmarshalOptional(value any) (workflow.Optional, error) {
	text, err := graphql.UnmarshalString(value)
	return workflow.Optional(text), err
}
