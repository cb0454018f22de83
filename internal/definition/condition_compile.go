package definition

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
)

func (c *compiler) condition(step *draft) {
	at := step.keys["when"]
	source := c.word(at)
	if source == "" {
		return
	}
	if strings.EqualFold(source, "true") || strings.EqualFold(source, "false") {
		source = strings.ToLower(source)
	}
	length := utf8.RuneCountInString(source)
	if length > maxConditionLength {
		c.fail(at, "a condition is at most %d characters, and this has %d", maxConditionLength, length)
		return
	}
	if c.conditionsLength += length; c.conditionsLength > maxConditionsLength {
		c.fail(at, "a definition's conditions are at most %d characters in all", maxConditionsLength)
		return
	}
	r := &conditionReader{compiler: c, step: step, at: at, source: source}
	r.refuseDottedID = sync.OnceValue(r.findDottedID)
	if !r.check() {
		return
	}
	when := &Condition{}
	when.stored.Source, when.stored.Input, when.stored.Outputs = source, r.input, slices.Collect(r.outputs.all())
	when.stored.Statuses = slices.Collect(r.statuses.all())
	when.program = sync.OnceValues(when.recompile)
	step.When = when
}

// conditionReader checks one condition and finds what it reads.
type conditionReader struct {
	*compiler
	step              *draft
	at                place
	source            string
	input             bool
	outputs, statuses stepSet
	// refuseDottedID is findDottedID, once.
	refuseDottedID func() bool
}

func (r *conditionReader) check() bool {
	before := r.errors
	if r.env == nil {
		var err error
		if r.env, err = newEnv(); err != nil {
			r.fail(r.at, "conditions cannot be compiled: %v", err)
			return false
		}
	}
	parsed, issues := r.env.Parse(r.source)
	if issues.Err() != nil {
		r.explain(issues)
		return false
	}
	wrappers := 0
	for _, e := range ast.MatchDescendants(ast.NavigateAST(parsed.NativeRep()), ast.AllMatcher()) {
		if r.visit(e); isWrapper(e) {
			wrappers++
		}
	}
	if wrappers > maxWrappers {
		r.fail(r.at, "a condition builds at most %d lists, maps and optionals from other values", maxWrappers)
	}
	if r.errors > before {
		return false
	}
	checked, issues := r.env.Check(parsed)
	if issues.Err() != nil {
		r.explain(issues)
		return false
	}
	if kind := checked.OutputType().Kind(); kind != types.BoolKind && kind != types.DynKind {
		r.fail(r.at, "a condition must give true or false, and this gives %s", checked.OutputType())
	} else if isArithmetic(checked.NativeRep().Expr().AsCall().FunctionName()) {
		r.fail(r.at, "a condition must give true or false; compare this result with something")
	}
	return r.errors == before
}

func (r *conditionReader) explain(issues *cel.Issues) {
	if r.refuseDottedID() {
		return
	}
	first := issues.Errors()[0]
	message, _, _ := strings.Cut(first.Message, " (in container")
	message, _, _ = strings.Cut(strings.TrimPrefix(message, "Syntax error: "), " expecting {")
	if first.Location.Line() == 1 {
		message += fmt.Sprintf(", at character %d", first.Location.Column()+1)
	} else if first.Location.Line() > 1 {
		message += fmt.Sprintf(", on its line %d", first.Location.Line())
	}
	switch {
	case strings.Contains(r.source, "{{"):
		message += "; write the expression without {{…}}"
	case strings.HasPrefix(message, "undeclared reference"):
		message += "; a condition reads input and steps, and text goes in quotes"
	}
	r.fail(r.at, "the condition is not valid CEL: %s", message)
}

