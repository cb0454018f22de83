package workflow_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/prompt"
	"github.com/quorate-project/quorate/internal/sandbox"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

// report prints a command's events, and whatever its answer adds to them.
func (w *world) report(outcome *workflow.Outcome, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	answer, writes := outcome.Answer, cmp.Or(outcome.Writes, &workflow.Writes{})
	out := w.eventsOf(outcome)
	switch task := answer.Task; {
	case answer.Run == nil:
		out = append(out, fmt.Sprintf("no change: run %d", sandbox.RunNumber(answer.RunID)))
	case !answer.Applied:
		out = append(out, "not applied")
	case task != nil:
		w.lastClaim = task
		out = append(out, fmt.Sprintf("claimed: %s, attempt %d, agent revision %d, lease until %s", task.Kind, task.Attempt, task.Agent.Number, w.clock(task.LeaseExpiresAt)))
	case !answer.LeaseExpiresAt.IsZero():
		out = append(out, "lease until "+w.clock(answer.LeaseExpiresAt))
	case writes.Lease != nil && writes.Lease.Owner == "":
		out = append(out, "the run's lease is free")
	case writes.Lease != nil:
		out = append(out, fmt.Sprintf("%s has the run's lease until %s", writes.Lease.Owner, w.clock(writes.Lease.ExpiresAt)))
	case len(out) > 0:
	case answer.Decision != nil:
		out = append(out, fmt.Sprintf("no change: decision %d", answer.Decision.Number))
	case answer.Seat != nil:
		out = append(out, fmt.Sprintf("no change: seat %d", answer.Seat.Number))
	default:
		out = append(out, "no change")
	}
	if !w.holdsMail {
		out = append(out, w.deliverAll()...)
	}
	return out, nil
}

// eventsOf prints the events of all the runs that a command changed. Those of any but the present run have its number.
func (w *world) eventsOf(outcome *workflow.Outcome) (out []string) {
	for _, part := range outcome.Flat() {
		for _, event := range part.Writes.Events {
			out = append(out, when(event.RunID != w.presentID, nameOf(event.RunID)+": ")+event.Message)
		}
	}
	return out
}

func nameOf(runID uuid.UUID) string { return fmt.Sprint("run ", sandbox.RunNumber(runID)) }

// clock prints a time as how long after the script began it is.
func (w *world) clock(at time.Time) string {
	if at.IsZero() {
		return "never"
	}
	return at.Sub(w.began).Round(time.Millisecond).String()
}

func (w *world) handle(memberID uuid.UUID) string {
	if memberID == uuid.Nil {
		return "nobody"
	}
	return w.Member(memberID).Handle
}

