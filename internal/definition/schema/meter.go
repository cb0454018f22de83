package schema

import (
	"encoding/json"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/quorate-project/quorate/internal/definition/pattern"
)

// meter makes s take its price from the allowance before it checks a value. It does so
// through a format, which is the only hook that the library calls that early.
func (c *checker) meter(s *jsonschema.Schema) {
	price := 1 + len(sameValue(s)) + len(s.Required)/4 + len(s.Dependencies)
	for _, names := range s.DependentRequired {
		price += 1 + len(names)/4
	}
	if s.Enum != nil || s.Const != nil {
		// These are checked before the format is, so they move behind it.
		s.AllOf = append(s.AllOf, &jsonschema.Schema{DraftVersion: s.DraftVersion, Location: s.Location, Enum: s.Enum, Const: s.Const})
		if s.Enum != nil {
			price += comparisons(s.Enum.Values) / comparisonsInAStep
		}
		if s.Const != nil {
			price += comparisons(*s.Const) / comparisonsInAStep
		}
		s.Enum, s.Const = nil, nil
	}
	format := jsonschema.Format{Validate: func(any) error { return nil }}
	if s.Format != nil && s.Format.Name != "regex" {
		format = *s.Format
	}
	s.Format = &jsonschema.Format{Name: format.Name, Validate: func(value any) error {
		spend(&c.steps, price+breadth(s, value))
		return format.Validate(value)
	}}
}

const comparisonsInAStep = 32

// comparisons is the work of comparing value with another, counted in short strings.
func comparisons(value any) int {
	total := 1
	switch value := value.(type) {
	case json.Number:
		total = 2*comparisonsInAStep + digits(string(value))
	case string:
		total += len(value) / 256
	case []any:
		for _, item := range value {
			total += comparisons(item)
		}
	case map[string]any:
		for _, item := range value {
			total += 1 + comparisons(item)
		}
	}
	return total
}

// breadth is the work that s does on value itself, leaving out its subschemas'.
func breadth(s *jsonschema.Schema, value any) int {
	switch value := value.(type) {
	case json.Number:
		return digits(string(value)) / 8
	case string:
		return len(value) / 64
	case []any:
		if s.UniqueItems {
			return len(value) + comparisons(value)/(2*comparisonsInAStep)
		}
		return len(value)
	case map[string]any:
		return len(value) * (1 + len(s.PatternProperties)/4)
	}
	return 0
}

// spend unwinds to checker.run when the allowance is gone: the library has no other way to stop.
func spend(allowance *int, amount int) {
	if *allowance -= amount; *allowance < 0 {
		panic(errTooCostly)
	}
}

type meteredPattern struct {
	*pattern.Pattern
	checker *checker
}

func (p *meteredPattern) MatchString(text string) bool {
	matched := p.Match(text, &p.checker.matchSteps)
	spend(&p.checker.matchSteps, 0)
	return matched
}
