package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/source"
)

func (c *cli) applyCommand() *cobra.Command {
	var key string
	var publish bool
	cmd := &cobra.Command{
		Use:   "apply FILE...",
		Short: "Create or update workflows from their definitions",
		Long: `Create or update workflows from definitions in YAML or JSON; - reads standard input.

The key comes from the definition's name ("Release notes" is release-notes), or
from the file's if it has none. If a workflow of another name has that key, choose
with --key. If nothing changed, no revision is made.
A new workflow is a draft until it is published; a published one stays so.

Several files are all checked first, and a child is saved before its parent.`,
		Example: "  quorate apply examples/release-notes.yaml --publish\n  quorate apply examples/invoices.yaml examples/invoice.yaml --publish",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, paths []string) error {
			if key != "" && len(paths) > 1 {
				return usageError{errors.New("--key names one workflow, so give it one file")}
			}
			files, err := c.checkFiles(ctx, paths)
			if err != nil {
				return err
			}
			if files, err = source.ChildrenFirst(files); err != nil {
				return err
			}
			for i, file := range files {
				if i > 0 { // A warning about a child that was missing may no longer hold.
					if file, err = source.Check(ctx, c.api, file.File); err != nil {
						return err
					}
				}
				if err := c.apply(ctx, file, key, publish); err != nil {
					return err
				}
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&publish, "publish", false, "publish the workflow, so that it can start runs")
	cmd.Flags().StringVar(&key, "key", "", "the workflow's `KEY`, in place of one made from its name")
	return cmd
}

// checkFiles fails if any file has errors, after printing those of every file.
func (c *cli) checkFiles(ctx context.Context, paths []string) (files []source.Checked, err error) {
	var faults []error
	for _, path := range paths {
		file, err := c.checkFile(ctx, path)
		if err != nil {
			return nil, err
		}
		if files = append(files, file); !file.Valid {
			faults = append(faults, c.refuseFile(file, file.Problems))
		}
	}
	return files, errors.Join(faults...)
}

func (c *cli) refuseFile(file source.Checked, problems []client.Problem) error {
	path := cmp.Or(file.Path, "-")
	if !c.json {
		printProblems(c.notes, path, file.Text, problems)
	}
	return invalid(path, problems)
}

func (c *cli) apply(ctx context.Context, file source.Checked, key string, publish bool) error {
	workflow, change, err := source.Apply(ctx, c.api, file, key, publish)
	if refusal, ok := errors.AsType[*client.Error](err); ok && refusal.Code == client.CodeInvalidDefinition && len(refusal.Problems) > 0 {
		return c.refuseFile(file, refusal.Problems) // Some errors, such as a missing child, are found only in saving.
	}
	printProblems(c.notes, cmp.Or(file.Path, "-"), file.Text, file.Problems)
	switch {
	case err != nil:
		return err
	case c.json:
		return c.out.JSON(workflow)
	}
	c.out.Line(bold(workflow.Key), plain(fmt.Sprintf("%s: revision %d,", change, workflow.RevisionNumber)), status(workflow.Status))
	return nil
}
