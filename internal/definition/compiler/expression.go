package compiler

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/expression"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

// maxExpressionsLength is for all of a definition's, since each character takes microseconds to compile.
const maxExpressionsLength = 200_000

func (c *compiler) condition(step *draft) {
	at := step.keys["when"]
	source := c.Word(at)
	if strings.EqualFold(source, "true") || strings.EqualFold(source, "false") {
		source = strings.ToLower(source)
	}
	if when, ok := c.expression(step, at, source, expression.Condition.Kind); ok {
		step.When = &definition.Condition{Expression: when}
	}
}

// names compiles an expression that names members or groups. It returns nil if there is none, or after an error.
func (c *compiler) names(step *draft, at document.Place) *definition.Names {
	if names, ok := c.expression(step, at, c.Word(at), expression.Names.Kind); ok {
		return &definition.Names{Expression: names}
	}
	return nil
}

func (c *compiler) textFromInput(at document.Place) *definition.Text {
	if text, ok := c.expression(nil, at, c.Word(at), expression.Text.Kind); ok {
		return &definition.Text{Expression: text}
	}
	return nil
}

// expression checks CEL that a step evaluates in a run, or with no step, CEL over the input alone.
// ok is false if source is empty or has an error.
func (c *compiler) expression(step *draft, at document.Place, source string, kind expression.Kind) (_ definition.Expression, ok bool) {
	r := &expressionReader{compiler: c, step: step, at: at, source: source, kind: kind}
	r.refuseDottedID = sync.OnceValue(r.findDottedID)
	if source == "" || !r.fits() || !r.check() {
		return definition.Expression{}, false
	}
	reads := definition.Inputs{Input: r.input, Run: r.run, Outputs: slices.Collect(r.outputs.All()), Statuses: slices.Collect(r.statuses.All())}
	return definition.NewExpression(source, reads), true
}

// expressionReader checks one expression and finds what it reads.
type expressionReader struct {
	*compiler
	step              *draft
	at                document.Place
	source            string
	kind              expression.Kind
	input, run        bool
	outputs, statuses definition.StepSet
	// warnings are held back until the expression is known to be valid.
	warnings []string
	// refuseDottedID calls findDottedID at most once.
	refuseDottedID func() bool
}

func (r *expressionReader) fits() bool {
	length := utf8.RuneCountInString(r.source)
	if length > expression.MaxLength {
		r.Fail(r.at, "a %s is at most %d characters, and this has %d", r.kind.Noun, expression.MaxLength, length)
		return false
	}
	if r.expressionsLength += length; r.expressionsLength > maxExpressionsLength {
		r.Fail(r.at, "a definition's conditions and other expressions are at most %d characters in all", maxExpressionsLength)
		return false
	}
	return true
}

func (r *expressionReader) scope() *expression.Scope {
	switch {
	case r.step == nil:
		return expression.InputScope
	case r.step.Final:
		return expression.FinallyScope
	}
	return expression.RunScope
}

func (r *expressionReader) check() bool {
	before := r.Errors
	parsed, err := r.scope().Parse(r.source, r.kind)
	if err == nil {
		for _, read := range parsed.Reads() {
			r.read(read)
		}
		if r.Errors > before {
			return false
		}
		err = parsed.Check(r.patterns)
	}
	if err != nil {
		if !errors.As(err, new(*expression.InvalidError)) || !r.refuseDottedID() {
			r.Fail(r.at, "%v", err)
		}
		return false
	}
	for _, warning := range r.warnings {
		r.Warn(r.at, "%s", warning)
	}
	return true
}

func (r *expressionReader) warn(message string) {
	if message != "" && !slices.Contains(r.warnings, message) {
		r.warnings = append(r.warnings, message)
	}
}

