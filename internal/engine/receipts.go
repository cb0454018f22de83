package engine

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/receipt"
	"github.com/quorate-project/quorate/internal/workflow"
	"github.com/quorate-project/quorate/proof"
)

// recordReceipts signs a receipt for each review that the batch has settled, and adds them to its transaction.
func (b *batch) recordReceipts(ctx context.Context, settled []*workflow.ReviewSettled) error {
	if len(settled) == 0 {
		return nil
	}
	known := &receiptFacts{facts: b.facts}
	known.origins.open(b.facts, b.tx.Origins)
	known.seatEvents.open(b.facts, b.tx.SeatEvents)
	var signed []*receipt.Receipt
	for len(settled) > 0 {
		var waiting []*workflow.ReviewSettled
		for _, review := range settled {
			if review.Altered {
				b.engine.Logger.Error("a review got no receipt, since its stored context is not the one that was voted on; the database was changed",
					"stepRun", review.Quorum.Step.NodeID())
				continue
			}
			b.facts.incomplete = false
			predicate := receipt.Predicate(review, known)
			if b.facts.incomplete {
				waiting = append(waiting, review)
				continue
			}
			envelope, err := b.engine.Signer.SignReceipt(proof.Receipt{Subjects: receipt.Subjects(review), Review: predicate})
			if err != nil {
				return err
			}
			signed = append(signed, &receipt.Receipt{Review: review.Quorum.Step, KeyID: b.engine.Signer.ID, Envelope: envelope})
		}
		if err := b.facts.load(ctx); err != nil {
			return err
		}
		settled = waiting
	}
	b.tx.AddReceipts(signed)
	return nil
}

// receiptFacts are a batch's facts, with the kinds that only receipts need.
type receiptFacts struct {
	*facts
	origins    table[blueprint.RevisionKey, receipt.Origin]
	seatEvents table[uuid.UUID, []*workflow.Event]
}

func (f *receiptFacts) Token(tokenID uuid.UUID) *member.Token { return f.tokens.get(tokenID) }

func (f *receiptFacts) Origin(key blueprint.RevisionKey) receipt.Origin { return f.origins.get(key) }

// SeatEvents adds the batch's events to the stored ones. A retry that the batch itself made is not stored yet, so its source is asked for.
func (f *receiptFacts) SeatEvents(run *workflow.Run) []*workflow.Event {
	write := f.batch.writes[run.ID]
	var events []*workflow.Event
	switch source := f.batch.writes[run.RetryOfID]; {
	case !write.Writes[0].New:
		events = slices.Clone(f.seatEvents.get(run.ID))
	case source != nil:
		events = f.SeatEvents(source.Run())
	case run.RetryOfID != uuid.Nil:
		events = slices.Clone(f.seatEvents.get(run.RetryOfID))
	}
	for _, writes := range write.Writes {
		for i := range writes.Events {
			events = append(events, &writes.Events[i])
		}
	}
	return events
}
