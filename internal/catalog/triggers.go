package catalog

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// saveWorkflow appends a revision, and has its schedules tick if it is published.
func saveWorkflow(ctx context.Context, tx *store.CatalogTx, w *blueprint.Workflow, text string, plan *definition.Plan, authorID uuid.UUID) error {
	if err := tx.SaveWorkflow(ctx, w, text, plan, authorID); err != nil {
		return err
	}
	if w.Status != blueprint.Published {
		return tx.SetSchedules(ctx, w.ID, nil)
	}
	return tx.SetSchedules(ctx, w.ID, plan.Triggers)
}

// barredTriggers reports each trigger whose agent is fit to work but may not start the workflow.
func barredTriggers(plan *definition.Plan, access member.WorkflowAccess, members map[uuid.UUID]*member.Member) (problems []definition.Problem) {
	for _, named := range plan.Mentions {
		agent := members[named.MemberID]
		if strings.HasPrefix(strings.ToLower(named.Path), "/triggers/") && agent != nil && agent.CanWork() && !access.MayStart(agent) {
			problems = append(problems, definition.Problem{
				Severity: definition.SeverityError, Path: named.Path, Line: new(named.Line), Column: new(named.Column),
				Message: fmt.Sprintf("%s is in none of the groups that may start this workflow; name another agent, or have an admin add it to one", agent.Handle),
			})
		}
	}
	return problems
}

// The bounds on a secret that a sender chose.
const minSecretBytes, maxSecretBytes = 16, 255

// SetTriggerSecret asks for a webhook trigger's secret to be replaced. With a nil Secret, one is made.
type SetTriggerSecret struct {
	WorkflowID, Name string
	Secret           *string
}

// SetTriggerSecret replaces a trigger's secret at once, and returns the trigger with the new one.
func (c *Catalog) SetTriggerSecret(ctx context.Context, in SetTriggerSecret) (*blueprint.Trigger, error) {
	return command(ctx, c, member.AccessEditor, editing, func(tx *store.CatalogTx, actor *member.Member) (*blueprint.Trigger, error) {
		flow, err := findWorkflow(ctx, tx.Reader, in.WorkflowID)
		if err != nil {
			return nil, err
		}
		if err := flow.Access.Require(actor, member.AccessEditor, "editing "+flow.Key); err != nil {
			return nil, err
		}
		trigger, err := tx.Trigger(ctx, flow, in.Name)
		switch {
		case err != nil:
			return nil, err
		case trigger == nil:
			return nil, workflow.NotFound("trigger of "+flow.Key+" called", in.Name).With("field", "name")
		case trigger.Kind() != blueprint.WebhookTrigger:
			return nil, fault.Invalid("name", "%q is a schedule, and only a webhook has a secret", in.Name)
		}
		trigger.Secret = newSigningSecret()
		set(&trigger.Secret, in.Secret)
		if err := checkSecret(trigger); err != nil {
			return nil, err
		}
		tx.Audit(audit.Change{
			Action: "setTriggerSecret", SubjectID: flow.NodeID(), Did: "set the secret of the trigger " + trigger.Name + " of the workflow " + flow.Key,
			After: audit.Fields{"trigger": trigger.Name},
		})
		return trigger, tx.SaveTriggerSecret(ctx, trigger.TriggerKey, trigger.Secret)
	})
}

// checkSecret never quotes the secret.
func checkSecret(trigger *blueprint.Trigger) error {
	secret := trigger.Secret
	unprintable := strings.ContainsFunc(secret, func(r rune) bool { return r < ' ' || r > '~' })
	if len(secret) < minSecretBytes || len(secret) > maxSecretBytes || unprintable || secret != strings.TrimSpace(secret) {
		return fault.Invalid("secret", "a secret is %d to %d printable ASCII characters, with no space at either end; leave it out to have one made", minSecretBytes, maxSecretBytes)
	}
	if _, err := standardwebhooks.NewWebhook(secret); err != nil && trigger.Declared.Webhook == definition.StandardSender {
		return fault.Invalid("secret", "a Standard Webhooks secret is whsec_ and then base64; copy it whole from the sender")
	}
	return nil
}
