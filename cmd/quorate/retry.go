package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// latestRevision stands for each workflow's newest, in place of a number.
const latestRevision = -1

// retrying is one use of the retry command.
type retrying struct {
	*cli
	filters runFilters
	// revision is zero for each run's own.
	revision                    int
	move, dryRun, again, follow bool

	// filtered holds the runs that filters picked, and is empty when runs were named.
	filtered map[string]bool
	// workflows are read once, so "latest" means one revision throughout.
	workflows map[string]*client.Workflow
	// behind are the workflows whose newer revision has been mentioned.
	behind map[string]bool
	// failedAgain counts the new runs that have failed already.
	failedAgain int
}

func (c *cli) retryCommand() *cobra.Command {
	r := &retrying{cli: c, filtered: map[string]bool{}, workflows: map[string]*client.Workflow{}, behind: map[string]bool{}}
	cmd := &cobra.Command{
		Use:   "retry [RUN...]",
		Short: "Start failed or canceled runs again, keeping the steps that succeeded",
		Long: `Start failed or canceled runs again, keeping the steps that succeeded.

Name the runs, or pick them with the filters of runs. Without --status, filters
pick failed runs, or with --move, runs in flight. A run is retried only once, so
after an interruption the same command goes on where it stopped.

On a newer revision, a step is kept if neither it nor anything before it has
changed. A new or changed review is always asked. --dry-run shows what is kept.`,
		Example: `  quorate retry "$run" --watch
  quorate retry --workflow refund --revision latest --dry-run
  quorate retry --workflow refund --at-step sign-off --revision latest --move`,
		Args:              r.filters.idsOrFilters,
		ValidArgsFunction: c.completion(c.runIDs(client.RunFailed, client.RunCanceled)),
		RunE:              c.action(r.run),
	}
	r.filters.add(c, cmd, 0)
	cmd.Flags().Func("revision", "retry on the newer revision with this `NUMBER`, or on the latest; for editors", r.setRevision)
	cmd.Flags().BoolVar(&r.move, "move", false, "end a run in flight, without its finally steps, and go on in a new one; for editors")
	cmd.Flags().BoolVar(&r.dryRun, "dry-run", false, "say what would be kept and repeated, and change nothing")
	cmd.Flags().BoolVar(&r.again, "again", false, "let filters pick a run that is itself a retry, even with no newer revision")
	c.startFlags(cmd, &r.follow)
	cmd.MarkFlagsMutuallyExclusive("dry-run", "watch")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "quiet")
	return cmd
}

func (r *retrying) setRevision(text string) (err error) {
	if strings.EqualFold(text, "latest") {
		r.revision = latestRevision
	} else if r.revision, err = strconv.Atoi(text); err != nil || r.revision < 1 || r.revision > math.MaxInt32 {
		return errors.New("give a revision's number, or latest")
	}
	return nil
}

func (r *retrying) run(ctx context.Context, ids []string) error {
	if r.follow && len(ids) != 1 {
		return usageError{errors.New("--watch follows one run, which must be given by its ID")}
	}
	statuses := []client.RunStatus{client.RunFailed}
	if r.move {
		statuses = []client.RunStatus{client.RunPending, client.RunRunning}
	}
	runs, err := r.filters.choose(ctx, r.api, ids, statuses...)
	if err != nil {
		return err
	}
	if len(ids) == 1 {
		return r.retryOnly(ctx, runs[0])
	}
	for _, run := range runs {
		if r.revision > 0 && run.Workflow.ID != runs[0].Workflow.ID {
			return usageError{errors.New("these runs are of several workflows, so a revision's number is ambiguous; take one workflow at a time, or give --revision latest")}
		}
		if len(ids) == 0 {
			r.filtered[run.ID] = true
		}
	}
	err = r.eachRun(ctx, runs, func(run *client.RunSummary) (runResult, error) { return r.retry(ctx, run) })
	if r.failedAgain > 0 {
		r.notef("Of the new runs, %d failed already.", r.failedAgain)
	}
	return err
}

// retryOnly retries a run that was named alone, and prints the new run as the run command does.
func (r *retrying) retryOnly(ctx context.Context, run *client.RunSummary) error {
	result, err := r.retry(ctx, run)
	switch {
	case err != nil:
		return err
	case result.RetriedAs == nil:
		result.RunID = run.ID
		return r.printPreview(result)
	case result.Result == resultSkipped && r.revision == 0 && !r.move: // Scripts rely on a plain retry's refusal.
		return invalidState("the run was %s; retry that one instead", result.Message)
	case result.Result == resultSkipped || r.failedAgain > 0:
		r.notef("The run was %s.", strings.TrimSuffix(result.Message, "."))
	}
	retry, err := r.api.Run(ctx, result.RetriedAs.ID)
	if err != nil {
		return err
	}
	return r.printStarted(ctx, retry, r.follow)
}

