package graph

import (
	"context"
	"slices"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	seatResolver        struct{}
	seatPayloadResolver struct{}
)

// listSeats filters and sorts a list of the caller's own.
func listSeats(ctx context.Context, seats []*workflow.Seat, role *definition.Role) ([]*workflow.Seat, error) {
	seats = slices.DeleteFunc(seats, func(seat *workflow.Seat) bool { return role != nil && seat.Role != *role })
	return loaders.WithRoster(read(ctx), func(roster workflow.Roster) []*workflow.Seat {
		workflow.SortSeats(seats, roster)
		return seats
	})
}

func (queryResolver) Seat(ctx context.Context, seatID string) (*workflow.Seat, error) {
	return read(ctx).Seat(keyOf(idOf(id.Seat, seatID)))
}

func (seatResolver) Run(ctx context.Context, seat *workflow.Seat) (*workflow.Run, error) {
	return read(ctx).Run(seat.RunID)
}

func (seatResolver) Holder(ctx context.Context, seat *workflow.Seat) (model.Member, error) {
	return memberByID(ctx, seat.HolderID)
}

func (seatPayloadResolver) Displaced(ctx context.Context, answer *workflow.Answer) (model.Member, error) {
	return memberByID(ctx, answer.DisplacedID)
}

func (r mutationResolver) AddSeat(ctx context.Context, in workflow.AddSeat) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) EnsureRoleSeat(ctx context.Context, in workflow.EnsureRoleSeat) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) RemoveSeat(ctx context.Context, in workflow.RemoveSeat) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) ReassignSeat(ctx context.Context, in workflow.ReassignSeat) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) SetRunner(ctx context.Context, in workflow.SetRunner) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) ClearRunner(ctx context.Context, in workflow.ClearRunner) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}
