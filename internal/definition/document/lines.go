package document

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// Lines turns a node's line and column into a byte offset in its text.
type Lines struct {
	text string
	// Starts are the offsets at which the lines start.
	Starts []int
}

// NewLines indexes a text, which may start with a byte-order mark.
func NewLines(text string) Lines {
	l := Lines{text: text, Starts: []int{len(text) - len(strings.TrimPrefix(text, byteOrderMark))}}
	for i := range len(text) {
		if endsLine(text, i) {
			l.Starts = append(l.Starts, i+1)
		}
	}
	return l
}

// Offset is where n starts, with its anchor or tag.
func (l Lines) Offset(n *Node) int {
	if n.Line < 1 || n.Line > len(l.Starts) {
		return len(l.text)
	}
	at := l.Starts[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(l.text[at:])
		at += size
	}
	return at
}

// LineStart is where the line that holds an offset starts.
func (l Lines) LineStart(at int) int {
	i, exact := slices.BinarySearch(l.Starts, at)
	if !exact {
		i = max(i-1, 0)
	}
	return min(l.Starts[i], at)
}

// LineEnd is where that line ends, before its line break.
func (l Lines) LineEnd(at int) int {
	if length := strings.IndexAny(l.text[at:], "\r\n"); length >= 0 {
		return at + length
	}
	return len(l.text)
}

// cursor turns rising byte offsets into lines and columns, in one pass.
type cursor struct {
	text                 string
	offset, line, column int // from 0
}

// advance returns an empty node at offset.
func (c *cursor) advance(offset int) *Node {
	for ; c.offset < min(offset, len(c.text)); c.offset++ {
		if endsLine(c.text, c.offset) {
			c.line, c.column = c.line+1, 0
		} else if utf8.RuneStart(c.text[c.offset]) {
			c.column++
		}
	}
	return &Node{Line: c.line + 1, Column: c.column + 1}
}

// endsLine reports whether the byte at i is the last of an LF, CRLF or CR.
func endsLine(text string, i int) bool {
	return text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n")
}
