package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
	"github.com/quorate-project/quorate/cmd/quorate/internal/source"
)

// excerptRunes is how much of a long line is shown on each side of a problem.
const excerptRunes = 100

func (c *cli) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check FILE",
		Short:   "Report every problem in a definition, and save nothing",
		Long:    "Report every problem in a definition as file:line:column, and save nothing.\nErrors exit with 1; warnings alone do not.",
		Example: "  quorate check examples/refund.yaml",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, args []string) error {
			file, err := c.checkFile(ctx, args[0])
			if err != nil {
				return err
			}
			if c.json {
				file.Steps = nil // They are read for apply's sake, and --offline has none.
				err = c.out.JSON(file.DefinitionCheck)
			} else if printProblems(c.out, args[0], file.Text, file.Problems); file.Valid {
				c.out.Line(plain(fileName(args[0])), plain("is valid"))
			}
			if !file.Valid {
				return errors.Join(err, invalid(args[0], file.Problems))
			}
			return err
		}),
	}
}

func (c *cli) checkFile(ctx context.Context, path string) (source.Checked, error) {
	text, err := readFile(ctx, path)
	if err != nil {
		return source.Checked{}, err
	}
	file := source.File{Text: text}
	if path != "-" {
		file.Path = path
	}
	return source.Check(ctx, c.api, file)
}

func invalid(path string, problems []client.Problem) error {
	return &client.Error{Code: client.CodeInvalidDefinition, Message: fileName(path) + " has errors", Problems: problems}
}

// printProblems writes problems as a compiler would, each with its line and a caret under its column.
func printProblems(to *display.Printer, path, text string, problems []client.Problem) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for _, problem := range problems {
		severity := display.Cell{Text: word(problem.Severity) + ":", Style: display.Yellow}
		if problem.Severity == "ERROR" {
			severity.Style = display.Red
		}
		line, column := max(problem.Line, 1), max(problem.Column, 1)
		to.Line(bold(fmt.Sprintf("%s:%d:%d:", fileName(path), line, column)), severity, plain(problem.Message))
		if problem.Line < 1 || line > len(lines) {
			continue
		}
		runes := []rune(lines[line-1])
		at := min(column-1, len(runes))
		before, after := string(runes[max(at-excerptRunes, 0):at]), string(runes[at:min(at+excerptRunes, len(runes))])
		margin := fmt.Sprintf("%5d", line)
		to.Line(faint(margin+" |"), plain(before+after))
		to.Line(faint(strings.Repeat(" ", len(margin))+" |"),
			display.Cell{Text: strings.Repeat(" ", runewidth.StringWidth(display.Line(before))) + "^", Style: severity.Style})
	}
}

func (c *cli) workflowsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "workflows",
		Short:   "List the workflows",
		Example: "  quorate workflows",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, _ []string) error {
			workflows, err := collect(c.api.Workflows(ctx), 0)
			if err != nil {
				return err
			}
			return printList(c, workflows, "No workflows yet. Add one with quorate apply.", []string{"KEY", "STATUS", "REVISION", "NAME", "DESCRIPTION"},
				func(w *client.Workflow) []display.Cell {
					return []display.Cell{plain(w.Key), status(w.Status), plain(strconv.Itoa(w.RevisionNumber)), plain(w.Name), faint(w.Description)}
				})
		}),
	}
}

func (c *cli) boardCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "board KEY",
		Short:             "Count a workflow's runs at each of its steps",
		Example:           "  quorate board refund\n  quorate runs --workflow refund --at-step sign-off   # the runs at one of them",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.workflowKeys),
		RunE: c.action(func(ctx context.Context, args []string) error {
			steps, err := c.api.OpenSteps(ctx, args[0])
			if err != nil {
				return err
			}
			return printList(c, steps, "No steps.", []string{"STEP", "OPEN RUNS"}, func(step client.StepCount) []display.Cell {
				return []display.Cell{plain(step.StepID), plain(strconv.Itoa(step.Count))}
			})
		}),
	}
}
