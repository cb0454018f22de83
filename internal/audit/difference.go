package audit

import (
	"bytes"
	"maps"
	"slices"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// Difference returns the fields that differ between two states, as each had them, and their names in order.
func Difference(old, next Fields) (before, after Fields, names []string) {
	before, after = Fields{}, Fields{}
	for _, state := range []Fields{old, next} {
		for name := range state {
			if !bytes.Equal(jsontext.Must(old[name]), jsontext.Must(next[name])) {
				before[name], after[name] = old[name], next[name]
			}
		}
	}
	return before, after, slices.Sorted(maps.Keys(after))
}
