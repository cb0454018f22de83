package graph

import (
	"context"

	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

func (queryResolver) DueRuns(ctx context.Context, limit int) ([]*workflow.Run, error) {
	if err := require(ctx, member.AccessAdmin, "listing due runs"); err != nil {
		return nil, err
	}
	return read(ctx).DueRuns(limit)
}

func (runResolver) Lease(ctx context.Context, run *workflow.Run) (*workflow.Lease, error) {
	return read(ctx).Lease(run)
}

func (r mutationResolver) ClaimRunLease(ctx context.Context, in workflow.ClaimLease) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) RenewRunLease(ctx context.Context, in workflow.RenewLease) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) ReleaseRunLease(ctx context.Context, in workflow.ReleaseLease) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) ReconcileRun(ctx context.Context, in workflow.Reconcile) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}
