package main

import (
	"cmp"
	"context"
	"encoding/json"
	"os"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/demo"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
	"github.com/quorate-project/quorate/cmd/quorate/internal/runner"
)

const demoAgent = "demo-agent"

func (c *cli) demoCommand() *cobra.Command {
	var exit bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Fill a new space with the examples, and print links to sign in with",
		Long: `Fill a new space with the example workflows, sample members and runs in progress,
and print a sign-in link for each reviewer. Small local programs then go on acting
as the agents until Ctrl-C, so the runs move on as you decide.

Each time makes a space of its own (demo, demo-2, ...) and touches no other.
It needs an admin of the space default.`,
		Example: "  quorate demo\n  quorate demo --exit --json | jq -r '.signIns[0].secret'",
		Args:    asInUse,
		RunE:    c.action(func(ctx context.Context, _ []string) error { return c.demo(ctx, exit) }),
	}
	cmd.Flags().BoolVar(&exit, "exit", false, "exit once the space is filled, leaving no agent at work")
	return cmd
}

func (c *cli) demo(ctx context.Context, exit bool) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	d, err := demo.Create(ctx, c.api, c.clientFor)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	worked := make(chan error, 1)
	go func() {
		defer stop()
		worked <- d.Work(ctx, c.log, func(handle string) client.Handler {
			return runner.Command{Args: []string{program, demoAgent, handle}, Token: d.Secrets[handle], Stderr: c.notes}.Handle
		})
	}()

	if err = d.Play(ctx); err == nil {
		err = c.printDemo(ctx, d)
	}
	if err != nil || exit {
		stop()
	} else if !c.json {
		c.notes.Printf("\nThe agents are at work until Ctrl-C.")
	}
	return cmp.Or(<-worked, err)
}

type signIn struct {
	Handle string              `json:"handle"`
	Secret string              `json:"secret"`
	Link   string              `json:"link"`
	Inbox  []*client.InboxItem `json:"inbox"`
}

func (c *cli) printDemo(ctx context.Context, d *demo.Demo) error {
	var signIns []signIn
	for _, handle := range demo.People() {
		inbox, err := collect(d.Clients[handle].Inbox(ctx), 0)
		if err != nil {
			return err
		}
		signIns = append(signIns, signIn{handle, d.Secrets[handle], c.server.signInLink(d.Secrets[handle]), inbox})
	}
	if c.json {
		return c.out.JSON(map[string]any{"space": d.Space, "signIns": signIns})
	}
	c.out.Printf("The space %s is ready. Open a link to sign in as one of its sample members.", d.Space.Slug)
	for _, person := range signIns {
		c.out.Heading(person.Handle)
		c.out.Line(display.Cell{Text: "  " + person.Link, Style: display.Cyan})
		for _, item := range person.Inbox {
			c.out.Printf("  to %s: %s, %s", word(item.Kind), item.StepRun.Run.Title, stepLabel(item.StepRun.StepID, item.StepRun.Round))
		}
		if person.Handle == demo.Admin {
			c.out.Printf("  edits the workflows and members")
		}
	}
	c.out.Printf("\nWhat follows #token= also works here: QUORATE_TOKEN=... quorate inbox")
	return nil
}

// demoAgentCommand is the program that the demo's workers run for each task.
func demoAgentCommand() *cobra.Command {
	return &cobra.Command{
		Use:    demoAgent + " HANDLE",
		Hidden: true,
		Args:   asInUse,
		RunE: func(_ *cobra.Command, args []string) error {
			text, err := os.ReadFile(os.Getenv(runner.TaskFileVariable))
			if err != nil {
				return err
			}
			var task client.Task
			if err := json.Unmarshal(text, &task); err != nil {
				return err
			}
			return demo.Answer(args[0], &task, os.Stdout)
		},
	}
}
