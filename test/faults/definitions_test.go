package faults

import (
	"fmt"
	"strings"
)

const (
	// anyLosses lets a task be lost or fail any number of times.
	anyLosses = `x-retry: &retry {max_attempts: 100, max_lost: 100, backoff: 10ms, max_backoff: 100ms}`

	// release has tasks, a vote, and for some runs a timer.
	release = anyLosses + `
steps:
  - {step_id: draft, target: writer, prompt: Draft., retry: *retry}
  - step_id: review
    type: review
    seats: [{role: reviewer, member: ana}, {role: reviewer, member: ben}, {role: reviewer, member: cleo}]
    quorum: {role: reviewer, need: 2}
  - step_id: cool-off
    type: review
    when: input.coolOff
    seats: [{role: approver, member: dana}]
    timeout: 200ms
    on_timeout: approve
  - {step_id: publish, target: publisher, prompt: Publish., retry: *retry}`

	// slotsPerSite and childrenAtOnce repeat the limits below.
	slotsPerSite, childrenAtOnce = 2, 2

	// deploy does all the work that needs a slot. It gives the slot back early, and so may need it again for its undo.
	deploy = anyLosses + `
title_from: input.title
triggers: [{name: posted, webhook: token, as: operator}]
concurrency: {key: input.site, limit: 2, through: verify}
steps:
  - {step_id: apply, target: operator, prompt: Apply., retry: *retry}
  - {step_id: verify, target: operator, prompt: Verify., retry: *retry}
  - {step_id: confirm, type: signal, when: input.confirm}
  - {step_id: announce, target: publisher, prompt: Announce., retry: *retry}
finally:
  - {step_id: roll-back, undoes: apply, target: operator, prompt: Undo., retry: *retry}`

	tidyUp = `
finally:
  - {step_id: tidy, target: writer, prompt: Tidy., retry: *retry}`

	// batch holds no slot, so its children queue for their own.
	batch = anyLosses + `
title_from: input.title
steps:
  - {step_id: each, type: workflow, workflow: deploy, for_each: {from_input: /parts}, max_parallel: 2, on_child_failure: continue}` + tidyUp

	// rollout lends its slot to its children, and ends at once when one of them fails.
	rollout = `
title_from: input.title
concurrency: {key: input.site, limit: 2}
steps:
  - {step_id: each, type: workflow, workflow: deploy, for_each: {from_input: /parts}, max_parallel: 2}`

	// campaign has a single child, and then children that lend on the slot that they have borrowed.
	campaign = anyLosses + `
title_from: input.title
concurrency: {key: input.site, limit: 2}
steps:
  - {step_id: canary, type: workflow, workflow: deploy}
  - {step_id: each, type: workflow, workflow: rollout, for_each: {from_input: /parts}, max_parallel: 2, on_child_failure: continue}` + tidyUp

	schedules = 10
)

// minutely has schedules that all tick every minute.
func minutely() string {
	var triggers []string
	for i := range schedules {
		triggers = append(triggers, fmt.Sprintf(`{name: every-minute-%d, schedule: "* * * * *", overlap: allow, as: operator}`, i))
	}
	return anyLosses + "\ntriggers: [" + strings.Join(triggers, ", ") + "]\nsteps: [{step_id: draft, target: writer, prompt: Draft., retry: *retry}]"
}

// needsSlot reports whether a step opens only while its run holds a slot.
func needsSlot(workflow, stepID string) bool {
	switch workflow {
	case "deploy":
		return stepID == "apply" || stepID == "verify" || stepID == "roll-back"
	case "rollout", "campaign":
		return stepID != "tidy"
	}
	return false
}

// order is the input of the workflows that deploy. Each part is a child's input, with a title of its own.
type order struct {
	Title   string  `json:"title"`
	Site    string  `json:"site"`
	Confirm bool    `json:"confirm"`
	Parts   []order `json:"parts"`
}

// newOrder has as many parts as the first width, each with as many as the next.
func newOrder(title, site string, widths ...int) order {
	made := order{Title: title, Site: site}
	for i := 0; len(widths) > 0 && i < widths[0]; i++ {
		made.Parts = append(made.Parts, newOrder(fmt.Sprint(title, "/", i), site, widths[1:]...))
	}
	return made
}

func (o *order) firstLeaf() *order {
	if len(o.Parts) == 0 {
		return o
	}
	return o.Parts[0].firstLeaf()
}
