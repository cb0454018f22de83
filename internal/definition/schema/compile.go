package schema

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/quorate-project/quorate/internal/definition/pattern"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// Mistake is something wrong at one place in a schema.
type Mistake struct {
	// Path leads from the schema's root to a value. AtKey means that the mistake is in that value's key.
	Path    []string
	AtKey   bool
	Message string
}

// Compile checks a schema, which is valid JSON. If it returns one, the mistakes
// are warnings. Otherwise they are errors, and there is at least one.
func Compile(text jsontext.Value, patterns *pattern.Set) (*Schema, []Mistake) {
	document, err := text.Decode()
	parts := subschemas(document)
	if err == nil {
		text, err = fromOpenAPI(text, parts)
	}
	var compiled *checker
	if err == nil {
		compiled, err = newChecker(text, patterns)
	}
	if err != nil {
		return nil, explain(err, parts, patterns)
	}
	return &Schema{text: text, checker: compiled}, lint(parts)
}

// explain finds the keywords that an error of the library's is about.
func explain(err error, parts []subschema, patterns *pattern.Set) []Mistake {
	mistakes := badPatterns(parts, patterns)
	invalid, _ := errors.AsType[*jsonschema.SchemaValidationError](err)
	if invalid != nil {
		if causes, ok := errors.AsType[*jsonschema.ValidationError](invalid.Err); ok {
			mistakes = append(mistakes, badKeywords(pathIn(invalid.URL), causes, len(mistakes) > 0)...)
		}
	} else if !errors.As(err, new(*jsonschema.InvalidRegexError)) {
		mistakes = append(mistakes, locate(err, parts))
	}
	if len(mistakes) == 0 {
		return []Mistake{locate(err, parts)}
	}
	return mistakes
}

func badPatterns(parts []subschema, patterns *pattern.Set) (mistakes []Mistake) {
	check := func(source string, atKey bool, path []string) {
		if _, err := patterns.Compile(source); err != nil {
			mistakes = append(mistakes, Mistake{path, atKey, "the pattern cannot be used: " + err.Error()})
		}
	}
	for _, s := range parts {
		if source, ok := s.keywords["pattern"].(string); ok {
			check(source, false, s.at("pattern"))
		}
		byPattern, _ := s.keywords["patternProperties"].(map[string]any)
		for source := range byPattern {
			check(source, true, s.at("patternProperties", source))
		}
	}
	return mistakes
}

// badKeywords lists what the metaschema found in the subschema at base, one mistake for each value.
func badKeywords(base []string, causes *jsonschema.ValidationError, patternsListed bool) (mistakes []Mistake) {
	said := map[string]bool{}
	for _, cause := range failures(causes, true) {
		format, _ := cause.ErrorKind.(*kind.Format)
		_, inKey := cause.ErrorKind.(*kind.PropertyNames)
		path := slices.Concat(base, cause.InstanceLocation)
		pointer := wording.PointerTo(path)
		if said[pointer] || patternsListed && (inKey || format != nil && format.Want == "regex") {
			continue
		}
		said[pointer] = true
		mistakes = append(mistakes, Mistake{Path: path, Message: keywordName(path) + ": " + describeFailure(cause)})
	}
	return mistakes
}

// keywordName is what a message calls the value at a path.
func keywordName(path []string) string {
	last := len(path) - 1
	if last < 0 {
		return "the schema"
	}
	if _, err := strconv.Atoi(path[last]); err == nil && last > 0 && keywords[path[last-1]].holds != namedSchemas {
		return "each item of " + keywordName(path[:last])
	}
	return wording.Clip(path[last], wording.MaxQuoted)
}

// locate places an error about references and names, for which the library gives only addresses.
func locate(err error, parts []subschema) Mistake {
	mistake := Mistake{Message: strings.NewReplacer(` in schema "`+schemaURL+`"`, "", schemaURL, "", schemaHome, "").Replace(err.Error())}
	if chain, ok := errors.AsType[*chainError](err); ok {
		mistake.Path = append(pathIn(chain.at.Location), "$ref")
	} else if twice, ok := errors.AsType[*jsonschema.DuplicateIDError](err); ok {
		mistake = usedTwice("$id", twice.Ptr1, twice.Ptr2)
	} else if twice, ok := errors.AsType[*jsonschema.DuplicateAnchorError](err); ok {
		mistake = usedTwice("$anchor", twice.Ptr1, twice.Ptr2)
	} else {
		if outside, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
			mistake.Message = wording.Quote(strings.TrimPrefix(outside.URL, schemaHome)) + " is outside the schema; " + errOutside.Error()
		}
		mistake.Path = referenceIn(mistake.Message, parts)
	}
	return mistake
}

// usedTwice takes the pointers to two subschemas, in either order.
func usedTwice(keyword, one, other string) Mistake {
	return Mistake{Path: append(wording.PathOf(max(one, other)), keyword), Message: fmt.Sprintf("the subschema at %s has the same %s", wording.Quote(min(one, other)), keyword)}
}

// referenceIn returns the path to the first reference whose address a message quotes.
func referenceIn(message string, parts []subschema) []string {
	if unescaped, err := url.PathUnescape(message); err == nil {
		message += unescaped
	}
	for _, s := range parts {
		for _, name := range []string{"$ref", "$dynamicRef", "$schema"} {
			address, _ := s.keywords[name].(string)
			file, _, _ := strings.Cut(address, "#")
			// The library has resolved the address, so only its end is as it was written.
			if end := cmp.Or(strings.TrimLeft(file, "./"), address); end != "" && (strings.Contains(message, end+`"`) || strings.Contains(message, address+`"`)) {
				return s.at(name)
			}
		}
	}
	return nil
}

// pathIn returns the path that an address inside the schema names.
func pathIn(address string) []string {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil
	}
	return wording.PathOf(parsed.Fragment)
}
