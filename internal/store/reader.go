package store

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// querier runs a statement, and calls visit for each row.
type querier interface {
	each(ctx context.Context, visit func(pgx.Rows) error, sql string, args []any) error
}

// Reader reads one space, and can read no other. A key that names nothing is absent from the map that a method returns.
type Reader struct {
	store   *Store
	db      querier
	spaceID uuid.UUID
	// uncached makes Runs neither use nor replace the replica's copies.
	uncached bool
}

// In returns a reader of the space.
func (s *Store) In(spaceID uuid.UUID) Reader {
	return Reader{store: s, db: oneSpace{s.pool, spaceID}, spaceID: spaceID}
}

// Uncached returns a reader that takes runs from their rows. A change made by hand leaves a run's stamp as it was, so only this sees it.
func (r Reader) Uncached() Reader {
	r.uncached = true
	return r
}

// each runs a statement with the space as $1, and calls visit for each row.
func (r Reader) each(ctx context.Context, visit func(pgx.Rows) error, sql string, args ...any) error {
	return r.store.each(ctx, r.db, visit, sql, append([]any{r.spaceID}, args...)...)
}

func (s *Store) each(ctx context.Context, db querier, visit func(pgx.Rows) error, sql string, args ...any) error {
	ctx, cancel := s.bound(ctx)
	defer cancel()
	return s.classify(db.each(ctx, visit, sql, encodable(args)))
}

func visitAll(rows pgx.Rows, visit func(pgx.Rows) error) error {
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// exec runs a statement that returns no rows.
func (r Reader) exec(ctx context.Context, sql string, args ...any) error {
	return r.each(ctx, ignoreRow, sql, args...)
}

func ignoreRow(pgx.Rows) error { return nil }

// list scans every row of a statement.
func list[T any](ctx context.Context, r Reader, scan func(pgx.Rows) (T, error), sql string, args ...any) ([]T, error) {
	var items []T
	err := r.each(ctx, func(rows pgx.Rows) error {
		item, err := scan(rows)
		items = append(items, item)
		return err
	}, sql, args...)
	return items, err
}

// keyed scans every row of a statement into a map.
func keyed[K comparable, V any](ctx context.Context, r Reader, scan func(pgx.Rows) (K, V, error), sql string, args ...any) (map[K]V, error) {
	found := map[K]V{}
	err := r.each(ctx, func(rows pgx.Rows) error {
		key, value, err := scan(rows)
		found[key] = value
		return err
	}, sql, args...)
	return found, err
}

// one scans the only row of a statement, or returns the zero value if there is none.
func one[T any](ctx context.Context, r Reader, scan func(pgx.Rows) (T, error), sql string, args ...any) (item T, err error) {
	err = r.each(ctx, func(rows pgx.Rows) (err error) {
		item, err = scan(rows)
		return err
	}, sql, args...)
	return item, err
}

func scalar[T any](rows pgx.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// by indexes a list.
func by[K comparable, V any](items []V, key func(V) K) map[K]V {
	found := make(map[K]V, len(items))
	for _, item := range items {
		found[key(item)] = item
	}
	return found
}

// column makes one array parameter from a list of rows.
func column[Row, T any](rows []Row, field func(Row) T) []T {
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = field(row)
	}
	return values
}

// encodable swaps UUIDs and arrays for the types that pgx encodes without reflection.
func encodable(args []any) []any {
	for i, arg := range args {
		switch arg := arg.(type) {
		case uuid.UUID:
			args[i] = present(arg)
		case []uuid.UUID:
			args[i] = pgtype.FlatArray[pgtype.UUID](column(arg, present))
		case idsOrNull:
			if args[i] = nil; arg != nil {
				args[i] = pgtype.FlatArray[pgtype.UUID](column(arg, present))
			}
		case []pgtype.UUID:
			args[i] = pgtype.FlatArray[pgtype.UUID](arg)
		case []pgtype.Text:
			args[i] = pgtype.FlatArray[pgtype.Text](arg)
		case []pgtype.Int2:
			args[i] = pgtype.FlatArray[pgtype.Int2](arg)
		case []pgtype.Timestamptz:
			args[i] = pgtype.FlatArray[pgtype.Timestamptz](arg)
		}
	}
	return args
}

// idsOrNull is a list that is NULL when it is nil. A plain nil list is sent as an empty one.
type idsOrNull []uuid.UUID

func present(id uuid.UUID) pgtype.UUID { return pgtype.UUID{Bytes: id, Valid: true} }

// idOrNull, timeOrNull and textOrNull store a zero value as NULL.
func idOrNull(id uuid.UUID) pgtype.UUID { return pgtype.UUID{Bytes: id, Valid: id != uuid.Nil} }

func timeOrNull(at time.Time) pgtype.Timestamptz {
	return pgtype.Timestamptz{Time: at, Valid: !at.IsZero()}
}

func textOrNull[T ~string](text T) pgtype.Text {
	return pgtype.Text{String: string(text), Valid: text != ""}
}

// intoID and intoTime scan NULL as the zero value.
func intoID(id *uuid.UUID) *zeronull.UUID { return (*zeronull.UUID)(id) }

func intoTime(at *time.Time) *zeronull.Timestamptz { return (*zeronull.Timestamptz)(at) }
