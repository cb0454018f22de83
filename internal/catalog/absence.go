package catalog

import (
	"cmp"
	"context"
	"reflect"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

// maxAbsenceDays is how far ahead an absence may end.
const maxAbsenceDays = 730

// SetAway asks to replace a person's absence. A nil Until ends it.
type SetAway struct {
	MemberID, DelegateID *string
	From, Until          *time.Time
}

// SetAway stores an absence, and asks for a sweep of the runs that it may touch.
// The caller must have checked that a guest may see the delegate.
func (c *Catalog) SetAway(ctx context.Context, in SetAway) (*member.Member, error) {
	return command(ctx, c, member.AccessMember, "setting an absence", func(tx *store.CatalogTx, actor *member.Member) (*member.Member, error) {
		old, err := in.person(ctx, tx, actor)
		if err != nil {
			return nil, err
		}
		next := *old
		if next.Absence, err = in.absence(ctx, tx, old, actor); err != nil {
			return nil, err
		}
		before, after := absenceFields(old.Absence, tx.Now), absenceFields(next.Absence, tx.Now)
		if reflect.DeepEqual(before, after) {
			return old, nil
		}
		did := "ended the absence of " + old.Handle
		if in.Until != nil {
			did = "marked " + old.Handle + " as away until " + next.Absence.Until.Format(time.RFC3339)
		}
		tx.Audit(audit.Change{Action: "setAway", SubjectID: old.NodeID(), Did: did, Before: before, After: after})
		if err := tx.SaveAbsence(ctx, next.ID, next.Absence); err != nil {
			return nil, err
		}
		return &next, tx.RequestSweep(ctx, next.ID)
	})
}

// person finds who is to be away.
func (in SetAway) person(ctx context.Context, tx *store.CatalogTx, actor *member.Member) (who *member.Member, err error) {
	if who = actor; in.MemberID != nil {
		if who, err = findMember(ctx, tx.Reader, "memberId", *in.MemberID); err != nil {
			return nil, err
		}
	}
	switch {
	case who.ID == actor.ID:
	case actor.Guest: // A guest must not learn who exists from the kind of refusal.
		err = workflow.NotFound("member", *in.MemberID).With("field", "memberId")
	default:
		err = actor.Require(member.AccessAdmin, "setting someone else's absence")
	}
	if err == nil && who.IsAgent() {
		err = fault.Invalid("memberId", "%s is an agent, and only a person can be away", who.Handle)
	}
	return who, err
}

func (in SetAway) absence(ctx context.Context, tx *store.CatalogTx, who, actor *member.Member) (none member.Absence, err error) {
	if in.Until == nil {
		if in.From != nil || in.DelegateID != nil {
			err = fault.Invalid("until", "an absence needs `until`; to end one, leave out `from` and `delegateId` too")
		}
		return none, err
	}
	absence := member.Absence{From: cmp.Or(in.From, &tx.Now).UTC().Truncate(time.Microsecond), Until: in.Until.UTC().Truncate(time.Microsecond), SetByID: actor.ID}
	if !absence.From.After(tx.Now) {
		// An absence that is under way keeps its start, so that repeating the call changes nothing.
		if absence.From = tx.Now; who.Absence.Covers(tx.Now) {
			absence.From = who.Absence.From
		}
	}
	switch {
	case absence.Over(tx.Now):
		return none, fault.Invalid("until", "`until` must be in the future; it is %s now", tx.Now.Format(time.RFC3339))
	case absence.Over(absence.From):
		return none, fault.Invalid("until", "`until` must be later than `from`")
	case absence.Until.After(tx.Now.AddDate(0, 0, maxAbsenceDays)):
		return none, fault.New(fault.LimitExceeded, "an absence must end within %d days from now", maxAbsenceDays).With("field", "until")
	case in.DelegateID == nil:
		return absence, nil
	}
	delegate, err := findMember(ctx, tx.Reader, "delegateId", *in.DelegateID)
	switch {
	case err != nil:
		return none, err
	case delegate.ID == who.ID:
		return none, fault.Invalid("delegateId", "%s cannot be their own delegate; choose someone else", who.Handle)
	case !delegate.CanWork():
		return none, fault.Invalid("delegateId", "%s is inactive or has VIEWER access, and cannot be seated; choose someone else", delegate.Handle)
	}
	absence.DelegateID = delegate.ID
	return absence, nil
}

// absenceFields shows an absence that is over as none.
func absenceFields(absence member.Absence, now time.Time) audit.Fields {
	fields := audit.Fields{"from": nil, "until": nil, "delegateId": nil, "setById": nil}
	if absence.Over(now) {
		return fields
	}
	fields["from"], fields["until"], fields["setById"] = absence.From.UTC(), absence.Until.UTC(), id.Member.Format(absence.SetByID)
	if absence.DelegateID != uuid.Nil {
		fields["delegateId"] = id.Member.Format(absence.DelegateID)
	}
	return fields
}
