package definition

import (
	"errors"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// The library compiles in quadratic time, and keeps the whole address of each subschema.
const (
	maxSubschemas      = 2000
	maxSubschemasInAll = 50_000
	maxSchemaAddress   = 1000 // bytes
)

// schema compiles the JSON Schema at a place. It returns nil if there is none.
func (c *compiler) schema(at place) *Schema {
	if !at.given() {
		return nil
	}
	if at.kind != mapNode && at.kind != boolNode {
		c.fail(at, "%s must be a JSON Schema, such as {type: object}, not %s", at.name(), at.describe())
		return nil
	}
	before := c.errors
	w := &schemaWriter{report: &c.report}
	w.write(at, 0)
	if w.subschemas > maxSubschemas {
		c.fail(at, "a schema has at most %d objects and booleans, and this has %d", maxSubschemas, w.subschemas)
	}
	if c.errors > before {
		return nil
	}
	if known := c.schemas[string(w.out)]; known != nil {
		return known
	}
	if c.subschemas += w.subschemas; c.subschemas > maxSubschemasInAll {
		c.fail(at, "a definition's schemas have at most %d objects and booleans in all", maxSubschemasInAll)
		return nil
	}
	compiled, err := newChecker(w.out, c.patterns)
	if err != nil {
		c.explainSchema(at, w.references, err)
		return nil
	}
	schema := &Schema{text: w.out, checker: compiled}
	c.schemas[string(w.out)] = schema
	return schema
}

func (c *compiler) explainSchema(at place, references []place, err error) {
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		if causes, ok := errors.AsType[*jsonschema.ValidationError](invalid.Err); ok {
			said := map[*node]bool{}
			for _, cause := range failures(causes, true) {
				if where := at.descend(cause.InstanceLocation); !said[where.node] {
					said[where.node] = true
					c.fail(where, "not a valid JSON Schema: %s: %s%s", where.name(), describeFailure(cause), nullHint(where))
				}
			}
			return
		}
	}
	message := strings.NewReplacer(schemaURL, "", schemaHome, "").Replace(err.Error())
	if outside, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		message = quote(strings.TrimPrefix(outside.URL, schemaHome)) + " is outside the schema; " + errOutside.Error()
	}
	for _, reference := range references {
		target, _, _ := strings.Cut(reference.text, "#")
		if strings.Contains(message, quote(reference.text)) || target != "" && strings.Contains(message, quote(target)) {
			at = reference
			break
		}
	}
	c.fail(at, "not a valid JSON Schema: %s", message)
}

// schemaWriter writes nodes as compact JSON, in the author's order.
type schemaWriter struct {
	*report
	out        jsontext.Value
	subschemas int
	// references are where the schema may point elsewhere.
	references []place
}

// write takes the length of the pointer to at's parent.
func (w *schemaWriter) write(at place, address int) {
	if address += 1 + len(at.token); at.token == "$id" || at.token == "id" {
		address += len(at.text)
	}
	if address > maxSchemaAddress {
		w.fail(at, "in a schema, the keys that lead to a value, and any $id, are at most %d bytes in all", maxSchemaAddress)
		return
	}
	switch at.kind {
	case nullNode:
		w.out = append(w.out, "null"...)
	case boolNode:
		w.subschemas++
		w.out = append(w.out, strings.ToLower(at.text)...)
	case numberNode:
		w.number(at)
	case textNode:
		if at.token == "$ref" || at.token == "$dynamicRef" || at.token == "$schema" {
			w.references = append(w.references, at)
		}
		w.out = append(w.out, jsontext.Must(at.text)...)
	case listNode:
		w.out = append(w.out, '[')
		for i, item := range at.items {
			w.separate(i)
			w.write(at.child(strconv.Itoa(i), item), address)
		}
		w.out = append(w.out, ']')
	case mapNode:
		w.subschemas++
		w.out = append(w.out, '{')
		for i, e := range at.entries {
			w.separate(i)
			w.out = append(append(w.out, jsontext.Must(e.key.text)...), ':')
			w.write(at.child(e.key.text, e.value), address)
		}
		w.out = append(w.out, '}')
	}
}

func (w *schemaWriter) separate(i int) {
	if i > 0 {
		w.out = append(w.out, ',')
	}
}

func (w *schemaWriter) number(at place) {
	number, ok := jsonNumber(at.text)
	switch {
	case isHuge(at.text):
		w.fail(at, hugeNumber)
	case !ok:
		w.fail(at, "%s is not a number that JSON can hold; put it in quotes if it is text", quote(at.text))
	}
	w.out = append(w.out, number...)
}

// nullHint is for `type: [string, null]`, where YAML reads no name of a type.
func nullHint(at place) string {
	if at.kind == nullNode && (at.token == "type" || at.parent.token == "type") {
		return `; write the type "null" in quotes`
	}
	return ""
}
