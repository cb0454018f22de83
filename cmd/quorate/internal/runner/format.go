package runner

import (
	"encoding/json"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/client"
)

// responseFormat is a task's output schema as the endpoint takes it. It is zero for a task that has none.
type responseFormat struct {
	schema  json.RawMessage
	wrapped bool
	// statement follows the task's message, for an endpoint that ignores or refuses the format.
	statement string
}

type keywords map[string]json.RawMessage

func formatFor(task *client.Task) responseFormat {
	format := responseFormat{schema: task.OutputSchema}
	switch {
	case task.OutputSchema == nil:
		return format
	case task.Kind == client.TaskReview:
		// A review's message already shows what to answer.
		return responseFormat{schema: closed(task.OutputSchema)}
	case gjson.GetBytes(task.OutputSchema, "type").Str != "object":
		format = responseFormat{schema: wrap(task.OutputSchema), wrapped: true}
	}
	format.statement = "\n\nAnswer with JSON alone, which must meet this JSON Schema:\n" + string(format.schema)
	return format
}

// closed makes an object's schema require all its properties and allow no others, as strict mode demands.
func closed(schema json.RawMessage) json.RawMessage {
	all := keywords{}
	_ = json.Unmarshal(schema, &all) // The server's schema for reviews is an object.
	all["required"] = json.RawMessage(gjson.GetBytes(schema, "properties.@keys").Raw)
	all["additionalProperties"] = json.RawMessage("false")
	return marshal(all)
}

func (f responseFormat) param() (format openai.ChatCompletionNewParamsResponseFormatUnion) {
	if f.schema != nil {
		format.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "output", Schema: f.schema, Strict: openai.Bool(isStrict(f.schema))},
		}
	}
	return format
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
