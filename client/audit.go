package client

import (
	"context"
	"encoding/json"
	"iter"
	"time"

	"github.com/quorate-project/quorate/proof"
)

// SigningKey is a public key that has signed receipts or audit entries.
type SigningKey struct {
	ID string `json:"id"`
	// PublicKey is in PEM, for [proof.ParseKeys].
	PublicKey string `json:"publicKey"`
	Current   bool   `json:"current"`
}

// SigningKeys returns the server's keys, newest first. The list comes from its database,
// so fetch it once and keep it, rather than each time that you verify.
func (c *Client) SigningKeys(ctx context.Context) ([]SigningKey, error) {
	data, err := listSigningKeys(ctx, c.repeatable())
	return data.SigningKeys, err
}

// AuditEntry is one change to the space's members, tokens, workflows or access.
type AuditEntry struct {
	ID  string    `json:"id"`
	Seq int       `json:"seq"`
	At  time.Time `json:"at"`
	// Actor is zero when the server or its command line acted.
	Actor     MemberRef       `json:"actor,omitzero"`
	Action    string          `json:"action"`
	SubjectID string          `json:"subjectId"`
	Message   string          `json:"message"`
	Before    json.RawMessage `json:"before"`
	After     json.RawMessage `json:"after"`
	// Statement is the text that was hashed and signed. Envelope is empty if the server had no signing key.
	Statement string `json:"statement"`
	Envelope  string `json:"envelope,omitempty"`
}

// AuditFilter narrows the audit log. A zero field adds no condition.
type AuditFilter struct {
	// ActorID is a member's handle or ID. SubjectID is an ID, a member's handle or a workflow's key.
	ActorID   string    `json:"actorId,omitempty"`
	SubjectID string    `json:"subjectId,omitempty"`
	After     time.Time `json:"after,omitzero"`
	Before    time.Time `json:"before,omitzero"`
}

// AuditLog yields the entries that pass a filter, newest first. It is for admins.
func (c *Client) AuditLog(ctx context.Context, filter AuditFilter) iter.Seq2[*AuditEntry, error] {
	return pages(func(after string) ([]AuditEntry, pageInfo, error) {
		data, err := listAuditLog(ctx, c.repeatable(), filter, after)
		return data.AuditLog.Nodes, data.AuditLog.PageInfo, err
	})
}

// ExportAuditLog yields the audit log as JSON objects, to be written one on each line. With the zero filter, and
// if the server has a signing key, the first is a checkpoint, and [proof.Keys.VerifyLog] can check the whole.
func (c *Client) ExportAuditLog(ctx context.Context, filter AuditFilter) iter.Seq2[map[string]json.RawMessage, error] {
	return func(yield func(map[string]json.RawMessage, error) bool) {
		var checkpoint *proof.Checkpoint
		if filter == (AuditFilter{}) {
			line, read, err := c.auditCheckpoint(ctx)
			if checkpoint = read; (line != nil || err != nil) && (!yield(line, err) || err != nil) {
				return
			}
		}
		for entry, err := range c.AuditLog(ctx, filter) {
			var line map[string]json.RawMessage
			if err == nil && checkpoint != nil && entry.Seq > checkpoint.Entries {
				continue // It was written after the checkpoint.
			} else if err == nil {
				line, err = proof.EntryLine(entry.Statement, entry.Envelope)
			}
			if !yield(line, err) || err != nil {
				return
			}
		}
	}
}

// auditCheckpoint returns nils if the server has no signing key.
func (c *Client) auditCheckpoint(ctx context.Context) (map[string]json.RawMessage, *proof.Checkpoint, error) {
	data, err := getAuditCheckpoint(ctx, c.repeatable())
	if err != nil || data.AuditCheckpoint == "" {
		return nil, nil, err
	}
	line, checkpoint, err := proof.CheckpointLine(data.AuditCheckpoint)
	return line, &checkpoint, err
}
