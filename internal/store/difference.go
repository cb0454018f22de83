package store

import "slices"

// difference is how the rows derived from runs' bodies change.
type difference[Row comparable] struct {
	removed, added []Row
}

// compare takes two sets of rows. A row that is listed twice counts once.
func (d *difference[Row]) compare(before, after []Row) {
	if !slices.Equal(before, after) {
		d.removed, d.added = appendMissing(d.removed, before, after), appendMissing(d.added, after, before)
	}
}

// trimCommonEnds drops what two lists share at their start and at their end.
func trimCommonEnds[Row comparable](a, b []Row) (_, _ []Row) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// appendMissing appends each of the rows that is not among the others.
func appendMissing[Row comparable](missing, rows, others []Row) []Row {
	seen := make(map[Row]bool, len(rows)+len(others))
	for _, row := range others {
		seen[row] = true
	}
	for _, row := range rows {
		if !seen[row] {
			missing, seen[row] = append(missing, row), true
		}
	}
	return missing
}

// write queues the deletions and then the insertions. Both statements take the same columns.
func (d difference[Row]) write(batch *pipeline, remove, add string, columns func([]Row) []any) {
	if len(d.removed) > 0 {
		batch.add(remove, columns(d.removed)...)
	}
	if len(d.added) > 0 {
		batch.add(add, columns(d.added)...)
	}
}

// everyRow ends a subquery over the arrays of a statement that finds rows by their ctid. It limits nothing, but the
// planner then expects one row, and so fetches by ctid even where the table is small enough to scan by its space.
const everyRow = ` LIMIT cardinality($2)`
