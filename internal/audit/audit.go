// Package audit turns the changes to a space into a chain of signed entries. It does no I/O.
package audit

import (
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/proof"
)

// Fields are the properties of a member, token or workflow, under their names in the API. They never hold a secret.
type Fields map[string]any

// Change is what a command did to one subject.
type Change struct {
	// Action is the mutation's name.
	Action string
	// SubjectID is the subject's ID in the API. A token's subject is its member.
	SubjectID string
	// Did continues a sentence that starts with the actor, as in "added the user ana".
	Did string
	// Before is nil for something new.
	Before, After Fields
}

// Actor is who makes a transaction's changes. The zero Actor is the server, or its command line.
type Actor struct {
	Member *member.Member
	// TokenID is zero for single sign-on.
	TokenID uuid.UUID
}

// Entry is a stored change. All that it shows comes from Statement, so no other column can contradict the hash.
type Entry struct {
	proof.Entry
	SpaceID uuid.UUID
	// Statement is the text that was hashed and signed. Envelope is empty if the server had no key.
	Statement, Envelope string
}

// Stored rebuilds an entry from its row. One whose statement was damaged shows little but its number,
// and does not hide the others.
func Stored(spaceID uuid.UUID, seq int, at time.Time, statement, envelope string) *Entry {
	entry := &Entry{SpaceID: spaceID, Statement: statement, Envelope: envelope}
	if json.Unmarshal([]byte(statement), &entry.Entry) != nil || entry.At.IsZero() {
		entry.Entry = proof.Entry{At: at, Message: "This entry cannot be read: it was changed in the database."}
	}
	entry.Seq = seq
	return entry
}

// NodeID is the entry's ID in the API.
func (e *Entry) NodeID() string { return id.AuditEntry.Format(e.SpaceID, e.Seq) }

// ActorID is zero when the server acted.
func (e *Entry) ActorID() uuid.UUID {
	if e.Actor == nil {
		return uuid.Nil
	}
	parsed, _ := id.Member.Parse(e.Actor.ID)
	return parsed.UUID
}

// Head is where a space's chain ends.
type Head struct {
	SpaceID uuid.UUID
	Slug    string
	// Seq and Hash are the newest entry's, and zero if there is none.
	Seq  int
	Hash string
}

func (h *Head) space() proof.Space { return proof.Space{ID: id.Space.Format(h.SpaceID), Slug: h.Slug} }

// Append makes the next entry, and moves the head to it. With a nil signer the entry is chained but not signed.
func (h *Head) Append(change Change, actor Actor, at time.Time, signer *proof.Signer) (_ *Entry, err error) {
	entry := &Entry{SpaceID: h.SpaceID, Entry: proof.Entry{
		Seq: h.Seq + 1, At: at, Action: change.Action, SubjectID: change.SubjectID, Message: "The server " + change.Did,
		Before: []byte(jsontext.Must(change.Before)), After: []byte(jsontext.Must(change.After)), Space: h.space(), Previous: h.Hash,
	}}
	if actor.Member != nil {
		entry.Actor, entry.Message = new(Name(actor.Member)), actor.Member.Handle+" "+change.Did
	}
	if actor.TokenID != uuid.Nil {
		entry.TokenID = id.Token.Format(actor.TokenID)
	}
	entry.Statement = string(jsontext.Must(entry.Entry))
	h.Seq, h.Hash = entry.Seq, proof.Digest(entry.Statement)
	if signer != nil {
		entry.Envelope, err = signer.SignEntry(entry.Statement)
	}
	return entry, err
}

// Checkpoint says that the chain ended here at a time.
func (h *Head) Checkpoint(at time.Time) proof.Checkpoint {
	return proof.Checkpoint{Space: h.space(), At: at, Entries: h.Seq, Head: h.Hash}
}

// Name returns a member as signed statements name them.
func Name(m *member.Member) proof.Member {
	return proof.Member{ID: m.NodeID(), Handle: m.Handle, Kind: string(m.Kind)}
}
