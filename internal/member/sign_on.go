package member

import (
	"time"

	"github.com/google/uuid"
)

// Identity is what a verified JWT says of its bearer, and what they are given at first sight.
type Identity struct {
	Issuer, Subject string
	// IssuedAt tells which of a subject's JWTs is the newest.
	IssuedAt time.Time
	Kind     Kind
	// Handle is a wish: a taken one gets a suffix, and never leads to the member who has it.
	Handle, Name, Email string
	// EmailVerified is true if the issuer says that the bearer controls Email.
	EmailVerified bool
	// Groups replace the member's own, unless they are nil or a newer JWT has been seen.
	Groups []string
	// GroupsProblem, if set, is why Groups is nil although the server takes groups from JWTs.
	GroupsProblem string
	Space         string
	Access        Access
}

// SignOn is a member's link to an account at an OpenID Connect issuer.
// It has either an Issuer and a Subject, or a LinkEmail.
type SignOn struct {
	MemberID        uuid.UUID
	Issuer, Subject *string
	// LinkEmail is the verified address whose first sign-in completes the link.
	LinkEmail *string
	// VouchedAt is when a new JWT was last seen or, before the first, when the link was made.
	VouchedAt time.Time
	// LastSignInAt is when the newest JWT that has been seen was issued, or zero if none has been.
	LastSignInAt time.Time
}

// TokensLapseAt returns when the member's tokens stop working, given how long they
// outlast a sign-in. It is zero for never, as it is for a nil or incomplete link.
func (s *SignOn) TokensLapseAt(after time.Duration) time.Time {
	if s == nil || s.Subject == nil || after == 0 {
		return time.Time{}
	}
	return s.VouchedAt.Add(after)
}
