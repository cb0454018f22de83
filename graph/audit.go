package graph

import (
	"context"

	"github.com/quorate-project/quorate/graph/model"
	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
)

type auditEntryResolver struct{}

func mayReadAuditLog(ctx context.Context) error {
	return require(ctx, member.AccessAdmin, "reading the audit log")
}

func (queryResolver) AuditLog(ctx context.Context, filter *loaders.AuditFilter, first *int, after *string) (*model.AuditEntryConnection, error) {
	if err := mayReadAuditLog(ctx); err != nil {
		return nil, err
	}
	if filter == nil {
		filter = &loaders.AuditFilter{}
	}
	return read(ctx).AuditPage(*filter, loaders.Window{First: first, After: after})
}

// auditEntryByID finds nothing for a caller who may not read the log.
func auditEntryByID(ctx context.Context, node id.ID) (*audit.Entry, error) {
	if mayReadAuditLog(ctx) != nil {
		return nil, nil
	}
	return read(ctx).AuditEntry(node)
}

func (r queryResolver) AuditCheckpoint(ctx context.Context) (*string, error) {
	if err := mayReadAuditLog(ctx); err != nil {
		return nil, err
	}
	return r.Catalog.AuditCheckpoint(ctx)
}

func (r queryResolver) SigningKeys(ctx context.Context) ([]*catalog.SigningKey, error) {
	return r.Catalog.SigningKeys(ctx)
}

func (auditEntryResolver) Actor(ctx context.Context, entry *audit.Entry) (model.Member, error) {
	return memberByID(ctx, entry.ActorID())
}

func (auditEntryResolver) Before(_ context.Context, entry *audit.Entry) (jsontext.Value, error) {
	return jsontext.Value(entry.Before), nil
}

func (auditEntryResolver) After(_ context.Context, entry *audit.Entry) (jsontext.Value, error) {
	return jsontext.Value(entry.After), nil
}

func (auditEntryResolver) Envelope(_ context.Context, entry *audit.Entry) (*string, error) {
	if entry.Envelope == "" {
		return nil, nil
	}
	return &entry.Envelope, nil
}
