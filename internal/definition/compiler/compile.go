// Package compiler checks a definition and turns it into a plan. It reports every
// problem at once. An error refuses the definition, and a warning points out what is
// allowed but unlikely to do what its author hopes.
package compiler

import (
	"regexp"
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/pattern"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/limits"
)

// compiler holds what is known part-way through one definition.
type compiler struct {
	document.Report
	limits limits.Limits
	plan   definition.Builder
	drafts []*draft
	// stepIDs are for suggestions.
	stepIDs       []string
	mentions      []*mention
	triggerDrafts []triggerDraft
	// roster is set once every step has been read.
	roster definition.Roster
	// offline says that the roster's members are stand-ins, whose kinds and groups are not known.
	offline bool
	// resultAt is where the result's step is named.
	resultAt document.Place
	// schemas are by their JSON, so that one shared by an anchor is compiled once.
	schemas  map[string]*definition.Schema
	patterns *pattern.Set
	// These are the totals so far, each of which has a bound.
	subschemas, expressionsLength, pathsFollowed int
}

// draft is a step with where its parts were written, for the checks that wait for members.
type draft struct {
	*definition.Step
	at document.Place
	// kind is nil if the step is no mapping, or its type is wrong.
	kind       *stepKind
	keys       document.Fields
	target     *mention
	escalateTo *mention
	bindingsAt []document.Place
	seats      []seatDraft
	rules      []ruleDraft
	// needsInDoubt is whether an error in needs, here or upstream, hides what is upstream.
	needsInDoubt bool
	// outputRead is whether a later condition reads the step's output.
	outputRead bool
}

// Result is what Compile found.
type Result struct {
	// Plan is nil exactly when a problem is an error.
	Plan *definition.Plan
	// Problems are in the order of the text.
	Problems []definition.Problem
	// Name and Description are the definition's own. They are set even if it has errors elsewhere.
	Name, Description string
}

// Compile checks a definition. The error is the lookup's, or LIMIT_EXCEEDED for a text too large or too deep.
func Compile(text string, l limits.Limits, lookup definition.Lookup) (Result, error) {
	return newCompiler(l).compile(text, lookup)
}

func newCompiler(l limits.Limits) *compiler {
	return &compiler{limits: l, plan: definition.NewBuilder(), schemas: map[string]*definition.Schema{}, patterns: pattern.NewSet()}
}

func (c *compiler) compile(text string, lookup definition.Lookup) (Result, error) {
	root, err := document.Read(text, c.limits, &c.Report)
	if err != nil {
		return Result{}, err
	}
	if root != nil {
		c.topLevel(document.Place{Node: root})
		if c.roster, err = c.resolveMembers(lookup); err != nil {
			return Result{}, err
		}
		for _, step := range c.drafts {
			c.placeMembers(step)
			c.advise(step)
		}
		c.placeTriggers()
		if c.Errors == 0 {
			c.adviseGates()
		}
	}
	result := Result{Problems: c.List(), Name: c.plan.Name, Description: c.plan.Description}
	if c.Errors == 0 {
		result.Plan = c.plan.Finish()
	}
	return result, nil
}

func (c *compiler) topLevel(root document.Place) {
	if root.IsBlank() {
		c.Fail(root, "the definition is empty; it needs steps")
		return
	}
	f := c.Fields(root, "steps", "finally", "name", "description", "input_schema", "result", "title_from", "issue_from", "labels", "priority", "concurrency", "triggers", "schema_version", "$schema")
	if f == nil {
		return
	}
	if at := f["schema_version"]; at.Given() {
		if version, _ := document.ParseInteger(at.Text); version != 1 {
			c.Fail(at, "this server reads schema_version 1, not %s", at.Describe())
		}
	}
	c.plan.Name = c.Word(f["name"])
	c.plan.Description = c.Text(f["description"])
	c.plan.InputSchema = c.schema(f["input_schema"])
	c.triggers(f["triggers"].List())
	c.plan.TitleFrom, c.plan.IssueFrom = c.textFromInput(f["title_from"]), c.textFromInput(f["issue_from"])
	c.labels(f["labels"])
	c.priority(f["priority"])
	if c.Require(root, f, "steps") && c.steps(f["steps"].List(), f["finally"].List()) {
		c.result(f["result"])
		c.concurrency(f["concurrency"])
	}
}

// steps registers every ID before it compiles any step, so that a message can tell a later step from an unknown one.
func (c *compiler) steps(ordinary, final []document.Place) bool {
	items := slices.Concat(ordinary, final)
	if len(items) > definition.MaxSteps {
		c.Fail(items[definition.MaxSteps], "a definition has at most %d steps, and this has %d", definition.MaxSteps, len(items))
		return false
	}
	for i, item := range items {
		step := &draft{Step: &definition.Step{Index: i, Final: i >= len(ordinary)}, at: item, keys: c.Fields(item, stepKeys()...)}
		c.drafts = append(c.drafts, step)
		c.plan.Steps = append(c.plan.Steps, step.Step)
		if step.keys != nil && c.Require(item, step.keys, "step_id") {
			c.nameStep(step)
		}
	}
	for _, step := range c.drafts {
		c.step(step)
	}
	return true
}

const maxStepID = 100

var stepIDPattern = regexp.MustCompile(`^[\pL\pM\p{Nd}_.-]{1,100}$`)

func (c *compiler) nameStep(step *draft) {
	at := step.keys["step_id"]
	if step.ID = c.Word(at); step.ID == "" {
		return
	}
	if first := c.plan.StepByID(step.ID); first != nil {
		c.Fail(at, "the step on line %d is already called %s", c.drafts[first.Index].at.Line, wording.Quote(step.ID))
		return
	}
	c.plan.Register(step.Step)
	if !stepIDPattern.MatchString(step.ID) {
		c.Fail(at, "a step_id is up to %d letters, digits, _, - and ., which %s is not", maxStepID, wording.Quote(step.ID))
		return
	}
	c.stepIDs = append(c.stepIDs, step.ID)
}

func (c *compiler) result(at document.Place) {
	f := c.Options(at, "from_step", "pointer")
	if !f.AnyGiven() {
		return
	}
	var step *definition.Step
	if c.Require(at, f, "from_step") {
		step = c.knownStep(f["from_step"], c.Word(f["from_step"]))
	}
	if step != nil && step.Final {
		c.Fail(f["from_step"], "%s is under finally; the result comes from one of the ordinary steps", wording.Quote(step.ID))
	}
	if step == nil {
		c.JSONPointer(f["pointer"])
		return
	}
	c.plan.Result, c.resultAt = &definition.Result{Step: step.Index, Pointer: c.pointerInto(step.Index, f["pointer"])}, f["from_step"]
}
