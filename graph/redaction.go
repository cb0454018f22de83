package graph

import (
	"context"

	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

func (runResolver) ViewerCanRedact(ctx context.Context, run *workflow.Run) (bool, error) {
	viewer, err := caller(ctx)
	return err == nil && viewer.Access == member.AccessAdmin && !run.Redacted() && run.CheckRedactable() == nil, err
}

func (r mutationResolver) RedactRun(ctx context.Context, in catalog.RedactRun) (*workflow.Answer, error) {
	runID, err := r.Catalog.RedactRun(ctx, in)
	if err != nil {
		return nil, err
	}
	run, err := read(ctx).Run(runID)
	return &workflow.Answer{Run: run}, err
}