func each[T any](items []T, describe func(T) string) []string {
	var lines []string
	for _, item := range items {
		if text := describe(item); text != "" {
			lines = append(lines, text)
		}
	}
	return lines
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (w *world) show(what, stepName string) []string {
	run := *w.run
	run.AsOf = w.Now
	var step *workflow.StepRun
	if stepName != "" {
		ref := w.stepRef(stepName)
		step = run.StepRun(cmp.Or(w.PastStep(ref), run.Latest[ref.Index]))
	}
	if lines := w.describe(&run, what, step); len(lines) > 0 {
		return lines
	}
	return []string{"no " + what}
}

func (w *world) describe(run *workflow.Run, what string, step *workflow.StepRun) []string {
	switch what {
	case "steps":
		return []string{fmt.Sprintf("run %s: %s", run.Status, strings.Join(each(run.Latest, func(s *workflow.Step) string {
			return fmt.Sprintf("%s%s %s%s", w.run.Plan.Steps[s.Index].ID, when(s.Round > 1, fmt.Sprint("@", s.Round)), s.Status, when(s.Reused.Round > 0, " (reused)"))
		}), ", "))}
	case "runner":
		return []string{fmt.Sprintf("runner of %s: %s", step.StepID(), w.handle(step.Doer().MemberID))}
	case "run":
		return []string{fmt.Sprintf("%q, issue %q: %s, outcome %s%s", run.Title, run.IssueID, run.Status, *cmp.Or(run.Outcome(), new(workflow.RunStatus("open"))), when(run.ErrorMessage != "", ": "+string(run.ErrorMessage)))}
	case "result":
		return []string{"result: " + w.value(run.ResultSource()).Text()}
	case "output":
		return []string{"output: " + w.value(step.Output, "").Text()}
	case "summary":
		return []string{fmt.Sprintf("summary: %.20s (%d bytes)", step.OutputSummary(), len(step.OutputSummary()))}
	case "context":
		return each(step.Context(), func(item workflow.GivenValue) string {
			return item.Name + " = " + w.value(item.Blob, item.Pointer).Text()
		})
	case "message":
		texts := each(w.lastClaim.Context(), func(item workflow.GivenValue) string { return w.value(item.Blob, item.Pointer).Text() })
		return each(strings.Split(prompt.Message(w.lastClaim, texts), "\n"), func(text string) string { return strings.TrimSpace("| " + text) })
	case "next-pass":
		return []string{"next pass: " + w.clock(run.NextReconcileAt)}
	case "attempts":
		return each(w.Attempts(w.run.ID), func(a *workflow.Attempt) string {
			return fmt.Sprintf("try %d: %s, attempt %d by %s, %s", a.Serial, w.run.Plan.Steps[a.Step.Index].ID, a.Number, w.handle(a.MemberID), a.Status)
		})
	case "seats":
		seats := slices.Clone(run.LiveSeats)
		if step != nil {
			seats = step.SeatsInForce()
		}
		workflow.SortSeats(seats, w)
		return each(seats, func(s *workflow.Seat) string {
			return fmt.Sprintf("seat %d: %s, %s, %s %s%s", s.Number, w.handle(s.HolderID), s.Role, s.Scope, s.Provenance, when(s.Role.Decides() && !s.DecisionRequired, ", waived"))
		})
	case "decisions":
		return each(w.Decisions(w.run.ID), func(d *workflow.Decision) string {
			return fmt.Sprintf("decision %d: %s %s, %s", d.Number, w.handle(d.DeciderID), d.Verdict, cmp.Or(string(d.SupersededBy), "active"))
		})
	case "credentials":
		return each(w.Decisions(w.run.ID), func(d *workflow.Decision) string {
			return fmt.Sprintf("decision %d: via %s, own token %v, agent revision %d", d.Number, d.Via, d.TokenID == principal(w.Member(d.DeciderID)).TokenID, d.AgentRevision)
		})
	case "quorum":
		return w.describeQuorum(step.Quorum())
	case "digest":
		return []string{step.Quorum().SubjectDigest}
	case "waits":
		return each(run.Waits(w), func(wait *workflow.Wait) string {
			return fmt.Sprintf("%s%s%s: %s", wait.Reason, when(wait.Stuck(), ", stuck"), when(!wait.Until.IsZero(), " until "+w.clock(wait.Until)), wait.Message())
		})
	case "inbox":
		return each(run.Latest, func(s *workflow.Step) string {
			entries := each(s.Inbox, func(entry workflow.InboxEntry) string {
				return when(entry.Kind != "", fmt.Sprintf("%s to %s since %s", w.handle(entry.MemberID), entry.Kind, w.clock(entry.Since)))
			})
			return when(len(entries) > 0, fmt.Sprintf("inbox at %s: %s", w.run.Plan.Steps[s.Index].ID, strings.Join(entries, ", ")))
		})
	}
	return w.describeFamily(run, what, step)
}

func (w *world) describeQuorum(quorum *workflow.Quorum) []string {
	if quorum == nil {
		return nil
	}
	ballots := func(ballots []*tally.Ballot) string {
		return strings.Join(each(ballots, func(b *tally.Ballot) string {
			return strings.TrimSpace(w.handle(b.HolderID) + " " + string(b.Verdict))
		}), ", ")
	}
	head := fmt.Sprintf("quorum %s, %d rounds left%s", quorum.Outcome, quorum.RoundsLeft, when(len(quorum.Excluded) > 0, ", excluded: "+ballots(quorum.Excluded)))
	return append([]string{head}, each(quorum.Rules, func(rule *tally.Rule) string {
		return fmt.Sprintf("  %s%s, need %s: %d of %d [%s]", rule.Role, when(rule.Group != "", " from "+rule.Group), rule.Need, rule.Approvals, rule.Required, ballots(rule.Ballots))
	})...)
}
