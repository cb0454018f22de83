package schema

import (
	"errors"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/fault"
)

// maxMismatches bounds the list in one refusal.
const maxMismatches = 100

// Mismatch is one place where a value fails its schema.
type Mismatch struct {
	// Path is a JSON Pointer into the value. For a missing property, it is where that property belongs.
	Path string `json:"path"`
	// Message completes a sentence whose subject is the part at Path, such as "must be at least 1, not 0".
	Message string `json:"message"`
}

// mismatchError is Validate's error when it can say where the value fails.
type mismatchError struct {
	summary    string
	mismatches []Mismatch
}

func (e *mismatchError) Error() string { return e.summary }

// WithMismatches lists in a refusal's extensions each place that an error of Validate found, so that a form can mark its fields.
func WithMismatches(refusal *fault.Error, err error) *fault.Error {
	if found, ok := errors.AsType[*mismatchError](err); ok {
		return refusal.With("problems", found.mismatches)
	}
	return refusal
}

// mismatchesOf words the innermost causes of a failure, one for each property at fault.
func mismatchesOf(causes []*jsonschema.ValidationError) []Mismatch {
	var found []Mismatch
	add := func(tokens []string, message string) {
		if len(found) < maxMismatches {
			found = append(found, Mismatch{Path: wording.Clip(wording.PointerTo(tokens), maxMismatchPath), Message: message})
		}
	}
	var visit func([]*jsonschema.ValidationError)
	visit = func(causes []*jsonschema.ValidationError) {
		for _, cause := range slices.SortedStableFunc(slices.Values(causes), byLocation) {
			if len(found) == maxMismatches {
				return
			}
			names, message := propertiesAtFault(cause)
			for _, name := range names {
				add(append(slices.Clip(cause.InstanceLocation), name), message)
			}
			if other := alternativeToNull(cause); other != nil {
				visit(failures(other, false))
			} else if names == nil {
				add(cause.InstanceLocation, predicateOf(cause))
			}
		}
	}
	visit(causes)
	return found
}

// maxMismatchPath keeps a value's long keys from being repeated in every mismatch.
const maxMismatchPath = 1000

// typeNames are JSON's types as someone who fills in a form knows them.
var typeNames = map[string]string{
	"string": "text", "number": "a number", "integer": "a whole number", "boolean": "true or false",
	"array": "a list", "object": "an object", "null": "null",
}

// predicateOf words a failure as the rest of a sentence about the part that fails.
func predicateOf(err *jsonschema.ValidationError) string {
	switch k := err.ErrorKind.(type) {
	case *kind.Type:
		if k.Got == "null" {
			return "needs a value"
		}
		names := make([]string, len(k.Want))
		for i, want := range k.Want {
			names[i] = typeNames[want]
		}
		return "must be " + strings.Join(names, " or ")
	case *kind.FalseSchema, *kind.Not:
		return "is not allowed"
	case *kind.AnyOf, *kind.OneOf:
		return "must have one of the forms that the schema allows"
	}
	why := strings.TrimPrefix(describeFailure(err), "value ")
	if strings.HasPrefix(why, "must ") || strings.HasPrefix(why, "is ") {
		return why
	}
	return "does not meet the schema: " + why
}

// propertiesAtFault returns the properties that a failure of their object is really about, if any.
func propertiesAtFault(err *jsonschema.ValidationError) (names []string, message string) {
	switch k := err.ErrorKind.(type) {
	case *kind.Required:
		return k.Missing, "is required"
	case *kind.DependentRequired:
		return k.Missing, "is required when " + wording.Clip(k.Prop, wording.MaxQuoted) + " is given"
	case *kind.AdditionalProperties:
		return slices.Sorted(slices.Values(k.Properties)), "is not allowed"
	default:
		return nil, ""
	}
}

// alternativeToNull returns, for a failed choice between null and one other schema, why that other schema failed.
func alternativeToNull(err *jsonschema.ValidationError) *jsonschema.ValidationError {
	switch err.ErrorKind.(type) {
	case *kind.AnyOf, *kind.OneOf:
		others := slices.DeleteFunc(slices.Clone(err.Causes), func(cause *jsonschema.ValidationError) bool {
			wrongType, ok := cause.ErrorKind.(*kind.Type)
			return ok && slices.Equal(wrongType.Want, []string{"null"})
		})
		if len(others) == 1 {
			return others[0]
		}
	}
	return nil
}
