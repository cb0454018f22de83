package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/testfile"
)

func (c *cli) testCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test FILE...",
		Short: "Play a workflow's test cases, with no server",
		Long: `Play the cases of each test file through the server's own rules, on a virtual clock.
No server is needed. A failure shows its line, what was expected and the run's timeline.

It exits with 0 if every case passes, and otherwise with 1. docs/testing.md has the format.`,
		Example: "  quorate test examples/*.test.yaml",
		Args:    asInUse,
		RunE:    c.offlineAction(c.testFiles),
	}
}

func (c *cli) testFiles(ctx context.Context, paths []string) error {
	reports, failed, cases := []testReport{}, 0, 0
	for _, path := range paths {
		result, err := playFile(ctx, path)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			result = &testfile.Result{Files: []*testfile.File{{Path: path, Problems: []definition.Problem{{Severity: definition.SeverityError, Message: err.Error()}}}}}
		}
		if cases += len(result.Cases); !result.Passed() {
			failed++
		}
		if reports = append(reports, newTestReport(result)); !c.json {
			c.printTestResult(result)
		}
	}
	if c.json {
		if err := c.out.JSON(reports); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %s failed", failed, wording.Count(len(paths), "test file"))
	}
	if !c.json {
		c.out.Line(plain(wording.Count(cases, "case") + " passed"))
	}
	return nil
}

// playFile returns at once on an interrupt, which the rules cannot notice.
func playFile(ctx context.Context, path string) (*testfile.Result, error) {
	var result *testfile.Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = testfile.Play(path, func(path string) (string, error) { return readFile(ctx, path) })
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return result, err
	}
}

func (c *cli) printTestResult(result *testfile.Result) {
	for _, file := range result.Files {
		printProblems(c.out, file.Path, file.Text, clientProblems(file.Problems))
	}
	file := result.Files[0]
	for _, played := range result.Cases {
		if len(played.Failures) == 0 {
			c.out.Line(display.Cell{Text: "ok  ", Style: display.Green}, faint(fileName(file.Path)+":"), plain(played.Name))
			continue
		}
		c.out.Line(display.Cell{Text: "FAIL", Style: display.Red}, faint(fileName(file.Path)+":"), bold(played.Name))
		printProblems(c.out, file.Path, file.Text, clientProblems(played.Failures))
		if played.Run != "" {
			c.printTimeline(played)
		}
	}
}

func (c *cli) printTimeline(played *testfile.Case) {
	c.out.Line(plain("  The timeline of the run"), plain(played.Run+":"))
	var rows [][]display.Cell
	if played.Earlier > 0 {
		rows = append(rows, []display.Cell{faint("    …"), faint("(" + wording.Count(played.Earlier, "earlier event") + ")")})
	}
	for _, moment := range played.Timeline {
		rows = append(rows, []display.Cell{faint("    +" + exactSpan(moment.After)), plain(moment.Message)})
	}
	for _, wait := range played.Waits {
		rows = append(rows, []display.Cell{faint("    now"), plain(wait)})
	}
	c.out.Columns(rows)
	c.out.Line()
}

// exactSpan writes a duration as a script would, such as 2d3h, to the millisecond.
func exactSpan(d time.Duration) string {
	const day = 24 * time.Hour
	days, rest := fmt.Sprintf("%dd", d/day), (d % day).Truncate(time.Millisecond)
	switch short := strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(rest.String()); {
	case d < day:
		return short
	case rest == 0:
		return days
	default:
		return days + short
	}
}

// testReport is a test file's result as --json prints it.
type testReport struct {
	File     string        `json:"file"`
	Passed   bool          `json:"passed"`
	Problems []fileProblem `json:"problems"`
	Cases    []caseReport  `json:"cases"`
}

type fileProblem struct {
	File string `json:"file"`
	client.Problem
}

type caseReport struct {
	Name     string           `json:"name"`
	Passed   bool             `json:"passed"`
	Failures []client.Problem `json:"failures"`
	Run      string           `json:"run,omitempty"`
	Timeline []momentReport   `json:"timeline,omitempty"`
	Waits    []string         `json:"waits,omitempty"`
}

type momentReport struct {
	After   string `json:"after"`
	Message string `json:"message"`
}

func newTestReport(result *testfile.Result) testReport {
	report := testReport{File: result.Files[0].Path, Passed: result.Passed(), Problems: []fileProblem{}, Cases: []caseReport{}}
	for _, file := range result.Files {
		for _, problem := range clientProblems(file.Problems) {
			report.Problems = append(report.Problems, fileProblem{file.Path, problem})
		}
	}
	for _, played := range result.Cases {
		entry := caseReport{Name: played.Name, Passed: len(played.Failures) == 0, Failures: clientProblems(played.Failures), Run: played.Run, Waits: played.Waits}
		for _, moment := range played.Timeline {
			entry.Timeline = append(entry.Timeline, momentReport{exactSpan(moment.After), moment.Message})
		}
		report.Cases = append(report.Cases, entry)
	}
	return report
}
