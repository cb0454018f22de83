package id

import (
	"encoding/binary"
	"time"

	"github.com/google/uuid"
)

// New returns a UUIDv7 by this machine's clock, for things that are not listed by age.
func New() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// At returns a UUIDv7 that sorts by a time, to the microsecond, and then by
// order (below 16,384). Runs get theirs from the database's clock, so that
// their IDs are their paging order.
func At(at time.Time, order int) uuid.UUID {
	made, random := Floor(at), uuid.New()
	binary.BigEndian.PutUint16(made[8:], 0x8000|uint16(order&0x3fff))
	copy(made[10:], random[10:])
	return made
}

// Floor sorts before every ID that At makes for this microsecond, and after those for earlier ones.
func Floor(at time.Time) uuid.UUID {
	micros := uint64(max(at.UnixMicro(), 0))
	var floor uuid.UUID
	binary.BigEndian.PutUint64(floor[:], micros/1000<<16|0x7000|micros%1000*4)
	return floor
}
