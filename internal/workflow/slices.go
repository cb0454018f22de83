package workflow

import "slices"

// only returns the items that pass a test, in a new slice.
func only[T any](items []T, passes func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// adding returns set with the new, non-zero items added. It never writes to set, which may be shared.
func adding[T comparable](set []T, items ...T) []T {
	var zero T
	seen := make(map[T]bool, len(set)+len(items)+1)
	seen[zero] = true
	for _, item := range set {
		seen[item] = true
	}
	set = slices.Clip(set)
	for _, item := range items {
		if !seen[item] {
			set, seen[item] = append(set, item), true
		}
	}
	return set
}

type numberedPart interface {
	comparable
	number() int
}

// search looks in a list that is sorted by number.
func search[T numberedPart](parts []T, number int) (int, bool) {
	return slices.BinarySearchFunc(parts, number, func(part T, number int) int { return part.number() - number })
}

// seek drops the start of a sorted list, up to a number, and reports whether the rest begins with that number.
// It is quickest for a walk through neighbours.
func seek[T numberedPart](parts []T, number int) (rest []T, found bool) {
	if len(parts) > 1 && parts[1].number() == number {
		return parts[1:], true
	}
	i, found := search(parts, number)
	return parts[i:], found
}

// pick returns those of the parts, whose numbers must rise, that a sorted list still holds.
func pick[T numberedPart](parts []T, numbers []int) []T {
	picked, found := make([]T, 0, len(numbers)), false
	for _, number := range numbers {
		if parts, found = seek(parts, number); found {
			picked = append(picked, parts[0])
		}
	}
	return picked
}

// without deletes a part from a sorted list, in place.
func without[T numberedPart](parts []T, part T) []T {
	i, _ := search(parts, part.number())
	return slices.Delete(parts, i, i+1)
}

// numbered looks in a list of any order, and returns nil if the part is not there.
func numbered[T numberedPart](parts []T, number int) (found T) {
	if i := slices.IndexFunc(parts, func(part T) bool { return part.number() == number }); i >= 0 {
		return parts[i]
	}
	return found
}
