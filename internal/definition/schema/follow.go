package schema

import (
	"maps"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// maxFollowed is how many keys of a path Follow looks at.
const maxFollowed = 16

// Field is what a schema says of one key on a path into its values.
type Field struct {
	// RuledOut means that no valid value has the key.
	RuledOut bool
	// Listed means that the schema describes the key's value.
	Listed bool
	// Siblings are the names that the schema lists at this level, sorted.
	Siblings []string
	// Default is the key's default, if it has one and is not required.
	Default jsontext.Value
}

// Follow says what the schema knows of each key of a path. It stops after a key
// that is ruled out, or whose value the schema leaves open. A nil Schema knows nothing.
func (s *Schema) Follow(path []string) (fields []Field) {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.load() != nil {
		return nil
	}
	level := []*jsonschema.Schema{s.checker.schema}
	for _, key := range path[:min(len(path), maxFollowed)] {
		search := &keySearch{key: key, answers: map[*jsonschema.Schema]answer{}}
		found := search.anyOf(level)
		slices.Sort(search.siblings)
		field := Field{RuledOut: !found.possible, Listed: search.listed, Siblings: slices.Compact(search.siblings)}
		if i := slices.IndexFunc(search.inner, func(s *jsonschema.Schema) bool { return s.Default != nil }); i >= 0 && !search.required {
			field.Default = jsontext.Must(*search.inner[i].Default)
		}
		if fields = append(fields, field); !found.possible || !found.described {
			break
		}
		level = search.inner
	}
	return fields
}

// keySearch asks each subschema that applies to one value about one key. Where
// the subschemas are too intricate to be sure, it finds the key possible.
type keySearch struct {
	key     string
	answers map[*jsonschema.Schema]answer
	// inner are the subschemas that may apply to the key's value.
	inner            []*jsonschema.Schema
	siblings         []string
	listed, required bool
}

type answer struct {
	// possible means that a valid value may have the key, and described that one of inner then applies to it.
	possible, described bool
}

func (k *keySearch) anyOf(choices []*jsonschema.Schema) answer {
	result := answer{described: true}
	for _, choice := range choices {
		if one := k.ask(choice); one.possible {
			result = answer{true, result.described && one.described}
		}
	}
	return result
}

func (k *keySearch) ask(s *jsonschema.Schema) answer {
	if known, ok := k.answers[s]; ok {
		return known
	}
	result := k.own(s)
	and := func(other answer) {
		result = answer{result.possible && other.possible, result.described || other.described}
	}
	for _, part := range withSchemas(slices.Clone(s.AllOf), s.Ref) {
		and(k.ask(part))
	}
	for _, choices := range [][]*jsonschema.Schema{s.AnyOf, s.OneOf} {
		if len(choices) > 0 {
			and(k.anyOf(choices))
		}
	}
	// The other subschemas apply only to some values, so they can list a key but never rule it out.
	for _, part := range sameValue(s) {
		k.ask(part)
	}
	if isFalse(s.UnevaluatedProperties) && !k.listed && !mayBe(s, "array") {
		result.possible = false
	}
	k.answers[s] = result
	return result
}

// own answers from the keywords of s itself.
func (k *keySearch) own(s *jsonschema.Schema) answer {
	k.siblings = slices.AppendSeq(k.siblings, maps.Keys(s.Properties))
	if slices.Contains(s.Required, k.key) {
		k.required, k.listed = true, true
	}
	var inner []any
	if mayBe(s, "object") {
		inner = append(inner, k.property(s))
	}
	if index, err := strconv.Atoi(k.key); err == nil && index >= 0 && mayBe(s, "array") {
		inner = append(inner, item(s, index))
	}
	result := answer{described: true}
	for _, value := range inner {
		switch sub, isSchema := value.(*jsonschema.Schema); {
		case value == false || isFalse(sub):
		case isSchema && sub != nil:
			k.inner, k.listed, result.possible = append(k.inner, sub), true, true
		default:
			result = answer{possible: true}
		}
	}
	return result
}

// property returns what applies to the key in an object: a schema, a boolean or nil.
func (k *keySearch) property(s *jsonschema.Schema) any {
	if listed := s.Properties[k.key]; listed != nil {
		return listed
	}
	if len(s.PatternProperties) > 0 || s.AdditionalProperties == true {
		k.listed = true
		return nil
	}
	return s.AdditionalProperties
}

// item is property for an index of an array.
func item(s *jsonschema.Schema, index int) any {
	tuple, _ := s.Items.([]*jsonschema.Schema)
	switch {
	case s.MaxItems != nil && index >= *s.MaxItems:
		return false
	case index < len(s.PrefixItems):
		return s.PrefixItems[index]
	case index < len(tuple):
		return tuple[index]
	case tuple != nil:
		return s.AdditionalItems
	case s.Items2020 != nil:
		return s.Items2020
	}
	return s.Items
}

func isFalse(s *jsonschema.Schema) bool { return s != nil && s.Bool != nil && !*s.Bool }

func mayBe(s *jsonschema.Schema, typeName string) bool {
	return !isFalse(s) && (s.Types == nil || slices.Contains(s.Types.ToStrings(), typeName))
}
