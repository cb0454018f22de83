// Package display writes to a terminal or a pipe. Nothing that passes through it can carry a control character
// or an invisible one.
package display

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text keeps line breaks and tabs, and spells out every hidden character, as in \x1b or \u202e.
func Text(text string) string {
	var safe strings.Builder
	for r, hidden := range characters(text) {
		switch {
		case !hidden && r == '\r': // It is the first half of a line break.
		case !hidden:
			safe.WriteRune(r)
		case r < utf8.RuneSelf:
			fmt.Fprintf(&safe, `\x%02x`, r)
		case utf16.RuneLen(r) == 1:
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			fmt.Fprintf(&safe, `\U%08x`, r)
		}
	}
	return safe.String()
}

// Line is Text on one line.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		}
		return r
	}, strings.TrimRight(Text(text), "\n"))
}

// JSON encodes value on one line or indented, also escaping the hidden characters that JSON allows as they are.
func JSON(value any, indented bool) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if indented {
		encoder.SetIndent("", "  ")
	}
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	safe := make([]byte, 0, text.Len())
	for r, hidden := range characters(text.String()) {
		if !hidden {
			safe = utf8.AppendRune(safe, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
	}
	return safe, nil
}

// Value shows a JSON string as its text and any other value indented, with every digit. Null is empty.
func Value(value json.RawMessage) string {
	var text string
	if len(value) == 0 || json.Unmarshal(value, &text) == nil {
		return text
	}
	var indented bytes.Buffer
	if json.Indent(&indented, value, "", "  ") != nil {
		return string(value)
	}
	return indented.String()
}

// CountHiddenIn is CountHidden for the keys and strings of a JSON value, however they are escaped.
func CountHiddenIn(value json.RawMessage) (count int) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			return count
		}
		if text, ok := token.(string); ok {
			count += CountHidden(text)
		}
	}
}
