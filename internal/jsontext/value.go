// Package jsontext handles users' JSON as text, so that no digit or character is lost.
package jsontext

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// Value is valid JSON text. The empty Value reads as null.
type Value []byte

// From encodes a Go value. Numbers must be json.Number to keep every digit.
func From(value any) (Value, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

// Must is From for the server's own types, which always encode.
func Must(value any) Value {
	text, err := From(value)
	if err != nil {
		panic(fmt.Errorf("encode %T: %w", value, err))
	}
	return text
}

// IsNull reports whether v is absent or null.
func (v Value) IsNull() bool { return len(v) == 0 || string(v) == "null" }

// Decode returns v as maps, slices, strings, json.Number, booleans and nil.
func (v Value) Decode() (any, error) {
	if v.IsNull() {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(v))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	return value, err
}

// Text returns a string as it is, and any other value as JSON.
func (v Value) Text() string {
	if v.IsNull() {
		return "null"
	}
	var text string
	if v[0] == '"' && json.Unmarshal(v, &text) == nil {
		return text
	}
	return string(v)
}

// Depth is how many arrays and objects lie around the innermost value.
func (v Value) Depth() int {
	depth, deepest, quoted := 0, 0, false
	for i := 0; i < len(v); i++ {
		switch c := v[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}

// MarshalJSON returns the text itself.
func (v Value) MarshalJSON() ([]byte, error) {
	if len(v) == 0 {
		return []byte("null"), nil
	}
	return v, nil
}

// UnmarshalJSON keeps a copy of the text.
func (v *Value) UnmarshalJSON(text []byte) error {
	*v = bytes.Clone(text)
	return nil
}
