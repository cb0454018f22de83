package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// printRunActivity writes what the agents of a run are doing now, and what they need from people.
func (c *cli) printRunActivity(steps []client.StepActivity) {
	var running [][]display.Cell
	for _, step := range steps {
		for _, attempt := range step.Attempts {
			if attempt.Status == client.AttemptRunning {
				running = append(running, append([]display.Cell{plain(stepLabel(step.StepID, step.Round))}, attemptRow(attempt)...))
			}
		}
	}
	if len(running) > 0 {
		c.out.Heading("At work")
		c.out.Columns(running)
	}
	for _, step := range steps {
		if last := len(step.Questions) - 1; last >= 0 && step.Questions[last].AnsweredAt.IsZero() && step.Status == client.StepWaiting {
			c.printQuestion(step.Questions[last], step.Status)
		}
		c.printRetryable(&step)
	}
}

func (c *cli) printAttempts(step *client.StepActivity) {
	if len(step.Attempts) == 0 {
		return
	}
	var rows [][]display.Cell
	for _, attempt := range step.Attempts {
		rows = append(rows, attemptRow(attempt))
	}
	c.out.Heading("Attempts")
	c.out.Columns(rows)
	c.printRetryable(step)
}

func attemptRow(attempt client.Attempt) []display.Cell {
	return []display.Cell{
		plain(fmt.Sprintf("%s #%d", attempt.Member.Handle, attempt.Number)), status(attempt.Status),
		faint(describeUsage(attempt.Usage)), plain(cmp.Or(attempt.ErrorMessage, attempt.Progress)),
	}
}

func (c *cli) printRetryable(step *client.StepActivity) {
	if len(step.RetryableAgents) > 0 {
		c.out.Section(fmt.Sprintf("Out of attempts at %s: %s", step.StepID, strings.Join(handlesOf(step.RetryableAgents), ", ")),
			"For new ones: quorate retry-task "+step.ID)
	}
}

func (c *cli) printQuestion(question client.Question, stepStatus client.StepStatus) {
	c.out.Section(fmt.Sprintf("Question from %s to %s at %s", question.AskedBy.Handle, question.AskedOf.Handle, question.StepRun.StepID), question.Text)
	switch schema := display.Value(question.AnswerSchema); {
	case !question.AnsweredAt.IsZero():
		c.out.Section("Answer", exactly(question.Answer))
	case stepStatus != client.StepWaiting:
	case schema != "":
		c.out.Section("Answer schema", schema)
		c.out.Line(faint("To answer: quorate answer " + question.ID + " --answer JSON"))
	default:
		c.out.Line(faint("To answer: quorate answer " + question.ID + " --answer-text TEXT"))
	}
}

// describeUsage is empty if nothing was reported.
func describeUsage(usage client.Usage) string {
	var parts []string
	if usage.InputTokens > 0 || usage.OutputTokens > 0 {
		parts = append(parts, fmt.Sprintf("%.0f tokens in, %.0f out", usage.InputTokens, usage.OutputTokens))
	}
	if usage.CostUSD > 0 {
		// A model's call can cost far less than a cent, so up to six decimals are kept.
		dollars := strconv.FormatFloat(usage.CostUSD, 'f', 6, 64)
		cents := len(dollars) - 4
		parts = append(parts, "$"+dollars[:cents]+strings.TrimRight(dollars[cents:], "0"))
	}
	return strings.Join(parts, ", ")
}
