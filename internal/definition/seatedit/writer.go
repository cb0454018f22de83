package seatedit

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// seatWriter proposes edits to one step's seats.
type seatWriter struct {
	*source
	step *document.Node
	// seats is the entry in force, and has no key if there is none.
	seats document.Entry
	// asJSON is whether keys and text are quoted.
	asJSON bool
}

func newSeatWriter(s *source, step *document.Node) *seatWriter {
	if step.Anchor != nil {
		step = step.Anchor
	}
	seats, _ := step.Find("seats")
	return &seatWriter{source: s, step: step, seats: seats, asJSON: step.Style == document.FlowStyle && step.Last.Key.Style == document.QuotedStyle}
}

// ownSeats returns the seats if they are written at the step itself, and nil otherwise.
func (w *seatWriter) ownSeats() *document.Node {
	if w.seats.Key == nil || w.seats.Merged || w.seats.Value.Style == document.AliasStyle || w.seats.Value.IsEmpty() {
		return nil
	}
	return w.seats.Value
}

func (w *seatWriter) add(added seat) []splice {
	own := w.ownSeats()
	switch {
	case own == nil:
		return nil
	case own.Kind == document.MapNode:
		return w.addToSingle(own, added)
	}
	i := len(own.Items) - 1
	last, sibling := w.itemSpan(own, i), own.Items[i]
	if own.Style == document.FlowStyle {
		return w.appendInFlow(last.start, last.end, w.like(sibling, added))
	}
	indent, _ := w.indent(last.start)
	dash := "- "
	if gap := w.Offset(sibling) - last.start; gap > len(dash) && w.LineEnd(last.start) > last.start+gap {
		dash = w.text[last.start : last.start+gap]
	}
	text := w.inFlow(added)
	if sibling.Style == document.BlockStyle {
		text = strings.Join(w.pairs(added), w.eol+indent+strings.Repeat(" ", len(dash)))
	}
	return []splice{insert(w.LineEnd(last.end), w.eol+indent+dash+text)}
}

// addToSingle makes a list of one seat that was written without one.
func (w *seatWriter) addToSingle(single *document.Node, added seat) []splice {
	start, end := w.Offset(single), w.end(single)
	if single.Style == document.FlowStyle {
		return []splice{insert(start, "["), insert(end, ", "+w.inFlow(added)+"]")}
	}
	indent, _ := w.indent(start)
	splices := []splice{insert(start, "- ")}
	for _, line := range w.Starts {
		if line > start && line < end {
			splices = append(splices, insert(line, "  "))
		}
	}
	return append(splices, insert(w.LineEnd(end), w.eol+indent+"- "+strings.Join(w.pairs(added), w.eol+indent+"  ")))
}

func (w *seatWriter) change(i int, from, to seat) []splice {
	item := w.ownSeats()
	if item == nil {
		return nil
	}
	if item.Kind == document.ListNode {
		item = item.Items[i]
	}
	if item.Style == document.AliasStyle {
		return []splice{{w.Offset(item), w.end(item), w.inFlow(to)}}
	}
	var splices []splice
	var added []string
	set := func(key, value string) {
		if e, found := item.Find(key); found && !e.Merged {
			splices = append(splices, w.replaceValue(e, " "+value)...)
		} else {
			added = append(added, w.pair(key, value))
		}
	}
	if to.decisionRequired != from.decisionRequired {
		set("decision_required", strconv.FormatBool(to.decisionRequired))
	}
	if to.position != from.position {
		set("position", strconv.Itoa(to.position))
	}
	if added == nil {
		return splices
	}
	return append(splices, w.addKey(item, strings.Join(added, w.separator(item)))...)
}

// separator is what goes between two entries of a mapping.
func (w *seatWriter) separator(mapping *document.Node) string {
	indent, startsLine := w.indent(w.Offset(mapping.Last.Key))
	switch {
	case mapping.Style != document.FlowStyle:
		return w.eol + indent
	case startsLine:
		return "," + w.eol + indent
	default:
		return ", "
	}
}

func (w *seatWriter) remove(i int) []splice {
	if own := w.ownSeats(); own != nil && own.Kind == document.ListNode {
		return w.removeItem(own, i)
	}
	return nil
}

