package definition_test

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

func schema(t *testing.T, text string) *definition.Schema {
	t.Helper()
	return stored(t, compile(t, task("output_schema: "+text))).Steps[0].OutputSchema
}

func verdict(s *definition.Schema, value string) string {
	if err := s.Validate(jsontext.Value(value)); err != nil {
		return err.Error()
	}
	return "valid"
}

func TestSchemasKeepDigitsAndOrder(t *testing.T) {
	got := schema(t, `{type: object, properties: {z: {maximum: 12345678901234567890.10}, stepId: {}, x-a: {enum: [no, 2026-01-02, +1, .5, 5., 0x1F, "<\0>", ~, True]}}}`)
	equal(t, "JSON", string(got.JSON()),
		`{"type":"object","properties":{"z":{"maximum":12345678901234567890.10},"stepId":{},"x-a":{"enum":["no","2026-01-02",1,0.5,5.0,31,"<\u0000>",null,true]}}}`)
}

func TestNoSchemaAcceptsAnything(t *testing.T) {
	none := schema(t, "{}")
	equal(t, "schema", none, nil)
	equal(t, "JSON", none.JSON(), nil)
	equal(t, "verdict", verdict(none, "[1]"), "valid")
}

// doubling is a schema whose work doubles at each of its levels.
func doubling(levels int, reference string) string {
	var defs strings.Builder
	for i := range levels {
		fmt.Fprintf(&defs, `d%d: {$dynamicAnchor: d%[1]d, allOf: [{%s: "#d%d"}, {%[2]s: "#d%[3]d"}]}, `, i, reference, i+1)
	}
	return fmt.Sprintf(`{$ref: "#d0", $defs: {%sd%d: {$dynamicAnchor: d%[2]d, type: number}}}`, defs.String(), levels)
}

func TestValidation(t *testing.T) {
	const order = `{type: object, required: [id], additionalProperties: false, properties: {id: {type: string}, lines: {items: {exclusiveMinimum: 0}}}}`
	const tree = `{type: array, items: {$ref: "#"}}`
	const costly = "checking this value against the schema takes too much work; simplify the schema or send less"
	for _, c := range []struct{ schema, value, want string }{
		{order, `{"id": "a", "lines": [1, 0.5]}`, "valid"},
		{order, `{}`, "missing property 'id'"},
		{order, ``, "must be of type object, not null"},
		{order, `{"id": 7}`, "at /id: must be of type string, not number"},
		{order, `{"id": "a", "lines": [1, 1, -0.25, 1, 1, 1, 1, 1, 1, 1, 0]}`, "at /lines/2: must be more than 0, not -0.25 (and 1 more problem)"},
		{order, `{"id": "a", "z": 1, "b": 2}`, "additional properties 'b', 'z' not allowed"},
		{order, `{"id": "a", "lines": [1e999999999]}`, "at /lines/0: a schema checks numbers of up to 1000 digits, with exponents up to 1000"},
		{`{maximum: 9007199254740992}`, `9007199254740993`, "must be at most 9007199254740992, not 9007199254740993"},
		{`{multipleOf: 0.01}`, `19.99`, "valid"},
		{`{enum: [yes, no]}`, `"no"`, "valid"},
		{`{enum: [yes, no]}`, `false`, "value must be one of 'yes', 'no'"},
		{`{const: 1}`, `2`, "value must be 1"},
		{`{anyOf: [{type: string}, {type: number}]}`, `[]`, "matches none of the alternatives in anyOf"},
		{`{pattern: "^a+$"}`, strconv.Quote(strings.Repeat("b", 9999)), "must match the pattern ^a+$"},
		{`{pattern: "^(a+)+$"}`, strconv.Quote(strings.Repeat("a", 9999) + "b"), "must match the pattern ^(a+)+$"},
		{`{additionalProperties: {type: string}}`, `{"a/\u0000\n": 1}`, "at /a~1\uFFFD\uFFFD: must be of type string, not number"},
		{`{format: email}`, `"nobody"`, "valid"},
		{`{$id: "https://schemas.invalid/a", $ref: "#/$defs/n", $defs: {n: {type: number}}}`, `"1"`, "must be of type number, not string"},
		{`{$schema: "http://json-schema.org/draft-07/schema#", items: [{const: 1}]}`, `[2]`, "at /0: value must be 1"},
		{`false`, `1`, "the schema allows no value here"},
		{tree, `[[[]], [[1]]]`, "at /1/0/0: must be of type array, not number"},
		{doubling(5, "$ref"), `1`, "valid"},
		{doubling(30, "$ref"), `1`, costly},
		{doubling(30, "$dynamicRef"), `1`, costly},
		{`{allOf: [{items: {$ref: "#"}}, {items: {$ref: "#"}}]}`, strings.Repeat("[", 100) + strings.Repeat("]", 100), costly},
		{`{pattern: "(a|b){1000}c"}`, strconv.Quote(strings.Repeat("a", 1<<20)), costly},
	} {
		equal(t, fmt.Sprintf("%.60s with %.60s", c.schema, c.value), verdict(schema(t, c.schema), c.value), c.want)
	}
}

func TestValidationMessagesStayShort(t *testing.T) {
	long := strconv.Quote(strings.Repeat("é", 5000))
	got := verdict(schema(t, "{additionalProperties: {additionalProperties: false}}"), "{"+long+": {"+long+": 1}}")
	if !strings.Contains(got, "additional properties") || len(got) > 400 {
		t.Errorf("got %d bytes: %s", len(got), got)
	}
}

func TestAStoredPlanIsSafeForConcurrentUse(t *testing.T) {
	plan := stored(t, compile(t, example(t, "refund.yaml")))
	steps := map[string]definition.StepState{"assess": {Status: "SUCCEEDED", Output: jsontext.Value(`{"eligible": true}`)}}
	var group sync.WaitGroup
	for amount := range 8 {
		group.Go(func() {
			input := jsontext.Value(fmt.Sprintf(`{"order": "a", "amount": %d}`, amount*100))
			equal(t, "valid", plan.InputSchema.Validate(input) == nil, amount > 0)
			holds, err := plan.StepByID("approve").When.Eval(definition.Values{Input: input, Steps: steps})
			equal(t, "error", err, nil)
			equal(t, "holds", holds, amount > 2)
		})
	}
	group.Wait()
}
