package catalog

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/store"
)

// SetMailTypes replaces what the caller is mailed about. With no types they get no mail.
func (c *Catalog) SetMailTypes(ctx context.Context, types []notice.Type) error {
	_, err := command(ctx, c, member.AccessViewer, "choosing mail", func(tx *store.CatalogTx, actor *member.Member) (any, error) {
		if actor.IsAgent() {
			return nil, fault.New(fault.InvalidInput, "%s is an agent, and is sent no mail; a webhook can tell a program", actor.Handle)
		}
		chosen, err := tx.MailTypes(ctx, []uuid.UUID{actor.ID})
		old, next := chosen[actor.ID].OrDefault(), notice.InOrder(types)
		if err != nil || slices.Equal(old, next) {
			return nil, err
		}
		auditSubject(tx, "setMailTypes", actor.NodeID(), describeMember(actor), audit.Fields{"mailTypes": old}, audit.Fields{"mailTypes": next})
		return nil, tx.SaveMailTypes(ctx, actor.ID, next)
	})
	return err
}
