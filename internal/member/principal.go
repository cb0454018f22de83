package member

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

// Channel is what a principal acts through.
type Channel string

// The channels.
const (
	ViaToken  Channel = "token"
	ViaSignOn Channel = "single_sign_on"
	// ViaTrigger is a workflow's trigger, which acts as the agent that the definition names.
	ViaTrigger Channel = "trigger"
	// ViaServer is the server's own work, such as firing a timer. It has no member.
	ViaServer Channel = "server"
)

// Principal is who acts, and through what. The zero Principal may do nothing.
type Principal struct {
	// Member is as read under the space's lock.
	Member *Member
	Via    Channel
	// TokenID is set when Via is ViaToken.
	TokenID uuid.UUID
}

// Server is the principal of the server's own work.
func Server() Principal { return Principal{Via: ViaServer} }

// Principal returns the viewer as a principal, given their member as it is now.
func (v *Viewer) Principal(current *Member) Principal {
	if v.TokenID == uuid.Nil {
		return Principal{Member: current, Via: ViaSignOn}
	}
	return Principal{Member: current, Via: ViaToken, TokenID: v.TokenID}
}

// Require returns FORBIDDEN unless the principal is a member with the access that action needs.
func (p Principal) Require(access Access, action string) error {
	if p.Member == nil {
		return fault.New(fault.Forbidden, "%s needs a member with %s access", action, access)
	}
	return p.Member.Require(access, action)
}
