package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func (c *cli) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show ID",
		Short: "Show a run with its timeline, or a step run with the work in it",
		Long: `Show a run with its steps, children, cost, result and timeline; or a step run with
its prompt, the values that it received, its attempts, questions, output and decisions.`,
		Example:           "  quorate show \"$run\"\n  quorate show \"$(quorate inbox -q | head -1)\"   # read the work before you decide",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.inboxIDs(""), c.runIDs()),
		RunE: c.action(func(ctx context.Context, args []string) error {
			switch run, step, err := c.runOrStep(ctx, args[0]); {
			case err != nil:
				return err
			case run != nil:
				return c.showRun(ctx, run)
			default:
				return c.showStep(ctx, step)
			}
		}),
	}
}

// runOrStep returns whichever of the two has the ID.
func (c *cli) runOrStep(ctx context.Context, id string) (*client.Run, *client.StepRun, error) {
	if run, err := c.api.Run(ctx, id); client.CodeOf(err) != client.CodeNotFound {
		return run, nil, err
	}
	if step, err := c.api.StepRun(ctx, id); client.CodeOf(err) != client.CodeNotFound {
		return nil, step, err
	}
	return nil, nil, &client.Error{Code: client.CodeNotFound, Message: fmt.Sprintf("there is no run or step run %q in this space", id)}
}

// printFacts writes names and values, leaving out the empty ones.
func (c *cli) printFacts(facts ...[]display.Cell) {
	c.out.Columns(slices.DeleteFunc(facts, func(fact []display.Cell) bool { return fact[1].Text == "" }))
}

func fact(name string, value display.Cell) []display.Cell { return []display.Cell{faint(name), value} }

// printRun writes a run and where each step stands.
func (c *cli) printRun(run *client.Run) error {
	if c.json {
		return c.out.JSON(run)
	}
	var labels []string
	for _, label := range run.Labels {
		labels = append(labels, label.Name+"="+label.Value)
	}
	var priority, parent string
	if run.Priority != client.PriorityNormal {
		priority = word(run.Priority)
	}
	if step := run.Parent; step != nil {
		parent = fmt.Sprintf("%s (%s), at %s", step.Run.ID, step.Run.Title, stepLabel(step.StepID, step.Round))
	}
	c.printFacts(
		fact("Run", bold(run.ID)), fact("Title", plain(run.Title)), fact("Workflow", plain(run.Workflow.Key)),
		fact("Revision", plain(strconv.Itoa(run.Revision.Number))), fact("Issue", plain(run.IssueID)), fact("Labels", plain(strings.Join(labels, ", "))),
		fact("Priority", plain(priority)), fact("Trigger", plain(run.Trigger)), fact("Scheduled", plain(c.when(run.ScheduledAt).Text)),
		fact("Parent", plain(parent)), fact("Retry of", plain(run.RetryOf.ID)), fact("Retried as", plain(run.RetriedAs.ID)),
		fact("Status", runStatus(&run.RunSummary)), fact("Error", plain(run.ErrorMessage)),
		fact("Created", plain(c.when(run.CreatedAt).Text+" by "+run.CreatedBy.Handle)), fact("Ended", plain(c.when(run.EndedAt).Text)),
		fact("Redacted", plain(c.when(run.RedactedAt).Text)),
	)
	c.out.Heading("Steps")
	var rows [][]display.Cell
	for _, step := range run.Steps {
		row := stepRow(run, step)
		rows = append(rows, []display.Cell{row[0], row[1], row[2], faint(step.ID)})
	}
	c.out.Columns(rows)
	if len(run.WaitingOn) > 0 {
		c.out.Heading("Waiting")
		for _, wait := range run.WaitingOn {
			c.out.Line(waitCell(wait))
			for _, holder := range wait.BlockedBy {
				c.out.Line(faint("  slot held by"), plain(holder.ID), plain(holder.Title))
			}
		}
	}
	return nil
}

