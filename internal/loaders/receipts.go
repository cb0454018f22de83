package loaders

import (
	"slices"

	"github.com/quorate-project/quorate/internal/receipt"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

var receiptsByReview = &relation[workflow.StepRef, *receipt.Receipt]{fetch: fromStore(store.Reader.Receipts)}

// Receipt finds a step's receipt. A step that has none costs no statement.
func (l *Loaders) Receipt(step *workflow.Step) (*receipt.Receipt, error) {
	review, signed := step.ReceiptRef()
	if !signed {
		return nil, nil
	}
	return receiptsByReview.load(l.Shared, review, func(s *seen) (reviews []workflow.StepRef) {
		s.eachStep(func(_ *workflow.Run, step *workflow.Step) {
			if review, signed := step.ReceiptRef(); signed {
				reviews = append(reviews, review)
			}
		})
		return reviews
	})
}

// UpstreamReceipts lists the receipts of the latest rounds of the reviews that a step comes after.
func (l *Loaders) UpstreamReceipts(step *workflow.StepRun) ([]*receipt.Receipt, error) {
	receipts, err := all(step.ReceiptedUpstream(), l.Receipt)
	return slices.DeleteFunc(receipts, func(found *receipt.Receipt) bool { return found == nil }), err
}
