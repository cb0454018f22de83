package schema

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/quorate-project/quorate/internal/definition/pattern"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

const (
	schemaHome = "quorate://definition/"
	schemaURL  = schemaHome + "schema.json"
	negatedURL = schemaHome + "negated.json"

	// A validation may take baseSteps, and one more for each byte of the value.
	baseSteps = 1_000_000
	// maxChain is how many subschemas may lead one to the next without moving into the value.
	maxChain = 64
)

var (
	errOutside   = errors.New("a $ref may point only inside it, as #/$defs/name does")
	errTooCostly = errors.New("checking this value against the schema takes too much work; simplify the schema or send less")
)

// checker is a compiled schema that counts its work, because a small schema
// can take exponential time. It checks one value at a time.
type checker struct {
	schema *jsonschema.Schema
	// negated passes when schema fails. The library evaluates it without building messages.
	negated           *jsonschema.Schema
	steps, matchSteps int
}

type noLoader struct{}

func (noLoader) Load(string) (any, error) { return nil, errOutside }

func newChecker(text jsontext.Value, known *pattern.Set) (_ *checker, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it cannot be compiled: %v", cause)
		}
	}()
	document, err := text.Decode()
	if err != nil {
		return nil, err
	}
	c := &checker{}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(noLoader{})
	compiler.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) {
		compiled, err := known.Compile(source)
		return &meteredPattern{compiled, c}, err
	})
	if err := compiler.AddResource(schemaURL, document); err != nil {
		return nil, err
	}
	if c.schema, err = compiler.Compile(schemaURL); err != nil {
		return nil, err
	}
	if err := compiler.AddResource(negatedURL, map[string]any{"not": map[string]any{"$ref": schemaURL}}); err != nil {
		return nil, err
	}
	if c.negated, err = compiler.Compile(negatedURL); err != nil {
		return nil, err
	}
	return c, c.meterAll(append(dynamicTargets(compiler, document, nil), c.schema))
}

// dynamicTargets returns the subschemas that a $dynamicRef may reach though nothing else leads to them.
func dynamicTargets(compiler *jsonschema.Compiler, value any, tokens []string) (targets []*jsonschema.Schema) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			targets = append(targets, dynamicTargets(compiler, item, append(tokens, strconv.Itoa(i)))...)
		}
	case map[string]any:
		if _, ok := value["$dynamicAnchor"].(string); ok {
			// What does not compile is data, such as an example.
			if target, err := compiler.Compile(schemaURL + "#" + (&url.URL{Fragment: wording.PointerTo(tokens)}).EscapedFragment()); err == nil {
				targets = append(targets, target)
			}
		}
		for key, item := range value {
			targets = append(targets, dynamicTargets(compiler, item, append(tokens, key))...)
		}
	}
	return targets
}

// meterAll meters every subschema that the roots lead to.
func (c *checker) meterAll(pending []*jsonschema.Schema) error {
	chains := map[*jsonschema.Schema]int{}
	seen := map[*jsonschema.Schema]bool{}
	for len(pending) > 0 {
		s := pending[0]
		if pending = pending[1:]; seen[s] {
			continue
		}
		seen[s] = true
		// The library has the metaschemas built in, and asks no loader for them.
		if address, _, _ := strings.Cut(s.Location, "#"); address != schemaURL {
			return &jsonschema.LoadURLError{URL: address, Err: errOutside}
		}
		if chainLength(s, chains) > maxChain {
			return &chainError{firstReference(s, chains)}
		}
		pending = append(append(pending, sameValue(s)...), innerValues(s)...)
	}
	for s := range seen {
		c.meter(s)
	}
	return nil
}

// chainError names a subschema that starts too long a chain.
type chainError struct{ at *jsonschema.Schema }

func (*chainError) Error() string {
	return fmt.Sprintf("a $ref leads in a circle, or through more than %d subschemas, without moving into the value", maxChain)
}

