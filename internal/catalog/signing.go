package catalog

import (
	"context"

	"github.com/quorate-project/quorate/internal/member"
)

// SigningKey is a public key that has signed here.
type SigningKey struct {
	ID, PublicKey string
	// Current says that this replica signs with it.
	Current bool
}

// SigningKeys lists the keys, newest first.
func (c *Catalog) SigningKeys(ctx context.Context) ([]*SigningKey, error) {
	keys, err := c.store.SigningKeys(ctx)
	listed := make([]*SigningKey, len(keys))
	for i, key := range keys {
		listed[i] = &SigningKey{ID: key.ID, PublicKey: key.PEM(), Current: c.signer != nil && c.signer.ID == key.ID}
	}
	return listed, err
}

// AuditCheckpoint signs where the audit log of an admin's space ends now. It returns nil with no signing key.
func (c *Catalog) AuditCheckpoint(ctx context.Context) (*string, error) {
	viewer, err := member.ViewerFrom(ctx)
	if err != nil {
		return nil, err
	}
	if err := viewer.Member.Require(member.AccessAdmin, "reading the audit log"); err != nil || c.signer == nil {
		return nil, err
	}
	head, now, err := c.store.In(viewer.SpaceID).AuditHead(ctx)
	if err != nil {
		return nil, err
	}
	envelope, err := c.signer.SignCheckpoint(head.Checkpoint(now))
	return &envelope, err
}
