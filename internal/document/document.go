// Package document compiles GraphQL documents: it parses, bounds and validates a text once, and then
// checks each request's variables and estimates its cost. It knows nothing of transports or callers.
//
// gqlparser does the parsing and most of the validation. This package adds the limits that keep that
// work small, and replaces the checks that gqlparser makes too slowly or too leniently.
package document

import (
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/quorate-project/quorate/internal/fault"
)

// memoryPerToken is roughly what a token takes in a syntax tree.
const memoryPerToken = 200

// Limits are settings of the server. Each comment is the flag that a refusal names.
type Limits struct {
	Tokens       int // max-query-tokens
	Depth        int // max-query-depth
	Selections   int // max-selections
	RequestBytes int // max-request-bytes
	PageSize     int // max-page-size
}

// Compiler compiles documents for one schema. It is safe for concurrent use.
type Compiler struct {
	Schema *ast.Schema
	Limits Limits
}

// Document is a valid text. Requests share it, so nothing may change it.
type Document struct {
	Text string
	Tree *ast.QueryDocument
	// Size is roughly the memory that it takes, in bytes.
	Size int

	compiler   *Compiler
	operations []*Operation
	// constants are the variables that stand in for the literals that gqlgen would round.
	constants map[string]any
}

// Operation is what can be known of an operation before its variables are.
type Operation struct {
	*ast.OperationDefinition
	Document *Document
	// Public is true when it selects only introspection and __typename.
	Public bool
	// Roots are its top-level fields, those of its fragments included.
	Roots []*ast.Field

	uses map[string]variableUse
}

// Compile returns *Errors for a text that is not valid, and a fault.Error for one that is over a limit.
// The cheap checks come first, so that each later check runs on input of a bounded size.
func (c *Compiler) Compile(text string) (*Document, error) {
	source := &ast.Source{Input: text}
	tokens, err := countTokens(source, c.Limits)
	if err != nil {
		return nil, err
	}
	tree, err := parser.ParseQuery(source)
	if err != nil {
		return nil, &Errors{fault.ParseFailed, gqlerror.List{gqlerror.WrapIfUnwrapped(err)}}
	}
	if len(tree.Operations) == 0 {
		return nil, invalidAt(nil, "the document has no operation")
	}
	if err := measure(tree, c.Limits); err != nil {
		return nil, err
	}
	literals := setAsideLiterals(c.Schema, tree)
	uses, err := validate(c.Schema, tree)
	if err != nil {
		return nil, err
	}
	doc := &Document{Text: text, Tree: tree, Size: len(text) + tokens*memoryPerToken, compiler: c}
	for _, definition := range tree.Operations {
		op, err := doc.newOperation(definition, uses[definition])
		if err != nil {
			return nil, err
		}
		doc.operations = append(doc.operations, op)
	}
	doc.constants = literals.toVariables()
	return doc, nil
}

func (d *Document) newOperation(definition *ast.OperationDefinition, uses map[string]variableUse) (*Operation, error) {
	roots := expand(nil, nil, definition.SelectionSet)
	if err := newMerger(d.compiler.Schema).check(roots); err != nil {
		return nil, err
	}
	op := &Operation{OperationDefinition: definition, Document: d, Public: true, uses: uses}
	for _, root := range roots {
		op.Roots = append(op.Roots, root.Field)
		op.Public = op.Public && isIntrospection(root.Field)
		if definition.Operation == ast.Subscription && root.Alias != roots[0].Alias {
			return nil, invalidAt(root.Position, "a subscription must select one top-level field; start another for %q", root.Alias)
		}
	}
	return op, nil
}

// Operation returns the operation of that name. The name may be empty if the document has only one.
func (d *Document) Operation(name string) (*Operation, error) {
	if name == "" {
		if len(d.operations) > 1 {
			return nil, invalidAt(nil, "the document has %d operations; say which to run with operationName", len(d.operations))
		}
		return d.operations[0], nil
	}
	for _, op := range d.operations {
		if op.Name == name {
			return op, nil
		}
	}
	return nil, invalidAt(nil, "the document has no operation named %q", name)
}

func isIntrospection(field *ast.Field) bool { return strings.HasPrefix(field.Name, "__") }
