// Package proof defines what a Quorate server signs, and checks it with no server.
//
// A receipt says how one review ended and what it judged: see [Keys.VerifyReceipts].
// The audit log is a chain of the changes to one space: see [Keys.VerifyLog].
// Both travel in DSSE envelopes, signed with Ed25519. docs/receipts.md describes the formats.
//
// The JSON tags are those formats: fields may be added, and none is renamed.
package proof

import (
	"crypto/sha256"
	"encoding/hex"
)

// Space names a tenant.
type Space struct {
	ID   string `json:"id"`
	Slug string `json:"slug"`
}

// Member names a person or an agent.
type Member struct {
	ID     string `json:"id"`
	Handle string `json:"handle"`
	// Kind is USER or AGENT.
	Kind string `json:"kind"`
}

// Digest returns the SHA-256 of text in lower-case hexadecimal, which is how every digest here is written.
func Digest[Text string | []byte](text Text) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
