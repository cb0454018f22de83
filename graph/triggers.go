package graph

import (
	"context"
	"net/url"

	"github.com/quorate-project/quorate/graph/generated"
	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/workflow"
)

type (
	triggerResolver struct{}
	firingResolver  struct{}
)

func (root) Trigger() generated.TriggerResolver { return triggerResolver{} }
func (root) Firing() generated.FiringResolver   { return firingResolver{} }

func (workflowResolver) Triggers(ctx context.Context, flow *blueprint.Workflow) ([]*blueprint.Trigger, error) {
	return read(ctx).Triggers(flow)
}

func (triggerResolver) Path(ctx context.Context, trigger *blueprint.Trigger) (*string, error) {
	if trigger.Kind() != blueprint.WebhookTrigger {
		return nil, nil
	}
	space, err := read(ctx).Space()
	if space == nil {
		return nil, err
	}
	return new("/hooks/" + url.PathEscape(space.Slug) + "/" + url.PathEscape(trigger.Workflow.Key) + "/" + trigger.Name), nil
}

func (triggerResolver) Firings(ctx context.Context, trigger *blueprint.Trigger) ([]*blueprint.Firing, error) {
	return read(ctx).Firings(trigger)
}

func (firingResolver) Run(ctx context.Context, firing *blueprint.Firing) (*workflow.Run, error) {
	return read(ctx).FiredRun(firing)
}

func (firingResolver) Message(_ context.Context, firing *blueprint.Firing) (*string, error) {
	return nullIfEmpty(firing.Message), nil
}

func (r mutationResolver) SetTriggerSecret(ctx context.Context, in catalog.SetTriggerSecret) (*model.SetTriggerSecretPayload, error) {
	trigger, err := r.Catalog.SetTriggerSecret(ctx, in)
	if err != nil {
		return nil, err
	}
	return &model.SetTriggerSecretPayload{Trigger: trigger, Secret: trigger.Secret}, nil
}
