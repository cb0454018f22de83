package generated

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/limits"
)

func leaf(name string) graphql.CollectedField {
	return graphql.CollectedField{Field: &ast.Field{Name: name, Alias: name, Definition: &ast.FieldDefinition{Name: name, Type: ast.NamedType("Status", nil)}}}
}

func describeLeaf(_ context.Context, field graphql.CollectedField) (*graphql.FieldContext, error) {
	return &graphql.FieldContext{Field: field}, nil
}

func marshalLeaf(context.Context, ast.SelectionSet, string) graphql.Marshaler { return graphql.True }

// unlimited is an answer that counts nothing.
type unlimited struct{ limits.Answer }

func (unlimited) Stopped() error                   { return nil }
func (unlimited) Count(context.Context, any) error { return nil }

// inOperation returns the context of a field at runs.nodes[0].
func inOperation() (context.Context, *graphql.OperationContext) {
	operation := &graphql.OperationContext{
		ResolverMiddleware: func(ctx context.Context, next graphql.Resolver) (any, error) { return next(ctx) },
		RecoverFunc:        func(_ context.Context, cause any) error { return fmt.Errorf("panic: %v", cause) },
	}
	ctx := graphql.WithOperationContext(limits.WithAnswer(context.Background(), unlimited{}), operation)
	ctx = graphql.WithResponseContext(ctx, graphql.DefaultErrorPresenter, operation.RecoverFunc)
	for _, field := range []*graphql.FieldContext{{Field: leaf("runs")}, {Field: leaf("nodes")}, {Index: new(0)}} {
		ctx = graphql.WithFieldContext(ctx, field)
	}
	return levelOf(ctx), operation
}

func TestPanicInALeafNullsOnlyThatLeaf(t *testing.T) {
	for name, test := range map[string]struct {
		resolve graphql.Resolver
		marshal func(context.Context, ast.SelectionSet, string) graphql.Marshaler
	}{
		"resolver":  {func(context.Context) (any, error) { panic("boom") }, marshalLeaf},
		"marshaler": {func(context.Context) (any, error) { return "", nil }, func(context.Context, ast.SelectionSet, string) graphql.Marshaler { panic("boom") }},
	} {
		ctx, operation := inOperation()
		got := resolveField(ctx, operation, leaf("title"), describeLeaf, test.resolve, nil, test.marshal, true, false)
		errs := graphql.GetErrors(ctx)
		if got != graphql.Null || len(errs) != 1 || errs[0].Path.String() != "runs.nodes[0].title" || errs[0].Message != "panic: boom" {
			t.Errorf("a panic in the %s gave %v with %v", name, got, errs)
		}
	}
}

func TestErrorsKeepTheirPathsThoughLevelsAreReused(t *testing.T) {
	ctx, operation := inOperation()
	steps := leaf("steps")
	steps.Selections = ast.SelectionSet{leaf("id").Field}
	found := func(context.Context) (any, error) { return 2, nil }
	broken := func(context.Context) (any, error) { return nil, errors.New("broken") }
	resolveField(ctx, operation, steps, describeLeaf, found, nil, func(ctx context.Context, _ ast.SelectionSet, length int) graphql.Marshaler {
		return marshalInTurn(ctx, length, 0, false, func(ctx context.Context, _ int) graphql.Marshaler {
			return resolveField(ctx, operation, leaf("id"), describeLeaf, broken, nil, marshalLeaf, true, false)
		})
	}, true, false)
	resolveField(ctx, operation, leaf("title"), describeLeaf, broken, nil, marshalLeaf, true, false)
	var paths []string
	for _, err := range graphql.GetErrors(ctx) {
		paths = append(paths, err.Path.String())
	}
	if want := []string{"runs.nodes[0].steps[0].id", "runs.nodes[0].steps[1].id", "runs.nodes[0].title"}; !slices.Equal(paths, want) {
		t.Errorf("the errors are at %v, want %v", paths, want)
	}
}

func TestTextIsWrittenAsGqlgenWritesIt(t *testing.T) {
	for c := range 256 {
		value := "é" + string([]byte{byte(c)}) + "z"
		if ours, theirs := respond(text(value)).Data, respond(graphql.MarshalString(value)).Data; !bytes.Equal(ours, theirs) {
			t.Errorf("got %s, want %s", ours, theirs)
		}
	}
}

// BenchmarkSwaps gives the figures that graph/generate quotes beside each swap.
func BenchmarkSwaps(b *testing.B) {
	ctx, operation := inOperation()
	const runID = "run_0193fa8c1f6e7a3c9d52b1e04c7a6f18"
	var out bytes.Buffer
	element := func(context.Context, int) graphql.Marshaler { return graphql.True }
	resolve := func(context.Context) (any, error) { return "value", nil }
	fields := []graphql.CollectedField{leaf("id"), leaf("status"), leaf("title"), leaf("createdAt")}
	values := []graphql.Marshaler{graphql.True, graphql.True, graphql.True, graphql.True}
	// Called through variables, so that results escape as they do in the generated code.
	theirGroup, ourGroup := graphql.NewDeferredGroup, nothingDeferred

	for _, swap := range []struct {
		name         string
		theirs, ours func()
	}{
		{
			"list of 50",
			func() { graphql.MarshalSliceConcurrently(ctx, 50, 0, false, element) },
			func() { marshalInTurn(ctx, 50, 0, false, element) },
		}, {
			"leaf",
			func() {
				graphql.ResolveField(ctx, operation, fields[0], describeLeaf, resolve, nil, marshalLeaf, true, true)
			},
			func() { resolveField(ctx, operation, fields[0], describeLeaf, resolve, nil, marshalLeaf, true, true) },
		}, {
			"ID",
			func() { graphql.MarshalString(runID).MarshalGQL(&out) },
			func() { text(runID).MarshalGQL(&out) },
		}, {
			"deferred group", func() { theirGroup(ctx) }, func() { ourGroup() },
		}, {
			"object of 4",
			func() { set := graphql.NewFieldSet(fields); copy(set.Values, values); set.MarshalGQL(&out) },
			func() { set := newObject(fields); copy(set.Values, values); set.MarshalGQL(&out) },
		},
	} {
		for i, run := range []func(){swap.theirs, swap.ours} {
			b.Run(swap.name+[]string{"/gqlgen", "/ours"}[i], func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					out.Reset()
					run()
				}
			})
		}
	}
}
