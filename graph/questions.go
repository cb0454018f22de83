package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/workflow"
)

type questionResolver struct{}

func questionByID(ctx context.Context, node id.ID) (*workflow.AskedQuestion, error) {
	step, err := read(ctx).StepRun(workflow.RefOf(node))
	if step == nil {
		return nil, err
	}
	return step.AskedQuestion(node.Numbers[2]), nil
}

func (questionResolver) AskedBy(ctx context.Context, q *workflow.AskedQuestion) (model.Member, error) {
	return memberByID(ctx, q.AskedByID)
}

func (questionResolver) AskedOf(ctx context.Context, q *workflow.AskedQuestion) (model.Member, error) {
	return memberByID(ctx, q.AskedOfID)
}

func (questionResolver) Text(ctx context.Context, q *workflow.AskedQuestion) (string, error) {
	text, err := asText(ctx)(valueOf(ctx, loaders.PartOf(q, q.Wording)))
	if text == nil {
		return "", err
	}
	return *text, err
}

func (questionResolver) AnswerSchema(ctx context.Context, q *workflow.AskedQuestion) (jsontext.Value, error) {
	return valueOf(ctx, loaders.PartOf(q, q.Schema))
}

func (r questionResolver) AnswerSchemaText(ctx context.Context, q *workflow.AskedQuestion) (*string, error) {
	return asText(ctx)(r.AnswerSchema(ctx, q))
}

func (questionResolver) Answer(ctx context.Context, q *workflow.AskedQuestion) (jsontext.Value, error) {
	return valueOf(ctx, loaders.PartOf(q, q.Reply))
}

func (r questionResolver) AnswerText(ctx context.Context, q *workflow.AskedQuestion) (*string, error) {
	return asText(ctx)(r.Answer(ctx, q))
}

func (questionResolver) ViewerCanAnswer(ctx context.Context, q *workflow.AskedQuestion) (bool, error) {
	viewer, err := caller(ctx)
	if err != nil {
		return false, err
	}
	return loaders.WithRoster(read(ctx), func(roster workflow.Roster) bool { return q.CanAnswer(viewer, roster) })
}

func (r mutationResolver) AskQuestion(ctx context.Context, in workflow.Ask) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}

func (r mutationResolver) AnswerQuestion(ctx context.Context, in workflow.AnswerQuestion) (*workflow.Answer, error) {
	return r.do(ctx, &in)
}