// firstReference follows the longest chain from s to its first $ref.
func firstReference(s *jsonschema.Schema, chains map[*jsonschema.Schema]int) *jsonschema.Schema {
	for left := maxChain; left > 0 && len(sameValue(s)) > 0; left-- {
		next := slices.MaxFunc(sameValue(s), func(a, b *jsonschema.Schema) int { return chains[a] - chains[b] })
		if next == s.Ref {
			break
		}
		s = next
	}
	return s
}

func chainLength(s *jsonschema.Schema, known map[*jsonschema.Schema]int) int {
	if length, ok := known[s]; ok {
		return length
	}
	known[s] = maxChain // A circle comes back to s and finds this.
	longest := 0
	for _, next := range sameValue(s) {
		longest = max(longest, chainLength(next, known))
	}
	known[s] = longest + 1
	return longest + 1
}

// sameValue returns the subschemas that apply to the value that s does.
func sameValue(s *jsonschema.Schema) []*jsonschema.Schema {
	subs := slices.Concat(s.AllOf, s.AnyOf, s.OneOf, []*jsonschema.Schema{s.Ref, s.RecursiveRef, s.Not, s.If, s.Then, s.Else})
	subs = slices.AppendSeq(subs, maps.Values(s.DependentSchemas))
	if s.DynamicRef != nil {
		subs = append(subs, s.DynamicRef.Ref)
	}
	return withSchemas(subs, slices.Collect(maps.Values(s.Dependencies))...)
}

// innerValues returns the subschemas that apply to its items, keys and properties.
func innerValues(s *jsonschema.Schema) []*jsonschema.Schema {
	subs := slices.Concat(s.PrefixItems, []*jsonschema.Schema{s.PropertyNames, s.UnevaluatedProperties, s.Contains, s.Items2020, s.UnevaluatedItems, s.ContentSchema})
	subs = slices.AppendSeq(slices.AppendSeq(subs, maps.Values(s.Properties)), maps.Values(s.PatternProperties))
	return withSchemas(subs, s.AdditionalProperties, s.Items, s.AdditionalItems)
}

// withSchemas adds those of values that are schemas, and drops nils.
func withSchemas(subs []*jsonschema.Schema, values ...any) []*jsonschema.Schema {
	for _, value := range values {
		switch value := value.(type) {
		case *jsonschema.Schema:
			subs = append(subs, value)
		case []*jsonschema.Schema:
			subs = append(subs, value...)
		}
	}
	return slices.DeleteFunc(subs, func(s *jsonschema.Schema) bool { return s == nil })
}

// check validates value, which is text decoded.
func (c *checker) check(value any, text jsontext.Value) error {
	steps := baseSteps + len(text)
	if passed, err := c.run(c.negated, value, steps); passed != nil || err != nil {
		return err
	}
	// Each message holds its whole path, so fewer of them fit in the same memory.
	failure, _ := c.run(c.schema, value, steps/(2+text.Depth()/4))
	if failure == nil {
		return errors.New("the value does not meet the schema, and is too large to say where")
	}
	causes := failures(failure, false)
	first := slices.MinFunc(causes, byLocation)
	why := located(first.InstanceLocation, describeFailure(first))
	if len(causes) > 1 {
		why += " (and " + wording.Count(len(causes)-1, "more problem") + ")"
	}
	return &mismatchError{summary: why, mismatches: mismatchesOf(causes)}
}

func (c *checker) run(schema *jsonschema.Schema, value any, steps int) (failure *jsonschema.ValidationError, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if err = errTooCostly; c.steps >= 0 && c.matchSteps >= 0 {
				err = fmt.Errorf("the schema cannot check this value: %s", wording.Clip(fmt.Sprint(cause), wording.MaxQuoted))
			}
		}
	}()
	c.steps, c.matchSteps = steps, pattern.MaxSteps
	failure, _ = errors.AsType[*jsonschema.ValidationError](schema.Validate(value))
	return failure, nil
}
