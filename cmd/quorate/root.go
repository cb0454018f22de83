package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// cli is one run of the program.
type cli struct {
	// out is for results, and notes for everything else.
	out, notes *display.Printer
	log        *slog.Logger
	// hurry ends at the second interrupt; the commands' context ends at the first.
	hurry context.Context

	url         string
	json, quiet bool
	// started is set once the arguments have been accepted.
	started bool
	server  server
	api     *client.Client
}

func (c *cli) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "quorate",
		Short: "Run workflows in which agents do the work and people sign it off",
		Long: `Quorate runs workflows in which agents do the work and people sign it off.

QUORATE_URL names the server and QUORATE_TOKEN says who you are. Without them,
quorate finds the server that runs on this machine and acts as its admin.

Exit codes: 0 done; 1 refused, or the run did not succeed; 2 wrong usage or
set-up; 3 the server is unavailable; 130 interrupted.`,
		Example: `  quorate demo
  quorate apply examples/release-notes.yaml --publish
  git log --oneline -20 | quorate run release-notes --input-text @- --watch`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().StringVar(&c.url, "url", "", "the server's `URL`, in place of QUORATE_URL")
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print JSON with the schema's field names")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Workflows", c.applyCommand(), c.withOffline(c.checkCommand()), c.testCommand(), c.workflowsCommand(), c.boardCommand(), c.accessCommand())
	group("Runs", c.runCommand(), c.watchCommand(), c.runsCommand(), c.showCommand(), c.childrenCommand(), c.logsCommand(),
		c.signalCommand(), c.cancelCommand(), c.retryCommand(), c.retryTaskCommand(), c.redactCommand())
	group("Your work", append(c.verdictCommands(), c.inboxCommand(), c.submitCommand(), c.answerCommand(), c.decisionsCommand(), c.awayCommand())...)
	group("Agents", c.workerCommand(), c.mcpCommand())
	group("Connections", c.webhookCommand(), c.triggerCommand(), c.mailCommand())
	group("Proof", c.receiptCommand(), c.verifyCommand(), c.auditCommand(), c.keysCommand())
	group("Members", c.memberCommand(), c.tokenCommand())
	root.AddCommand(c.demoCommand(), demoAgentCommand())
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE, completion.Example = showHelp, "  source <(quorate completion bash)"
	}
	return root
}

// action makes a command's body, which finds c.api connected.
func (c *cli) action(body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if c.json && c.quiet {
			return errors.New("give --json or --quiet, not both")
		}
		c.started = true
		if err := c.connect(); err != nil {
			return usageError{err}
		}
		return body(cmd.Context(), args)
	}
}

// showHelp is the body of a command that only holds others. With none, cobra would answer a mistyped one with success.
func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

func parent(use, short string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: showHelp}
	var examples []string
	for _, child := range children {
		first, _, _ := strings.Cut(child.Example, "\n")
		examples = append(examples, first)
	}
	cmd.Example = strings.Join(examples, "\n")
	cmd.AddCommand(children...)
	return cmd
}

// asInUse accepts the arguments that the command's Use line names: WORD, [OPTIONAL], MANY... or [ANY...]
func asInUse(cmd *cobra.Command, args []string) error {
	names := strings.Fields(cmd.Use)[1:]
	switch {
	case len(args) < len(names) && !strings.HasPrefix(names[len(args)], "["):
		return fmt.Errorf("%s is missing: %s", strings.TrimSuffix(names[len(args)], "..."), cmd.UseLine())
	case len(args) > len(names) && !strings.Contains(cmd.Use, "..."):
		return fmt.Errorf("unexpected argument %q: %s", args[len(names)], cmd.UseLine())
	}
	return nil
}

func (c *cli) quietFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().BoolVarP(&c.quiet, "quiet", "q", false, usage)
}

// collect reads up to limit items, or all if limit is 0. The result is never nil, so that it is an array in JSON.
func collect[T any](items iter.Seq2[*T, error], limit int) ([]*T, error) {
	all := []*T{}
	for item, err := range items {
		if err != nil {
			return nil, err
		}
		if all = append(all, item); len(all) == limit {
			break
		}
	}
	return all, nil
}

// printList prints items as JSON, as a table, or with --quiet as the table's first column.
func printList[T any](c *cli, items []T, none string, header []string, row func(T) []display.Cell) error {
	if c.json {
		return c.out.JSON(items)
	}
	if len(items) == 0 {
		if c.out.IsTerminal() && !c.quiet {
			c.notes.Printf("%s", none)
		}
		return nil
	}
	rows := make([][]display.Cell, len(items))
	for i, item := range items {
		if rows[i] = row(item); c.quiet {
			c.out.Line(plain(rows[i][0].Text))
		}
	}
	if !c.quiet {
		c.out.Table(header, rows)
	}
	return nil
}