func (r *retrying) retry(ctx context.Context, run *client.RunSummary) (runResult, error) {
	target, err := r.targetOf(ctx, run)
	if err != nil {
		return runResult{}, err
	}
	if run.RetriedAs.ID != "" {
		return r.retriedBefore(ctx, run, target)
	}
	if reason := r.whySkip(run, target); reason != "" {
		return skipped("%s", reason), nil
	}
	in := client.RetryRunInput{RunID: run.ID, Cancel: r.move}
	if target != run.Revision.Number {
		in.RevisionNumber = target
	}
	switch {
	case run.Status == client.RunSucceeded:
		return runResult{}, invalidState("the run has succeeded; only a failed or canceled run can be retried")
	case !run.Status.Ended() && !r.move:
		return runResult{}, invalidState("the run is %s; only a failed or canceled run can be retried, unless --move ends it first", word(run.Status))
	case r.revision == 0:
		r.mentionNewerRevision(run)
	}
	if r.dryRun {
		steps, err := r.api.PreviewRetry(ctx, run.ID, in.RevisionNumber)
		return runResult{Result: resultPreviewed, Message: describePreview(target, steps), Steps: steps}, err
	}
	retry, err := r.api.RetryRunWith(ctx, in)
	if client.CodeOf(err) == client.CodeInvalidState {
		// Someone else, or a request of an interrupted command, may have retried it since it was read.
		if now, readErr := r.api.RunSummary(ctx, run.ID); readErr == nil && now.RetriedAs.ID != "" {
			return r.retriedBefore(ctx, now, target)
		}
	}
	if err != nil {
		return runResult{}, err
	}
	if run.Status.Ended() {
		return r.resultWith(&retry.RunSummary, "RETRIED", "retried as"), nil
	}
	return r.resultWith(&retry.RunSummary, "MOVED", "moved to"), nil
}

// targetOf returns the number of the revision that the run's retry is to have.
func (r *retrying) targetOf(ctx context.Context, run *client.RunSummary) (int, error) {
	if r.workflows[run.Workflow.ID] == nil {
		workflow, err := r.api.Workflow(ctx, run.Workflow.ID)
		if err != nil {
			return 0, err
		}
		r.workflows[workflow.ID] = workflow
	}
	switch r.revision {
	case 0:
		return run.Revision.Number, nil
	case latestRevision:
		return r.workflows[run.Workflow.ID].RevisionNumber, nil
	}
	return r.revision, nil
}

// whySkip keeps a command that is run again from taking up the runs that it made before, and from doing a child's work twice.
func (r *retrying) whySkip(run *client.RunSummary, target int) string {
	switch own := run.Revision.Number; {
	case r.move && r.revision != 0 && own == target && !run.Status.Ended():
		return fmt.Sprintf("it is on revision %d already", own)
	case !r.filtered[run.ID]:
	case !run.RedactedAt.IsZero():
		return "it was redacted"
	case own > target:
		return fmt.Sprintf("it is on revision %d, which is newer", own)
	case run.Parent != nil && r.filtered[run.Parent.Run.ID]:
		return "it is left to its parent, " + run.Parent.Run.ID
	case run.RetryOf.ID != "" && own == target && !r.again:
		return "it is itself a retry, of " + run.RetryOf.ID + "; name it, or give --again"
	}
	return ""
}

func (r *retrying) retriedBefore(ctx context.Context, run *client.RunSummary, target int) (runResult, error) {
	retry, err := r.api.RunSummary(ctx, run.RetriedAs.ID)
	if err != nil {
		return runResult{}, err
	}
	if r.revision != 0 && retry.Revision.Number != target && !r.filtered[run.ID] {
		return runResult{}, invalidState("the run was already retried as %s, on revision %d; retry that one instead", retry.ID, retry.Revision.Number)
	}
	return r.resultWith(retry, resultSkipped, "already retried as"), nil
}

func (r *retrying) resultWith(retry *client.RunSummary, result, verb string) runResult {
	message := fmt.Sprintf("%s %s on revision %d", verb, retry.ID, retry.Revision.Number)
	if retry.Outcome == client.RunFailed && retry.RetriedAs.ID == "" {
		r.failedAgain++
		message += ", which has already failed"
		if retry.ErrorMessage != "" {
			message += ": " + retry.ErrorMessage
		}
	}
	return runResult{Result: result, Message: message, RetriedAs: retry, quietID: retry.ID}
}

func (r *retrying) mentionNewerRevision(run *client.RunSummary) {
	workflow := r.workflows[run.Workflow.ID]
	if workflow.RevisionNumber > run.Revision.Number && workflow.Status == client.WorkflowPublished && !r.behind[workflow.ID] {
		r.behind[workflow.ID] = true
		r.notef("%s has a newer revision, %d. A retry stays on its run's revision unless you give --revision latest.", workflow.Key, workflow.RevisionNumber)
	}
}

// fate says in a word what a retry would do with a step.
func fate(step client.RetryStep) display.Cell {
	switch {
	case step.Kept:
		return display.Cell{Text: "keep", Style: display.Green}
	case step.Repeated:
		return display.Cell{Text: "repeat", Style: display.Yellow}
	}
	return plain("run")
}

func describePreview(revision int, steps []client.RetryStep) string {
	byFate := map[string][]string{}
	for _, step := range steps {
		byFate[fate(step).Text] = append(byFate[fate(step).Text], step.StepID)
	}
	var parts []string
	for _, verb := range []string{"keep", "repeat", "run"} {
		if len(byFate[verb]) > 0 {
			parts = append(parts, verb+" "+strings.Join(byFate[verb], ", "))
		}
	}
	return fmt.Sprintf("a retry on revision %d would %s", revision, strings.Join(parts, "; "))
}

// printPreview prints the result for one run that was not retried, with the reason for each step if it has steps.
func (r *retrying) printPreview(result runResult) error {
	if r.json {
		return r.out.JSON(result)
	}
	r.notef("Nothing was changed: %s.", result.Message)
	var rows [][]display.Cell
	for _, step := range result.Steps {
		rows = append(rows, []display.Cell{plain(step.StepID), fate(step), plain(step.Reason)})
	}
	r.out.Columns(rows)
	return nil
}
