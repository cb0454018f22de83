package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quorate-project/quorate/client"
)

// runFilters are the flags that pick runs, for runs and for the commands that act on many.
type runFilters struct {
	cmd *cobra.Command
	// conditions names the flags that narrow the list.
	conditions []string
	filter     client.RunFilter
	stuck      bool
	limit      int
}

// add must come before the command's other flags.
func (f *runFilters) add(c *cli, cmd *cobra.Command, defaultLimit int) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.filter.WorkflowID, "workflow", "", "only runs of the workflow with this `KEY`")
	flags.StringVar(&f.filter.IssueID, "issue", "", "only runs with this `REFERENCE`")
	statusFlag(cmd, &f.filter.Status)
	flags.BoolVar(&f.stuck, "stuck", false, "only runs that cannot go on until a seat or a member changes")
	flags.StringVar(&f.filter.Search, "search", "", "only runs in whose title, issue or labels each of these `WORDS` begins a word")
	labelFlag(cmd, &f.filter.Labels, "only runs with this `NAME=VALUE`")
	flags.StringVar(&f.filter.AtStep, "at-step", "", "only runs that are open at this `STEP_ID`; needs --workflow")
	flags.IntVar(&f.filter.RevisionNumber, "on-revision", 0, "only runs of the revision with this `NUMBER`; needs --workflow")
	for name, value := range f.times() {
		timeFlag(cmd, value, name, "only runs that "+strings.NewReplacer("-", " ", "created", "were created").Replace(name)+" this `TIME`")
	}
	flags.VisitAll(func(flag *pflag.Flag) { f.conditions = append(f.conditions, flag.Name) })
	flags.IntVar(&f.limit, "limit", defaultLimit, "only the newest `N` of those runs; 0 is all")
	_ = cmd.RegisterFlagCompletionFunc("workflow", c.completion(c.workflowKeys)) // The flag exists.
}

func statusFlag(cmd *cobra.Command, statuses *[]client.RunStatus) {
	choicesFlag(cmd, statuses, "status", "only runs with one of these statuses", "pending", "running", "succeeded", "failed", "canceled")
}

func (f *runFilters) times() map[string]*time.Time {
	return map[string]*time.Time{
		"created-after": &f.filter.CreatedAfter, "created-before": &f.filter.CreatedBefore,
		"ended-after": &f.filter.EndedAfter, "ended-before": &f.filter.EndedBefore,
	}
}

// check refuses each value that the server would take for no condition, since that would pick every run.
func (f *runFilters) check() error {
	changed := f.cmd.Flags().Changed
	if err := checkListFlags(f.cmd, f.limit, "workflow", "issue", "search", "at-step"); err != nil {
		return err
	}
	for name, value := range f.times() {
		if changed(name) && value.IsZero() {
			return usageError{fmt.Errorf("--%s is the zero time", name)}
		}
	}
	for name, value := range map[string]string{"issue": f.filter.IssueID, "at-step": f.filter.AtStep} {
		if changed(name) && strings.TrimSpace(value) == "" {
			return usageError{fmt.Errorf("--%s is blank", name)}
		}
	}
	switch {
	case changed("search") && !strings.ContainsFunc(f.filter.Search, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return usageError{errors.New("--search has no letter or digit")}
	case changed("on-revision") && f.filter.RevisionNumber < 1:
		return usageError{errors.New("--on-revision counts from 1")}
	case (changed("at-step") || changed("on-revision")) && f.filter.WorkflowID == "":
		return usageError{errors.New("--at-step and --on-revision need --workflow")}
	}
	return nil
}

// list returns the runs that the flags pick, newest first. defaultStatuses apply unless --status was given.
func (f *runFilters) list(ctx context.Context, api *client.Client, defaultStatuses ...client.RunStatus) ([]*client.RunSummary, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	filter := f.filter
	if filter.Status == nil {
		filter.Status = defaultStatuses
	}
	if f.cmd.Flags().Changed("stuck") {
		filter.Stuck = &f.stuck
	}
	if filter.WorkflowID != "" {
		// A mistyped key would otherwise look like a workflow with no runs.
		if _, err := api.Workflow(ctx, filter.WorkflowID); err != nil {
			return nil, err
		}
	}
	return collect(api.Runs(ctx, filter), f.limit)
}

// idsOrFilters accepts the arguments of a command that acts on many runs. It never lets one act on all of them by default.
func (f *runFilters) idsOrFilters(cmd *cobra.Command, ids []string) error {
	switch filtered := slices.ContainsFunc(f.conditions, cmd.Flags().Changed); {
	case len(ids) == 0 && !filtered:
		return fmt.Errorf("RUN is missing: give IDs, or a filter such as --workflow: %s", cmd.UseLine())
	case len(ids) > 0 && (filtered || cmd.Flags().Changed("limit")):
		return errors.New("give IDs or filters, not both")
	}
	return nil
}

// choose returns the runs with these IDs or, with none, those that the flags pick, oldest first and so parents before children.
// It reads them all before anything changes, so a command never takes up a run that it made itself.
func (f *runFilters) choose(ctx context.Context, api *client.Client, ids []string, defaultStatuses ...client.RunStatus) ([]*client.RunSummary, error) {
	if len(ids) == 0 {
		runs, err := f.list(ctx, api, defaultStatuses...)
		slices.Reverse(runs)
		return runs, err
	}
	var runs []*client.RunSummary
	seen := map[string]bool{}
	for _, id := range ids {
		run, err := api.RunSummary(ctx, id)
		if err != nil {
			return nil, err
		}
		if !seen[run.ID] {
			runs, seen[run.ID] = append(runs, run), true
		}
	}
	return runs, nil
}
