package proof

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// VerifyRun compares a stored run with its receipts, and returns them in the order of its steps. It checks that
//
//   - each review that settled has a valid receipt, which agrees with what is stored of that review, and that
//   - each value that any step received is still the input or output that it came from.
//
// So what a step after a gate received is what the gate's receipt covers. The error lists every difference.
// A rejection is no error, unless the gate names a step or files: those must be approved in the latest rounds.
// The gate's Runs are not used. A redacted run must hold no values at all, and the rest of it is compared as usual.
func (keys Keys) VerifyRun(run *StoredRun, gate Gate) ([]*Receipt, error) {
	var all, latest []*Receipt
	var problems []error
	gate.Runs = nil
	for _, step := range run.Steps {
		differences := run.strayValues(step)
		if !run.RedactedAt.IsZero() && run.holdsValues(step) {
			differences = append(differences, "the run is marked as redacted, and still has values")
		}
		if step.settled() {
			receipt, more := keys.compareReview(run, step, gate)
			if all, differences = append(all, receipt), append(differences, more...); !step.Superseded {
				latest = append(latest, receipt)
			}
		}
		for _, difference := range differences {
			problems = append(problems, fmt.Errorf("%q, round %d: %s", step.StepID, step.Round, difference))
		}
	}
	switch {
	case len(problems) > 0:
		return nil, errors.Join(problems...)
	case len(all) == 0:
		return nil, errors.New("no review has settled in it, so there is no receipt to compare it with")
	case gate.Step != "" || len(gate.Files) > 0:
		return gate.Admit(latest)
	}
	return all, nil
}

// settled reports whether anything stored of a step claims that it is a review with a verdict.
func (s StoredStep) settled() bool {
	hasVerdict := !slices.Contains([]string{"", "PENDING", "ABANDONED"}, s.Quorum.Outcome)
	return s.Receipt.Envelope != "" || hasVerdict || s.Type == "REVIEW" && (s.Status == "SUCCEEDED" || s.Status == "RETURNED")
}

// compareReview returns a settled review's receipt, and how the stored review differs from it.
func (keys Keys) compareReview(run *StoredRun, step StoredStep, gate Gate) (receipt *Receipt, differences []string) {
	if step.Receipt.Envelope == "" {
		return nil, []string{"it has no receipt: it settled while the server had no signing key, or the database was changed"}
	}
	receipt, err := keys.OpenReceipt([]byte(step.Receipt.Envelope))
	if err != nil {
		return nil, []string{"its receipt is not valid: " + err.Error()}
	}
	signed := &receipt.Review
	if err := gate.checkPlace(signed); err != nil {
		differences = append(differences, "its receipt "+err.Error())
	}
	compare := func(what string, stored, want any) {
		if stored != want {
			differences = append(differences, fmt.Sprintf("%s is %v, and the receipt has %v", what, stored, want))
		}
	}
	compare("the space", run.Workflow.Space, signed.Space)
	workflow := Workflow{run.Workflow.ID, run.Workflow.Key, run.Revision.Number, Digest(run.Revision.Definition)}
	if signed.Run != run.ID && signed.Workflow.Revision < workflow.Revision {
		// A retry on a newer revision kept this review. The older definition is checked with the run that had it.
		workflow.Revision, workflow.DefinitionDigest = signed.Workflow.Revision, signed.Workflow.DefinitionDigest
	}
	compare("the workflow", workflow, signed.Workflow)
	compare("the run", step.Receipt.RunID, signed.Run)
	compare("the step", step.StepID, signed.Step)
	compare("the outcome", strings.ToLower(step.Quorum.Outcome), signed.Outcome)
	compare("the subject digest", step.Quorum.SubjectDigest, signed.SubjectDigest)

	if run.RedactedAt.IsZero() {
		compare("the outcome in its output", gjson.GetBytes(step.Output, "outcome").Str, signed.Outcome)
		values := map[string]jsontext.Value{}
		for i, item := range step.Context {
			values[item.Name] = jsontext.Value(item.Value)
			if i >= len(receipt.Subjects) || NewSubject(item.Name, values[item.Name].Text()) != receipt.Subjects[i] {
				differences = append(differences, fmt.Sprintf("the value %q is not the one that was reviewed", item.Name))
			}
		}
		// The subjects alone cannot tell the number 10 from the string "10", or miss an item that is gone.
		canonical, _ := jsontext.Must(values).Canonical() // What Must writes is valid JSON.
		compare("the digest of its context", Digest([]byte(canonical)), signed.SubjectDigest)
	}

	// A retry numbers its rounds anew, and leaves the decisions in the run that it retries.
	if signed.Run == run.ID {
		compare("the round", step.Round, signed.Round)
		differences = append(differences, compareDecisions(step, signed)...)
	}
	return receipt, differences
}

