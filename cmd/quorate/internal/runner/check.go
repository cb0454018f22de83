package runner

import (
	"context"
	"errors"
	"fmt"

	"github.com/quorate-project/quorate/client"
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
	switch {
	case err != nil:
		return nil, err
	case failure != nil:
		return client.Review{Verdict: client.ChangesRequested, Comment: fmt.Sprintf("The check failed (%v).%s", failure, written.after("\n\n"))}, nil
	}
	return client.Review{Verdict: client.Approved, Comment: "The check passed."}, nil
}
