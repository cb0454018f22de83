package expression

import (
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"

	"github.com/quorate-project/quorate/internal/definition/pattern"
)

// maxWrappers bounds how deep a type can nest, because the type checker is slow on deep ones.
const maxWrappers = 12

// Parsed is an expression whose syntax is valid.
type Parsed struct {
	scope  *Scope
	kind   Kind
	source string
	env    *cel.Env
	tree   *cel.Ast
	// nodes are all of the tree's, each after its children.
	nodes []ast.NavigableExpr
}

// InvalidError means that CEL itself refused an expression.
type InvalidError struct{ message string }

func (e *InvalidError) Error() string { return e.message }

// Parse reads an expression. An error is a sentence for its author.
func (s *Scope) Parse(source string, kind Kind) (*Parsed, error) {
	env, err := s.env()
	if err != nil {
		return nil, fmt.Errorf("%ss cannot be compiled: %w", kind.Noun, err)
	}
	p := &Parsed{scope: s, kind: kind, source: source, env: env}
	var issues *cel.Issues
	if p.tree, issues = env.Parse(source); issues.Err() != nil {
		return nil, p.explain(issues)
	}
	p.nodes = ast.MatchDescendants(ast.NavigateAST(p.tree.NativeRep()), ast.AllMatcher())
	return p, nil
}

// Check checks the expression's bounds, patterns and types. Call it last: it rewrites the tree that Reads walks.
func (p *Parsed) Check(patterns *pattern.Set) error {
	if err := p.checkBounds(patterns); err != nil {
		return err
	}
	checked, issues := p.env.Check(p.tree)
	if issues.Err() != nil {
		return p.explain(issues)
	}
	if gives := checked.OutputType(); gives.Kind() != types.DynKind && !slices.Contains(p.kind.types, gives.Kind()) {
		return fmt.Errorf("a %s must give %s, and this gives %s", p.kind.Noun, p.kind.gives, gives)
	}
	// Arithmetic on values from JSON has no known type, but it never gives a boolean.
	if slices.Equal(p.kind.types, Condition.types) && isArithmetic(checked.NativeRep().Expr().AsCall().FunctionName()) {
		return fmt.Errorf("a %s must give %s; compare this result with something", p.kind.Noun, p.kind.gives)
	}
	return nil
}

func (p *Parsed) checkBounds(patterns *pattern.Set) error {
	wrappers := 0
	for _, e := range p.nodes {
		if isWrapper(e) {
			wrappers++
		}
		// A map keyed by maps has a type that doubles in size at each level.
		if e.Kind() == ast.MapKind && slices.ContainsFunc(e.AsMap().Entries(), hasComputedKey) {
			return fmt.Errorf("in a %s, a map's keys must be literals, and the expression goes without {{…}}", p.kind.Noun)
		}
		if args := e.AsCall().Args(); e.AsCall().FunctionName() == overloads.Matches && len(args) > 0 {
			if source, ok := literalText(args[len(args)-1]); ok {
				if err := patterns.CheckRE2(source); err != nil {
					return fmt.Errorf("the %s has a bad pattern: %w", p.kind.Noun, err)
				}
			}
		}
	}
	if wrappers > maxWrappers {
		return fmt.Errorf("a %s builds at most %d lists, maps and optionals from other values", p.kind.Noun, maxWrappers)
	}
	return nil
}

func hasComputedKey(pair ast.EntryExpr) bool {
	return pair.AsMapEntry().Key().Kind() != ast.LiteralKind
}

// isWrapper reports whether e's type is built around another expression's.
func isWrapper(e ast.NavigableExpr) bool {
	function := e.AsCall().FunctionName()
	wraps := e.Kind() == ast.ListKind || e.Kind() == ast.MapKind ||
		function == overloads.TypeConvertType || function == "of" || function == "ofNonZeroValue" || function == "optional.of"
	return wraps && slices.ContainsFunc(e.Children(), func(child ast.NavigableExpr) bool {
		return child.Kind() != ast.LiteralKind
	})
}

// explain words the first of CEL's complaints, with its position and the likely cure.
func (p *Parsed) explain(issues *cel.Issues) error {
	first := issues.Errors()[0]
	message, _, _ := strings.Cut(first.Message, " (in container")
	message, _, _ = strings.Cut(strings.TrimPrefix(message, "Syntax error: "), " expecting {")
	if first.Location.Line() == 1 {
		message += fmt.Sprintf(", at character %d", first.Location.Column()+1)
	} else if first.Location.Line() > 1 {
		message += fmt.Sprintf(", on its line %d", first.Location.Line())
	}
	switch {
	case strings.Contains(p.source, "{{"):
		message += "; write the expression without {{…}}"
	case strings.HasPrefix(message, "undeclared reference"):
		message += fmt.Sprintf("; a %s reads %s, and text goes in quotes", p.kind.Noun, strings.Join(p.scope.variables, " and "))
	}
	return &InvalidError{fmt.Sprintf("the %s is not valid CEL: %s", p.kind.Noun, message)}
}
