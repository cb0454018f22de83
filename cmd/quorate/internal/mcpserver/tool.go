package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func reads(name, description string) *mcp.Tool {
	return &mcp.Tool{Name: name, Description: description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}}
}

func writes(name, description string) *mcp.Tool {
	return &mcp.Tool{Name: name, Description: description}
}

// add registers a tool whose arguments are In and whose result is a JSON object.
// The SDK checks the arguments, but through float64; so they are decoded again from the text that was sent.
func add[In any](server *mcp.Server, tool *mcp.Tool, call func(context.Context, In) (any, error)) {
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage]():  anyValue(),
		reflect.TypeFor[client.Verdict]():   oneOf(client.Approved, client.ChangesRequested, client.Rejected),
		reflect.TypeFor[client.RunStatus](): oneOf(client.RunPending, client.RunRunning, client.RunSucceeded, client.RunFailed, client.RunCanceled),
	}})
	if err != nil {
		panic(err) // As mcp.AddTool does for a type that has no schema.
	}
	// The library gives a pointer the types ["null", T], and some clients refuse a list of types.
	for _, property := range schema.Properties {
		if len(property.Types) > 0 {
			property.Type, property.Types = property.Types[len(property.Types)-1], nil
		}
	}
	tool.InputSchema = schema
	mcp.AddTool(server, tool, func(ctx context.Context, request *mcp.CallToolRequest, _ map[string]any) (*mcp.CallToolResult, any, error) {
		var in In
		if arguments := request.Params.Arguments; len(arguments) > 0 {
			if err := json.Unmarshal(arguments, &in); err != nil {
				return nil, nil, err
			}
		}
		result, err := call(ctx, in)
		if err != nil {
			return nil, nil, withCode(err)
		}
		text, err := display.JSON(result, false)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}, StructuredContent: json.RawMessage(text)}, nil, err
	})
}

func withCode(err error) error {
	if code := client.CodeOf(err); code != "" {
		return fmt.Errorf("%s: %w", code, err)
	}
	return err
}

// anyValue names every JSON type. Given a schema that names none, some clients send each value as a string.
func anyValue() *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{
		{Type: "object"}, {Type: "array", Items: &jsonschema.Schema{Description: "any JSON value"}},
		{Type: "string"}, {Type: "number"}, {Type: "boolean"}, {Type: "null"},
	}}
}

func oneOf[T ~string](values ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

// firstOf returns up to limit items under name, and whether there are more.
func firstOf[T any](name string, items iter.Seq2[*T, error], limit int) (map[string]any, error) {
	nodes, more := []*T{}, false
	for item, err := range items {
		if err != nil {
			return nil, err
		}
		if more = len(nodes) == limit; more {
			break
		}
		nodes = append(nodes, item)
	}
	return map[string]any{name: nodes, "hasMore": more}, nil
}
