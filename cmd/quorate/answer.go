package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
)

func (c *cli) answerCommand() *cobra.Command {
	var answer valueFlags
	cmd := &cobra.Command{
		Use:   "answer ID",
		Short: "Answer an agent's question, so that its task goes on",
		Long: `Answer an agent's question, so that its task goes on. The ID is the step run's,
from inbox, or the question's own, from show. A task may ask again, so a script
that repeats an answer should give the question's.`,
		Example:           "  quorate answer \"$step\" --answer-text 'Use the EU account'\n  quorate answer \"$step\" --answer '{\"limit\": 500}'",
		Args:              asInUse,
		ValidArgsFunction: c.firstArgument(c.inboxIDs("ANSWER")),
		RunE: c.action(func(ctx context.Context, args []string) error {
			value, err := answer.read(ctx)
			if err != nil {
				return err
			}
			questionID := args[0]
			switch latest, err := c.latestQuestion(ctx, args[0]); {
			case client.CodeOf(err) == client.CodeNotFound: // It may be a question's ID.
			case err != nil:
				return err
			case latest == nil:
				return invalidState("no question has been asked in %s", args[0])
			default:
				questionID = latest.ID
			}
			question, err := c.api.AnswerQuestion(ctx, questionID, value)
			switch {
			case client.CodeOf(err) == client.CodeNotFound:
				return &client.Error{Code: client.CodeNotFound, Message: fmt.Sprintf("there is no step run or question %q in this space", args[0])}
			case err != nil:
				return err
			case c.json:
				return c.out.JSON(question)
			}
			c.out.Line(plain("Answered "+question.AskedBy.Handle+"'s question:"), plain(question.Text))
			return nil
		}),
	}
	answer.add(cmd, "answer")
	cmd.MarkFlagsOneRequired("answer", "answer-text")
	return cmd
}

// latestQuestion returns the only question of a step run that can be open, or nil if none has been asked.
func (c *cli) latestQuestion(ctx context.Context, stepRunID string) (*client.Question, error) {
	questions, err := c.api.Questions(ctx, stepRunID)
	if len(questions) == 0 {
		return nil, err
	}
	return &questions[len(questions)-1], err
}
