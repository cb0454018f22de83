// Package document reads YAML or JSON text into values that know their line and
// column, and reads those as text, numbers, durations and mappings with known keys.
package document

import (
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// NodeKind is the type of a value.
type NodeKind uint8

// The kinds of value.
const (
	NullNode NodeKind = iota
	TextNode
	NumberNode
	BoolNode
	ListNode
	MapNode
)

// Node is a value of the text, whether YAML or JSON. Aliases share their
// anchor's children, so a walk visits no more than the expanded size.
type Node struct {
	Kind NodeKind
	// Text is a scalar as it was typed, less quotes and escapes.
	Text  string
	Items []*Node
	// Entries are a mapping's own, and then those that merge keys bring.
	Entries      []Entry
	Line, Column int

	// The remaining fields say how the value was written, which an edit of the text needs.
	Style NodeStyle
	// Last is the last entry written in a mapping, which may be a merge key.
	Last *Entry
	// Anchor is what an alias stands for.
	Anchor *Node
}

// NodeStyle is how a value was written.
type NodeStyle uint8

// The styles.
const (
	PlainStyle NodeStyle = iota // an unquoted scalar
	QuotedStyle
	BlockStyle // a collection by indentation, or a scalar after | or >
	FlowStyle
	AliasStyle
)

// Entry is a key of a mapping with its value. Merged is true if a merge key brought it in.
type Entry struct {
	Key, Value *Node
	Merged     bool
}

// IsScalar reports whether n is neither a list nor a mapping.
func (n *Node) IsScalar() bool { return n.Kind != ListNode && n.Kind != MapNode }

// IsBlank reports whether n is null or holds nothing but space.
func (n *Node) IsBlank() bool {
	return n.Kind == NullNode || n.Kind == TextNode && strings.TrimSpace(n.Text) == ""
}

// IsEmpty reports whether n is blank, or a collection with nothing in it.
func (n *Node) IsEmpty() bool {
	return n.IsBlank() || !n.IsScalar() && len(n.Items)+len(n.Entries) == 0
}

// Describe names a value in a message that says what was expected instead.
func (n *Node) Describe() string {
	switch {
	case n.Kind == ListNode:
		return "a list"
	case n.Kind == MapNode:
		return "a mapping"
	case n.IsBlank():
		return "empty"
	default:
		return wording.Quote(n.Text)
	}
}

// Find returns the entry in force for a key of the format, however it is spelled.
func (n *Node) Find(key string) (Entry, bool) {
	key = wording.FoldKey(key)
	i := slices.IndexFunc(n.Entries, func(e Entry) bool { return wording.FoldKey(e.Key.Text) == key })
	if i < 0 {
		return Entry{}, false
	}
	return n.Entries[i], true
}
