package main

import (
	"context"
	"iter"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

const (
	// completionTimeout keeps a shell from hanging on a server that is away.
	completionTimeout = 2 * time.Second
	maxSuggestions    = 200
)

// suggester returns the words that may fill an argument.
type suggester func(ctx context.Context) []cobra.Completion

// completion offers a shell what the server knows. It offers nothing on any failure.
func (c *cli) completion(suggesters ...suggester) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) (words []cobra.Completion, _ cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		if c.connect() == nil {
			for _, suggest := range suggesters {
				for _, word := range suggest(ctx) {
					if strings.HasPrefix(word, typed) {
						words = append(words, word)
					}
				}
			}
		}
		return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}

func (c *cli) firstArgument(suggesters ...suggester) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return c.completion(suggesters...)(cmd, args, typed)
	}
}

// suggestions describes each item that fits.
func suggestions[T any](items iter.Seq2[*T, error], describe func(*T) (word, description string, fits bool)) (words []cobra.Completion) {
	all, _ := collect(items, maxSuggestions)
	for _, item := range all {
		if word, description, fits := describe(item); fits {
			words = append(words, cobra.CompletionWithDesc(display.Line(word), display.Line(description)))
		}
	}
	return words
}

func (c *cli) workflowKeys(ctx context.Context) []cobra.Completion {
	return suggestions(c.api.Workflows(ctx), func(w *client.Workflow) (string, string, bool) { return w.Key, w.Name, true })
}

func (c *cli) handles(ctx context.Context) []cobra.Completion {
	return suggestions(c.api.Members(ctx), func(m *client.Member) (string, string, bool) { return m.Handle, m.Name, true })
}

func (c *cli) runIDs(statuses ...client.RunStatus) suggester {
	return func(ctx context.Context) []cobra.Completion {
		return suggestions(c.api.Runs(ctx, client.RunFilter{Status: statuses}), func(r *client.RunSummary) (string, string, bool) { return r.ID, r.Title, true })
	}
}

// inboxIDs suggests the step runs of one kind, or of any if kind is empty.
func (c *cli) inboxIDs(kind string) suggester {
	return func(ctx context.Context) []cobra.Completion {
		return suggestions(c.api.Inbox(ctx), func(item *client.InboxItem) (string, string, bool) {
			return item.StepRun.ID, item.StepRun.Run.Title + ": " + item.StepRun.StepID, kind == "" || item.Kind == kind
		})
	}
}
