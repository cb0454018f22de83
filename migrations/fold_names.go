package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/quorate-project/quorate/internal/member"
)

// Only names with a character beyond ASCII can change.
const (
	beyondASCII  = `octet_length(handle || groups::text) > length(handle || groups::text)`
	spacesToFold = `SELECT DISTINCT space_id::text FROM member WHERE ` + beyondASCII
	namesToFold  = `SELECT json_build_object('id', id, 'handle', handle, 'groups', groups)::text FROM member WHERE space_id = $1 AND ` + beyondASCII + ` ORDER BY created_at, id`
	storedGroups = `SELECT DISTINCT unnest(groups) FROM member WHERE space_id = $1`
	foldMember   = `
UPDATE member SET groups = $4,
    folded_handle = CASE WHEN EXISTS (SELECT FROM member WHERE space_id = $1 AND folded_handle = $3) THEN folded_handle ELSE $3 END
WHERE space_id = $1 AND id = $2`
)

// foldNames is migration 5. Handles and groups were stored in lower case, and are now
// normalized and case-folded, which takes Go.
//
// Of members whose handles now fold alike, one takes the folded form and the others keep theirs, so
// each is still found by their own spelling. Groups that now fold alike become one, and the log names them.
func foldNames(ctx context.Context, tx *sql.Tx) error {
	spaces, err := texts(ctx, tx, spacesToFold)
	for _, space := range spaces {
		if err == nil {
			err = foldSpace(ctx, tx, space)
		}
	}
	return err
}

func foldSpace(ctx context.Context, tx *sql.Tx, space string) error {
	groups, err := texts(ctx, tx, storedGroups, space)
	if err != nil {
		return err
	}
	spelled := map[string]string{}
	for _, group := range groups {
		if other, twin := spelled[member.Fold(group)]; twin {
			slog.WarnContext(ctx, "two spellings of a group's name are now one group; check its members",
				"space", space, "spellings", fmt.Sprintf("%+q and %+q", other, group))
		}
		spelled[member.Fold(group)] = group
	}
	members, err := texts(ctx, tx, namesToFold, space)
	if err != nil {
		return err
	}
	for _, row := range members {
		var m struct {
			ID, Handle string
			Groups     []string
		}
		if err := json.Unmarshal([]byte(row), &m); err != nil {
			return err
		}
		for i, group := range m.Groups {
			m.Groups[i] = member.Fold(group)
		}
		slices.Sort(m.Groups)
		if _, err := tx.ExecContext(ctx, foldMember, space, m.ID, member.Fold(m.Handle), slices.Compact(m.Groups)); err != nil {
			return err
		}
	}
	return nil
}

// texts returns the one column of a query's rows.
func texts(ctx context.Context, tx *sql.Tx, query string, args ...any) (found []string, err error) {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	for rows.Next() {
		found = append(found, "")
		if err := rows.Scan(&found[len(found)-1]); err != nil {
			return nil, err
		}
	}
	return found, nil
}
