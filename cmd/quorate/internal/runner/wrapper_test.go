package runner

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func meets(t *testing.T, schema, value string) bool {
	t.Helper()
	decode := func(text string) any {
		decoded, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		return decoded
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("urn:test:schema", decode(schema)); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("urn:test:schema")
	if err != nil {
		t.Fatalf("%v in %s", err, schema)
	}
	return compiled.Validate(decode(value)) == nil
}

func TestWrappedSchemaMeansWhatItDid(t *testing.T) {
	for _, test := range []struct{ schema, good, bad string }{
		{`{"type": "array", "items": {"$ref": "#"}}`, `[[], [[]]]`, `[{"output": []}]`},
		{`{"type": "array", "prefixItems": [{"type": "string"}], "items": {"$ref": "#/prefixItems/0"}}`, `["a", "b"]`, `["a", 1]`},
		{`{"$ref": "#/$defs/output", "$defs": {"output": {"type": "array", "items": {"anyOf": [{"type": "null"}, {"$ref": "#"}]}}}}`, `[null, [null]]`, `[[1]]`},
		{`{"type": "array", "items": {"properties": {"enum": {"$ref": "#"}, "$ref": {"type": "null"}}}}`, `[{"enum": []}]`, `[{"enum": 1}]`},
		{`{"const": {"$ref": "#"}}`, `{"$ref": "#"}`, `{}`},
		{`{"$id": "urn:test:tree", "type": "array", "items": {"$ref": "urn:test:tree"}}`, `[[]]`, `[1]`},
		{`{"type": "array", "items": {"$id": "urn:test:node", "type": "object", "properties": {"next": {"$ref": "#"}}}}`, `[{"next": {}}]`, `[{"next": []}]`},
		{`{"type": "array", "items": {"$ref": "#leaf"}, "$defs": {"a": {"$anchor": "leaf", "type": "null"}}}`, `[null]`, `[1]`},
		{`{"$schema": "http://json-schema.org/draft-07/schema#", "items": [{"$ref": "#/definitions/a"}], "definitions": {"a": {"type": "null"}}}`, `[null, 1]`, `[1]`},
	} {
		wrapped := string(wrap(json.RawMessage(test.schema)))
		for value, want := range map[string]bool{test.good: true, test.bad: false} {
			if meets(t, test.schema, value) != want || meets(t, wrapped, `{"output": `+value+`}`) != want {
				t.Errorf("%s meeting %s, wrapped as %s, is not %v", value, test.schema, wrapped, want)
			}
		}
	}
}

func TestWrappedSchemaKeepsTheOrderOfProperties(t *testing.T) {
	const items = `{"properties":{"why":{},"answer":{}}}`
	if wrapped := string(wrap(json.RawMessage(`{"items":` + items + `}`))); !strings.Contains(wrapped, items) {
		t.Errorf("got %s", wrapped)
	}
}
