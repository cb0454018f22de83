package client

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"

	"github.com/quorate-project/quorate/proof"
)

func sourceOf(t *testing.T, path string) *ast.Source {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return &ast.Source{Name: path, Input: string(text)}
}

func loadSchema(t *testing.T) *ast.Schema {
	t.Helper()
	paths, _ := filepath.Glob("../graph/*.graphqls")
	var sources []*ast.Source
	for _, path := range paths {
		sources = append(sources, sourceOf(t, path))
	}
	return gqlparser.MustLoadSchema(sources...)
}

func TestDocumentedProtocolFitsTheSchema(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```graphql\n(.*?)```").FindAllStringSubmatch(sourceOf(t, "../docs/workers.md").Input, -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no GraphQL")
	}
	for _, block := range blocks {
		if _, errs := gqlparser.LoadQueryWithRules(loadSchema(t), block[1], nil); errs != nil {
			t.Errorf("%v in %s", errs, block[1])
		}
	}
}

// TestTypesMatchTheSchema checks what genqlient takes on trust for a bound type: that it has exactly
// the fields that its fragment selects, or only fields of its input, each of a fitting Go type.
func TestTypesMatchTheSchema(t *testing.T) {
	schema := loadSchema(t)
	paths, _ := filepath.Glob("operations/*.graphql")
	var operations strings.Builder
	for _, path := range paths {
		operations.WriteString(sourceOf(t, path).Input)
	}
	document, err := parser.ParseQuery(&ast.Source{Input: operations.String()})
	if err != nil {
		t.Fatal(err)
	}
	if errs := validator.ValidateWithRules(schema, document, nil); errs != nil {
		t.Fatal(errs)
	}

	for _, value := range []any{Member{}, Token{}, Workflow{}, Run{}, RunSummary{}, StepRun{}, Event{}, Decision{}, DecisionRecord{}, AgentRevisionRecord{}, InboxItem{}, Task{}, Question{}, AuditEntry{}, SigningKey{}, proof.StoredStep{},
		StepActivity{}, LogChunk{}, RetryStep{}, Webhook{}, Delivery{}, Trigger{}, Firing{}, MailChoices{},
	} {
		goType := reflect.TypeOf(value)
		matchSelection(t, goType.Name(), goType, document.Fragments.ForName(goType.Name()).SelectionSet)
	}
	for _, value := range []any{
		StartRunInput{}, SignalRunInput{}, RunFilter{}, DecisionFilter{}, CreateWorkflowInput{}, UpdateWorkflowInput{}, CreateUserInput{}, CreateAgentInput{}, UpdateAgentInput{},
		UpdateMemberInput{}, SetWorkflowAccessInput{}, LinkMemberInput{}, CreateTokenInput{}, RecordDecisionInput{}, ClaimTasksInput{}, CompleteTaskInput{}, ReportTaskInput{}, AskQuestionInput{},
		AuditFilter{}, RetryRunInput{}, SetAwayInput{}, CreateWebhookInput{}, UpdateWebhookInput{},
	} {
		goType := reflect.TypeOf(value)
		for name, fieldType := range jsonFields(goType) {
			if field := schema.Types[goType.Name()].Fields.ForName(name); field == nil || !fits(fieldType, field.Type) {
				t.Errorf("%s.%s is not in the schema as a %s", goType.Name(), name, fieldType)
			}
		}
	}
}

func matchSelection(t *testing.T, path string, goType reflect.Type, selections ast.SelectionSet) {
	for goType.Kind() == reflect.Pointer || goType.Kind() == reflect.Slice {
		goType = goType.Elem()
	}
	fields, selected := jsonFields(goType), selectedFields(selections)
	if got, want := slices.Sorted(maps.Keys(fields)), slices.Sorted(maps.Keys(selected)); !slices.Equal(got, want) {
		t.Fatalf("%s has %v, but %v are selected", path, got, want)
	}
	for name, field := range selected {
		if len(field.SelectionSet) > 0 {
			matchSelection(t, path+"."+name, fields[name], field.SelectionSet)
		} else if !fits(fields[name], field.Definition.Type) {
			t.Errorf("%s.%s is a %s, for %s", path, name, fields[name], field.Definition.Type)
		}
	}
}

func jsonFields(goType reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(goType) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous && field.IsExported() {
			fields[name] = field.Type
		}
	}
	return fields
}

func selectedFields(selections ast.SelectionSet) map[string]*ast.Field {
	fields := map[string]*ast.Field{}
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			fields[selection.Alias] = selection
		case *ast.FragmentSpread:
			maps.Copy(fields, selectedFields(selection.Definition.SelectionSet))
		case *ast.InlineFragment:
			maps.Copy(fields, selectedFields(selection.SelectionSet))
		}
	}
	return fields
}

func fits(goType reflect.Type, schemaType *ast.Type) bool {
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	switch schemaType.NamedType {
	case "":
		return goType.Kind() == reflect.Slice && fits(goType.Elem(), schemaType.Elem)
	case "JSON":
		return goType == reflect.TypeFor[json.RawMessage]()
	case "DateTime":
		return goType == reflect.TypeFor[time.Time]()
	case "Int":
		return goType.Kind() == reflect.Int
	case "Float":
		return goType.Kind() == reflect.Float64
	case "UsageInput":
		return goType == reflect.TypeFor[Usage]()
	case "LabelInput":
		return goType == reflect.TypeFor[Label]()
	case "Boolean":
		return goType.Kind() == reflect.Bool
	}
	return goType.Kind() == reflect.String
}
