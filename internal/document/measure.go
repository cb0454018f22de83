package document

import (
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/lexer"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

const (
	// maxNameBytes bounds the work of suggesting a spelling, and what an alias adds to each object of an answer.
	maxNameBytes = 255
	// maxIntrospectionDepth is past what any tool's introspection query reaches.
	maxIntrospectionDepth = 128
)

// countTokens bounds a text before a syntax tree is built for it. Syntax errors are left to the parser.
func countTokens(source *ast.Source, bounds Limits) (int, error) {
	tokens, nesting := lexer.New(source), 0
	for count := 0; count <= bounds.Tokens; count++ {
		token, err := tokens.ReadToken()
		switch kind := token.Kind; {
		case err != nil || kind == lexer.EOF:
			return count, nil // the parser stops at the same token
		case kind == lexer.Name && len(token.Value) > maxNameBytes:
			return 0, fault.New(fault.LimitExceeded, "a name on line %d is %d bytes; the limit is %d", token.Pos.Line, len(token.Value), maxNameBytes)
		case kind == lexer.BraceL || kind == lexer.BracketL:
			if nesting++; nesting >= parser.MaxNestingDepth {
				return 0, limits.Exceeded("max-query-depth", bounds.Depth, "the document is nested over %d deep", nesting)
			}
		case kind == lexer.BraceR || kind == lexer.BracketR:
			nesting--
		}
	}
	return 0, tooManyTokens(bounds)
}

func tooManyTokens(bounds Limits) error {
	return limits.Exceeded("max-query-tokens", bounds.Tokens, "the document has too many names and values (pass large values as variables)")
}

// measurer walks a document as if its fragments were written out. It stops at the first limit
// that is passed, so the limits also bound its own work, however the fragments multiply.
type measurer struct {
	bounds    Limits
	fragments map[string]*ast.FragmentDefinition
	// open holds the fragments being walked, and reached all that have been.
	open, reached      map[*ast.FragmentDefinition]bool
	selections, values int
}

// measure bounds a document before validation, whose work grows faster than its input.
func measure(tree *ast.QueryDocument, bounds Limits) error {
	m := &measurer{
		bounds:    bounds,
		fragments: make(map[string]*ast.FragmentDefinition, len(tree.Fragments)),
		open:      map[*ast.FragmentDefinition]bool{},
		reached:   map[*ast.FragmentDefinition]bool{},
	}
	for _, fragment := range tree.Fragments {
		if m.fragments[fragment.Name] != nil {
			return invalidAt(fragment.Position, "there can be only one fragment named %q", fragment.Name)
		}
		m.fragments[fragment.Name] = fragment
	}
	for _, op := range tree.Operations {
		if n := len(op.VariableDefinitions); n > bounds.Selections {
			return limits.Exceeded("max-selections", bounds.Selections, "the operation has %d variables", n)
		}
		if err := m.walk(op.SelectionSet, 1, bounds.Depth); err != nil {
			return err
		}
	}
	for _, fragment := range tree.Fragments {
		if !m.reached[fragment] {
			return invalidAt(fragment.Position, "fragment %q is never used", fragment.Name)
		}
	}
	return nil
}

func (m *measurer) walk(set ast.SelectionSet, depth, maxDepth int) error {
	for _, selection := range set {
		if depth > maxDepth {
			return limits.Exceeded("max-query-depth", m.bounds.Depth, "the selection on line %d is nested %d deep", selection.GetPosition().Line, depth)
		}
		if m.selections++; m.selections > m.bounds.Selections {
			return limits.Exceeded("max-selections", m.bounds.Selections, "the document has too many selections once its fragments expand")
		}
		if err := m.enter(selection, depth, maxDepth); err != nil {
			return err
		}
		if m.values > m.bounds.Tokens {
			return tooManyTokens(m.bounds)
		}
	}
	return nil
}

func (m *measurer) enter(selection ast.Selection, depth, maxDepth int) error {
	switch selection := selection.(type) {
	case *ast.Field:
		m.countArguments(selection.Arguments)
		m.countDirectives(selection.Directives)
		if isIntrospection(selection) {
			maxDepth = max(maxDepth, maxIntrospectionDepth)
		}
		return m.walk(selection.SelectionSet, depth+1, maxDepth)
	case *ast.InlineFragment:
		m.countDirectives(selection.Directives)
		return m.walk(selection.SelectionSet, depth+1, maxDepth)
	case *ast.FragmentSpread:
		m.countDirectives(selection.Directives)
		return m.spread(selection, depth, maxDepth)
	}
	return nil
}

// spread walks a named fragment, which adds nothing to the depth of its fields but has a depth of its own.
func (m *measurer) spread(spread *ast.FragmentSpread, depth, maxDepth int) error {
	fragment := m.fragments[spread.Name]
	switch {
	case fragment == nil:
		return invalidAt(spread.Position, "there is no fragment named %q", spread.Name)
	case m.open[fragment]:
		return invalidAt(spread.Position, "fragment %q is spread within itself", spread.Name)
	case len(m.open) >= maxDepth:
		return limits.Exceeded("max-query-depth", m.bounds.Depth, "fragment %q lies within %d others", spread.Name, len(m.open))
	}
	m.open[fragment], m.reached[fragment] = true, true
	defer delete(m.open, fragment)
	m.countDirectives(fragment.Directives)
	return m.walk(fragment.SelectionSet, depth, maxDepth)
}

func (m *measurer) countDirectives(directives ast.DirectiveList) {
	for _, directive := range directives {
		m.values++
		m.countArguments(directive.Arguments)
	}
}

func (m *measurer) countArguments(arguments ast.ArgumentList) {
	for _, argument := range arguments {
		m.countValue(argument.Value)
	}
}

func (m *measurer) countValue(value *ast.Value) {
	m.values++
	for _, child := range value.Children {
		m.countValue(child.Value)
	}
}
