package schema

import (
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// operation is one of a JSON Patch.
type operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// fromOpenAPI rewrites the two things that OpenAPI writes and JSON Schema refuses: the address of
// its own dialect, and `exclusiveMinimum: true` beside a minimum. Workers and forms then get a schema that they can use.
func fromOpenAPI(text jsontext.Value, parts []subschema) (jsontext.Value, error) {
	var patch []operation
	for _, s := range parts {
		pointer := wording.PointerTo(s.path) + "/"
		if url, _ := s.keywords["$schema"].(string); strings.HasPrefix(url, "https://spec.openapis.org/oas/") {
			patch = append(patch, operation{"replace", pointer + "$schema", "https://json-schema.org/draft/2020-12/schema"})
		}
		for flag, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
			exclusive, isFlag := s.keywords[flag].(bool)
			switch number, hasBound := s.keywords[bound].(json.Number); {
			case !isFlag || s.draft == 4:
			case !exclusive:
				patch = append(patch, operation{"remove", pointer + flag, nil})
			case hasBound:
				patch = append(patch, operation{"replace", pointer + flag, number}, operation{"remove", pointer + bound, nil})
			}
		}
	}
	if patch == nil {
		return text, nil
	}
	tree, err := hujson.Parse(text)
	if err != nil {
		return nil, err
	}
	err = tree.Patch(jsontext.Must(patch))
	tree.Minimize()
	return tree.Pack(), err
}
