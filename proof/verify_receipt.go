package proof

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// OpenReceipt checks an envelope's signature and returns its receipt, whatever the review's outcome.
func (keys Keys) OpenReceipt(envelope []byte) (*Receipt, error) {
	var parsed dsse.Envelope
	if json.Unmarshal(envelope, &parsed) != nil || parsed.PayloadType == "" {
		return nil, errors.New("it is not a DSSE envelope")
	}
	payload, err := keys.open(receiptType, &parsed)
	if err != nil {
		return nil, err
	}
	var signed statement
	if json.Unmarshal(payload, &signed) != nil || signed.Type != statementType || signed.PredicateType != ReceiptPredicateType {
		return nil, errors.New("it is signed, but is not a statement of the type " + ReceiptPredicateType)
	}
	return &signed.Receipt, nil
}

// Gate says which approval is wanted. One key signs for every space, so a gate that guards anything sets every field.
// An empty field adds no condition.
type Gate struct {
	// Space is a slug or ID, Workflow a key or ID, and Step a step_id.
	Space, Workflow, Step string
	// Runs are the IDs of which the receipt's run must be one. A retry shows the receipts of the run that it retries.
	Runs []string
	// Files maps names, which only errors use, to digests that must each be among the receipt's subjects.
	Files map[string]string
}

// VerifyReceipts reads envelopes, one after another, and returns their receipts if they pass the gate.
// Every signature must be valid. If the gate names a step, the receipts of other steps are then left out.
// There must be at least one left, and each must be an approval that meets the gate's other conditions.
func (keys Keys) VerifyReceipts(envelopes io.Reader, gate Gate) ([]*Receipt, error) {
	var receipts []*Receipt
	for decoder := json.NewDecoder(envelopes); ; {
		var envelope json.RawMessage
		if err := decoder.Decode(&envelope); errors.Is(err, io.EOF) {
			return gate.Admit(receipts)
		} else if err != nil {
			return nil, fmt.Errorf("receipt %d cannot be read as JSON: %w", len(receipts)+1, err)
		}
		receipt, err := keys.OpenReceipt(envelope)
		if err != nil {
			return nil, fmt.Errorf("receipt %d: %w", len(receipts)+1, err)
		}
		receipts = append(receipts, receipt)
	}
}

// Admit is VerifyReceipts for receipts whose signatures have been checked.
func (g Gate) Admit(receipts []*Receipt) (admitted []*Receipt, err error) {
	var others []string
	for _, receipt := range receipts {
		if g.Step != "" && receipt.Review.Step != g.Step {
			others = append(others, receipt.Review.Step)
		} else if err := g.check(receipt); err != nil {
			return nil, fmt.Errorf("the receipt of %q %w", receipt.Review.Step, err)
		} else {
			admitted = append(admitted, receipt)
		}
	}
	switch {
	case len(receipts) == 0:
		return nil, errors.New("there is no receipt")
	case len(admitted) == 0:
		return nil, fmt.Errorf("there is no receipt of the step %q, only of %s", g.Step, strings.Join(others, ", "))
	}
	return admitted, nil
}

// check's errors continue a sentence about the receipt.
func (g Gate) check(receipt *Receipt) error {
	if err := g.checkPlace(&receipt.Review); err != nil {
		return err
	}
	if receipt.Review.Outcome != Approved {
		return fmt.Errorf("is not an approval: its outcome is %s", receipt.Review.Outcome)
	}
	for name, digest := range g.Files {
		if !slices.ContainsFunc(receipt.Subjects, func(subject Subject) bool { return subject.Digest.SHA256 == digest }) {
			return fmt.Errorf("does not cover %s: no subject has its SHA-256, %s. A file must match byte for byte, a last line break included", name, digest)
		}
	}
	return nil
}

func (g Gate) checkPlace(review *Review) error {
	switch {
	case !review.Space.is(g.Space):
		return fmt.Errorf("is from the space %q, not %q", review.Space.Slug, g.Space)
	case g.Workflow != "" && g.Workflow != review.Workflow.Key && g.Workflow != review.Workflow.ID:
		return fmt.Errorf("is from the workflow %q, not %q", review.Workflow.Key, g.Workflow)
	case len(g.Runs) > 0 && !slices.Contains(g.Runs, review.Run):
		return fmt.Errorf("is from %s, not %s", review.Run, strings.Join(g.Runs, " or "))
	}
	return nil
}
