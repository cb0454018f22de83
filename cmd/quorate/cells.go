package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

func plain(text string) display.Cell { return display.Cell{Text: text} }
func faint(text string) display.Cell { return display.Cell{Text: text, Style: display.Faint} }
func bold(text string) display.Cell  { return display.Cell{Text: text, Style: display.Bold} }

// word writes an enum's value as a person would.
func word[T ~string](value T) string {
	return strings.ReplaceAll(strings.ToLower(string(value)), "_", " ")
}

// status colours a status or a verdict.
func status[T ~string](value T) display.Cell {
	cell := plain(word(value))
	switch value {
	case "SUCCEEDED", "APPROVED", "PUBLISHED", "DELIVERED":
		cell.Style = display.Green
	case "FAILED", "CANCELED", "REJECTED", "LOST", "TIMED_OUT":
		cell.Style = display.Red
	case "WAITING", "RETURNED", "CHANGES_REQUESTED", "DRAFT":
		cell.Style = display.Yellow
	case "RUNNING", "READY":
		cell.Style = display.Cyan
	default:
		cell.Style = display.Faint
	}
	return cell
}

// runStatus adds the outcome while a run's finally steps are at work.
func runStatus(run *client.RunSummary) display.Cell {
	cell := status(run.Status)
	if run.Outcome != "" && !run.Status.Ended() {
		cell.Text += ", to end as " + word(run.Outcome)
	}
	return cell
}

// when shows a time: relative to now on a terminal, else in RFC 3339.
func (c *cli) when(at time.Time) display.Cell {
	switch ago := time.Since(at); {
	case at.IsZero():
		return plain("")
	case !c.out.IsTerminal():
		return plain(at.UTC().Format(time.RFC3339))
	case ago < -time.Second:
		return faint("in " + span(-ago))
	default:
		return faint(span(max(ago, 0)) + " ago")
	}
}

func span(d time.Duration) string {
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%ds", int(d.Seconds()))
	case d < time.Hour:
		return fmt.Sprintf("%.0fm", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0fh", d.Hours())
	}
	return fmt.Sprintf("%.0fd", d.Hours()/24)
}

// countOf writes a number with a noun whose plural ends in s.
func countOf(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}

func handlesOf(members []client.MemberRef) (handles []string) {
	for _, member := range members {
		handles = append(handles, member.Handle)
	}
	return handles
}

func stepLabel(stepID string, round int) string {
	if round > 1 {
		return fmt.Sprintf("%s (round %d)", stepID, round)
	}
	return stepID
}

// placement is empty for an ordinary step.
func placement(step client.StepSummary) string {
	switch {
	case step.Placement.Undoes != "":
		return "finally, undoes " + step.Placement.Undoes
	case step.Placement.Final:
		return "finally"
	}
	return ""
}

func waitCell(wait client.Wait) display.Cell {
	if wait.Stuck {
		return display.Cell{Text: "stuck: " + wait.Message, Style: display.Red}
	}
	return plain(wait.Message)
}

// stepRow shows a step, with what it waits for or what came of it.
func stepRow(run *client.Run, step client.StepSummary) []display.Cell {
	detail := faint(step.OutputSummary)
	if step.Type == "REVIEW" {
		detail = plain("")
	}
	if step.ChildProgress != nil {
		detail = plain(childProgress(step.ChildProgress))
	}
	if step.ErrorMessage != "" {
		detail = display.Cell{Text: step.ErrorMessage, Style: display.Red}
	}
	for _, wait := range run.WaitingOn {
		if wait.StepRun.ID == step.ID {
			detail = waitCell(wait)
		}
	}
	name, doer := plain(stepLabel(step.StepID, step.Round)), plain(step.Runner.Handle)
	if step.Placement.Final {
		name.Text += " (" + placement(step) + ")"
	}
	if step.Type == "SIGNAL" || step.Type == "DELAY" || step.Type == "WORKFLOW" {
		doer = faint("(" + word(step.Type) + ")")
	}
	return []display.Cell{name, status(step.Status), doer, detail}
}
