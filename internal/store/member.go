package store

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

const memberColumns = `id, kind, handle, folded_handle, name, email, access, groups, active, revision, created_at, guest, owners, away_from, away_until, away_delegate, away_set_by`

func memberFields(m *member.Member) []any {
	return []any{
		intoID(&m.ID), &m.Kind, &m.Handle, &m.FoldedHandle, &m.Name, &m.Email, &m.Access, &m.Groups, &m.Active, &m.RevisionNumber, &m.CreatedAt, &m.Guest, &m.Owners,
		intoTime(&m.Absence.From), intoTime(&m.Absence.Until), intoID(&m.Absence.DelegateID), intoID(&m.Absence.SetByID),
	}
}

func scanMember(rows pgx.Rows) (*member.Member, error) {
	var m member.Member
	return &m, rows.Scan(memberFields(&m)...)
}

const membersByID = `
SELECT m.* FROM unnest($2::uuid[]) AS wanted,
LATERAL (SELECT ` + memberColumns + ` FROM member WHERE space_id = $1 AND id = wanted LIMIT 1) m`

// Members finds members by ID.
func (r Reader) Members(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*member.Member, error) {
	members, err := list(ctx, r, scanMember, membersByID, ids)
	return by(members, func(m *member.Member) uuid.UUID { return m.ID }), err
}

// membersByRef tries a handle in lower case before its folded form, so that a twin is found by its own spelling.
const membersByRef = `
SELECT m.*, wanted.n FROM unnest($2::uuid[], $3::text[], $4::text[]) WITH ORDINALITY AS wanted(id, lowered, name, n),
LATERAL (SELECT ` + memberColumns + ` FROM member WHERE space_id = $1 AND id = wanted.id
         UNION ALL
         SELECT ` + memberColumns + ` FROM member WHERE space_id = $1 AND folded_handle = wanted.lowered
         UNION ALL
         SELECT ` + memberColumns + ` FROM member WHERE space_id = $1 AND folded_handle = wanted.name LIMIT 1) m`

// MembersByRef finds members by handle or ID.
func (r Reader) MembersByRef(ctx context.Context, refs []string) (map[string]*member.Member, error) {
	folded := column(refs, func(ref string) string { return member.Fold(limits.Storable(ref)) })
	return byRef(ctx, r, id.Member, memberFields, membersByRef, refs, folded)
}

// byRef runs a statement that takes IDs, names in lower case and any further arguments, and returns each row with the ordinal of the ref that found it.
func byRef[T any](ctx context.Context, r Reader, kind id.Kind, fields func(*T) []any, sql string, refs []string, further ...any) (map[string]*T, error) {
	names := column(refs, func(ref string) string { return member.Lower(limits.Storable(ref)) })
	ids := column(names, func(name string) uuid.UUID {
		parsed, _ := kind.Parse(name)
		return parsed.UUID
	})
	return keyed(ctx, r, func(rows pgx.Rows) (string, *T, error) {
		item, ordinal := new(T), 1
		err := rows.Scan(append(fields(item), &ordinal)...)
		return refs[ordinal-1], item, err
	}, sql, append([]any{ids, names}, further...)...)
}

// MemberFilter narrows a list of members. Empty fields do not.
type MemberFilter struct {
	Kind          member.Kind
	Group, Search string
	// Only, unless it is nil, has the members to choose among.
	Only []uuid.UUID
}

const (
	// plainFrom and plainTo go around a text to take out its case and accents. A stroke is no accent to Unicode.
	plainFrom = `translate(lower(regexp_replace(normalize(`
	plainTo   = `, NFKD), '[\u0300-\u036f]', '', 'g')), 'øłđħı', 'oldhi')`

	filteredMembers = `
FROM member WHERE space_id = $1 AND ($2 = '' OR kind = $2) AND ($3 = '' OR $3 = ANY (groups)) AND ($5::uuid[] IS NULL OR id = ANY ($5))
AND ($4 = '' OR strpos(folded_handle, $4) > 0 OR strpos(` + plainFrom + `concat_ws(E'\n', handle, name, email)` + plainTo + `, ` + plainFrom + `$4` + plainTo + `) > 0)`
	pageOfMembers = `SELECT ` + memberColumns + filteredMembers + ` AND folded_handle > $6 ORDER BY folded_handle LIMIT $7`
	countMembers  = `SELECT count(*)` + filteredMembers
)

// MemberPage lists members after a folded handle.
func (r Reader) MemberPage(ctx context.Context, filter MemberFilter, after string, limit int) ([]*member.Member, error) {
	return list(ctx, r, scanMember, pageOfMembers, filter.Kind, filter.Group, filter.Search, idsOrNull(filter.Only), after, limit)
}