// removeAll removes the key with its only seat, unless a comment about more than the seat would go too.
func (w *seatWriter) removeAll() []splice {
	own := w.ownSeats()
	if own == nil {
		return nil
	}
	if own.Kind == document.ListNode && (w.hasComment(w.Offset(w.seats.Key), w.Offset(own.Items[0])) || w.hasComment(w.end(own.Items[0]), w.end(own))) {
		return nil
	}
	return w.removeKey(w.step, w.seats)
}

// writeOut gives the step a list of its own, in place of none or of one that it borrows.
func (w *seatWriter) writeOut(seats []seat) []splice {
	if w.seats.Key == nil || w.seats.Merged {
		return w.addKey(w.step, w.scalar("seats")+":"+w.list(seats))
	}
	if own := w.ownSeats(); own != nil && own.Kind == document.ListNode {
		return nil
	}
	if w.seats.Value.Style == document.FlowStyle && len(seats) > 0 {
		return w.replaceValue(w.seats, " "+w.flowList(seats))
	}
	return w.replaceValue(w.seats, w.list(seats))
}

// setAside keeps seats that other steps borrow under an x- key, and writes the step's own afresh.
func (w *seatWriter) setAside(seats []seat) []splice {
	if w.ownSeats() == nil {
		return nil
	}
	name := "x-seats"
	for n := 2; strings.Contains(w.text, name) && n < definition.MaxSteps; n++ {
		name = fmt.Sprintf("x-seats-%d", n)
	}
	rename := splice{w.Offset(w.seats.Key), w.end(w.seats.Key), w.scalar(name)}
	return append(w.addKey(w.step, w.scalar("seats")+":"+w.list(seats)), rename)
}

// list writes the value of a seats key, from just after its colon.
func (w *seatWriter) list(seats []seat) string {
	if w.step.Style == document.FlowStyle || len(seats) == 0 {
		return " " + w.flowList(seats)
	}
	indent, _ := w.indent(w.Offset(w.step.Last.Key))
	var out strings.Builder
	for _, one := range seats {
		out.WriteString(w.eol + indent + "  - " + w.inFlow(one))
	}
	return out.String()
}

func (w *seatWriter) flowList(seats []seat) string {
	items := make([]string, len(seats))
	for i, one := range seats {
		items[i] = w.inFlow(one)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (w *seatWriter) inFlow(one seat) string { return "{" + strings.Join(w.pairs(one), ", ") + "}" }

// like writes a seat in braces, with a line for each key if its sibling has that.
func (w *seatWriter) like(sibling *document.Node, one seat) string {
	if sibling.Style != document.FlowStyle {
		return w.inFlow(one)
	}
	inner, spread := w.indent(w.Offset(sibling.Entries[0].Key))
	outer, closesAlone := w.indent(w.end(sibling) - 1)
	if !spread || !closesAlone {
		return w.inFlow(one)
	}
	return "{" + w.eol + inner + strings.Join(w.pairs(one), ","+w.eol+inner) + w.eol + outer + "}"
}

// pairs leaves defaults out.
func (w *seatWriter) pairs(one seat) []string {
	holder := w.pair("member", w.scalar(one.member))
	if one.memberFrom != "" {
		holder = w.pair("member_from", w.scalar(one.memberFrom))
	}
	pairs := []string{w.pair("role", w.scalar(wording.Lower(one.role))), holder}
	if one.decisionRequired != one.role.Decides() {
		pairs = append(pairs, w.pair("decision_required", strconv.FormatBool(one.decisionRequired)))
	}
	if one.position != 0 {
		pairs = append(pairs, w.pair("position", strconv.Itoa(one.position)))
	}
	return pairs
}

func (w *seatWriter) pair(key, value string) string { return w.scalar(key) + ": " + value }

var (
	plainWord    = regexp.MustCompile(`^[A-Za-z][\w.@-]*$`)
	yamlKeywords = regexp.MustCompile(`^(?i:true|false|null|yes|no|on|off|y|n)$`)
)

func (w *seatWriter) scalar(text string) string {
	if !w.asJSON && plainWord.MatchString(text) && !yamlKeywords.MatchString(text) {
		return text
	}
	return string(jsontext.Must(text))
}
