package member

import (
	"time"

	"github.com/google/uuid"
)

// Absence is a time during which a person is away. The zero Absence is none.
type Absence struct {
	From, Until time.Time
	// DelegateID is who takes over their deciding seats, or zero.
	DelegateID uuid.UUID
	// SetByID is the member with whose rights, and in whose name, the seats are handed over.
	SetByID uuid.UUID
}

// Covers reports whether the person is away at a moment.
func (a Absence) Covers(at time.Time) bool { return !a.Over(at) && !at.Before(a.From) }

// Over reports whether the absence has ended by a moment, or there is none.
func (a Absence) Over(at time.Time) bool { return !at.Before(a.Until) }