func (c *cli) showRun(ctx context.Context, run *client.Run) error {
	// Later events would not match the run as it was read.
	events, err := collect(c.api.Events(ctx, run.ID), run.Version)
	if err != nil {
		return err
	}
	usage, err := c.api.RunUsage(ctx, run.ID)
	if err != nil {
		return err
	}
	activity, err := c.api.RunActivity(ctx, run.ID)
	if err != nil {
		return err
	}
	if c.json {
		return c.out.JSON(struct {
			*client.Run
			Usage    client.Usage          `json:"usage"`
			Activity []client.StepActivity `json:"activity"`
			Events   []*client.Event       `json:"events"`
		}{run, usage, activity, events})
	}
	if err := c.printRun(run); err != nil {
		return err
	}
	c.printRunActivity(activity)
	if err := c.printChildren(ctx, run.Steps...); err != nil {
		return err
	}
	c.out.Section("Usage", describeUsage(usage))
	c.out.Section("Input", exactly(run.Input))
	c.out.Section("Result", exactly(run.Result))
	c.out.Heading("Timeline")
	for _, event := range events {
		c.printEvent(event, time.DateTime)
	}
	return nil
}

func (c *cli) printEvent(event *client.Event, layout string) {
	message := plain(event.Message)
	if style := status(event.To).Style; style == display.Green || style == display.Red {
		message.Style = style
	}
	runner := faint("")
	if event.StepRun.ID != "" && event.To == string(client.StepRunning) {
		runner.Text = "(" + event.Actor.Handle + ")"
	}
	c.out.Line(faint(event.At.Local().Format(layout)+" "), message, runner)
}

func (c *cli) showStep(ctx context.Context, step *client.StepRun) error {
	activity, err := c.api.StepActivity(ctx, step.ID)
	if err != nil {
		return err
	}
	if c.json {
		return c.out.JSON(struct {
			*client.StepRun
			Attempts        []client.Attempt   `json:"attempts"`
			Questions       []client.Question  `json:"questions"`
			RetryableAgents []client.MemberRef `json:"retryableAgents"`
		}{step, activity.Attempts, activity.Questions, activity.RetryableAgents})
	}
	waiting := plain("")
	if step.WaitingOn != nil {
		waiting = waitCell(*step.WaitingOn)
	}
	deadline := "Deadline"
	if step.Type == "DELAY" {
		deadline = "Until"
	}
	c.printFacts(
		fact("Step run", bold(step.ID)), fact("Step", plain(stepLabel(step.StepID, step.Round))), fact("Type", plain(word(step.Type))),
		fact("Under", plain(placement(step.StepSummary))),
		fact("Run", plain(step.Run.ID)), fact("Title", plain(step.Run.Title)), fact("Status", status(step.Status)),
		fact("Runner", plain(step.Runner.Handle)), fact("Waiting", waiting), fact("Error", plain(step.ErrorMessage)),
		fact(deadline, plain(c.when(step.DeadlineAt).Text)),
	)
	c.out.Section("Prompt", step.Prompt)
	hidden := display.CountHidden(step.Run.Title) + display.CountHidden(step.Prompt) + display.CountHiddenIn(step.Output)
	for _, item := range step.Context {
		c.out.Section("Context: "+item.Name, cmp.Or(exactly(item.Value), "null"))
		hidden += display.CountHiddenIn(item.Value)
	}
	c.printAttempts(activity)
	for _, question := range activity.Questions {
		c.printQuestion(question, activity.Status)
		hidden += display.CountHidden(question.Text)
	}
	if err := c.printChildren(ctx, step.StepSummary); err != nil {
		return err
	}
	c.out.Section("Output schema", display.Value(step.Definition.OutputSchema))
	c.out.Section("Output", exactly(step.Output))
	if len(step.Decisions) > 0 {
		c.out.Heading("Decisions")
		var rows [][]display.Cell
		for _, decision := range step.Decisions {
			rows = append(rows, []display.Cell{plain(decision.Decider.Handle), status(decision.Verdict), plain(decision.Comment)})
		}
		c.out.Columns(rows)
	}
	if hidden > 0 {
		c.out.Heading("Hidden characters")
		c.out.Line(display.Cell{Style: display.Yellow, Text: fmt.Sprintf(
			`This work has invisible or direction characters, %d in all. Each is spelled out above where it stands, in the form \u202e.`, hidden)})
	}
	return nil
}

// exactly is display.Value, except that a string that would be taken for another value, or for none, keeps its quotes.
func exactly(value json.RawMessage) string {
	text := display.Value(value)
	if bytes.HasPrefix(value, []byte(`"`)) && (strings.TrimSpace(text) == "" || json.Valid([]byte(text))) {
		return string(value)
	}
	return text
}
