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

func (c *cli) applyCommand() *cobra.Command {
	var key string
	var publish bool
	cmd := &cobra.Command{
		Use:   "apply FILE",
		Short: "Create or update a workflow from a definition",
		Long: `Create or update a workflow from a definition in YAML or JSON; - reads standard input.

The key comes from the definition's name ("Release notes" is release-notes), or
from the file's if it has none. If a workflow of another name has that key, choose
with --key. If nothing changed, no revision is made.
A new workflow is a draft until it is published; a published one stays so.`,
		Example: "  quorate apply examples/release-notes.yaml --publish",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, args []string) error {
			file, err := c.checkFile(ctx, args[0])
			if err != nil {
				return err
			}
			if !c.json || file.Valid {
				printProblems(c.notes, args[0], file.Text, file.Problems)
			}
			if !file.Valid {
				return invalid(args[0], file.Problems)
			}
			workflow, change, err := source.Apply(ctx, c.api, file, key, publish)
			if err != nil {
				return err
			}
			if c.json {
				return c.out.JSON(workflow)
			}
			c.out.Line(bold(workflow.Key), plain(fmt.Sprintf("%s: revision %d,", change, workflow.RevisionNumber)), status(workflow.Status))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&publish, "publish", false, "publish the workflow, so that it can start runs")
	cmd.Flags().StringVar(&key, "key", "", "the workflow's `KEY`, in place of one made from its name")
	return cmd
}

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
