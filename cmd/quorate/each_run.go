package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// The results that the commands on many runs share. Each command adds its own.
const (
	resultSkipped   = "SKIPPED"
	resultRefused   = "REFUSED"
	resultPreviewed = "PREVIEWED"
)

// runResult is what a command did with one of many runs.
type runResult struct {
	RunID   string           `json:"runId"`
	Result  string           `json:"result"`
	Message string           `json:"message,omitempty"`
	Code    client.ErrorCode `json:"code,omitempty"`
	// RetriedAs and Steps are set by retry.
	RetriedAs *client.RunSummary `json:"retriedAs,omitempty"`
	Steps     []client.RetryStep `json:"steps,omitempty"`
	// quietID is what --quiet prints, if anything.
	quietID string
}

func skipped(format string, args ...any) runResult {
	return runResult{Result: resultSkipped, Message: fmt.Sprintf(format, args...)}
}

// invalidState is a refusal that needs no request.
func invalidState(format string, args ...any) error {
	return &client.Error{Code: client.CodeInvalidState, Message: fmt.Sprintf(format, args...)}
}

// eachRun acts on the runs in order, and prints each result as it comes.
// A refusal does not stop the rest, but fails the command in the end. Trouble that the next run would also meet stops it.
func (c *cli) eachRun(ctx context.Context, runs []*client.RunSummary, act func(*client.RunSummary) (runResult, error)) error {
	counts := map[string]int{}
	for i, run := range runs {
		result, err := act(run)
		if code := client.CodeOf(err); err != nil {
			if ctx.Err() != nil || slices.Contains([]client.ErrorCode{"", client.CodeUnavailable, client.CodeRateLimited, client.CodeUnauthenticated}, code) {
				c.notef("Stopped after %d of %s. Run the same command again to go on.", i, countOf(len(runs), "run"))
				return err
			}
			result = runResult{Result: resultRefused, Message: err.Error(), Code: code}
		}
		result.RunID = run.ID
		counts[result.Result]++
		if err := c.printResult(result, i+1, len(runs)); err != nil {
			return err
		}
	}
	if !c.quiet {
		c.notef("%s", summary(counts, len(runs)))
	}
	if refused := counts[resultRefused]; refused > 0 {
		return fmt.Errorf("refused for %d of %s", refused, countOf(len(runs), "run"))
	}
	return nil
}

func (c *cli) printResult(result runResult, number, total int) error {
	row := []display.Cell{plain(result.RunID), plain(word(result.Result)), plain(result.Message)}
	switch result.Result {
	case resultRefused:
		row[1].Style = display.Red
	case resultSkipped:
		row[1].Style = display.Faint
	}
	switch {
	case c.json:
		return c.out.JSON(result)
	case c.quiet && result.Result == resultRefused:
		c.notes.Line(row...)
	case c.quiet:
		if result.quietID != "" {
			c.out.Line(plain(result.quietID))
		}
	case c.out.IsTerminal():
		c.out.Line(append([]display.Cell{faint(fmt.Sprintf("%d/%d", number, total))}, row...)...)
	default:
		c.out.Table(nil, [][]display.Cell{row})
	}
	return c.out.Err()
}

func summary(counts map[string]int, total int) string {
	if total == 0 {
		return "No run fits."
	}
	var parts []string
	for _, result := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[result], word(result)))
	}
	return countOf(total, "run") + ": " + strings.Join(parts, ", ") + "."
}

// notef tells a person something on standard error. With --json, that stream carries only errors.
func (c *cli) notef(format string, args ...any) {
	if !c.json {
		c.notes.Line(plain(fmt.Sprintf(format, args...)))
	}
}
