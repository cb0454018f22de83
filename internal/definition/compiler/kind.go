package compiler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

// stepKind is how one kind of step is written. Each kind has a file, and an entry in stepKinds.
type stepKind struct {
	// noun names steps of this kind in messages.
	noun  string
	types []definition.StepType
	// keys are those beyond the ones that every step has. required may name either sort.
	keys, required []string
	// otherKeys is the advice for a key of another kind. By default, it is to change the step's type.
	otherKeys string
	// attempts is the default of retry.max_attempts.
	attempts int
	// output returns the schema that the output always has. It is nil if the step's output_schema decides.
	output func() *definition.Schema
	// compile reads the kind's own keys. advise, if any, warns once the whole definition is known.
	compile, advise func(*compiler, *draft)
}

// stepKinds lists the kinds. The first type of the first is the default.
func stepKinds() []*stepKind {
	return []*stepKind{taskKind(), reviewKind(), signalKind(), delayKind(), workflowKind()}
}

// stepKeys lists every key that a step of some kind can have.
func stepKeys() []string {
	keys := []string{"step_id", "type", "prompt", "needs", "when", "undoes"}
	for _, kind := range stepKinds() {
		for _, key := range kind.keys {
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// stepType sets a step's type and kind.
func (c *compiler) stepType(step *draft) {
	if step.keys == nil {
		return
	}
	var names []string
	kinds := map[string]*stepKind{}
	for _, kind := range stepKinds() {
		for _, stepType := range kind.types {
			names, kinds[wording.Lower(stepType)] = append(names, wording.Lower(stepType)), kind
		}
	}
	name := c.Choice(step.keys["type"], names[0], names...)
	step.Type, step.kind = definition.StepType(strings.ToUpper(name)), kinds[name]
}

// keysOfKind compiles the keys of a step's own kind, and refuses those of the others.
func (c *compiler) keysOfKind(step *draft) {
	if step.kind == nil {
		// The type is wrong. The keys of every kind are checked, to report all problems at once.
		for _, kind := range stepKinds() {
			kind.compile(c, step)
		}
		return
	}
	for _, key := range slices.Sorted(maps.Keys(step.keys)) {
		if step.keys[key].Given() && !slices.Contains(step.kind.keys, key) {
			c.refuseOtherKinds(step, key)
		}
	}
	for _, key := range step.kind.required {
		c.Require(step.at, step.keys, key)
	}
	step.kind.compile(c, step)
}

// refuseOtherKinds refuses a key that belongs to other kinds of step. It allows one that every step has.
func (c *compiler) refuseOtherKinds(step *draft, key string) {
	owners := slices.DeleteFunc(stepKinds(), func(kind *stepKind) bool { return !slices.Contains(kind.keys, key) })
	if len(owners) == 0 {
		return
	}
	nouns := owners[0].noun
	for i, owner := range owners[1:] {
		if i+2 < len(owners) {
			nouns += ", " + owner.noun
		} else {
			nouns += " and " + owner.noun
		}
	}
	changeType := fmt.Sprintf("add type: %s, or move it to a %[1]s step", wording.Lower(owners[0].types[0]))
	c.Fail(document.KeyOf(step.keys[key]), "%s is for %s; %s", key, nouns, cmp.Or(step.kind.otherKeys, changeType))
}
