package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

func located(tokens []string, why string) string {
	if len(tokens) == 0 {
		return why
	}
	return "at " + wording.Printable(wording.PointerTo(tokens), wording.MaxQuoted) + ": " + why
}

// failures returns the innermost causes of a failure.
// With intoChoices, an anyOf or oneOf stands for the alternative that got furthest.
func failures(err *jsonschema.ValidationError, intoChoices bool) []*jsonschema.ValidationError {
	var found []*jsonschema.ValidationError
	var collect func(*jsonschema.ValidationError)
	collect = func(err *jsonschema.ValidationError) {
		causes := err.Causes
		switch err.ErrorKind.(type) {
		case *kind.AnyOf, *kind.OneOf:
			if causes = nil; intoChoices && len(err.Causes) > 0 {
				causes = []*jsonschema.ValidationError{slices.MaxFunc(err.Causes, byReach)}
			}
		case *kind.Contains, *kind.MinContains, *kind.PropertyNames:
			causes = nil
		}
		if len(causes) == 0 {
			found = append(found, err)
		}
		for _, cause := range causes {
			collect(cause)
		}
	}
	collect(err)
	return found
}

func byLocation(a, b *jsonschema.ValidationError) int {
	return slices.CompareFunc(a.InstanceLocation, b.InstanceLocation, byIndexOrKey)
}

// byReach orders failures by how deep into the value they got.
func byReach(a, b *jsonschema.ValidationError) int { return reach(a) - reach(b) }

func reach(err *jsonschema.ValidationError) int {
	for len(err.Causes) > 0 {
		err = err.Causes[0]
	}
	return len(err.InstanceLocation)
}

// byIndexOrKey puts the index 9 before 10, and keys in some fixed order.
func byIndexOrKey(a, b string) int {
	return cmp.Or(len(a)-len(b), strings.Compare(a, b))
}

// describeFailure words one failure. The library's own wording rounds numbers and repeats whole values.
func describeFailure(err *jsonschema.ValidationError) string {
	const longest = 240
	var why string
	switch k := err.ErrorKind.(type) {
	case *kind.Type:
		why = fmt.Sprintf("must be of type %s, not %s", strings.Join(k.Want, " or "), k.Got)
	case *kind.Minimum:
		why = fmt.Sprintf("must be at least %s, not %s", decimal(k.Want), decimal(k.Got))
	case *kind.Maximum:
		why = fmt.Sprintf("must be at most %s, not %s", decimal(k.Want), decimal(k.Got))
	case *kind.ExclusiveMinimum:
		why = fmt.Sprintf("must be more than %s, not %s", decimal(k.Want), decimal(k.Got))
	case *kind.ExclusiveMaximum:
		why = fmt.Sprintf("must be less than %s, not %s", decimal(k.Want), decimal(k.Got))
	case *kind.MultipleOf:
		why = fmt.Sprintf("must be a multiple of %s, not %s", decimal(k.Want), decimal(k.Got))
	case *kind.MinLength:
		why = fmt.Sprintf("must have at least %s, not %d", wording.Count(k.Want, "character"), k.Got)
	case *kind.MaxLength:
		why = fmt.Sprintf("must have at most %s, not %d", wording.Count(k.Want, "character"), k.Got)
	case *kind.MinItems:
		why = fmt.Sprintf("must have at least %s, not %d", wording.Count(k.Want, "item"), k.Got)
	case *kind.MaxItems:
		why = fmt.Sprintf("must have at most %s, not %d", wording.Count(k.Want, "item"), k.Got)
	case *kind.MinProperties:
		why = fmt.Sprintf("must have at least %s, not %d", wording.Count(k.Want, "field"), k.Got)
	case *kind.MaxProperties:
		why = fmt.Sprintf("must have at most %s, not %d", wording.Count(k.Want, "field"), k.Got)
	case *kind.UniqueItems:
		why = "must not have the same item twice"
	case *kind.Pattern:
		why = "must match the pattern " + k.Want
	case *kind.Format:
		why = fmt.Sprintf("is not a valid %s: %v", k.Want, k.Err)
	case *kind.FalseSchema:
		why = "the schema allows no value here"
	case *kind.Not:
		why = `matches what "not" forbids`
	case *kind.AnyOf:
		why = "matches none of the alternatives in anyOf"
	case *kind.OneOf:
		why = "must match exactly one of the alternatives in oneOf"
	case *kind.AdditionalProperties:
		slices.Sort(k.Properties)
		why = k.LocalizedString(message.NewPrinter(language.English))
	default:
		why = k.LocalizedString(message.NewPrinter(language.English))
	}
	return wording.Printable(why, longest)
}
