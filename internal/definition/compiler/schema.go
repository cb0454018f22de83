package compiler

import (
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// The library compiles in quadratic time, and keeps the whole address of each subschema.
const (
	maxSubschemas      = 2000
	maxSubschemasInAll = 50_000
	maxSchemaAddress   = 1000 // bytes
)

// schema compiles the JSON Schema at a place. It returns nil if there is none.
func (c *compiler) schema(at document.Place) *definition.Schema {
	if !at.Given() {
		return nil
	}
	if at.Kind != document.MapNode && at.Kind != document.BoolNode {
		c.Fail(at, "%s must be a JSON Schema, such as {type: object}, not %s", at.Name(), at.Describe())
		return nil
	}
	before := c.Errors
	w := &schemaWriter{Report: &c.Report}
	w.write(at, 0)
	if w.subschemas > maxSubschemas {
		c.Fail(at, "a schema has at most %d objects and booleans, and this has %d", maxSubschemas, w.subschemas)
	}
	if c.Errors > before {
		return nil
	}
	if known := c.schemas[string(w.out)]; known != nil {
		return known
	}
	if c.subschemas += w.subschemas; c.subschemas > maxSubschemasInAll {
		c.Fail(at, "a definition's schemas have at most %d objects and booleans in all", maxSubschemasInAll)
		return nil
	}
	compiled, mistakes := schema.Compile(w.out, c.patterns)
	for _, mistake := range mistakes {
		where := at.Descend(mistake.Path)
		if mistake.AtKey && where.Node != at.Node {
			where = document.KeyOf(where)
		}
		if compiled == nil {
			c.Fail(where, "not a valid JSON Schema: %s%s", mistake.Message, schemaHint(where))
		} else {
			c.Warn(where, "%s", mistake.Message)
		}
	}
	c.schemas[string(w.out)] = compiled
	return compiled
}

// schemaHint gives the cure for two common errors.
func schemaHint(at document.Place) string {
	switch {
	case at.Kind == document.NullNode && (at.Token == "type" || at.Parent.Token == "type"):
		return `; write the type "null" in quotes`
	case at.Kind == document.BoolNode && at.Token == "required":
		return "; list the field's name under required in the object that holds it"
	}
	return ""
}

// schemaWriter writes nodes as compact JSON, in the author's order.
type schemaWriter struct {
	*document.Report
	out        jsontext.Value
	subschemas int
}

// write appends the value at a place. address is the length of the pointer to its parent.
func (w *schemaWriter) write(at document.Place, address int) {
	if address += 1 + len(at.Token); at.Token == "$id" || at.Token == "id" {
		address += len(at.Text)
	}
	if address > maxSchemaAddress {
		w.Fail(at, "in a schema, the keys that lead to a value, and any $id, are at most %d bytes in all", maxSchemaAddress)
		return
	}
	switch at.Kind {
	case document.NullNode:
		w.out = append(w.out, "null"...)
	case document.BoolNode:
		w.subschemas++
		w.out = append(w.out, strings.ToLower(at.Text)...)
	case document.NumberNode:
		w.out = append(w.out, w.JSON(at)...)
	case document.TextNode:
		w.out = append(w.out, jsontext.Must(at.Text)...)
	case document.ListNode:
		w.out = append(w.out, '[')
		for i, item := range at.Items {
			w.separate(i)
			w.write(at.Child(strconv.Itoa(i), item), address)
		}
		w.out = append(w.out, ']')
	case document.MapNode:
		w.subschemas++
		w.out = append(w.out, '{')
		for i, e := range at.Entries {
			w.separate(i)
			w.out = append(append(w.out, jsontext.Must(e.Key.Text)...), ':')
			w.write(at.Child(e.Key.Text, e.Value), address)
		}
		w.out = append(w.out, '}')
	}
}

func (w *schemaWriter) separate(i int) {
	if i > 0 {
		w.out = append(w.out, ',')
	}
}
