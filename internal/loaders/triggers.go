package loaders

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var (
	triggerStatesOfWorkflow = &relation[uuid.UUID, map[string]blueprint.TriggerState]{fetch: fromStore(store.Reader.TriggerStates)}
	firingsOfWorkflow       = &relation[uuid.UUID, map[string][]*blueprint.Firing]{
		fetch: fromStore(store.Reader.Firings),
		see: func(s *seen, _ uuid.UUID, byName map[string][]*blueprint.Firing) {
			for _, firings := range byName {
				s.firedRunIDs = append(s.firedRunIDs, mapped(firings, func(f *blueprint.Firing) uuid.UUID { return f.RunID })...)
			}
		},
	}
)

func (s *seen) loadedWorkflowIDs() []uuid.UUID {
	return mapped(s.workflows, func(flow *blueprint.Workflow) uuid.UUID { return flow.ID })
}

// Triggers lists the triggers of a workflow's newest revision.
func (l *Loaders) Triggers(flow *blueprint.Workflow) ([]*blueprint.Trigger, error) {
	plan, err := l.Plan(flow.Newest())
	if plan == nil || len(plan.Triggers) == 0 {
		return nil, err
	}
	states, err := triggerStatesOfWorkflow.load(l.Shared, flow.ID, (*seen).loadedWorkflowIDs)
	triggers := make([]*blueprint.Trigger, len(plan.Triggers))
	for i := range plan.Triggers {
		triggers[i] = blueprint.NewTrigger(flow, &plan.Triggers[i], states[plan.Triggers[i].Name])
	}
	return triggers, err
}

// Firings lists a trigger's latest firings, newest first. There are none for a viewer who may not edit the workflow.
func (l *Loaders) Firings(trigger *blueprint.Trigger) ([]*blueprint.Firing, error) {
	viewer, err := l.reader()
	if err != nil || !trigger.Workflow.Access.MayEdit(viewer) {
		return nil, err
	}
	byName, err := firingsOfWorkflow.load(l.Shared, trigger.WorkflowID, (*seen).loadedWorkflowIDs)
	return byName[trigger.Name], err
}

// FiredRun is Run for the run that a firing started.
func (l *Loaders) FiredRun(firing *blueprint.Firing) (*workflow.Run, error) {
	return l.loadRun(firing.RunID, func(s *seen) []uuid.UUID { return s.firedRunIDs })
}
