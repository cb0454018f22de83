package document

import (
	"maps"
	"slices"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator/core"
	"github.com/vektah/gqlparser/v2/validator/rules"

	"github.com/quorate-project/quorate/internal/fault"
)

// maxValidationErrors is how many errors are looked for in a document.
const maxValidationErrors = 20

// variableUse is how an operation uses one of its variables.
type variableUse struct {
	count int
	// nonNull is true when some use cannot take null. A variable that has a default may be used so, and still be given null.
	nonNull bool
}

// enoughErrors is the panic that stops the validator's walk, which has no other way out.
type enoughErrors struct{}

// validate applies the specification's rules, except the one on merging fields, which merger checks.
func validate(schema *ast.Schema, tree *ast.QueryDocument) (map[*ast.OperationDefinition]map[string]variableUse, error) {
	set := rules.NewDefaultRules()
	set.RemoveRule(rules.OverlappingFieldsCanBeMergedRule.Name)
	// Suggestions compare a string of any length with every value of an enum.
	set.ReplaceRule(rules.ValuesOfCorrectTypeRule.Name, rules.ValuesOfCorrectTypeRuleWithoutSuggestions.RuleFunc)
	set.AddRule("ValuesThatFit", valuesThatFit)
	set.AddRule("DirectivesThatWork", directivesThatWork)

	var found gqlerror.List
	report := func(options ...core.ErrorOption) {
		item := &gqlerror.Error{}
		for _, option := range options {
			option(item)
		}
		// A fragment is walked once for itself and once for each operation.
		if !slices.ContainsFunc(found, func(earlier *gqlerror.Error) bool {
			return earlier.Message == item.Message && slices.Equal(earlier.Locations, item.Locations)
		}) {
			found = append(found, item)
		}
		if len(found) == maxValidationErrors {
			panic(enoughErrors{})
		}
	}
	observers := &core.Events{}
	byName := set.GetInner()
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		byName[name](observers, report)
	}
	uses := observeVariables(observers)
	walkUntilEnough(schema, tree, observers)
	if len(found) > 0 {
		return nil, &Errors{fault.ValidationFailed, found}
	}
	return uses, nil
}

func walkUntilEnough(schema *ast.Schema, tree *ast.QueryDocument, observers *core.Events) {
	defer func() {
		if cause := recover(); cause != nil && cause != (enoughErrors{}) {
			panic(cause)
		}
	}()
	core.Walk(schema, tree, observers)
}

func observeVariables(observers *core.Events) map[*ast.OperationDefinition]map[string]variableUse {
	uses := map[*ast.OperationDefinition]map[string]variableUse{}
	var seen []*ast.Value
	observers.OnValue(func(walker *core.Walker, value *ast.Value) {
		op := walker.CurrentOperation
		if value.Kind != ast.Variable || op == nil {
			return
		}
		if uses[op] == nil {
			uses[op] = map[string]variableUse{}
		}
		use := uses[op][value.Raw]
		uses[op][value.Raw] = variableUse{use.count + 1, use.nonNull || value.ExpectedType != nil && value.ExpectedType.NonNull}
		seen = append(seen, value)
	})
	// A fragment's variables stay bound to the last operation that was walked, whose defaults
	// would then leak into the others. CoerceVariables supplies each operation's own.
	observers.OnOperation(func(*core.Walker, *ast.OperationDefinition) {
		for _, value := range seen {
			value.VariableDefinition = nil
		}
		seen = seen[:0]
	})
	return uses
}

// valuesThatFit refuses the literals that gqlparser lets through to fail later.
func valuesThatFit(observers *core.Events, report core.AddErrFunc) {
	observers.OnValue(func(_ *core.Walker, value *ast.Value) {
		switch {
		case value.Definition == nil || isCustomScalar(value.Definition):
		case value.Kind == ast.ObjectValue && value.Definition.IsLeafType():
			report(core.Message("Expected value of type %q, found an object.", value.Definition.Name), core.At(value.Position))
		case value.Kind == ast.IntValue && value.Definition.Name == "Int":
			if _, err := strconv.ParseInt(value.Raw, 10, 32); err != nil {
				report(core.Message("Int cannot represent %s, which does not fit in 32 bits.", value.Raw), core.At(value.Position))
			}
		}
	})
}

// directivesThatWork says plainly that @defer is not supported, and refuses a subscription that could select nothing.
func directivesThatWork(observers *core.Events, report core.AddErrFunc) {
	observers.OnDirective(func(_ *core.Walker, directive *ast.Directive) {
		if directive.Name == "defer" {
			report(core.Message("@defer is not supported; an answer arrives whole."), core.At(directive.Position))
		}
	})
	atRoot := func(walker *core.Walker, parent *ast.Definition, directives ast.DirectiveList) {
		if parent != nil && parent == walker.Schema.Subscription && len(directives) > 0 {
			report(core.Message("@%s cannot be used at the top level of a subscription.", directives[0].Name), core.At(directives[0].Position))
		}
	}
	observers.OnField(func(w *core.Walker, it *ast.Field) { atRoot(w, it.ObjectDefinition, it.Directives) })
	observers.OnInlineFragment(func(w *core.Walker, it *ast.InlineFragment) { atRoot(w, it.ObjectDefinition, it.Directives) })
	observers.OnFragmentSpread(func(w *core.Walker, it *ast.FragmentSpread) { atRoot(w, it.ObjectDefinition, it.Directives) })
}

func isCustomScalar(definition *ast.Definition) bool {
	return definition.Kind == ast.Scalar && !definition.OneOf("Int", "Float", "String", "Boolean", "ID")
}
