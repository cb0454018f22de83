package seatedit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/quorate-project/quorate/internal/definition/document"
)

// source finds where nodes start and end in their text, of which the parser gives only lines and columns.
type source struct {
	text string
	document.Lines
	// eol is the text's own line end.
	eol string
}

func newSource(text string) *source {
	s := &source{text: text, Lines: document.NewLines(text), eol: "\n"}
	if len(s.Starts) > 1 {
		s.eol = text[s.LineEnd(0):s.Starts[1]]
	}
	return s
}

// start is where n's own text starts, after any anchor or tag.
func (s *source) start(n *document.Node) int {
	at := s.Offset(n)
	if n.Kind == document.MapNode && n.Style == document.BlockStyle && len(n.Entries) > 0 && s.Offset(n.Entries[0].Key) == at {
		return at // any anchor here is the first key's
	}
	for s.has(at, "&") || s.has(at, "!") {
		at = s.skipSpace(s.wordEnd(at))
	}
	return at
}

// end is just past n's last character.
func (s *source) end(n *document.Node) int {
	at := s.start(n)
	switch {
	case n.Style == document.AliasStyle:
		return s.wordEnd(at)
	case n.Style == document.QuotedStyle:
		return at + quotedLength(s.text[at:])
	case n.IsScalar():
		return s.scalarEnd(n, at)
	}
	inner := at + 1
	if n.Last != nil {
		inner = s.entryEnd(*n.Last)
	} else if len(n.Items) > 0 {
		inner = s.end(n.Items[len(n.Items)-1])
	}
	if n.Style == document.FlowStyle && (s.has(at, "[") || s.has(at, "{")) {
		inner = s.skipSpace(s.pastComma(inner)) + 1
	}
	return min(inner, len(s.text))
}

// scalarEnd matches an unquoted scalar with its text, which differs from it in space alone.
func (s *source) scalarEnd(n *document.Node, at int) int {
	if n.Style == document.BlockStyle {
		at = s.LineEnd(at)
	}
	for word := range strings.FieldsSeq(n.Text) {
		rest := strings.TrimLeftFunc(s.text[at:], unicode.IsSpace)
		at = min(len(s.text)-len(rest)+len(word), len(s.text))
	}
	return at
}

func (s *source) entryEnd(e document.Entry) int {
	if e.Value.Text != "" || e.Value.Style != document.PlainStyle {
		return s.end(e.Value)
	}
	// There is no value, and perhaps no colon.
	end := s.end(e.Key)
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

// indent returns the space that lines up with at, and whether only space comes before at on its line.
func (s *source) indent(at int) (space string, startsLine bool) {
	before := s.text[s.LineStart(at):at]
	if strings.Trim(before, " \t") == "" {
		return before, true
	}
	return strings.Repeat(" ", utf8.RuneCountInString(before)), false
}

// finishesLine reports whether no more than a comment follows at on its line.
func (s *source) finishesLine(at int) bool {
	rest := strings.Trim(s.text[at:s.LineEnd(at)], " \t")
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

// commentLength is how long the comment is that text starts with: 0 for none.
func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "#"), strings.HasPrefix(text, "//"):
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
		return len(text)
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	}
	return 0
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
