package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
	"github.com/quorate-project/quorate/cmd/quorate/internal/runner"
)

type workerFlags struct {
	options        client.WorkOptions
	model, baseURL string
	maxTokens      int64
	output         string
	review, logs   bool
}

func (c *cli) workerCommand() *cobra.Command {
	var f workerFlags
	cmd := &cobra.Command{
		Use:   "worker [flags] {-- COMMAND... | --model NAME}",
		Short: "Do an agent's tasks with a command or a model",
		Long: `Do the tasks of the agent whose token is in QUORATE_TOKEN.

A COMMAND runs once for each task, with no shell and without the token. It reads
the task's message on standard input and writes the output to standard output:
JSON if the task has a schema, as reviews do, else text. A non-zero exit fails
the attempt with the end of standard error. Its environment names these files:

  QUORATE_INSTRUCTIONS_FILE    the agent's instructions
  QUORATE_TASK_FILE            the whole task, as JSON
  QUORATE_OUTPUT_SCHEMA_FILE   the output's JSON Schema, if there is one
  QUORATE_PREVIOUS_ERROR_FILE  why the attempt before failed, if one did
  QUORATE_QUESTION_FILE        write a question to it and exit 0 to ask a person
  QUORATE_ANSWER_FILE          the latest answer, once there is one
  QUORATE_PROGRESS_FILE        write a line of status to it
  QUORATE_USAGE_FILE           append {"inputTokens", "outputTokens", "costUsd"}

QUORATE_IDEMPOTENCY_KEY is the key to give outside systems for side effects.

With --check the COMMAND is a reviewer: exit status 0 approves, and any other
requests changes with the end of what it wrote.

--model asks an OpenAI-compatible endpoint instead, with OPENAI_API_KEY.

Ctrl-C lets the tasks in hand finish; a second one hands them back at once.`,
		Example: `  export QUORATE_TOKEN=$(quorate token create writer)
  quorate worker --concurrency 4 -- ./write.sh
  quorate worker --check -- ./test.sh
  quorate worker --model llama3.2 --base-url http://localhost:11434/v1`,
		Args: f.check,
		RunE: c.action(func(ctx context.Context, args []string) error {
			handle, err := c.handlerFor(ctx, &f, args)
			if err != nil {
				return err
			}
			return c.work(ctx, handle, f.options)
		}),
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.IntVar(&f.options.Concurrency, "concurrency", 1, "do up to `N` tasks at once")
	flags.IntVar(&f.options.MaxTasks, "max-tasks", 0, "exit after `N` tasks, with 0 only if each was completed or asked a question")
	flags.DurationVar(&f.options.Lease, "lease", time.Minute, "how long a task stays claimed if this worker dies")
	flags.DurationVar(&f.options.Drain, "drain", 30*time.Second, "how long tasks may go on after Ctrl-C or SIGTERM")
	flags.StringVar(&f.options.Name, "name", "", "the worker's `NAME` in the history; host and process ID by default")
	flags.BoolVar(&f.review, "check", false, "review by the command's exit status")
	flags.BoolVar(&f.logs, "logs", false, "show the run's readers the command's standard error; with --model, its reasoning, unless --logs=false")
	choiceFlag(cmd, &f.output, "output", "how to read the answer to a step with no schema; text by default", "json", "text", "line")
	flags.StringVar(&f.model, "model", "", "answer with the model of this `NAME`")
	flags.StringVar(&f.baseURL, "base-url", "", "the model's endpoint `URL`, in place of OPENAI_BASE_URL")
	flags.Int64Var(&f.maxTokens, "max-output-tokens", 0, "let the model answer in at most `N` tokens")
	return cmd
}

func (f *workerFlags) check(cmd *cobra.Command, args []string) error {
	if !cmd.Flags().Changed("logs") {
		f.logs = f.model != ""
	}
	switch o := f.options; {
	case (len(args) == 0) == (f.model == ""):
		return errors.New("give either a command after --, or --model")
	case f.model == "" && (cmd.Flags().Changed("base-url") || cmd.Flags().Changed("max-output-tokens")):
		return errors.New("--base-url and --max-output-tokens go with --model")
	case f.review && (f.model != "" || f.output != ""):
		return errors.New("--check reads a command's exit status, so it goes with neither --model nor --output")
	case o.Concurrency < 1 || o.Drain <= 0:
		return errors.New("--concurrency and --drain must be above zero")
	case o.MaxTasks < 0 || f.maxTokens < 0:
		return errors.New("--max-tasks and --max-output-tokens cannot be negative")
	case o.Lease < time.Second || o.Lease > time.Hour:
		return errors.New("--lease must be from 1s to 1h")
	}
	return nil
}

// handlerFor finds what it can of a wrong set-up before any task is claimed.
func (c *cli) handlerFor(ctx context.Context, f *workerFlags, args []string) (client.Handler, error) {
	if f.model != "" {
		return c.modelHandler(ctx, f)
	}
	if _, err := exec.LookPath(args[0]); err != nil {
		return nil, usageError{fmt.Errorf("%w; the command runs with no shell, so for a pipeline use sh -c", err)}
	}
	command := runner.Command{Args: args, Token: c.server.token, Stderr: c.notes, Logs: f.logs, Output: runner.OutputMode(f.output)}
	if f.review {
		return command.Check, nil
	}
	return command.Handle, nil
}

func (c *cli) modelHandler(ctx context.Context, f *workerFlags) (client.Handler, error) {
	baseURL := cmp.Or(f.baseURL, os.Getenv("OPENAI_BASE_URL"))
	if baseURL == "" && os.Getenv("OPENAI_API_KEY") == "" {
		return nil, usageError{errors.New("set OPENAI_API_KEY, or name another endpoint with --base-url")}
	}
	if parsed, err := url.Parse(baseURL); baseURL != "" && (err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https")) {
		return nil, usageError{errors.New("the model's endpoint must be a URL that starts with http:// or https://")}
	}
	model, err := runner.NewModel(ctx, runner.ModelOptions{
		Name: f.model, BaseURL: baseURL, MaxTokens: f.maxTokens, Output: runner.OutputMode(f.output), Logs: f.logs, Log: c.log,
	})
	if err != nil {
		return nil, err
	}
	return model.Handle, nil
}

func (c *cli) work(ctx context.Context, handle client.Handler, options client.WorkOptions) error {
	var inHand, completed atomic.Int64
	options.Finished = func(task *client.Task, err error) {
		if err == nil || errors.Is(err, client.ErrAsked) {
			completed.Add(1)
		}
		c.printOutcome(task, err)
	}
	stopNoting := context.AfterFunc(ctx, func() {
		if inHand.Load() > 0 {
			c.notes.Printf("Finishing the tasks in hand, for up to %s. Interrupt again to hand them back now.", options.Drain)
		}
	})
	defer stopNoting()
	if c.notes.IsTerminal() {
		c.notes.Line(faint("Waiting for tasks. Ctrl-C stops the worker."))
	}

	err := c.api.Work(ctx, func(ctx context.Context, task *client.Task) (any, error) {
		inHand.Add(1)
		defer inHand.Add(-1)
		if !c.json {
			c.printTask(task, display.Cell{Text: "started  ", Style: display.Cyan}, "")
		}
		return c.unlessHurried(ctx, task, handle)
	}, options)

	switch missing := int64(options.MaxTasks) - completed.Load(); {
	case client.CodeOf(err) == client.CodeForbidden:
		return fmt.Errorf("set QUORATE_TOKEN to an agent's token, from quorate token create: %w", err)
	case err != nil || missing <= 0:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		return fmt.Errorf("%d of %d tasks were not completed", missing, options.MaxTasks)
	}
}

// hurriedError ends the program as any other interrupt does.
type hurriedError struct{}

func (hurriedError) Error() string { return "interrupted, and handed back" }
func (hurriedError) Unwrap() error { return context.Canceled }

// unlessHurried calls handle, and at a second interrupt stops it and hands the task back.
func (c *cli) unlessHurried(ctx context.Context, task *client.Task, handle client.Handler) (any, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.hurry, cancel)()
	output, err := handle(ctx, task)
	if err != nil && c.hurry.Err() != nil {
		return nil, client.Fatal(hurriedError{})
	}
	return output, err
}

func (c *cli) printOutcome(task *client.Task, err error) {
	switch asked := errors.Is(err, client.ErrAsked); {
	case c.json:
		outcome := map[string]any{"taskId": task.TaskID, "taskRunId": task.TaskRunID, "kind": task.Kind, "attempt": task.Attempt, "stepRun": task.StepRun, "asked": asked, "errorMessage": nil}
		if err != nil && !asked {
			outcome["errorMessage"] = err.Error()
		}
		_ = c.out.JSON(outcome) // It holds only strings and numbers.
	case asked:
		c.printTask(task, display.Cell{Text: "asked    ", Style: display.Yellow}, "")
	case err == nil:
		c.printTask(task, display.Cell{Text: "completed", Style: display.Green}, "")
	default:
		c.printTask(task, display.Cell{Text: "not done ", Style: display.Red}, err.Error())
	}
}

func (c *cli) printTask(task *client.Task, what display.Cell, why string) {
	step := stepLabel(task.StepRun.StepID, task.StepRun.Round)
	if task.Attempt > 1 {
		step += fmt.Sprintf(", attempt %d", task.Attempt)
	}
	c.out.Line(faint(time.Now().Format(time.TimeOnly)), what, plain(step), faint(task.StepRun.Run.ID), plain(why))
}
