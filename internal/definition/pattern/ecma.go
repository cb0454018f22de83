package pattern

import "regexp"

// What \s, \S and . mean in ECMA-262, as the inside of an RE2 class. Each
// starts and ends with a range, so that a - written beside it stays a plain character.
const (
	spaces = `\t-\r \xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}-\x{feff}`
	others = `\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
	lineEnds = `\n\r\x{2028}\x{2029}`
)

// A surrogate is not matched as a \u escape, since two of them make one character.
const escapeSyntax = `\\u(?:[0-9a-cA-Ce-fE-F][[:xdigit:]]|[dD][0-7])[[:xdigit:]]{2}|\\(?s:.)`

var (
	escapes = regexp.MustCompile(escapeSyntax)
	// tokens are the parts that toRE2 may change: a class, an escape or a dot.
	tokens = regexp.MustCompile(`\[\^?\]?(?:\[:\^?\w+:\]|\\(?s:.)|[^\]\\])*\]|` + escapeSyntax + `|\.`)
	// onlyRE2 finds flags and literal quoting, which show that a pattern was written for RE2.
	onlyRE2 = regexp.MustCompile(`(?:^|[^\\])(?:\\\\)*(?:\(\?[A-Za-z+-]+[:)]|\\Q)`)
)

// toRE2 respells the parts of an ECMA-262 pattern that RE2 reads differently.
// What RE2 cannot express is left as it is, for its parser to refuse.
func toRE2(source string) string {
	if onlyRE2.MatchString(source) {
		return source
	}
	return tokens.ReplaceAllStringFunc(source, func(token string) string {
		switch {
		case token == ".":
			return "[^" + lineEnds + "]"
		case token[0] == '[':
			return escapes.ReplaceAllStringFunc(token, respellEscape)
		case token == `\s`, token == `\S`:
			return "[" + respellEscape(token) + "]"
		}
		return respellEscape(token)
	})
}

func respellEscape(escape string) string {
	switch {
	case escape == `\s`:
		return spaces
	case escape == `\S`:
		return others
	case len(escape) == len(`\u0000`):
		return `\x{` + escape[2:] + `}`
	}
	return escape
}
