package definition

import (
	"iter"
	"math/bits"
)

// MaxSteps is the most steps that a plan can have.
const MaxSteps = 500

// StepSet is a set of step indexes. The zero value is empty.
type StepSet [(MaxSteps + 63) / 64]uint64

// Add puts a step in the set.
func (s *StepSet) Add(step int) { s[step/64] |= 1 << (step % 64) }

// Has reports whether a step is in the set.
func (s *StepSet) Has(step int) bool { return s[step/64]&(1<<(step%64)) != 0 }

// AddAll puts the steps of another set in this one.
func (s *StepSet) AddAll(other *StepSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// Overlaps reports whether a step is in both sets.
func (s *StepSet) Overlaps(other *StepSet) bool {
	for i := range s {
		if s[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

// All yields the steps in rising order.
func (s *StepSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
