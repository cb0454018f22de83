package outbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/store"
)

const (
	// deliveriesInMail is the most that one message gathers.
	deliveriesInMail = 500
	mailLease        = mailTimeout + 15*time.Second
)

// mailSome sends one message with what is due for a person and what is about to be, and reports whether there may be more.
func (o *Outbox) mailSome(ctx context.Context, lane store.Lane) (more bool, err error) {
	if o.mailer == nil {
		return false, nil // It is left for a replica that has a mail server.
	}
	select {
	case o.mailer.turns <- struct{}{}:
		defer func() { <-o.mailer.turns }()
	case <-ctx.Done():
		return false, nil
	}
	leased, err := o.store.LeaseDeliveries(ctx, lane, store.LeaseTerms{Most: deliveriesInMail, Duration: mailLease, Gather: o.mailer.delay})
	if len(leased) == 0 {
		return false, err
	}
	person, news, err := stillToTell(ctx, o.store.In(lane.SpaceID), lane.ID, leased)
	if err != nil {
		return false, err
	}
	var result notice.Result
	if len(news) > 0 {
		result = o.mailer.send(ctx, *person.Email, messageKey(leased), notice.Compose(news, o.PublicURL))
		if o.observe(lane.Receiver, result); result.Failure != "" {
			o.logger.Warn("mail could not be sent", "member", person.NodeID(), "willRetry", !result.Final, "error", result.Failure)
		}
	}
	return len(leased) == deliveriesInMail, o.store.SettleDeliveries(ctx, lane.SpaceID, leased, slices.Repeat([]notice.Result{result}, len(leased)))
}

// stillToTell keeps the notices that the person still wants, that still hold, and whose runs they may still read.
func stillToTell(ctx context.Context, space store.Reader, memberID uuid.UUID, leased []*notice.Delivery) (*member.Member, []*notice.Notice, error) {
	members, err := space.Members(ctx, []uuid.UUID{memberID})
	person := members[memberID]
	if err != nil || !notice.Mailable(person) {
		return nil, nil, err
	}
	chosen, err := space.MailTypes(ctx, []uuid.UUID{memberID})
	if err != nil {
		return nil, nil, err
	}
	runIDs := make([]uuid.UUID, len(leased))
	for i, delivery := range leased {
		runIDs[i] = delivery.RunID
	}
	found, err := space.Runs(ctx, runIDs)
	if err != nil || len(found.Runs) == 0 {
		return nil, nil, err
	}
	access, err := space.Access(ctx, found.Catalog)
	if err != nil {
		return nil, nil, err
	}
	var news []*notice.Notice
	for _, delivery := range leased {
		run := found.Runs[delivery.RunID]
		readable := run != nil && (run.Includes(memberID) || access[run.WorkflowID].MayReadAll(person))
		if readable && slices.Contains(chosen[memberID].OrDefault(), delivery.Type) && delivery.StillHolds(run) {
			news = append(news, &delivery.Notice)
		}
	}
	return person, news, nil
}

// messageKey is the same whenever the same deliveries are sent, so that a mailbox can drop a repeat.
func messageKey(deliveries []*notice.Delivery) string {
	ids := make([]string, len(deliveries))
	for i, delivery := range deliveries {
		ids[i] = delivery.NodeID()
	}
	slices.Sort(ids)
	sum := sha256.Sum256([]byte(strings.Join(ids, " ")))
	return hex.EncodeToString(sum[:16])
}
