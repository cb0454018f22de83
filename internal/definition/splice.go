package definition

import (
	"slices"
	"strings"
)

// The edits here propose splices in the style of the text around them. None
// needs to be right for every way of writing YAML: each result is parsed and
// compared before it is used.

// addKey gives a mapping one more entry. text holds it all, from the key on.
func (s *source) addKey(mapping *node, text string) []splice {
	last := *mapping.last
	if mapping.style == flowStyle {
		return s.appendInFlow(s.offset(last.key), s.entryEnd(last), text)
	}
	indent, _ := s.indent(s.offset(last.key))
	if endsInBlockScalar(last.value) {
		// A line added after it could change how it ends.
		return []splice{insert(s.offset(last.key), text+s.eol+indent)}
	}
	return []splice{insert(s.lineEnd(s.entryEnd(last)), s.eol+indent+text)}
}

func endsInBlockScalar(n *node) bool {
	switch {
	case n.style != blockStyle:
		return false
	case n.last != nil:
		return endsInBlockScalar(n.last.value)
	case len(n.items) > 0:
		return endsInBlockScalar(n.items[len(n.items)-1])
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
		return []splice{insert(s.lineEnd(past), s.eol+indent+text+",")}
	default:
		return []splice{insert(end, ","), insert(s.lineEnd(end), s.eol+indent+text)}
	}
}

// replaceValue puts text, which starts with a space or a line end, after an entry's colon.
func (s *source) replaceValue(e entry, text string) []splice {
	from, to := s.end(e.key), s.entryEnd(e)
	if !strings.HasPrefix(text, " ") && s.finishesLine(to) {
		// The comment stays beside the key.
		return []splice{{from, to, ":"}, insert(s.lineEnd(to), text)}
	}
	return []splice{{from, to, ":" + text}}
}

// span is where an element of a collection is written.
type span struct{ start, end int }

func (s *source) itemSpan(list *node, i int) span {
	item := span{s.offset(list.items[i]), s.end(list.items[i])}
	switch {
	case list.style == flowStyle:
	case i == 0:
		item.start = s.start(list) // the dash
	default:
		item.start = s.skipSpace(s.end(list.items[i-1]))
	}
	return item
}

func (s *source) removeItem(list *node, i int) []splice {
	if list.style != flowStyle {
		return s.removeLines(s.itemSpan(list, i))
	}
	if i == 0 {
		return s.removeInFlow(s.itemSpan(list, i), -1)
	}
	return s.removeInFlow(s.itemSpan(list, i), s.end(list.items[i-1]))
}

func (s *source) removeKey(mapping *node, e entry) []splice {
	written := span{s.offset(e.key), s.entryEnd(e)}
	if mapping.style != flowStyle {
		return s.removeLines(written)
	}
	if i := slices.Index(mapping.entries, e); i > 0 {
		return s.removeInFlow(written, s.entryEnd(mapping.entries[i-1]))
	}
	return s.removeInFlow(written, -1)
}

// removeLines removes an element that has its lines to itself, with the comment beside it. Otherwise it returns nil.
func (s *source) removeLines(element span) []splice {
	if _, startsLine := s.indent(element.start); !startsLine || !s.finishesLine(element.end) {
		return nil
	}
	before := strings.TrimSuffix(strings.TrimSuffix(s.text[:s.lineStart(element.start)], "\n"), "\r")
	return []splice{{len(before), s.lineEnd(element.end), ""}}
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