var (
	dottedStep    = regexp.MustCompile(`\bsteps\.([\pL\pM\p{Nd}_.-]+)`)
	celIdentifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

// findDottedID reports steps.sign-off, which CEL reads as a subtraction, and the like.
func (r *expressionReader) findDottedID() bool {
	for _, match := range dottedStep.FindAllStringSubmatch(r.source, -1) {
		for stepID := match[1]; stepID != ""; stepID = stepID[:max(strings.LastIndexByte(stepID, '.'), 0)] {
			keyword := stepID == "in" || stepID == "true" || stepID == "false" || stepID == "null"
			if r.plan.StepByID(stepID) != nil && (keyword || !celIdentifier.MatchString(stepID)) {
				r.Fail(r.at, "CEL cannot read %s as one name; write steps[%s]", "steps."+wording.Clip(stepID, wording.MaxQuoted), wording.Quote(stepID))
				return true
			}
		}
	}
	return false
}

func (r *expressionReader) read(read expression.Read) {
	switch {
	case read.Variable == "input":
		r.input = true
		r.warn(r.doubtAbout(definition.FromInput, read.Path, read.Guarded))
	case read.Variable == "run":
		r.readRun(read)
	case len(read.Path) == 0:
		// The step is chosen in the run, so it may be any that has ended.
		for step := range r.step.Index {
			if r.endsBefore(step, r.step) {
				r.readOutput(step)
			}
		}
	case read.Path[0] == "":
		r.Fail(r.at, `no step is called ""`)
	case r.plan.StepByID(read.Path[0]) == nil && r.refuseDottedID():
	default:
		if step := r.upstreamStep(r.at, read.Path[0], r.step); step != nil {
			r.readStep(step, read)
		}
	}
}

func (r *expressionReader) readRun(read expression.Read) {
	r.run = true
	switch {
	case len(read.Path) == 0, read.Path[0] == "error":
	case read.Path[0] == "outcome":
		r.checkComparison(read, "a run's outcome", "SUCCEEDED", "FAILED", "CANCELED")
	default:
		r.Fail(r.at, "run has outcome and error, not %s", wording.Quote(read.Path[0]))
	}
}

// endings lists the statuses in which the expression can find a step.
func (r *expressionReader) endings(step *definition.Step) []string {
	switch {
	case r.step.Final:
		return []string{"SUCCEEDED", "SKIPPED", "FAILED", "CANCELED", "BLOCKED"}
	case step.ContinueOnError:
		return []string{"SUCCEEDED", "SKIPPED", "FAILED"}
	}
	return []string{"SUCCEEDED", "SKIPPED"}
}

// readStep notes a read of steps.ID, or of a part of it.
func (r *expressionReader) readStep(step *definition.Step, read expression.Read) {
	switch path := read.Path[1:]; {
	case len(path) == 0:
		r.readOutput(step.Index)
	case path[0] == "output":
		r.readOutput(step.Index)
		r.warn(r.doubtAbout(step.Index, path[1:], read.Guarded[2:]))
		if step.Kind() == definition.KindReview && slices.Equal(path[1:], []string{"outcome"}) {
			r.checkComparison(read, "a review's outcome", "approved", "rejected", "changes_requested", "skipped")
		}
		if source := r.drafts[step.Index]; r.isCondition() && source.kind != nil && source.Kind() != definition.KindWorkflow && source.kind.output == nil && !source.keys["output_schema"].Given() {
			r.warn(fmt.Sprintf("%s has no output_schema, so a stray line break or a wrong type in its output can decide this %s unnoticed; "+
				"give it one, with an enum for any text that is compared", wording.Quote(step.ID), r.kind.Noun))
		}
	case path[0] == "status":
		r.statuses.Add(step.Index)
		r.checkComparison(read, "an upstream step's status", r.endings(step)...)
	case !r.refuseDottedID():
		r.Fail(r.at, "a step has output and status, not %s", wording.Quote(path[0]))
	}
}

func (r *expressionReader) readOutput(step int) {
	r.outputs.Add(step)
	if r.isCondition() {
		r.drafts[step].outputRead = true
	}
}

// isCondition is true where a wrong value could skip a step unnoticed. In any other expression it fails the step.
func (r *expressionReader) isCondition() bool { return r.kind.Noun == expression.Condition.Noun }

// checkComparison warns where a value is compared with text that it can never be, which would skip a review unnoticed.
func (r *expressionReader) checkComparison(read expression.Read, what string, values ...string) {
	if text := read.ComparedWith; text != nil && !slices.Contains(values, *text) {
		r.warn(fmt.Sprintf("%s is %s, and never %s", what, wording.OneOf(values), wording.Quote(*text)))
	}
}
