package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/quorate-project/quorate/client"
)

// story is a run, the verdicts that the demo gives in its people's names, and where that leaves it.
type story struct {
	workflow, title, issue string
	input                  any
	verdicts               []verdict
	// restsAt is the step that is left waiting for a person, or empty if the run ends.
	restsAt string
}

type verdict struct {
	by, step string
	verdict  client.Verdict
	comment  string
}

const (
	earlierLog = "9c1f2ab Search orders by customer\n41d07be Keep the cart after signing in\n"
	laterLog   = "e83b5c0 Export invoices as CSV\n7a90d14 internal: bump the linter\n" +
		"2bc64f9 Fix the total on orders with two discounts\nd5e1a37 internal: rename the billing queue\n"
)

func order(id string, amount json.Number, days int) map[string]any {
	return map[string]any{"order": id, "amount": amount, "days_since_delivery": days}
}

func stories() []story {
	return []story{
		{workflow: "linear", title: "Changes in 2.3", input: earlierLog},
		{workflow: "release-notes", title: "Release 2.3", input: earlierLog, verdicts: []verdict{
			{"ana", "review", client.Approved, "Matches the log."},
			{"cleo", "review", client.Approved, ""},
		}},
		{workflow: "refund", title: "Refund A-1041", issue: "A-1041", input: order("A-1041", "24.90", 3)},
		{workflow: "refund", title: "Refund A-1057", issue: "A-1057", input: order("A-1057", "980.00", 12), verdicts: []verdict{
			{"cleo", "approve", client.Rejected, "This order was refunded by hand last week."},
		}},
		{workflow: "code-change", title: "Retry failed webhooks", issue: "SHOP-212", input: "Retry a webhook when the receiver answers 503.", restsAt: "merge", verdicts: []verdict{
			{"dana", "sign-off", client.Approved, "Good to merge."},
		}},
		{workflow: "refund", title: "Refund A-1063", issue: "A-1063", input: order("A-1063", "450.00", 9), restsAt: "approve", verdicts: []verdict{
			{"ben", "approve", client.Approved, "The return arrived on Monday."},
		}},
		{workflow: "code-change", title: "Round totals once", issue: "SHOP-230", input: "Round an order's total once, not each line.", restsAt: "sign-off"},
		{workflow: "release-notes", title: "Release 2.4", input: laterLog, restsAt: "review", verdicts: []verdict{
			{"ana", "review", client.Approved, ""},
			{"ben", "review", client.ChangesRequested, "Leave out the internal changes: customers cannot see them."},
		}},
	}
}

// Play starts the runs, and returns when each has ended or waits for a person. The agents must be at work.
func (d *Demo) Play(ctx context.Context) error {
	for _, s := range stories() {
		if err := d.play(ctx, s); err != nil {
			return fmt.Errorf("%s: %w", s.title, err)
		}
	}
	return nil
}

func (d *Demo) play(ctx context.Context, s story) error {
	input, err := json.Marshal(s.input)
	if err != nil {
		return err
	}
	run, err := d.Clients[Admin].StartRun(ctx, client.StartRunInput{WorkflowID: s.workflow, Title: s.title, IssueID: s.issue, Input: input})
	if err != nil {
		return err
	}
	for _, v := range s.verdicts {
		stepRunID, err := d.reach(ctx, run.ID, v.step)
		if err == nil {
			_, _, err = d.Clients[v.by].RecordDecision(ctx, client.RecordDecisionInput{StepRunID: stepRunID, Verdict: v.verdict, Comment: v.comment})
		}
		if err != nil {
			return err
		}
	}
	_, err = d.reach(ctx, run.ID, s.restsAt)
	return err
}

// reach waits until the step is waiting and returns its step run, or until the run ends if step is empty.
func (d *Demo) reach(ctx context.Context, runID, step string) (stepRunID string, err error) {
	var last *client.Run
	for run, err := range d.Clients[Admin].Watch(ctx, runID) {
		if err != nil {
			return "", err
		}
		last = run
		if i := slices.IndexFunc(run.Steps, func(s client.StepSummary) bool { return s.StepID == step && s.Status == client.StepWaiting }); i >= 0 {
			return run.Steps[i].ID, nil
		}
	}
	if step != "" {
		return "", fmt.Errorf("the run ended as %s before %s: %s", last.Status, step, last.ErrorMessage)
	}
	return "", nil
}
