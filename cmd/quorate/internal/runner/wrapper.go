package runner

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// wrapperKey holds an output that is no object: structured outputs must be one at their root.
const wrapperKey = "output"

var (
	// rootKeywords move to the wrapper, since references and endpoints look for them at the root.
	rootKeywords = []string{"$schema", "$id", "$defs", "definitions"}
	// The values of namingKeywords are objects of schemas, and those of dataKeywords hold no schema.
	namingKeywords = []string{"properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"}
	dataKeywords   = []string{"const", "enum", "default", "examples"}
)

// wrap returns the schema of an object whose one property, wrapperKey, meets the given schema.
// It edits the text, which keeps every digit, and the order of properties that a model will write them in.
func wrap(schema json.RawMessage) json.RawMessage {
	root := gjson.ParseBytes(schema)
	// A schema that refers to itself becomes a definition, the only kind of target that every endpoint follows.
	name := wrapperKey
	for root.Get("$defs").Get(name).Exists() {
		name += "_"
	}
	move := mover{id: strings.TrimSuffix(root.Get("$id").Str, "#"), to: "#/$defs/" + name}
	wrapper := keywords{"type": json.RawMessage(`"object"`), "required": marshal([]string{wrapperKey}), "additionalProperties": json.RawMessage("false")}
	inner := editMembers(root, func(keyword string, value gjson.Result) string {
		moved := move.keyword(keyword, value)
		if !slices.Contains(rootKeywords, keyword) {
			return moved
		}
		wrapper[keyword] = json.RawMessage(moved)
		return ""
	})
	property := json.RawMessage(inner)
	if move.used {
		definitions := keywords{}
		_ = json.Unmarshal(wrapper["$defs"], &definitions) // There may be none.
		definitions[name] = property
		wrapper["$defs"], property = marshal(definitions), marshal(map[string]string{"$ref": move.to})
	}
	wrapper["properties"] = marshal(keywords{wrapperKey: property})
	return marshal(wrapper)
}

// mover rewrites the references to a schema's root, and to its parts, for a root that has moved.
type mover struct {
	// id is the root's $id, if any, and to is the root's new address.
	id, to string
	used   bool
}

func (m *mover) keyword(keyword string, value gjson.Result) string {
	switch {
	case keyword == "$ref":
		return string(marshal(m.reference(value.Str)))
	case slices.Contains(dataKeywords, keyword):
		return value.Raw
	case slices.Contains(namingKeywords, keyword):
		return editMembers(value, func(_ string, schema gjson.Result) string { return m.schemas(schema) })
	}
	return m.schemas(value)
}

// schemas rewrites a schema or a list of them. One with an $id is the root of its own references.
func (m *mover) schemas(value gjson.Result) string {
	if value.IsArray() {
		var items []string
		for _, item := range value.Array() {
			items = append(items, m.schemas(item))
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	if id := value.Get("$id").Str; id != "" && !strings.HasPrefix(id, "#") {
		return value.Raw
	}
	return editMembers(value, m.keyword)
}

func (m *mover) reference(target string) string {
	resource, pointer, _ := strings.Cut(target, "#")
	isAnchor := pointer != "" && !strings.HasPrefix(pointer, "/")
	if (resource != "" && resource != m.id) || isAnchor || strings.HasPrefix(pointer, "/$defs/") || strings.HasPrefix(pointer, "/definitions/") {
		return target
	}
	m.used = true
	return m.to + pointer
}

// editMembers replaces the value of each member of an object, and drops the member if edit returns nothing.
// Any other value stays as it is.
func editMembers(object gjson.Result, edit func(name string, value gjson.Result) string) string {
	if !object.IsObject() {
		return object.Raw
	}
	var members []string
	for name, value := range object.ForEach {
		if edited := edit(name.Str, value); edited != "" {
			members = append(members, name.Raw+":"+edited)
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

// marshal is for values made of strings and JSON, which always encode.
func marshal(value any) json.RawMessage {
	text, _ := json.Marshal(value)
	return text
}

func unwrap(answer string) (json.RawMessage, error) {
	value, err := parseJSON(answer, schemaWantsJSON)
	if err != nil {
		return nil, err
	}
	var wrapper keywords
	if json.Unmarshal(value, &wrapper) != nil || wrapper[wrapperKey] == nil {
		return nil, errors.New(`the model's answer is not the object with an "output" that was asked for`)
	}
	return wrapper[wrapperKey], nil
}
