package definition

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// source finds where nodes start and end in their text, of which the parser gives only lines and columns.
type source struct {
	text  string
	lines []int // where each starts
	// eol is the text's own line end.
	eol string
}

func newSource(text string) *source {
	s := &source{text: text, lines: []int{len(text) - len(strings.TrimPrefix(text, byteOrderMark))}, eol: "\n"}
	for i := range len(text) {
		if endsLine(text, i) {
			s.lines = append(s.lines, i+1)
		}
	}
	if len(s.lines) > 1 {
		s.eol = text[lineLength(text):s.lines[1]]
	}
	return s
}

// offset is where n starts, with its anchor or tag.
func (s *source) offset(n *node) int {
	if n.line < 1 || n.line > len(s.lines) {
		return len(s.text)
	}
	at := s.lines[n.line-1]
	for range n.column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

// start is where n's own text starts, after any anchor or tag.
func (s *source) start(n *node) int {
	at := s.offset(n)
	if n.kind == mapNode && n.style == blockStyle && len(n.entries) > 0 && s.offset(n.entries[0].key) == at {
		return at // any anchor here is the first key's
	}
	for s.has(at, "&") || s.has(at, "!") {
		at = s.skipSpace(s.wordEnd(at))
	}
	return at
}

// end is just past n's last character.
func (s *source) end(n *node) int {
	at := s.start(n)
	switch {
	case n.style == aliasStyle:
		return s.wordEnd(at)
	case n.style == quotedStyle:
		return at + quotedLength(s.text[at:])
	case n.isScalar():
		return s.scalarEnd(n, at)
	}
	inner := at + 1
	if n.last != nil {
		inner = s.entryEnd(*n.last)
	} else if len(n.items) > 0 {
		inner = s.end(n.items[len(n.items)-1])
	}
	if n.style == flowStyle && (s.has(at, "[") || s.has(at, "{")) {
		inner = s.skipSpace(s.pastComma(inner)) + 1
	}
	return min(inner, len(s.text))
}

// scalarEnd matches an unquoted scalar with its text, which differs from it in space alone.
func (s *source) scalarEnd(n *node, at int) int {
	if n.style == blockStyle {
		at = s.lineEnd(at)
	}
	for word := range strings.FieldsSeq(n.text) {
		rest := strings.TrimLeftFunc(s.text[at:], unicode.IsSpace)
		at = min(len(s.text)-len(rest)+len(word), len(s.text))
	}
	return at
}

func (s *source) entryEnd(e entry) int {
	if e.value.text != "" || e.value.style != plainStyle {
		return s.end(e.value)
	}
	// There is no value, and perhaps no colon.
	end := s.end(e.key)
	if colon := s.skipSpace(end); s.has(colon, ":") {
		return colon + 1
	}
	return end
}

func (s *source) has(at int, prefix string) bool { return strings.HasPrefix(s.text[at:], prefix) }

func (s *source) wordEnd(at int) int {
	if length := strings.IndexAny(s.text[at:], " \t\r\n,]}"); length >= 0 {
		return at + length
	}
	return len(s.text)
}

// skipSpace passes over space, line ends and comments.
func (s *source) skipSpace(at int) int {
	for {
		at = len(s.text) - len(strings.TrimLeft(s.text[at:], " \t\r\n"))
		length := commentLength(s.text[at:])
		if length == 0 {
			return at
		}
		at += length
	}
}

// pastComma is just past the comma that comes next, or at if none does.
func (s *source) pastComma(at int) int {
	if comma := s.skipSpace(at); s.has(comma, ",") {
		return comma + 1
	}
	return at
}

func (s *source) lineStart(at int) int {
	i, exact := slices.BinarySearch(s.lines, at)
	if !exact {
		i = max(i-1, 0)
	}
	return min(s.lines[i], at)
}

func (s *source) lineEnd(at int) int { return at + lineLength(s.text[at:]) }

// indent returns the space that lines up with at, and whether only space comes before at on its line.
func (s *source) indent(at int) (space string, startsLine bool) {
	before := s.text[s.lineStart(at):at]
	if strings.Trim(before, " \t") == "" {
		return before, true
	}
	return strings.Repeat(" ", utf8.RuneCountInString(before)), false
}

// finishesLine reports whether no more than a comment follows at on its line.
func (s *source) finishesLine(at int) bool {
	rest := strings.Trim(s.text[at:s.lineEnd(at)], " \t")
	return commentLength(rest) == len(rest)
}

// splice replaces text[from:to].
type splice struct {
	from, to int
	text     string
}

func insert(at int, text string) splice { return splice{at, at, text} }

// apply returns the edited text, or false if splices overlap.
func (s *source) apply(splices []splice) (string, bool) {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	done := 0
	for _, cut := range splices {
		if cut.from < done || cut.to < cut.from {
			return "", false
		}
		out.WriteString(s.text[done:cut.from])
		out.WriteString(cut.text)
		done = cut.to
	}
	return out.String() + s.text[done:], true
}
