package definition

import (
	"slices"
	"strconv"
	"strings"
)

type nodeKind uint8

const (
	nullNode nodeKind = iota
	textNode
	numberNode
	boolNode
	listNode
	mapNode
)

// node is a value of the text, whether YAML or JSON. Aliases share their
// anchor's children, so a walk visits no more than the expanded size.
type node struct {
	kind nodeKind
	// text is a scalar as it was typed, less quotes and escapes.
	text  string
	items []*node
	// entries are a mapping's own, and then those that merge keys bring.
	entries      []entry
	line, column int

	// What follows is how the value was written, for edits.
	style nodeStyle
	// last is the last value written in a mapping, be it a merge key's.
	last *entry
	// anchor is what an alias stands for.
	anchor *node
}

type nodeStyle uint8

const (
	plainStyle nodeStyle = iota // an unquoted scalar
	quotedStyle
	blockStyle // a collection by indentation, or a scalar after | or >
	flowStyle
	aliasStyle
)

type entry struct {
	key, value *node
	merged     bool
}

func (n *node) isScalar() bool { return n.kind != listNode && n.kind != mapNode }

// isBlank reports whether n is null or holds nothing but space.
func (n *node) isBlank() bool {
	return n.kind == nullNode || n.kind == textNode && strings.TrimSpace(n.text) == ""
}

func (n *node) isEmpty() bool {
	return n.isBlank() || !n.isScalar() && len(n.items)+len(n.entries) == 0
}

// describe names a value in a message that says what was expected instead.
func (n *node) describe() string {
	switch {
	case n.kind == listNode:
		return "a list"
	case n.kind == mapNode:
		return "a mapping"
	case n.isBlank():
		return "empty"
	default:
		return quote(n.text)
	}
}

// find returns the entry in force for a key of the format, however it is spelled.
func (n *node) find(key string) (entry, bool) {
	key = foldKey(key)
	i := slices.IndexFunc(n.entries, func(e entry) bool { return foldKey(e.key.text) == key })
	if i < 0 {
		return entry{}, false
	}
	return n.entries[i], true
}

// foldKey makes step_id, stepId and Step-ID the same.
func foldKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(strings.TrimSpace(key)))
}

// place is a node with the way to it. Its node is nil for a key that is absent.
type place struct {
	*node
	parent *place
	token  string
}

func (p place) exists() bool { return p.node != nil }

// given reports whether p holds something: an empty key is as good as none.
func (p place) given() bool { return p.exists() && !p.isEmpty() }

func (p *place) child(token string, n *node) place { return place{node: n, parent: p, token: token} }

// list returns the items at p, taking one value for a list of one.
func (p place) list() []place {
	if !p.given() {
		return nil
	}
	if p.kind != listNode {
		return []place{p}
	}
	items := make([]place, len(p.items))
	for i, item := range p.items {
		items[i] = p.child(strconv.Itoa(i), item)
	}
	return items
}

// descend follows exact keys and indexes as far as they exist.
func (p place) descend(tokens []string) place {
	if len(tokens) == 0 {
		return p
	}
	if i := slices.IndexFunc(p.entries, func(e entry) bool { return e.key.text == tokens[0] }); i >= 0 {
		return p.child(tokens[0], p.entries[i].value).descend(tokens[1:])
	}
	if i, err := strconv.Atoi(tokens[0]); err == nil && i >= 0 && i < len(p.items) {
		return p.child(tokens[0], p.items[i]).descend(tokens[1:])
	}
	return p
}

// name is what a message calls the value at p.
func (p place) name() string {
	switch {
	case p.parent == nil:
		return "a definition"
	case p.parent.kind == listNode:
		return "each item of " + p.parent.name()
	default:
		return clip(p.token, maxQuoted)
	}
}

func (p place) pointer() string {
	var tokens []string
	for at := &p; at.parent != nil; at = at.parent {
		tokens = append(tokens, clip(at.token, maxQuoted))
	}
	slices.Reverse(tokens)
	return pointerTo(tokens)
}

func pointerTo(tokens []string) string {
	var out strings.Builder
	for _, token := range tokens {
		out.WriteByte('/')
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(token, "~", "~0"), "/", "~1"))
	}
	return out.String()
}

// spot is a place for a problem with the text as a whole.
func spot(line, column int) place {
	return place{node: &node{line: max(line, 1), column: max(column, 1)}}
}
