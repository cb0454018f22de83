package tally

import (
	"bytes"
	"slices"

	"github.com/google/uuid"
)

// Ground is why a member is barred: a value of the definition's exclude key, or the key exclude_from.
type Ground string

// The grounds for an exclusion.
const (
	AsAuthor  Ground = "authors"
	AsStarter Ground = "starter"
	AsDecider Ground = "deciders"
	ByData    Ground = "exclude_from"
)

// Exclusion bars one member from a review.
type Exclusion struct {
	MemberID uuid.UUID `json:"member"`
	Ground   Ground    `json:"as"`
}

// Exclusions are all whom a review bars, sorted by member.
type Exclusions []Exclusion

func (e Exclusions) find(memberID uuid.UUID) (int, bool) {
	return slices.BinarySearchFunc(e, memberID, func(barred Exclusion, memberID uuid.UUID) int {
		return bytes.Compare(barred.MemberID[:], memberID[:])
	})
}

// Bar adds members. One who is barred already keeps their first ground, and the zero ID is passed over.
func (e *Exclusions) Bar(ground Ground, memberIDs ...uuid.UUID) {
	for _, memberID := range memberIDs {
		if place, found := e.find(memberID); !found && memberID != uuid.Nil {
			*e = slices.Insert(*e, place, Exclusion{memberID, ground})
		}
	}
}

// GroundFor returns why a member is barred, or "" if they are not.
func (e Exclusions) GroundFor(memberID uuid.UUID) Ground {
	if place, found := e.find(memberID); found {
		return e[place].Ground
	}
	return ""
}

// Has reports whether a member is barred.
func (e Exclusions) Has(memberID uuid.UUID) bool { return e.GroundFor(memberID) != "" }
