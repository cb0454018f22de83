package loaders

import (
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

const (
	defaultPageSize = 50
	maxOffset       = 10000
)

// Window is the paging arguments of a list. Any may be nil.
type Window struct {
	First  *int
	After  *string
	Offset *int
}

// bounds is a checked Window. A cursor is its list's name and a sort key, so it stays valid while rows are added.
type bounds struct {
	list          string
	first, offset int
	after         string
}

func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}

func checkPageSize(l *limits.Limits, field string, size int) error {
	if size < 0 {
		return fault.Invalid(field, "%s cannot be negative", field)
	}
	if size > l.PageSize {
		return limits.Exceeded("max-page-size", l.PageSize, "%s is %d", field, size).With("field", field)
	}
	return nil
}

func (w Window) check(l *limits.Limits, list string) (bounds, error) {
	b := bounds{list: list, first: min(defaultPageSize, l.PageSize), offset: orZero(w.Offset)}
	if w.First != nil {
		b.first = *w.First
	}
	if b.offset < 0 {
		return b, fault.Invalid("offset", "offset cannot be negative")
	}
	if b.offset > maxOffset {
		return b, fault.New(fault.LimitExceeded, "offset goes up to %d, not %d; page with `after` instead", maxOffset, b.offset).With("field", "offset")
	}
	if cursor := orZero(w.After); cursor != "" {
		text, err := base64.RawURLEncoding.DecodeString(cursor)
		var ours bool
		if b.after, ours = strings.CutPrefix(string(text), list+":"); err != nil || !ours || b.after == "" || b.after != limits.Storable(b.after) {
			return b, b.badCursor()
		}
	}
	return b, checkPageSize(l, "first", b.first)
}

func (b bounds) badCursor() error {
	return fault.Invalid("after", "this is not a cursor of a list of %ss; pass one from the same list's pageInfo or edges", b.list)
}

// number reads a cursor that is a count; 0 with no cursor.
func (b bounds) number() (int, error) {
	if b.after == "" {
		return 0, nil
	}
	n, err := strconv.ParseUint(b.after, 10, 30)
	if err != nil {
		return 0, b.badCursor()
	}
	return int(n), nil
}

func (b bounds) cursor(key string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(b.list + ":" + key))
}

// Page is one page of a connection.
type Page[T any] struct {
	Nodes    []T
	PageInfo PageInfo
	cursors  []string
	count    func() (int, error)
}

// PageInfo says where a page lies in its list.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}

// Edge is a node with its cursor.
type Edge[T any] struct {
	Cursor string
	Node   T
}

// newPage takes one item more than the page holds, if there is one.
func newPage[T any](b bounds, items []T, key func(T) string, count func() (int, error)) *Page[T] {
	page := &Page[T]{Nodes: items[:min(len(items), b.first)], count: count}
	page.PageInfo = PageInfo{HasNextPage: len(items) > b.first, HasPreviousPage: b.after != "" || b.offset > 0}
	page.cursors = mapped(page.Nodes, func(item T) string { return b.cursor(key(item)) })
	if len(page.cursors) > 0 {
		page.PageInfo.StartCursor, page.PageInfo.EndCursor = &page.cursors[0], &page.cursors[len(page.cursors)-1]
	}
	return page
}

func counted(count int) func() (int, error) { return func() (int, error) { return count, nil } }

// Edges pairs the nodes with their cursors.
func (p *Page[T]) Edges() []*Edge[T] {
	edges := make([]*Edge[T], len(p.Nodes))
	for i, node := range p.Nodes {
		edges[i] = &Edge[T]{p.cursors[i], node}
	}
	return edges
}

// TotalCount counts the whole list, only when asked.
func (p *Page[T]) TotalCount() (int, error) { return p.count() }

// Converted returns a page of other nodes in the same places, less those that convert declines.
func Converted[From, To any](page *Page[From], convert func(From) (To, bool)) *Page[To] {
	converted := &Page[To]{PageInfo: page.PageInfo, count: page.count}
	for i, node := range page.Nodes {
		if other, keep := convert(node); keep {
			converted.Nodes, converted.cursors = append(converted.Nodes, other), append(converted.cursors, page.cursors[i])
		}
	}
	return converted
}

// countdown is for a list that is numbered from 1 without gaps, newest first. Given the
// newest number, the function that it returns lists those of the page, and one more if there is one.
func (b bounds) countdown() (func(newest int) []int, error) {
	before, err := b.number()
	return func(newest int) (numbers []int) {
		if b.after != "" {
			newest = min(newest, before-1)
		}
		for number := newest - b.offset; number >= 1 && len(numbers) <= b.first; number-- {
			numbers = append(numbers, number)
		}
		return numbers
	}, err
}
