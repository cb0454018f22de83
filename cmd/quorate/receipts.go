package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

func (c *cli) receiptCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "receipt STEP_RUN",
		Short:   "Print the signed receipt of a review that has settled",
		Long:    "Print the receipt of a review that has settled: a DSSE envelope, which quorate verify or cosign can check.",
		Example: "  quorate receipt \"$step\" > receipt.json",
		Args:    asInUse,
		RunE: c.action(func(ctx context.Context, args []string) error {
			receipt, err := c.api.Receipt(ctx, args[0])
			if err != nil {
				return err
			}
			return c.out.JSON(json.RawMessage(receipt.Envelope))
		}),
	}
}

func (v *verification) verifyStoredRun(ctx context.Context, _ []string) error {
	if err := v.refuseFlags("a run", "head", "allow-unsigned"); err != nil {
		return err
	}
	if len(v.gate.Runs) > 1 {
		return usageError{errors.New("with no FILE, --run names one run")}
	}
	run, err := v.api.StoredRun(ctx, v.runs)
	if err != nil {
		return err
	}
	receipts, err := v.keys.VerifyRun(run, v.gate)
	if err != nil {
		return fmt.Errorf("%s does not verify:\n%w", run.ID, err)
	}
	if err := v.printReceipts(receipts); err != nil || v.json {
		return err
	}
	for _, step := range run.Steps {
		if step.Type == "REVIEW" && !step.Superseded && step.Receipt.Envelope == "" {
			v.out.Line(bold(stepLabel(step.StepID, step.Round)), status(step.Status), plain("and has not settled, so nothing signed speaks for it"))
		}
	}
	if !run.RedactedAt.IsZero() {
		v.out.Printf("The run was redacted, so it has no values to compare. Only the audit log can show that an admin did that.")
	}
	for _, receipt := range receipts {
		if review := receipt.Review; review.Workflow.Revision != run.Revision.Number {
			v.out.Printf("%s was decided on revision %d, in %s, and kept on revision %d. Nothing signed says that the review is the same in both.",
				review.Step, review.Workflow.Revision, review.Run, run.Revision.Number)
		}
	}
	v.out.Printf("What is stored of %s agrees with its receipts.", run.ID)
	return nil
}
