package document

import (
	"slices"
	"strconv"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// Place is a node with the way to it. Its node is nil for a key that is absent.
type Place struct {
	*Node
	Parent *Place
	Token  string
}

// Exists reports whether the key was written at all.
func (p Place) Exists() bool { return p.Node != nil }

// Given reports whether p holds something. A key with an empty value counts as absent.
func (p Place) Given() bool { return p.Exists() && !p.IsEmpty() }

// Child returns the place of a value inside p.
func (p *Place) Child(token string, n *Node) Place { return Place{Node: n, Parent: p, Token: token} }

// List returns the items at p, taking one value for a list of one.
func (p Place) List() []Place {
	if !p.Given() {
		return nil
	}
	if p.Kind != ListNode {
		return []Place{p}
	}
	items := make([]Place, len(p.Items))
	for i, item := range p.Items {
		items[i] = p.Child(strconv.Itoa(i), item)
	}
	return items
}

// Descend follows exact keys and indexes as far as they exist.
func (p Place) Descend(tokens []string) Place {
	if len(tokens) == 0 {
		return p
	}
	if i := slices.IndexFunc(p.Entries, func(e Entry) bool { return e.Key.Text == tokens[0] }); i >= 0 {
		return p.Child(tokens[0], p.Entries[i].Value).Descend(tokens[1:])
	}
	if i, err := strconv.Atoi(tokens[0]); err == nil && i >= 0 && i < len(p.Items) {
		return p.Child(tokens[0], p.Items[i]).Descend(tokens[1:])
	}
	return p
}

// Name is what a message calls the value at p.
func (p Place) Name() string {
	switch {
	case p.Parent == nil:
		return "a definition"
	case p.Parent.Kind == ListNode:
		return "each item of " + p.Parent.Name()
	default:
		return wording.Clip(p.Token, wording.MaxQuoted)
	}
}

// Pointer returns the way to p as a JSON Pointer.
func (p Place) Pointer() string {
	var tokens []string
	for at := &p; at.Parent != nil; at = at.Parent {
		tokens = append(tokens, wording.Clip(at.Token, wording.MaxQuoted))
	}
	slices.Reverse(tokens)
	return wording.PointerTo(tokens)
}

// spot is a place for a problem with the text as a whole.
func spot(line, column int) Place {
	return Place{Node: &Node{Line: max(line, 1), Column: max(column, 1)}}
}

// KeyOf returns the place of the key whose value is at p.
func KeyOf(p Place) Place {
	for _, e := range p.Parent.Entries {
		if e.Value == p.Node {
			p.Node = e.Key
			break
		}
	}
	return p
}
