package graph

import (
	"context"
	"fmt"
	"strings"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/workflow"
)

func (runResolver) Parent(ctx context.Context, run *workflow.Run) (*workflow.StepRun, error) {
	return read(ctx).Parent(run)
}

func (stepRunResolver) Children(ctx context.Context, step *workflow.StepRun, first *int, after *string) (*model.RunConnection, error) {
	return read(ctx).Children(step, loaders.Window{First: first, After: after})
}

func (waitResolver) BlockedBy(ctx context.Context, wait *workflow.Wait) ([]*workflow.Run, error) {
	return read(ctx).BlockedBy(wait)
}

// Message adds the holders of a slot, which the waiting run itself does not know.
func (r waitResolver) Message(ctx context.Context, wait *workflow.Wait) (string, error) {
	const mostNamed = 3
	holders, err := r.BlockedBy(ctx, wait)
	if len(holders) == 0 {
		return wait.Message(), err
	}
	var names []string
	for _, holder := range holders[:min(len(holders), mostNamed)] {
		names = append(names, fmt.Sprintf("%q (%s)", holder.Title, holder.NodeID()))
	}
	message := wait.Message() + ", held by " + strings.Join(names, ", ")
	if others := len(holders) - mostNamed; others > 0 {
		message += fmt.Sprintf(" and %d more", others)
	}
	return message, nil
}
