package blueprint

import (
	"strings"
	"unicode"
)

// KeyFor returns the key that a workflow of this name gets by default: its letters and digits, in lower
// case, with a hyphen for each gap. It is empty if the name has none.
func KeyFor(name string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isGap), "-")
}
