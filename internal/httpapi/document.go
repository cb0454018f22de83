package httpapi

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"runtime"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/quorate-project/quorate/internal/fault"
)

const (
	documentCacheBytes  = 16 << 20
	persistedCacheBytes = 8 << 20
	// memoryPerToken is roughly what a token takes in a syntax tree.
	memoryPerToken = 200
	// largeDocumentBytes is the size from which documents take turns to be compiled.
	largeDocumentBytes = 8 << 10

	// persistedQueryNotFound is the code on which clients send the document behind a hash.
	persistedQueryNotFound fault.Code = "PERSISTED_QUERY_NOT_FOUND"
)

// document is a text that has been parsed, measured and validated. Requests share it, and none changes it.
type document struct {
	text       string
	tree       *ast.QueryDocument
	operations []*operation
	// constants are the variables that stand in for the literals that gqlgen would round.
	constants map[string]any
}

// operation is what can be known of an operation before its variables are.
type operation struct {
	*ast.OperationDefinition
	document *document
	// public is true when it selects only introspection and __typename.
	public bool
	// roots are its top-level fields, once fragments expand.
	roots []*ast.Field
	uses  map[string]variableUse
}

// documents compiles and remembers documents.
type documents struct {
	schema    *ast.Schema
	options   Options
	admission *admission
	compiled  *weighedCache[*document]
	persisted *weighedCache[string]
	turns     chan struct{}
}

func newDocuments(schema *ast.Schema, options Options, admission *admission) *documents {
	return &documents{
		schema:    schema,
		options:   options,
		admission: admission,
		compiled:  newWeighedCache[*document](documentCacheBytes),
		persisted: newWeighedCache[string](persistedCacheBytes),
		turns:     make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
	}
}

// find returns the operation that a request names.
func (d *documents) find(ctx context.Context, p *params) (*operation, error) {
	text, err := d.text(p)
	if err != nil {
		return nil, err
	}
	doc, ok := d.compiled.get(text)
	if !ok {
		if doc, err = d.compileInTurn(ctx, text); err != nil {
			return nil, err
		}
	}
	if p.OperationName == "" {
		if len(doc.operations) > 1 {
			return nil, invalidAt(nil, "the document has %d operations; say which to run with operationName", len(doc.operations))
		}
		return doc.operations[0], nil
	}
	for _, op := range doc.operations {
		if op.Name == p.OperationName {
			return op, nil
		}
	}
	return nil, invalidAt(nil, "the document has no operation named %q", p.OperationName)
}

// text returns the request's document, following the protocol of automatic persisted queries.
func (d *documents) text(p *params) (string, error) {
	extension := p.Extensions["persistedQuery"]
	if extension == nil {
		if p.Query == "" {
			return "", malformed("the request has no query")
		}
		return p.Query, nil
	}
	fields, _ := extension.(map[string]any)
	hash, _ := fields["sha256Hash"].(string)
	if fields["version"] != json.Number("1") || hash == "" {
		return "", malformed("extensions.persistedQuery needs version 1 and a sha256Hash")
	}
	hash = strings.ToLower(hash)
	if p.Query == "" {
		if text, ok := d.persisted.get(hash); ok {
			return text, nil
		}
		return "", fault.New(persistedQueryNotFound, "PersistedQueryNotFound")
	}
	if sum := sha256.Sum256([]byte(p.Query)); hex.EncodeToString(sum[:]) != hash {
		return "", malformed("extensions.persistedQuery.sha256Hash is not the SHA-256 of the query")
	}
	d.persisted.add(hash, p.Query, len(p.Query)+memoryPerToken)
	return p.Query, nil
}

// compileInTurn leaves half of the cores to other work, however many large documents arrive.
func (d *documents) compileInTurn(ctx context.Context, text string) (*document, error) {
	if len(text) < largeDocumentBytes {
		return d.compile(text)
	}
	if err := d.admission.requests.enter(); err != nil {
		return nil, err
	}
	defer d.admission.requests.leave()
	select {
	case d.turns <- struct{}{}:
		defer func() { <-d.turns }()
		return d.compile(text)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// compile goes from cheap checks to dear ones, so that each runs on input that the last has bounded.
func (d *documents) compile(text string) (*document, error) {
	source := &ast.Source{Input: text}
	tokens, err := countTokens(source, d.options)
	if err != nil {
		return nil, err
	}
	tree, err := parser.ParseQuery(source)
	if err != nil {
		return nil, &documentErrors{fault.ParseFailed, gqlerror.List{gqlerror.WrapIfUnwrapped(err)}}
	}
	if len(tree.Operations) == 0 {
		return nil, invalidAt(nil, "the document has no operation")
	}
	if err := measure(tree, d.options); err != nil {
		return nil, err
	}
	literals := setAsideLiterals(d.schema, tree)
	uses, err := validate(d.schema, tree)
	if err != nil {
		return nil, err
	}
	doc := &document{text: text, tree: tree}
	for _, definition := range tree.Operations {
		op, err := newOperation(d.schema, doc, definition, uses[definition])
		if err != nil {
			return nil, err
		}
		doc.operations = append(doc.operations, op)
	}
	doc.constants = literals.toVariables()
	d.compiled.add(text, doc, len(text)+tokens*memoryPerToken)
	return doc, nil
}

func newOperation(schema *ast.Schema, doc *document, definition *ast.OperationDefinition, uses map[string]variableUse) (*operation, error) {
	roots := expand(nil, nil, definition.SelectionSet)
	if err := newMerger(schema).check(roots); err != nil {
		return nil, err
	}
	op := &operation{OperationDefinition: definition, document: doc, public: true, uses: uses}
	for _, root := range roots {
		op.roots = append(op.roots, root.Field)
		op.public = op.public && isIntrospection(root.Field)
		if definition.Operation == ast.Subscription && root.Alias != roots[0].Alias {
			return nil, invalidAt(root.Position, "a subscription must select one top-level field; start another for %q", root.Alias)
		}
	}
	return op, nil
}

func isIntrospection(field *ast.Field) bool { return strings.HasPrefix(field.Name, "__") }