// CountMembers counts the members that pass a filter.
func (r Reader) CountMembers(ctx context.Context, filter MemberFilter) (int, error) {
	return one(ctx, r, scalar[int], countMembers, filter.Kind, filter.Group, filter.Search, idsOrNull(filter.Only))
}

const selectGroups = `
SELECT g, count(*) FILTER (WHERE active) FROM member, unnest(groups) AS g
WHERE space_id = $1 AND ($2::uuid[] IS NULL OR id = ANY ($2)) GROUP BY g ORDER BY g COLLATE "C"`

// Groups lists the space's groups by name.
func (r Reader) Groups(ctx context.Context) ([]*member.Group, error) { return r.GroupsOf(ctx, nil) }

// GroupsOf lists the groups of some members, and counts only those members. A nil list is all of them.
func (r Reader) GroupsOf(ctx context.Context, memberIDs []uuid.UUID) ([]*member.Group, error) {
	return list(ctx, r, func(rows pgx.Rows) (*member.Group, error) {
		var group member.Group
		return &group, rows.Scan(&group.Name, &group.MemberCount)
	}, selectGroups, idsOrNull(memberIDs))
}

const membersInGroups = `SELECT ` + memberColumns + ` FROM member WHERE space_id = $1 AND groups && $2::text[]`

// GroupMembers lists the members of each group, in the order of their folded handles.
func (r Reader) GroupMembers(ctx context.Context, groups []string) (map[string][]*member.Member, error) {
	folded := map[*member.Member]string{}
	err := r.each(ctx, func(rows pgx.Rows) error {
		who := &member.Member{}
		err := rows.Scan(memberFields(who)...)
		folded[who] = member.Fold(who.Handle)
		return err
	}, membersInGroups, groups)
	found := map[string][]*member.Member{}
	for _, who := range slices.SortedFunc(maps.Keys(folded), func(a, b *member.Member) int { return strings.Compare(folded[a], folded[b]) }) {
		for _, group := range groups {
			if who.InGroup(group) {
				found[group] = append(found[group], who)
			}
		}
	}
	return found, err
}

// countOpenReviews stops counting where the number no longer tells members apart.
const countOpenReviews = `
SELECT wanted, (SELECT count(*) FROM (SELECT FROM inbox WHERE space_id = $1 AND member_id = wanted AND kind = 'DECIDE' LIMIT 1000) open)
FROM unnest($2::uuid[]) AS wanted`

// OpenReviews counts the reviews that wait for each member.
func (r Reader) OpenReviews(ctx context.Context, memberIDs []uuid.UUID) (map[uuid.UUID]int, error) {
	return keyed(ctx, r, func(rows pgx.Rows) (memberID uuid.UUID, count int, err error) {
		err = rows.Scan(intoID(&memberID), &count)
		return memberID, count, err
	}, countOpenReviews, memberIDs)
}

const countAdmins = `SELECT count(*) FROM member WHERE space_id = $1 AND active AND access = 'ADMIN'`

// CountAdmins counts the active admins.
func (r Reader) CountAdmins(ctx context.Context) (int, error) {
	return one(ctx, r, scalar[int], countAdmins)
}

const (
	saveMember = `
INSERT INTO member (space_id, id, kind, handle, folded_handle, name, email, access, groups, active, revision, created_at, guest, owners)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, coalesce($9::text[], '{}'), $10, $11, $12, $13, $14)
ON CONFLICT (space_id, id) DO UPDATE SET
    name = excluded.name, email = excluded.email, access = excluded.access,
    groups = excluded.groups, active = excluded.active, revision = excluded.revision, guest = excluded.guest, owners = excluded.owners`
	saveAbsence = `UPDATE member SET away_from = $3, away_until = $4, away_delegate = $5, away_set_by = $6 WHERE space_id = $1 AND id = $2`
)

// SaveMember inserts or updates a member, but for their absence. Taken tells whether the handle was in use.
func (t *CatalogTx) SaveMember(ctx context.Context, m *member.Member) error {
	t.savedMembers = append(t.savedMembers, m.ID)
	return t.exec(ctx, saveMember, m.ID, m.Kind, m.Handle, member.Fold(m.Handle), m.Name, m.Email, m.Access, m.Groups, m.Active, m.RevisionNumber, m.CreatedAt, m.Guest, m.Owners)
}

// SaveAbsence replaces a member's absence.
func (t *CatalogTx) SaveAbsence(ctx context.Context, memberID uuid.UUID, absence member.Absence) error {
	t.savedMembers = append(t.savedMembers, memberID)
	return t.exec(ctx, saveAbsence, memberID, timeOrNull(absence.From), timeOrNull(absence.Until), idOrNull(absence.DelegateID), idOrNull(absence.SetByID))
}
