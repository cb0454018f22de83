package faults

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

// checkChildren holds each workflow step against the runs that it started or kept. Every run has ended.
func checkChildren(l *ledger, runs map[string]runAudit) {
	listedBy, succeeded := map[[2]string]bool{}, map[string]string{}
	for _, a := range runs {
		for _, step := range a.stored.Get(`steps.#(type=="WORKFLOW")#`).Array() {
			var children []runAudit
			for _, childID := range step.Get("children.nodes.#.id").Array() {
				children, listedBy[[2]string{step.Get("id").Str, childID.Str}] = append(children, runs[childID.Str]), true
			}
			a.checkWorkflowStep(step, children)
		}
	}
	for _, a := range runs {
		parentStep := a.text("parent.id")
		if parentStep == "" {
			continue
		}
		if !listedBy[[2]string{parentStep, a.id}] {
			l.violation("left over", "%s is not among the children of %s", a.id, parentStep)
		}
		if parent := runs[a.text("parent.run.id")]; a.text("priority") != parent.text("priority") {
			l.violation("wrong child", "%s has the priority %s, and its parent %s", a.id, a.text("priority"), parent.text("priority"))
		}
		// A title names an item, in a retry too.
		if item := a.stored.Get("[workflow.key,title]").Raw; a.text("status") == "SUCCEEDED" {
			if other := succeeded[item]; other != "" {
				l.violation("doubled", "%s succeeded as both %s and %s", item, other, a.id)
			}
			succeeded[item] = a.id
		}
	}
}

func (a runAudit) checkWorkflowStep(step gjson.Result, children []runAudit) {
	stepRunID, status := step.Get("id").Str, step.Get("status").Str
	var lives []holder
	for _, child := range children {
		if child.text("parent.id") == stepRunID {
			lives = append(lives, holder{child.id, period{child.stored.Get("createdAt").Time(), child.stored.Get("endedAt").Time()}})
		} else if a.counts["children kept by a retry"]++; child.text("status") != "SUCCEEDED" && !isKept(step) {
			a.violation("wrong child", "%s kept %s, which is %s", stepRunID, child.id, child.text("status"))
		}
		if child.text("status") == "CANCELED" && status == "SUCCEEDED" {
			a.violation("wrong child", "%s was canceled, though %s never gave it up", child.id, stepRunID)
		}
	}
	if most := mostAtOnce(lives); len(most) > childrenAtOnce {
		a.violation("over the limit", "%s ran %v at once", stepRunID, most)
	}
	if status != "SUCCEEDED" {
		return
	}
	output, items := step.Get("output"), a.stored.Get("input.parts.#.title").Array()
	if step.Get("stepId").Str == "canary" {
		if len(children) != 1 || children[0].stored.Get("result").Raw != output.Raw {
			a.violation("wrong child", "%s has the output %s from %d children", stepRunID, output, len(children))
		}
		return
	}
	if len(children) != len(items) || len(output.Array()) != len(items) {
		a.violation("wrong child", "%s has %d children and the output %s for %d items", stepRunID, len(children), output, len(items))
		return
	}
	for i, child := range children {
		if entry := output.Array()[i]; child.text("title") != items[i].Str || entry.Get("[run,status,result]").Raw != child.stored.Get("[id,status,result]").Raw {
			a.violation("wrong child", "%s has %s for the item %s, whose child is %s", stepRunID, entry, items[i], child.stored.Get("[id,title,status,result]"))
		}
	}
}

// holder is a run that is known to have had something throughout a period.
type holder struct {
	runID string
	period
}

// mostAtOnce returns the largest set of runs whose periods share a moment.
func mostAtOnce(holders []holder) (most []string) {
	slices.SortFunc(holders, func(a, b holder) int { return a.from.Compare(b.from) })
	var present []holder
	for _, next := range holders {
		present = slices.DeleteFunc(append(present, next), func(h holder) bool { return !h.to.After(next.from) })
		if len(present) > len(most) {
			most = nil
			for _, h := range present {
				most = append(most, h.runID)
			}
		}
	}
	return most
}

// checkSlots judges the limits by when the workers were at work, and so does not rely on the server's own count.
func checkSlots(l *ledger, runs map[string]runAudit) {
	bySite, byLender := map[string][]holder{}, map[string][]holder{}
	for _, a := range runs {
		root := a
		for root.text("parent.id") != "" {
			root = runs[root.text("parent.run.id")]
		}
		for _, held := range a.checkHoldings() {
			bySite[a.text("input.site")] = append(bySite[a.text("input.site")], holder{a.id, held})
			if !needsSlot(root.text("workflow.key"), "each") {
				continue
			}
			// Once the root has ended, what is left of its descendants may take slots of their own.
			if end := root.stored.Get("endedAt").Time(); !end.IsZero() {
				held.to = slices.MinFunc([]time.Time{held.to, end}, time.Time.Compare)
			}
			if held.to.After(held.from) {
				byLender[root.id] = append(byLender[root.id], holder{a.id, held})
				l.counts["slots borrowed and worked in"]++
			}
		}
	}
	for site, holders := range bySite {
		most := mostAtOnce(holders)
		if len(most) > slotsPerSite {
			l.violation("over the limit", "%v held slots of %s at once", most, site)
		}
		l.counts["slots of one key seen in use at once"] = max(l.counts["slots of one key seen in use at once"], len(most))
	}
	for rootID, holders := range byLender {
		if most := mostAtOnce(holders); len(most) > 1 {
			l.violation("over the limit", "%v borrowed the slot of %s at once", most, rootID)
		}
	}
}

// checkHoldings wants each step that needs a slot to be open only while the run holds one. For each time that
// the run took a slot, it returns the period from the first claim of such a step to the last answer that was accepted.
func (a runAudit) checkHoldings() (holdings []period) {
	steps := map[string]gjson.Result{}
	for _, step := range a.stored.Get("steps").Array() {
		if needsSlot(a.text("workflow.key"), step.Get("stepId").Str) {
			steps[step.Get("id").Str] = step
		}
	}
	holds, worked, open := false, false, map[string]bool{}
	for _, event := range a.stored.Get("events.nodes").Array() {
		stepRunID := event.Get("stepRun.id").Str
		switch step, inSpan := steps[stepRunID]; {
		case event.Get("type").Str == "SLOT_CHANGED":
			holds, worked = event.Get("data.state").Str == "held", false
			a.counts["slots "+event.Get("data.state").Str]++
		case event.Get("type").Str != "STEP_STATUS_CHANGED" || !inSpan:
		case !ended(event.Get("to").Str):
			open[stepRunID] = true
		default:
			delete(open, stepRunID)
			for _, taskRunID := range step.Get("attempts.#.taskRunId").Array() {
				if live, known := a.heard.worked[taskRunID.Str]; known && worked {
					holdings[len(holdings)-1].to = live.to
				} else if known {
					holdings, worked = append(holdings, live), true
				}
			}
		}
		if len(open) > 0 && !holds {
			a.violation("no slot", "%s had a step open without its slot after %s", a.id, event.Raw)
		}
	}
	return holdings
}
