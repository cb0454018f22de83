package httpapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

const toySDL = `
scalar JSON
enum Color { RED GREEN }
input Box { n: Int! = 1, color: Color, colors: [Color!], name: String, id: ID, on: Boolean, ratio: Float, json: JSON }
input Claim { waitSeconds: Int! = 0 }
interface Named { name: String! }
type Cat implements Named { name: String!, lives: Int, friend: Named }
type Dog implements Named { name: String!, tricks: Int, nickname: String!, friend: Named }
type Item { id: Int!, text(bytes: Int!): String!, items(first: Int = 2): [Item!]!, hidden(n: Int!): [Item!]!, next: Item, copy(bytes: Int!): String, broken: String }
type Query { me: String!, echo(box: Box, json: JSON): JSON, item: Item!, pet: Named, fail(how: String!): String }
type Mutation { hold(input: Claim! = {}): String, item: Item!, reserve(bytes: Int!): String }
type Subscription { feed: String!, items: Item! }
`

// toySchema runs toySDL through the same gqlgen functions as generated code does.
type toySchema struct {
	schema *ast.Schema
	// holds and feeds hand the test each hold and feed that starts.
	holds    chan hold
	feeds    chan feed
	resolved atomic.Int64
}

type hold struct {
	ctx     context.Context
	release chan struct{}
}

type feed struct {
	ctx    context.Context
	events chan any
}

func newToySchema() *toySchema {
	return &toySchema{
		schema: gqlparser.MustLoadSchema(&ast.Source{Input: toySDL}),
		holds:  make(chan hold, 100),
		feeds:  make(chan feed, 100),
	}
}

func (s *toySchema) Schema() *ast.Schema { return s.schema }

func (*toySchema) Complexity(context.Context, string, string, int, map[string]any) (int, bool) {
	return 0, false
}

func (s *toySchema) Exec(ctx context.Context) graphql.ResponseHandler {
	op := graphql.GetOperationContext(ctx)
	next := func(ctx context.Context) graphql.Marshaler { return s.object(ctx, op.Operation.SelectionSet) }
	if op.Operation.Operation == ast.Subscription {
		field := graphql.CollectFields(op, op.Operation.SelectionSet, nil)[0]
		next = graphql.ResolveFieldStream(ctx, op, field, fieldContext, s.resolve, nil, s.marshal, true, true)
	}
	return func(ctx context.Context) *graphql.Response {
		data := next(ctx)
		if data == nil {
			return nil
		}
		var text bytes.Buffer
		data.MarshalGQL(&text)
		return &graphql.Response{Data: text.Bytes()}
	}
}

func fieldContext(ctx context.Context, field graphql.CollectedField) (*graphql.FieldContext, error) {
	return &graphql.FieldContext{Field: field, Args: field.ArgumentMap(graphql.GetOperationContext(ctx).Variables)}, nil
}

func (s *toySchema) object(ctx context.Context, set ast.SelectionSet) graphql.Marshaler {
	op := graphql.GetOperationContext(ctx)
	fields := graphql.CollectFields(op, set, nil)
	out := graphql.NewFieldSet(fields)
	for i, field := range fields {
		if graphql.GetFieldContext(ctx) == nil {
			out.Values[i] = op.RootResolverMiddleware(ctx, func(ctx context.Context) graphql.Marshaler { return s.field(ctx, fields[i]) })
		} else {
			out.Values[i] = s.field(ctx, field)
		}
	}
	return out
}

func (s *toySchema) field(ctx context.Context, field graphql.CollectedField) graphql.Marshaler {
	return graphql.ResolveField(ctx, graphql.GetOperationContext(ctx), field, fieldContext, s.resolve, nil, s.marshal, true, false)
}

func (s *toySchema) marshal(ctx context.Context, set ast.SelectionSet, value any) graphql.Marshaler {
	if list, ok := value.([]struct{}); ok {
		return graphql.MarshalSliceConcurrently(ctx, len(list), 0, false, func(ctx context.Context, _ int) graphql.Marshaler { return s.object(ctx, set) })
	}
	if len(set) > 0 {
		return s.object(ctx, set)
	}
	if text, ok := value.(string); ok {
		return graphql.MarshalString(text)
	}
	return graphql.MarshalAny(value) // which ends with a line break, as JSON may
}

func (s *toySchema) resolve(ctx context.Context) (any, error) {
	s.resolved.Add(1)
	field := graphql.GetFieldContext(ctx)
	number := func(name string) int { return int(field.Args[name].(int64)) }
	switch field.Field.Name {
	case "me":
		viewer, err := member.ViewerFrom(ctx)
		if err != nil {
			return nil, err
		}
		return viewer.Member.Handle, nil
	case "echo":
		text, err := json.Marshal(field.Args)
		return json.RawMessage(text), err
	case "text":
		return strings.Repeat("x", number("bytes")), nil
	case "copy":
		return nil, limits.Expect(ctx, number("bytes"))
	case "items":
		if field.Field.ObjectDefinition.Name == "Subscription" {
			return s.startFeed(ctx), nil
		}
		return make([]struct{}, number("first")), nil
	case "hidden":
		return make([]struct{}, number("n")), nil
	case "broken":
		return nil, fault.New(fault.NotFound, "gone")
	case "fail":
		return nil, fail(ctx, field.Args["how"].(string))
	case "hold":
		return s.hold(ctx)
	case "feed":
		return s.startFeed(ctx), nil
	case "reserve":
		return "reserved", limits.Reserve(ctx, number("bytes"))
	}
	return "value", nil
}

func (s *toySchema) startFeed(ctx context.Context) <-chan any {
	started := feed{ctx, make(chan any)}
	s.feeds <- started
	return started.events
}

func (s *toySchema) hold(ctx context.Context) (any, error) {
	started := hold{ctx, make(chan struct{})}
	s.holds <- started
	select {
	case <-started.release:
		return "released", nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func fail(ctx context.Context, how string) error {
	switch how {
	case "panic":
		panic("SELECT secret")
	case "fault":
		return fault.New(fault.RevisionConflict, "someone saved first").With("currentRevision", 3)
	case "scalar":
		return graphql.ErrorOnPath(graphql.WithPathContext(ctx, graphql.NewPathWithField("how")), errors.New("SELECT secret"))
	}
	return errors.New("SELECT secret")
}