var (
	dottedStep    = regexp.MustCompile(`\bsteps\.([\pL\pM\p{Nd}_.-]+)`)
	celIdentifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

// findDottedID reports steps.sign-off, which CEL reads as a subtraction, and the like.
func (r *conditionReader) findDottedID() bool {
	for _, match := range dottedStep.FindAllStringSubmatch(r.source, -1) {
		for stepID := match[1]; stepID != ""; stepID = stepID[:max(strings.LastIndexByte(stepID, '.'), 0)] {
			keyword := stepID == "in" || stepID == "true" || stepID == "false" || stepID == "null"
			if r.plan.StepByID(stepID) != nil && (keyword || !celIdentifier.MatchString(stepID)) {
				r.fail(r.at, "CEL cannot read %s as one name; write steps[%s]", "steps."+clip(stepID, maxQuoted), quote(stepID))
				return true
			}
		}
	}
	return false
}

func (r *conditionReader) visit(e ast.NavigableExpr) {
	switch {
	case isVariable(e, "input"):
		r.input = true
	case isVariable(e, "steps"):
		r.visitSteps(e)
	case e.Kind() == ast.MapKind:
		// A map keyed by maps has a type that doubles in size at each level.
		if slices.ContainsFunc(e.AsMap().Entries(), func(pair ast.EntryExpr) bool { return pair.AsMapEntry().Key().Kind() != ast.LiteralKind }) {
			r.fail(r.at, "in a condition, a map's keys must be literals, and the expression goes without {{…}}")
		}
	case e.Kind() == ast.CallKind && e.AsCall().FunctionName() == overloads.Matches && len(e.AsCall().Args()) > 0:
		args := e.AsCall().Args()
		if source, ok := literalText(args[len(args)-1]); ok {
			if _, err := r.patterns.compile(source); err != nil {
				r.fail(r.at, "the condition has a bad pattern: %v", err)
			}
		}
	}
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

// isVariable reports whether e is the variable name, and not a loop's variable of the same name.
func isVariable(e ast.NavigableExpr, name string) bool {
	if e.Kind() != ast.IdentKind || e.AsIdent() != name {
		return e.Kind() == ast.IdentKind && e.AsIdent() == "."+name
	}
	for parent, ok := e.Parent(); ok; parent, ok = e.Parent() {
		if parent.Kind() == ast.ComprehensionKind {
			loop := parent.AsComprehension()
			if loop.IterVar() == name && loop.IterRange().ID() != e.ID() && loop.AccuInit().ID() != e.ID() {
				return false
			}
		}
		e = parent
	}
	return true
}

func (r *conditionReader) visitSteps(e ast.NavigableExpr) {
	state, stepID, named := selection(e)
	if !named {
		for step := range r.plan.graph.links[r.step.Index].upstream.all() {
			r.readOutput(step)
		}
		return
	}
	if r.plan.StepByID(stepID) == nil && r.refuseDottedID() {
		return
	}
	if stepID == "" {
		r.fail(r.at, `no step is called ""`)
	}
	step := r.upstreamStep(r.at, stepID, r.step)
	if step == nil {
		return
	}
	switch part, field, named := selection(state); {
	case !named:
		r.readOutput(step.Index)
	case field == "output":
		r.readOutput(step.Index)
		if outcome, field, _ := selection(part); field == "outcome" && step.Type == ReviewStep {
			r.checkComparison(outcome, "a review's outcome", "approved", "rejected", "changes_requested", "skipped")
		}
	case field == "status":
		r.statuses.add(step.Index)
		r.checkComparison(part, "an upstream step's status", "SUCCEEDED", "SKIPPED")
	case !r.refuseDottedID():
		r.fail(r.at, "a step has output and status, not %s", quote(field))
	}
}

func (r *conditionReader) readOutput(step int) {
	r.outputs.add(step)
	r.drafts[step].outputRead = true
}

// checkComparison warns where e is compared with text that it can never be, which would skip a gate unnoticed.
func (r *conditionReader) checkComparison(e ast.NavigableExpr, what string, values ...string) {
	parent, ok := e.Parent()
	if !ok || parent.Kind() != ast.CallKind {
		return
	}
	if function := parent.AsCall().FunctionName(); function != operators.Equals && function != operators.NotEquals {
		return
	}
	for _, arg := range parent.AsCall().Args() {
		if text, ok := literalText(arg); ok && !slices.Contains(values, text) {
			r.warn(r.at, "%s is %s, and never %s", what, oneOf(values), quote(text))
		}
	}
}

// selection returns the expression that picks a fixed key from e, as e.key or e["key"] does.
func selection(e ast.NavigableExpr) (picked ast.NavigableExpr, key string, ok bool) {
	parent, ok := e.Parent()
	switch {
	case !ok:
	case parent.Kind() == ast.SelectKind:
		return parent, parent.AsSelect().FieldName(), true
	case parent.Kind() == ast.CallKind:
		call := parent.AsCall()
		if slices.Contains([]string{operators.Index, operators.OptIndex, operators.OptSelect}, call.FunctionName()) && call.Args()[0].ID() == e.ID() {
			key, ok = literalText(call.Args()[1])
			return parent, key, ok
		}
	}
	return nil, "", false
}

func literalText(e ast.Expr) (string, bool) {
	text, ok := e.AsLiteral().(types.String)
	return string(text), ok
}
