package definition

import (
	"regexp"
	"strings"

	"cel.dev/cel-go/cel"

	"github.com/quorate-project/quorate/internal/limits"
)

// compiler holds what is known part-way through one definition.
type compiler struct {
	report
	limits limits.Limits
	plan   *Plan
	drafts []*draft
	// stepIDs are for suggestions.
	stepIDs  []string
	mentions []*mention
	env      *cel.Env
	// schemas are by their JSON, so that one shared by an anchor is compiled once.
	schemas  map[string]*Schema
	patterns *patterns
	// subschemas and conditionsLength are the totals so far.
	subschemas, conditionsLength int
}

// draft is a step with where its parts were written, for the checks that wait for members.
type draft struct {
	*Step
	at         place
	keys       fields
	target     *mention
	escalateTo *mention
	seats      []seatDraft
	rules      []ruleDraft
	// needsInDoubt is whether an error in needs, here or upstream, hides what is upstream.
	needsInDoubt bool
	// outputRead is whether a later condition reads the step's output.
	outputRead bool
}

// Compile checks a definition and reports every problem, in the order of the
// text. The plan is nil exactly when a problem is an error, or err is set.
// err is the lookup's, or LIMIT_EXCEEDED for a text too large or too deep.
func Compile(text string, l limits.Limits, lookup Lookup) (plan *Plan, problems []Problem, err error) {
	c := &compiler{
		limits:   l,
		plan:     &Plan{Format: FormatVersion, graph: graph{byID: map[string]*Step{}}},
		schemas:  map[string]*Schema{},
		patterns: newPatterns(),
	}
	root, err := read(text, l, &c.report)
	if err != nil {
		return nil, nil, err
	}
	if root != nil {
		c.definition(place{node: root})
		roster, err := c.resolveMembers(lookup)
		if err != nil {
			return nil, nil, err
		}
		for _, step := range c.drafts {
			c.placeMembers(step)
			c.advise(step, roster)
		}
	}
	if c.errors > 0 {
		return nil, c.list(), nil
	}
	return c.plan, c.list(), nil
}

func (c *compiler) definition(root place) {
	if root.isBlank() {
		c.fail(root, "the definition is empty; it needs steps")
		return
	}
	f := c.fields(root, "steps", "name", "description", "input_schema", "result", "schema_version", "$schema")
	if f == nil {
		return
	}
	if at := f["schema_version"]; at.given() {
		if version, _ := parseInteger(at.text); version != 1 {
			c.fail(at, "this server reads schema_version 1, not %s", at.describe())
		}
	}
	c.plan.Name = c.word(f["name"])
	c.plan.Description = c.text(f["description"])
	c.plan.InputSchema = c.schema(f["input_schema"])
	if c.require(root, f, "steps") && c.steps(f["steps"]) {
		c.result(f["result"])
	}
}

// steps names every step first, so that a later one can be told from an unknown one.
func (c *compiler) steps(at place) bool {
	items := at.list()
	if len(items) > maxSteps {
		c.fail(items[maxSteps], "a definition has at most %d steps, and this has %d", maxSteps, len(items))
		return false
	}
	for i, item := range items {
		step := &draft{Step: &Step{Index: i}, at: item, keys: c.fields(item, stepKeys()...)}
		c.drafts = append(c.drafts, step)
		c.plan.Steps = append(c.plan.Steps, step.Step)
		if step.keys != nil && c.require(item, step.keys, "step_id") {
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
	if step.ID = c.word(at); step.ID == "" {
		return
	}
	if first := c.plan.StepByID(step.ID); first != nil {
		c.fail(at, "the step on line %d is already called %s", c.drafts[first.Index].at.line, quote(step.ID))
		return
	}
	c.plan.graph.byID[step.ID] = step.Step
	if !stepIDPattern.MatchString(step.ID) {
		c.fail(at, "a step_id is up to %d letters, digits, _, - and ., which %s is not", maxStepID, quote(step.ID))
		return
	}
	c.stepIDs = append(c.stepIDs, step.ID)
}

func (c *compiler) result(at place) {
	f := c.options(at, "from_step", "pointer")
	if !f.anyGiven() {
		return
	}
	pointer := c.jsonPointer(f["pointer"])
	if !c.require(at, f, "from_step") {
		return
	}
	if step := c.knownStep(f["from_step"], c.word(f["from_step"])); step != nil {
		c.plan.Result = &Result{Step: step.Index, Pointer: pointer}
	}
}

func (f fields) anyGiven() bool {
	for _, at := range f {
		if at.given() {
			return true
		}
	}
	return false
}

// knownStep returns the step called stepID. Like the two below, it returns nil after an error.
func (c *compiler) knownStep(at place, stepID string) *Step {
	step := c.plan.StepByID(stepID)
	if step == nil && stepID != "" {
		c.fail(at, "no step is called %s%s", quote(stepID), c.suggest(stepID, c.stepIDs))
	}
	return step
}

func (c *compiler) earlierStep(at place, stepID string, of *draft) *Step {
	switch step := c.knownStep(at, stepID); {
	case step == nil:
	case step.Index == of.Index:
		c.fail(at, "%s is this step itself; name an earlier one", quote(stepID))
	case step.Index > of.Index:
		c.fail(at, "%s is a later step; move it above this one", quote(stepID))
	default:
		return step
	}
	return nil
}

func (c *compiler) upstreamStep(at place, stepID string, of *draft) *Step {
	step := c.earlierStep(at, stepID, of)
	if step != nil && !of.needsInDoubt && !c.plan.Upstream(step.Index, of.Index) {
		c.fail(at, "%s is not upstream, so it may not have ended; add it to this step's needs", quote(stepID))
		return nil
	}
	return step
}

// lower spells a value of the API's enums as a definition does.
func lower[T ~string](value T) string { return strings.ToLower(string(value)) }
