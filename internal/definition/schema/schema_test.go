package schema_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/definition/pattern"
	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

func compile(t *testing.T, text string) *schema.Schema {
	t.Helper()
	compiled, mistakes := schema.Compile(jsontext.Value(text), pattern.NewSet())
	if compiled == nil {
		t.Fatalf("refused: %+v", mistakes)
	}
	return compiled
}

// Each file has a schema, a valid value, and values for single fields that are each invalid.
// The schemas of Zod 4.6 and Pydantic 2.14 are their unedited output, and those libraries give the same verdicts.
func TestSchemasAsGeneratorsEmitThem(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.json")
	if len(files) == 0 {
		t.Fatal("there are no samples")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var sample struct {
				Schema         jsontext.Value
				Valid, Invalid map[string]jsontext.Value
			}
			if text, err := os.ReadFile(file); err != nil || json.Unmarshal(text, &sample) != nil {
				t.Fatalf("the sample cannot be read: %v", err)
			}
			compiled, mistakes := schema.Compile(sample.Schema, pattern.NewSet())
			for _, mistake := range mistakes {
				if compiled == nil || mistake.Path[len(mistake.Path)-1] != "nullable" {
					t.Fatalf("%+v", mistake)
				}
			}
			var stored schema.Schema
			if err := errors.Join(stored.UnmarshalJSON(compiled.JSON()), stored.Validate(jsontext.Must(sample.Valid))); err != nil {
				t.Errorf("the valid value: %v", err)
			}
			for field, wrong := range sample.Invalid {
				value := maps.Clone(sample.Valid)
				value[field] = wrong
				if err := stored.Validate(jsontext.Must(value)); err == nil || !strings.Contains(err.Error(), field) {
					t.Errorf("%s: %s gave %v", field, wrong, err)
				}
			}
		})
	}
}

func TestOpenAPIBoundsAreStoredAsJSONSchema(t *testing.T) {
	const draft4 = `{"$schema":"http://json-schema.org/draft-04/schema#","minimum":1,"exclusiveMinimum":true}`
	for text, want := range map[string]string{
		`{"minimum":0.10,"exclusiveMinimum":true,"maximum":9,"exclusiveMaximum":false}`: `{"exclusiveMinimum":0.10,"maximum":9}`,
		`{"default":{"minimum":1,"exclusiveMinimum":true}}`:                             `{"default":{"minimum":1,"exclusiveMinimum":true}}`,
		draft4: draft4,
	} {
		if got := string(compile(t, text).JSON()); got != want {
			t.Errorf("%s is stored as %s, want %s", text, got, want)
		}
	}
}

func TestFollow(t *testing.T) {
	const closed = `{"properties": {"a": {"type": "string"}}, "additionalProperties": false}`
	for _, c := range []struct{ schema, pointer, want string }{
		{closed, "/a", "listed"},
		{closed, "/b", "ruled out"},
		{closed, "/a/b", "listed, ruled out"},
		{`{"properties": {"a": {}}}`, "/b/c", "open"},
		{`{"properties": {"a": false}}`, "/a", "ruled out"},
		{`{"additionalProperties": false, "patternProperties": {"^x": {}}}`, "/x1", "listed"},
		{`{"additionalProperties": ` + closed + `}`, "/any/b", "listed, ruled out"},
		{`{"anyOf": [{"$ref": "#/$defs/c"}, {"type": "null"}], "$defs": {"c": ` + closed + `}}`, "/b", "ruled out"},
		{`{"oneOf": [` + closed + `, {"properties": {"b": {}}}]}`, "/b", "listed"},
		{`{"anyOf": [` + closed + `, {}]}`, "/a/b", "listed"},
		{`{"allOf": [` + closed + `, {}]}`, "/a/b", "listed, ruled out"},
		{`{"type": "object", "allOf": [{"properties": {"a": {}}}], "unevaluatedProperties": false}`, "/b", "ruled out"},
		{`{"type": "object", "if": {"required": ["a"]}, "then": {"properties": {"b": {}}}, "unevaluatedProperties": false}`, "/b", "listed"},
		{`{"type": "array", "items": ` + closed + `}`, "/0/b", "listed, ruled out"},
		{`{"type": "array"}`, "/a", "ruled out"},
		{`{"type": "array", "prefixItems": [{}], "items": false}`, "/1", "ruled out"},
		{`{"properties": {"a": {"$ref": "#"}}, "additionalProperties": false}`, "/a/a/b", "listed, listed, ruled out"},
		{`{"properties": {"a": {"default": false}}}`, "/a", "default false"},
		{`{"properties": {"a": {"default": false}}, "required": ["a"]}`, "/a", "listed"},
	} {
		var got []string
		for _, field := range compile(t, c.schema).Follow(wording.PathOf(c.pointer)) {
			switch {
			case field.RuledOut:
				got = append(got, "ruled out")
			case field.Default != nil:
				got = append(got, "default "+string(field.Default))
			case field.Listed:
				got = append(got, "listed")
			default:
				got = append(got, "open")
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s in %s: got %q, want %s", c.pointer, c.schema, got, c.want)
		}
	}
}
