package runner

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"
)

// wrapperKey holds an output that is no object: structured outputs must be one at their root.
const wrapperKey = "output"

// responseFormat is a step's output schema as the endpoint takes it.
type responseFormat struct {
	schema  json.RawMessage
	wrapped bool
}

type keywords map[string]json.RawMessage

func formatFor(schema json.RawMessage) responseFormat {
	var root keywords
	_ = json.Unmarshal(schema, &root) // A boolean schema has no keywords.
	if string(root["type"]) == `"object"` {
		return responseFormat{schema: schema}
	}
	wrapper := map[string]any{
		"type": "object", "properties": keywords{wrapperKey: schema},
		"required": []string{wrapperKey}, "additionalProperties": false,
	}
	// References start from the root, which is now the wrapper.
	for _, keyword := range []string{"$defs", "definitions"} {
		if definitions, ok := root[keyword]; ok {
			wrapper[keyword] = definitions
		}
	}
	wrapped, _ := json.Marshal(wrapper) // Every part is JSON already.
	return responseFormat{schema: wrapped, wrapped: true}
}

func (f responseFormat) param() openai.ChatCompletionNewParamsResponseFormatUnion {
	return openai.ChatCompletionNewParamsResponseFormatUnion{OfJSONSchema: &shared.ResponseFormatJSONSchemaParam{
		JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "output", Schema: f.schema, Strict: openai.Bool(isStrict(f.schema))},
	}}
}

// isStrict reports whether a schema is surely within what strict mode accepts: typed throughout,
// with only basic keywords, and objects that require all their properties and allow no others.
// An endpoint refuses the whole request for a strict schema that is not.
func isStrict(schema json.RawMessage) bool {
	var all keywords
	var shape struct {
		Properties keywords
		Required   []string
	}
	if json.Unmarshal(schema, &all) != nil || json.Unmarshal(schema, &shape) != nil {
		return false
	}
	basic := []string{"type", "title", "description", "enum", "properties", "required", "additionalProperties", "items"}
	for keyword := range all {
		if !slices.Contains(basic, keyword) {
			return false
		}
	}
	switch string(all["type"]) {
	case `"string"`, `"number"`, `"integer"`, `"boolean"`:
		return true
	case `"array"`:
		return isStrict(all["items"])
	case `"object"`:
		for name, property := range shape.Properties {
			if !slices.Contains(shape.Required, name) || !isStrict(property) {
				return false
			}
		}
		return string(all["additionalProperties"]) == "false" && len(shape.Properties) > 0 && len(shape.Required) == len(shape.Properties)
	}
	return false
}

func unwrap(answer string) (json.RawMessage, error) {
	value, err := parseJSON(answer)
	if err != nil {
		return nil, err
	}
	var wrapper keywords
	if json.Unmarshal(value, &wrapper) != nil || wrapper[wrapperKey] == nil {
		return nil, errors.New(`the model's answer is not the object with an "output" that was asked for`)
	}
	return wrapper[wrapperKey], nil
}
