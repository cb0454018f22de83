package graph

import (
	"context"

	"github.com/quorate-project/quorate/internal/receipt"
	"github.com/quorate-project/quorate/internal/workflow"
)

func (stepRunResolver) Receipt(ctx context.Context, step *workflow.StepRun) (*receipt.Receipt, error) {
	return read(ctx).Receipt(step.Step)
}

func (taskResolver) Receipts(ctx context.Context, task *workflow.ClaimedTask) ([]*receipt.Receipt, error) {
	return read(ctx).UpstreamReceipts(task.StepRun)
}
