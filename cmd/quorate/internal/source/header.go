package source

import (
	"encoding/json"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// header holds the top-level keys of a definition that describe the workflow, by their names in lower case.
type header map[string]string

// readHeader reads the scalars at the top level of a definition, as the text that was typed.
func readHeader(definition string) (header, error) {
	found := header{}
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(definition), &object) == nil {
		for key, value := range object {
			var text string
			if json.Unmarshal(value, &text) != nil {
				text = string(value)
			}
			found.set(key, text)
		}
		return found, nil
	}
	var mapping map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(definition), &mapping); err != nil {
		return nil, err
	}
	for key, node := range mapping {
		if node.Alias != nil {
			node = *node.Alias
		}
		if node.Kind == yaml.ScalarNode && node.ShortTag() != "!!null" {
			found.set(key, node.Value)
		}
	}
	return found, nil
}

func (h header) set(key, text string) {
	h[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(text)
}

// Key makes a workflow's key from its name: its words in lower case, joined by hyphens.
func Key(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	}), "-")
}
