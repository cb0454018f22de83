package runner

import (
	"context"
	"errors"
	"fmt"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// checkTailBytes is how much of a failed check's output its author gets.
const checkTailBytes = 16 << 10

// Check is a client.Handler that reviews by the program's exit status: 0 approves, and any other end
// requests changes with the last of what the program wrote.
func (c Command) Check(ctx context.Context, task *client.Task) (any, error) {
	if task.Kind != client.TaskReview {
		return nil, client.Permanent(errors.New("this agent's worker runs with --check, which only reviews; give the step another target"))
	}
	written := &tail{limit: checkTailBytes}
	failure, err := c.run(ctx, task, nil, written)
	if err != nil {
		return nil, err
	}
	review := client.Review{Verdict: client.Approved, Comment: "The check passed."}
	if failure != nil {
		review = client.Review{Verdict: client.ChangesRequested, Comment: fmt.Sprintf("The check failed (%v).", failure)}
	}
	c.Stderr.Line(display.Cell{Text: labelOf(task), Style: display.Faint}, display.Cell{Text: review.Comment})
	if failure != nil {
		review.Comment += written.after("\n\n")
	}
	return review, nil
}
