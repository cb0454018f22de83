package definition

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// jsonReader exists because YAML parsers refuse some valid JSON, such as
// surrogate pairs, long keys and tabs before the first brace.
type jsonReader struct {
	*reader
	strict  string
	decoder *json.Decoder
	cursor  cursor
}

// readJSON reads strict, which is valid JSON with every value where r.text has it.
func (r *reader) readJSON(strict string) (*node, error) {
	if jsontext.Value(strict).Depth() > r.limits.JSONDepth {
		return nil, r.tooDeep()
	}
	j := &jsonReader{reader: r, strict: strict, decoder: json.NewDecoder(strings.NewReader(strict)), cursor: cursor{text: r.text}}
	j.decoder.UseNumber()
	return j.value(nil, "")
}

func (j *jsonReader) value(parent *place, name string) (*node, error) {
	rest := strings.TrimLeft(j.strict[j.decoder.InputOffset():], " \t\r\n,:")
	n := j.cursor.advance(len(j.strict) - len(rest))
	token, err := j.decoder.Token()
	if err != nil {
		return nil, fmt.Errorf("read valid JSON: %w", err)
	}
	switch token := token.(type) {
	case json.Delim:
		n.kind, n.style = listNode, flowStyle
		if token == '{' {
			n.kind = mapNode
		}
		return n, j.children(&place{node: n, parent: parent, token: name})
	case string:
		n.kind, n.style, n.text = textNode, quotedStyle, token
	case json.Number:
		n.kind, n.text = numberNode, token.String()
	case bool:
		n.kind, n.text = boolNode, strconv.FormatBool(token)
	default:
		n.text = "null"
	}
	return n, nil
}

func (j *jsonReader) children(at *place) error {
	seen := map[string]*node{}
	for j.decoder.More() {
		first, err := j.value(at, strconv.Itoa(len(at.items)))
		if err != nil {
			return err
		}
		if at.kind == listNode {
			at.items = append(at.items, first)
			continue
		}
		value, err := j.value(at, first.text)
		if err != nil {
			return err
		}
		j.addEntry(at, seen, first, value)
	}
	_, err := j.decoder.Token()
	return err
}

// blankExtras overwrites with spaces the comments and trailing commas that editors allow in JSON.
func blankExtras(text string) []byte {
	out := []byte(text)
	comma := -1
	for i := 0; i < len(text); i++ {
		if length := commentLength(text[i:]); length > 0 {
			copy(out[i:], strings.Repeat(" ", length))
			i += length - 1
			continue
		}
		switch text[i] {
		case ' ', '\t', '\r', '\n':
			continue
		case ',':
			comma = i
			continue
		case '"':
			i += quotedLength(text[i:]) - 1
		case '}', ']':
			if comma >= 0 {
				out[comma] = ' '
			}
		case '/':
			return out // no JSON has this, and looking on for the end of each "/*" would be slow
		}
		comma = -1
	}
	return out
}

// commentLength is how long the comment is that text starts with: 0 for none.
func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "#"), strings.HasPrefix(text, "//"):
		return lineLength(text)
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	}
	return 0
}

// lineLength is how long text's first line is, without its line end.
func lineLength(text string) int {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return end
	}
	return len(text)
}

// quotedLength is how long the single- or double-quoted string is that text starts with.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[0] == '"' && text[i] == '\\', text[0] == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == text[0]:
			return i + 1
		}
	}
	return len(text)
}
