// Package wording builds the parts of messages about definitions, so that
// they stay short and safe to show whatever text they repeat.
package wording

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/limits"
)

// The longest message, and the longest piece of a user's text in one, in bytes.
const (
	MaxMessage = 500
	MaxQuoted  = 120
)

// Clip makes text storable and at most about limit bytes long.
func Clip(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return limits.Storable(text)
}

// Printable is Clip with control characters replaced.
func Printable(text string, limit int) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return '\uFFFD'
		}
		return r
	}, Clip(text, limit))
}

// Quote puts a user's text in quotes, shortened if need be.
func Quote(text string) string { return strconv.Quote(Clip(text, MaxQuoted)) }

// Count writes "1 step" or "2 steps".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// OneOf lists one or more choices in a sentence.
func OneOf(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0]
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// Lower spells a value of the API's enums as a definition does.
func Lower[T ~string](value T) string { return strings.ToLower(string(value)) }

// PointerTo writes a path of keys and indexes as a JSON Pointer.
func PointerTo(path []string) string {
	var out strings.Builder
	for _, token := range path {
		out.WriteByte('/')
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(token, "~", "~0"), "/", "~1"))
	}
	return out.String()
}

// PathOf is the reverse of PointerTo.
func PathOf(pointer string) []string {
	path := strings.Split(pointer, "/")[1:]
	for i, token := range path {
		path[i] = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
	}
	return path
}
