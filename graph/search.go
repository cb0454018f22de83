package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/blueprint"
)

func (workflowResolver) OpenSteps(ctx context.Context, flow *blueprint.Workflow) ([]*model.StepCount, error) {
	counts, err := read(ctx).OpenSteps(flow)
	shown := make([]*model.StepCount, len(counts))
	for i, count := range counts {
		shown[i] = new(model.StepCount(count))
	}
	return shown, err
}
