package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
	"github.com/quorate-project/quorate/proof"
)

// verification is one use of the verify command.
type verification struct {
	*cli
	flags           *pflag.FlagSet
	keyFiles, files []string
	runs            string
	liveLog         bool
	keys            proof.Keys
	gate            proof.Gate
	log             proof.LogOptions
}

func (c *cli) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check receipts, a stored run or the audit log against a public key",
		Long: `Check receipts, a stored run or the audit log against a public key.

  verify FILE       Needs no server. For receipts, exits 0 only if each is valid and
                    an approval; with --step, only that step's is looked at.
                    For what quorate audit wrote, only if it is whole and unchanged.
  verify --run RUN  Compares what the server has stored of a run with its receipts.
  verify --audit    Checks the server's audit log.

One key signs for every space, and a receipt shows only that something was approved
once. To guard anything, give all of --space, --workflow, --step and --run.`,
		Example: `  quorate verify receipt.json --key quorate.pem --file patch.diff \
    --space default --workflow code-change --step review --run "$run"
  quorate verify --run "$run" --key quorate.pem
  quorate verify audit.jsonl --key quorate.pem`,
		Args: asInUse,
	}
	v := &verification{cli: c, flags: cmd.Flags()}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if (len(args) > 0 || v.runs != "") == v.liveLog {
			return errors.New("give a FILE, or --run RUN, or --audit")
		}
		if len(v.keyFiles) == 0 {
			return errors.New("--key is missing: give the server's public key, which `quorate keys` prints")
		}
		c.started = true
		if err := v.prepare(cmd); err != nil {
			return usageError{err}
		}
		switch {
		case len(args) > 0:
			return v.verifyFile(cmd.Context(), args[0])
		case v.liveLog:
			return c.action(v.verifyLiveLog)(cmd, args)
		}
		return c.action(v.verifyStoredRun)(cmd, args)
	}
	v.flags.StringArrayVar(&v.keyFiles, "key", nil, "a `PEM` file of public keys to trust; may be repeated")
	v.flags.StringArrayVar(&v.files, "file", nil, "a `FILE` that must be among the receipt's subjects, byte for byte; may be repeated")
	v.flags.StringVar(&v.gate.Space, "space", "", "the `SLUG` or ID that the space must have")
	v.flags.StringVar(&v.gate.Workflow, "workflow", "", "the `KEY` or ID that the workflow must have")
	v.flags.StringVar(&v.gate.Step, "step", "", "the review's `STEP_ID`")
	v.flags.StringVar(&v.runs, "run", "", "the `RUN` that the receipt must be from, or several with commas between; with no FILE, the run to check")
	v.flags.BoolVar(&v.liveLog, "audit", false, "check the server's audit log")
	v.flags.StringVar(&v.log.Head, "head", "", "the `HASH` that an earlier check of the audit log printed, which must still be in it")
	v.flags.BoolVar(&v.log.AllowUnsigned, "allow-unsigned", false, "accept audit entries that were written while the server had no key")
	return cmd
}

// prepare reads the keys and the files. An unset shell variable must not turn a pin into no condition.
func (v *verification) prepare(cmd *cobra.Command) error {
	if err := checkListFlags(cmd, 0, "space", "workflow", "step", "run", "head"); err != nil {
		return err
	}
	if v.runs != "" {
		v.gate.Runs = strings.Split(v.runs, ",")
	}
	v.log.Space, v.gate.Files = v.gate.Space, map[string]string{}
	for _, path := range v.keyFiles {
		text, err := readFile(cmd.Context(), path)
		if err != nil {
			return fmt.Errorf("--key: %w", err)
		}
		keys, err := proof.ParseKeys([]byte(text))
		if err != nil {
			return fmt.Errorf("--key: cannot use %s: %w", fileName(path), err)
		}
		v.keys = append(v.keys, keys...)
	}
	for _, path := range v.files {
		content, err := readBytes(path)
		if err != nil {
			return fmt.Errorf("--file: %w", err)
		}
		v.gate.Files[fileName(path)] = proof.Digest(content)
	}
	return nil
}

// refuseFlags keeps a condition from being ignored because it is about another kind of proof.
func (v *verification) refuseFlags(kind string, names ...string) error {
	if i := slices.IndexFunc(names, v.flags.Changed); i >= 0 {
		return usageError{fmt.Errorf("--%s does not apply to %s", names[i], kind)}
	}
	return nil
}

func (v *verification) verifyFile(ctx context.Context, path string) error {
	content, isLog, err := openProof(ctx, path)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	if isLog {
		return v.verifyLog(content)
	}
	if err := v.refuseFlags("receipts", "head", "allow-unsigned"); err != nil {
		return err
	}
	receipts, err := v.keys.VerifyReceipts(content, v.gate)
	if err != nil {
		return fmt.Errorf("%s: %w", fileName(path), err)
	}
	return v.printReceipts(receipts)
}

func (v *verification) printReceipts(receipts []*proof.Receipt) error {
	if v.json {
		return v.out.JSON(receipts)
	}
	for _, receipt := range receipts {
		review := receipt.Review
		v.out.Line(bold(stepLabel(review.Step, review.Round)), status(strings.ToUpper(review.Outcome)), plain("by "+review.SettledBy))
		rows := [][]display.Cell{
			{faint("  when"), plain(review.SettledAt.Format(time.RFC3339))},
			{faint("  where"), plain(fmt.Sprintf("%s/%s revision %d, %s", review.Space.Slug, review.Workflow.Key, review.Workflow.Revision, review.Run))},
		}
		for _, decision := range review.Decisions {
			said := decision.Decider.Handle + ": " + word(decision.Verdict)
			if !decision.Counted {
				said += " (not counted)"
			}
			rows = append(rows, []display.Cell{faint("  decision"), plain(said)})
		}
		for _, change := range review.SeatChanges {
			rows = append(rows, []display.Cell{faint("  seat"), plain(fmt.Sprintf("%s %s the %s seat of %s", change.By.Handle, change.Change, change.Role, change.Holder.Handle))})
		}
		for _, subject := range receipt.Subjects {
			rows = append(rows, []display.Cell{faint("  subject"), plain(subject.Digest.SHA256 + " " + subject.Name)})
		}
		v.out.Columns(rows)
	}
	return nil
}

func (v *verification) verifyLiveLog(ctx context.Context, _ []string) error {
	export, writer := io.Pipe()
	defer func() { _ = export.Close() }()
	go func() { writer.CloseWithError(writeLines(writer, v.api.ExportAuditLog(ctx, client.AuditFilter{}))) }()
	return v.verifyLog(export)
}

func (v *verification) verifyLog(export io.Reader) error {
	if err := v.refuseFlags("an audit log", "file", "workflow", "step", "run"); err != nil {
		return err
	}
	log, err := v.keys.VerifyLog(export, v.log)
	switch {
	case errors.Is(err, proof.ErrUnsigned):
		return fmt.Errorf("%w; if the server had none, give --allow-unsigned", err)
	case err != nil:
		return err
	case v.json:
		return v.out.JSON(log)
	}
	v.out.Printf("The audit log of %s was whole and unchanged at %s: %d entries, %d of them unsigned.", log.Space.Slug, log.At.Format(time.RFC3339), log.Entries, log.Unsigned)
	if log.Entries > 0 {
		v.out.Printf("Keep its head, and give it to the next check: --head %s", log.Head)
	}
	return nil
}
