package definition

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/quorate-project/quorate/internal/limits"
)

const byteOrderMark = "\uFEFF"

// reader turns text into nodes.
type reader struct {
	*report
	limits limits.Limits
	text   string
}

// read returns the text's root, or nil after an error that leaves nothing to check.
// The error is LIMIT_EXCEEDED.
func read(text string, l limits.Limits, problems *report) (*node, error) {
	if len(text) > l.DefinitionBytes {
		return nil, limits.Exceeded("max-definition-bytes", l.DefinitionBytes, "the definition is %d bytes", len(text))
	}
	r := &reader{report: problems, limits: l, text: strings.TrimPrefix(text, byteOrderMark)}
	if !r.checkCharacters() {
		return nil, nil
	}
	asJSON, syntax := strictJSON(r.text)
	if syntax == nil {
		return r.readJSON(asJSON)
	}
	root, err := r.readYAML()
	broken, isSyntax := errors.AsType[*syntaxError](err)
	if !isSyntax {
		return root, err
	}
	// Text that opens as JSON does may be either. The reading that got further knows better.
	if strings.HasPrefix(strings.TrimSpace(asJSON), "{") {
		offset := int(syntax.Offset) - 1
		if strings.HasPrefix(syntax.Error(), "unexpected end") {
			offset = len(r.text)
		}
		at := (&cursor{text: r.text}).advance(offset)
		if at.line > broken.line || at.line == broken.line && at.column >= broken.column {
			broken = &syntaxError{"not valid JSON: " + syntax.Error(), at.line, at.column}
		}
	}
	r.fail(spot(broken.line, broken.column), "%s", broken.message)
	return nil, nil
}

type syntaxError struct {
	message      string
	line, column int
}

func (e *syntaxError) Error() string { return e.message }

func (r *reader) checkCharacters() bool {
	for offset, c := range r.text {
		invalid := c == utf8.RuneError && !strings.HasPrefix(r.text[offset:], "\uFFFD")
		if !invalid && (c >= ' ' || c == '\t' || c == '\n' || c == '\r') {
			continue
		}
		at := place{node: (&cursor{text: r.text}).advance(offset)}
		switch {
		case invalid:
			r.fail(at, "the text is not UTF-8; save it as UTF-8")
		case c == 0:
			r.fail(at, "the text holds the character U+0000; remove it, or if the file is UTF-16, save it as UTF-8")
		default:
			r.fail(at, "the text holds the control character %U; remove it", c)
		}
		return false
	}
	return true
}

func (r *reader) tooDeep() error {
	return limits.Exceeded("max-json-depth", r.limits.JSONDepth, "the definition is nested too deep")
}

// addEntry gives a mapping one more entry of its own, unless seen has the key.
func (r *reader) addEntry(mapping *place, seen map[string]*node, key, value *node) {
	mapping.last = &entry{key: key, value: value}
	if first := seen[key.text]; first != nil {
		r.fail(mapping.child(key.text, key), "duplicate key %s; it is first on line %d", quote(key.text), first.line)
		return
	}
	seen[key.text] = key
	mapping.entries = append(mapping.entries, *mapping.last)
}

// cursor turns rising byte offsets into lines and columns, in one pass.
type cursor struct {
	text                 string
	offset, line, column int // from 0
}

// advance returns an empty node at offset.
func (c *cursor) advance(offset int) *node {
	for ; c.offset < min(offset, len(c.text)); c.offset++ {
		if endsLine(c.text, c.offset) {
			c.line, c.column = c.line+1, 0
		} else if utf8.RuneStart(c.text[c.offset]) {
			c.column++
		}
	}
	return &node{line: c.line + 1, column: c.column + 1}
}

// endsLine reports whether the byte at i is the last of an LF, CRLF or CR.
func endsLine(text string, i int) bool {
	return text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n")
}

// strictJSON returns text with JSON's common extras blanked out, and why that is not JSON, if it is not.
func strictJSON(text string) (string, *json.SyntaxError) {
	blanked := blankExtras(text)
	syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(blanked, new(json.RawMessage)))
	return string(blanked), syntax
}
