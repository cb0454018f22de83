// Package schema compiles JSON Schemas and checks values against them, with a
// bound on the work. It also finds likely mistakes in a schema, and says what one rules out.
package schema

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/quorate-project/quorate/internal/definition/pattern"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// Schema is a JSON Schema for an input or an output. A nil Schema accepts anything.
type Schema struct {
	text jsontext.Value

	// mu guards checker, which meters one validation at a time.
	mu      sync.Mutex
	checker *checker
}

// JSON returns the schema as written: numbers keep every digit, and keys their order.
func (s *Schema) JSON() jsontext.Value {
	if s == nil {
		return nil
	}
	return s.text
}

// MarshalJSON returns the schema itself.
func (s *Schema) MarshalJSON() ([]byte, error) { return s.text, nil }

// UnmarshalJSON keeps the text, to compile at first use.
func (s *Schema) UnmarshalJSON(text []byte) error {
	s.text = bytes.Clone(text)
	return nil
}

// Validate returns nil if v meets the schema. Otherwise its error is one
// short sentence that names where v fails, such as `at /amount: …`.
func (s *Schema) Validate(v jsontext.Value) error {
	if s == nil {
		return nil
	}
	value, err := v.Decode()
	if err != nil {
		return fmt.Errorf("the value is not JSON: %w", err)
	}
	if tokens, found := findHugeNumber(value); found {
		return errors.New(located(tokens, HugeNumber))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.load(); err != nil {
		return fmt.Errorf("the stored schema no longer compiles: %w", err)
	}
	return s.checker.check(value, v)
}

// load compiles a stored schema, once. The caller holds mu.
func (s *Schema) load() (err error) {
	if s.checker == nil {
		s.checker, err = newChecker(s.text, pattern.NewSet())
	}
	return err
}