func compareDecisions(step StoredStep, signed *Review) (differences []string) {
	same := func(stored StoredDecision, decision Decision) bool {
		return stored.ID == decision.ID && stored.Decider.ID == decision.Decider.ID && stored.Decider.Handle == decision.Decider.Handle &&
			strings.EqualFold(stored.Verdict, decision.Verdict) && stored.DecidedAt.Equal(decision.DecidedAt) && stored.SubjectDigest == signed.SubjectDigest
	}
	for _, decision := range signed.Decisions {
		if !slices.ContainsFunc(step.Decisions, func(stored StoredDecision) bool { return same(stored, decision) }) {
			differences = append(differences, fmt.Sprintf("%s's decision (%s) was changed or deleted", decision.Decider.Handle, decision.Verdict))
		}
	}
	for _, stored := range step.Decisions {
		stood := stored.SupersededAt.IsZero() || stored.SupersededAt.After(signed.SettledAt)
		if stood && !slices.ContainsFunc(signed.Decisions, func(decision Decision) bool { return decision.ID == stored.ID }) {
			differences = append(differences, fmt.Sprintf("%s's decision is not in the receipt", stored.Decider.Handle))
		}
	}
	return differences
}

// holdsValues reports whether the run has an input, or the step an output or a value that it received.
func (r *StoredRun) holdsValues(step StoredStep) bool {
	present := func(item StoredValue) bool { return !jsontext.Value(item.Value).IsNull() }
	return !jsontext.Value(r.Input).IsNull() || !jsontext.Value(step.Output).IsNull() || slices.ContainsFunc(step.Context, present)
}

// strayValues describes each value that a step received and that its source does not hold.
func (r *StoredRun) strayValues(step StoredStep) (differences []string) {
	for _, item := range step.Context {
		from, pointer, hasSource := item.FromStep, "", item.Source == "INPUT" || item.Source == "STEP"
		for _, binding := range step.Bindings {
			if binding.Name == item.Name {
				from, pointer, hasSource = binding.FromStep, binding.Pointer, true
			}
		}
		if !hasSource { // Feedback and a previous output belong to the step itself.
			continue
		}
		origin, sources := "the run's input", []jsontext.Value{jsontext.Value(r.Input)}
		if from != "" {
			origin, sources = fmt.Sprintf("the output of %q", from), r.outputsOf(from, step.Superseded)
		}
		if !slices.ContainsFunc(sources, func(source jsontext.Value) bool { return holds(source, pointer, jsontext.Value(item.Value)) }) {
			differences = append(differences, fmt.Sprintf("the value %q that it received differs from %s", item.Name, origin))
		}
	}
	return differences
}

// outputsOf lists a step's latest output, and its earlier ones for a receiver that rework has itself replaced.
func (r *StoredRun) outputsOf(stepID string, earlierToo bool) (outputs []jsontext.Value) {
	for _, step := range r.Steps {
		switch {
		case step.StepID != stepID || (step.Superseded && !earlierToo):
		case step.Status == "FAILED" || step.Status == "CANCELED": // Later steps receive null from it.
			outputs = append(outputs, nil)
		default:
			outputs = append(outputs, jsontext.Value(step.Output))
		}
	}
	return outputs
}

// holds reports whether a value is the part of a source at a JSON Pointer. A skipped step's output is null at any pointer.
func holds(source jsontext.Value, pointer string, value jsontext.Value) bool {
	if pointer != "" && !source.IsNull() {
		source, _ = source.At(pointer)
	}
	return source.IsNull() && value.IsNull() || string(source) == string(value)
}
