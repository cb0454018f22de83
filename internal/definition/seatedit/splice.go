package seatedit

import (
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition/document"
)

// The edits here propose splices in the style of the text around them. None
// needs to be right for every way of writing YAML: each result is parsed and
// compared before it is used.

// addKey gives a mapping one more entry. text holds it all, from the key on.
func (s *source) addKey(mapping *document.Node, text string) []splice {
	last := *mapping.Last
	if mapping.Style == document.FlowStyle {
		return s.appendInFlow(s.Offset(last.Key), s.entryEnd(last), text)
	}
	indent, _ := s.indent(s.Offset(last.Key))
	if endsInBlockScalar(last.Value) {
		// A line added after it could change how it ends.
		return []splice{insert(s.Offset(last.Key), text+s.eol+indent)}
	}
	return []splice{insert(s.LineEnd(s.entryEnd(last)), s.eol+indent+text)}
}

func endsInBlockScalar(n *document.Node) bool {
	switch {
	case n.Style != document.BlockStyle:
		return false
	case n.Last != nil:
		return endsInBlockScalar(n.Last.Value)
	case len(n.Items) > 0:
		return endsInBlockScalar(n.Items[len(n.Items)-1])
	}
	return true
}

// appendInFlow adds text after the last element of a flow collection, which lies between start and end.
func (s *source) appendInFlow(start, end int, text string) []splice {
	indent, startsLine := s.indent(start)
	past := s.pastComma(end)
	switch {
	case !startsLine:
		return []splice{insert(end, ", "+text)}
	case !s.finishesLine(past):
		return []splice{insert(end, ","+s.eol+indent+text)}
	case past > end:
		return []splice{insert(s.LineEnd(past), s.eol+indent+text+",")}
	default:
		return []splice{insert(end, ","), insert(s.LineEnd(end), s.eol+indent+text)}
	}
}

// replaceValue puts text, which starts with a space or a line end, after an entry's colon.
func (s *source) replaceValue(e document.Entry, text string) []splice {
	from, to := s.end(e.Key), s.entryEnd(e)
	if !strings.HasPrefix(text, " ") && s.finishesLine(to) {
		// The comment stays beside the key.
		return []splice{{from, to, ":"}, insert(s.LineEnd(to), text)}
	}
	return []splice{{from, to, ":" + text}}
}

// span is where an element of a collection is written.
type span struct{ start, end int }

func (s *source) itemSpan(list *document.Node, i int) span {
	item := span{s.Offset(list.Items[i]), s.end(list.Items[i])}
	switch {
	case list.Style == document.FlowStyle:
	case i == 0:
		item.start = s.start(list) // the dash
	default:
		item.start = s.skipSpace(s.end(list.Items[i-1]))
	}
	return item
}

func (s *source) removeItem(list *document.Node, i int) []splice {
	if list.Style != document.FlowStyle {
		return s.removeLines(s.itemSpan(list, i))
	}
	if i == 0 {
		return s.removeInFlow(s.itemSpan(list, i), -1)
	}
	return s.removeInFlow(s.itemSpan(list, i), s.end(list.Items[i-1]))
}

func (s *source) removeKey(mapping *document.Node, e document.Entry) []splice {
	written := span{s.Offset(e.Key), s.entryEnd(e)}
	if mapping.Style != document.FlowStyle {
		return s.removeLines(written)
	}
	if i := slices.Index(mapping.Entries, e); i > 0 {
		return s.removeInFlow(written, s.entryEnd(mapping.Entries[i-1]))
	}
	return s.removeInFlow(written, -1)
}

// removeLines removes an element that has its lines to itself, with the comment beside it. Otherwise it returns nil.
func (s *source) removeLines(element span) []splice {
	if _, startsLine := s.indent(element.start); !startsLine || !s.finishesLine(element.end) {
		return nil
	}
	before := strings.TrimSuffix(strings.TrimSuffix(s.text[:s.LineStart(element.start)], "\n"), "\r")
	return []splice{{len(before), s.LineEnd(element.end), ""}}
}

// removeInFlow removes an element and one comma. previous is where the element before it ends, or -1.
func (s *source) removeInFlow(element span, previous int) []splice {
	past := s.pastComma(element.end)
	var splices []splice
	if past == element.end && previous >= 0 {
		comma := s.skipSpace(previous)
		if strings.TrimSpace(s.text[comma:max(comma, element.start)]) == "," && !s.finishesLine(past) {
			return []splice{{comma, past, ""}}
		}
		splices = []splice{{comma, s.pastComma(comma), ""}}
		if _, startsLine := s.indent(element.start); !startsLine {
			return []splice{{comma, past, ""}}
		}
	}
	if lines := s.removeLines(span{element.start, past}); lines != nil {
		return append(splices, lines...)
	}
	if past > element.end {
		past = len(s.text) - len(strings.TrimLeft(s.text[past:], " "))
	}
	return append(splices, splice{element.start, past, ""})
}

// hasComment errs towards yes: it takes a # in quotes for one.
func (s *source) hasComment(from, to int) bool {
	return from < to && strings.ContainsAny(s.text[from:to], "#/")
}
