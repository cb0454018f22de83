package store

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/search"
	"github.com/quorate-project/quorate/internal/workflow"
)

// This file lists runs by their terms and by when they ended.
//
// Each such condition has a source: an index that gives, in list order, the runs which may meet it. The rest of the
// filter is one more source, which the scans of run_scan.go read. Which source has the fewest runs depends on the
// words and on the place in the list, and PostgreSQL's generic plans know neither. So a page is found in rounds.
// A round takes as many runs from each source, keeps those of the source that reached farthest, and checks them against the whole filter.

func (f RunFilter) needsFinding() bool { return len(f.Terms) > 0 || f.Ended != nil }

// runSource reads some ranges of an index, each in list order.
type runSource struct {
	// The zero index stands for the scans.
	index sourceIndex
	// ranges are the arguments that name them.
	ranges []any
	// exact says that each of its runs meets its condition.
	exact bool
}

func (s *runSource) isScans() bool { return s.index == sourceIndex{} }

const (
	// maxTermSources bounds the statements of a round. The other terms are only checked.
	maxTermSources = 6
	// maxRound is how many runs a round grows to.
	maxRound = 16 * fewRuns
)

// sources returns nil if a term is in no run.
func (r Reader) sources(ctx context.Context, f RunFilter) (sources []*runSource, err error) {
	// A longer word is likely to be a rarer one, and tags are long.
	terms := slices.SortedStableFunc(slices.Values(f.Terms), func(a, b search.Term) int { return cmp.Compare(len(b), len(a)) })
	for _, term := range terms[:min(len(terms), maxTermSources)] {
		keys := [][]byte{[]byte(term.Prefix())}
		if !term.HasOneKey() {
			// No UTF-8 has the byte 0xFF.
			if keys, err = list(ctx, r, scalar[[]byte], keysBetween, keys[0], []byte(term.Prefix()+"\xff")); len(keys) == 0 || err != nil {
				return nil, err
			}
		}
		sources = append(sources, &runSource{index: byKey, ranges: []any{keys}, exact: term.Exact()})
	}
	if f.Ended != nil {
		sources = append(sources, endedSource(*f.Ended))
	}
	if rest := f.scanned(); len(rest.allChecks()) > 1 || len(rest.Statuses) < len(workflow.RunStatuses()) {
		sources = append(sources, &runSource{})
	}
	return sources, nil
}

// scanned is the part of the filter that the scans are the source of.
func (f RunFilter) scanned() RunFilter {
	f.Terms, f.Ended = nil, nil
	return f
}

// endedSource has a range for each class of duration: the IDs that a run of that class can have if it ended in the period.
func endedSource(period Period) *runSource {
	return &runSource{index: bySpan, exact: true, ranges: []any{
		column(search.Spans, func(span search.Span) uuid.UUID { return id.Floor(period.After.Add(-span.Most)) }),
		column(search.Spans, func(span search.Span) uuid.UUID { return id.Floor(period.Before.Add(time.Millisecond - span.Least)) }),
	}}
}

// head lists a source's first runs within the filter's bounds.
func (r Reader) head(ctx context.Context, source *runSource, f RunFilter, window RunWindow) ([]uuid.UUID, error) {
	if source.isScans() {
		pages, err := r.RunPages(ctx, []RunFilter{f.scanned()}, window)
		return pages[0], err
	}
	return list(ctx, r, scanID, source.index.head(window.OldestFirst), append(runArguments([]RunFilter{f}, window), source.ranges...)...)
}

// sparsest returns the source whose head reaches farthest, with that head. A head that is short of the window's limit is all that is left.
func (r Reader) sparsest(ctx context.Context, sources []*runSource, f RunFilter, window RunWindow) (best *runSource, farthest []uuid.UUID, err error) {
	for _, source := range sources {
		head, err := r.head(ctx, source, f, window)
		if err != nil || len(head) < window.Limit {
			return source, head, err
		}
		last := len(head) - 1
		if best == nil || (bytes.Compare(head[last][:], farthest[last][:]) > 0) == window.OldestFirst {
			best, farthest = source, head
		}
	}
	return best, farthest, nil
}

// passing keeps the first of the candidates that pass the filter, up to a limit.
func (r Reader) passing(ctx context.Context, f RunFilter, candidates []uuid.UUID, limit int) ([]uuid.UUID, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	return list(ctx, r, scanID, passingCandidates(f), append(runArguments([]RunFilter{f}, RunWindow{Limit: limit}), candidates)...)
}

// findRuns is RunPages for a filter that needs finding. All its rounds together have the time of one statement.
func (r Reader) findRuns(ctx context.Context, f RunFilter, window RunWindow) (found []uuid.UUID, err error) {
	deadline := time.Now().Add(r.store.timeout)
	sources, err := r.sources(ctx, f)
	if len(sources) == 0 {
		return nil, err
	}
	wanted := window.Limit + window.Offset
	round := RunWindow{OldestFirst: window.OldestFirst, Limit: wanted}
	if len(sources) > 1 {
		round.Limit = max(wanted, fewRuns)
	}
	for ; time.Now().Before(deadline); round.Limit = max(min(4*round.Limit, maxRound), wanted) {
		_, candidates, err := r.sparsest(ctx, sources, f, round)
		if err != nil {
			return nil, err
		}
		passed, err := r.passing(ctx, f, candidates, wanted-len(found))
		if found = append(found, passed...); err != nil || len(found) == wanted || len(candidates) < round.Limit {
			return found[min(window.Offset, len(found)):], err
		}
		if last := candidates[len(candidates)-1]; window.OldestFirst {
			f.After = last
		} else {
			f.Before = last
		}
	}
	return nil, r.store.classify(context.DeadlineExceeded)
}

// countFound is CountRuns for a filter that needs finding. It reads all of the source that is sparsest among the newest runs.
func (r Reader) countFound(ctx context.Context, f RunFilter) (int, error) {
	sources, err := r.sources(ctx, f)
	if len(sources) == 0 {
		return 0, err
	}
	source, checked := sources[0], len(sources) > 1 || !sources[0].exact
	if len(sources) > 1 {
		if source, _, err = r.sparsest(ctx, sources, f, RunWindow{Limit: 4 * fewRuns}); err != nil {
			return 0, err
		}
	}
	if source.isScans() {
		counts, err := r.countScanned(ctx, []RunFilter{f})
		return counts[0], err
	}
	return one(ctx, r, scalar[int], source.index.count(f, checked), append(runArguments([]RunFilter{f}, RunWindow{}), source.ranges...)...)
}
