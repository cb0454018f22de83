package workflow_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

// witness is the test's own record of who did what, so that no check takes the core's word for it.
type witness struct {
	runs map[uuid.UUID]*runRecord
	// groups are all that each member has ever been in.
	groups map[uuid.UUID][]string
	// passed counts the reviews that their quorum approved.
	passed int
}

type runRecord struct {
	seq      int
	starters []uuid.UUID
	// authors are by step ID.
	authors map[string][]uuid.UUID
}

func (w *world) seen() *runRecord { return w.witness.runs[w.run.ID] }

func (s *witness) sawGroups(m *member.Member) {
	if s.groups == nil {
		s.groups, s.runs = map[uuid.UUID][]string{}, map[uuid.UUID]*runRecord{}
	}
	s.groups[m.ID] = append(s.groups[m.ID], m.Groups...)
}

// check runs after every accepted command of every scenario and property test.
func (w *world) check(actor *member.Member, writes *workflow.Writes) {
	w.run = w.Run(writes.Run.ID)
	w.record(actor, writes)
	w.checkValues()
	w.checkEndedThings(writes)
	w.checkProgress()
	w.checkOrder(writes)
	w.checkKept(writes)
	for _, step := range w.run.Latest {
		if step.Status.Open() {
			w.checkTimers(step)
		}
		if step.Status == workflow.StepSkipped && step.Returns > 0 {
			w.t.Fatalf("review %d sent the work back, and was then skipped", step.Index)
		}
		if step.Digest != "" {
			w.checkSubject(step)
		}
		if step.Closed != nil && step.Closed.Outcome == workflow.OutcomeApproved && writes.Before.Latest[step.Index].Status.Open() {
			w.checkApprovals(step)
		}
	}
	// A hand-over to a delegate is not the doing of whoever's command set it off.
	if delegated := w.checkDelegations(writes); actor != nil && !writes.New && !delegated {
		w.checkNoSteering(actor, writes)
	}
}

func (w *world) record(actor *member.Member, writes *workflow.Writes) {
	if writes.New {
		fresh := &runRecord{starters: []uuid.UUID{w.run.CreatedByID}, authors: map[string][]uuid.UUID{}}
		if old := w.witness.runs[w.run.RetryOfID]; old != nil {
			fresh.starters, fresh.authors = append(fresh.starters, old.starters...), maps.Clone(old.authors)
		}
		w.witness.runs[w.run.ID] = fresh
	}
	seen := w.seen()
	wrote := func(index int, memberIDs ...uuid.UUID) {
		stepID := w.run.Plan.Steps[index].ID
		seen.authors[stepID] = slices.Concat(seen.authors[stepID], memberIDs)
	}
	for _, event := range writes.Events {
		if seen.seq++; event.Seq != seen.seq {
			w.t.Fatalf("event %d has seq %d", seen.seq, event.Seq)
		}
		if event.Type == workflow.StepStatusChanged && event.To == "SUCCEEDED" && w.run.Plan.Steps[event.Step.Index].Kind() == definition.KindSignal && w.run.Latest[event.Step.Index].Key() == event.Step {
			wrote(event.Step.Index, w.run.Latest[event.Step.Index].CompletedByID)
		}
		completed := event.Type == workflow.StepStatusChanged && event.To == "SUCCEEDED" && !writes.New
		if index := event.Step.Index; completed && w.run.Plan.Steps[index].Kind() == definition.KindTask {
			wrote(index, actor.ID, event.MemberID)
		}
	}
	if w.run.Version != seen.seq {
		w.t.Fatalf("the run has version %d after %d events", w.run.Version, seen.seq)
	}
}

// checkValues sees that the run has each large value that its steps refer to, which a retry must have copied.
func (w *world) checkValues() {
	for _, step := range w.run.Latest {
		for _, blob := range []workflow.Blob{w.run.Input, step.Output, step.Feedback, step.PreviousOutput} {
			w.value(blob, "")
		}
		for _, request := range step.Requests {
			w.value(request.Remarks, "")
		}
	}
}

func (w *world) checkEndedThings(writes *workflow.Writes) {
	if writes.Before.Status.Ended() && writes.Run != writes.Before {
		w.t.Fatalf("an ended run changed")
	}
	for _, old := range writes.Before.Latest {
		if !old.Status.Ended() {
			continue
		}
		now := *w.run.Latest[old.Index]
		if now.Round != old.Round {
			now = *w.PastStep(workflow.StepRef{RunID: w.run.ID, StepKey: old.Key()})
			now.Superseded = false
		}
		if was, is := jsontext.Must(old), jsontext.Must(now); string(was) != string(is) {
			w.t.Fatalf("an ended step changed:\n%s\n%s", was, is)
		}
	}
}

// checkProgress sees that a run has an open step exactly while it runs, and that each one is being worked on or says what it waits for.
func (w *world) checkProgress() {
	open := 0
	for _, step := range w.run.Latest {
		if !step.Status.Open() {
			if len(step.Tasks)+len(step.Inbox) > 0 || (w.run.Status.Ended() && !step.Status.Ended()) {
				w.t.Fatalf("step %d is %s in a %s run, with tasks %v and inbox %v", step.Index, step.Status, w.run.Status, step.Tasks, step.Inbox)
			}
			continue
		}
		open++
		wait := w.run.StepRun(step).Wait(w)
		if wait == nil && step.Status != workflow.StepRunning {
			w.t.Fatalf("step %d is %s, and waits for nothing", step.Index, step.Status)
		}
		if wait != nil && !wait.Stuck() && len(wait.MemberIDs) == 0 && wait.Reason != workflow.ForChildren && (wait.Reason != workflow.ForTime || wait.Until.IsZero()) {
			w.t.Fatalf("nobody can end a wait that is not stuck: %s", wait.Message())
		}
		if wait != nil && (wait.Reason == workflow.ForDecisions || wait.Reason == workflow.ForAnswer || wait.Reason == workflow.ForSubmission) {
			w.checkInbox(step, wait.MemberIDs)
		}
	}
	if (open > 0 || w.awaitsSlot(w.run)) != (w.run.Status == workflow.RunRunning) {
		w.t.Fatalf("a %s run has %d open steps", w.run.Status, open)
	}
	if w.run.WasStuck != w.run.Stuck(w) {
		w.t.Fatalf("the run is stored with stuck=%v", w.run.WasStuck)
	}
	if w.run.Status.Ended() && !w.run.NextReconcileAt.IsZero() {
		w.t.Fatalf("an ended run has a next pass")
	}
}

func (w *world) checkInbox(step *workflow.Step, awaited []uuid.UUID) {
	for _, memberID := range awaited {
		if !slices.ContainsFunc(step.Inbox, func(entry workflow.InboxEntry) bool { return entry.MemberID == memberID && entry.Kind != "" }) {
			w.t.Fatalf("step %d waits for %s, and is not in their inbox", step.Index, w.Member(memberID).Handle)
		}
	}
}

func (w *world) checkTimers(step *workflow.Step) {
	timers := []time.Time{step.DeadlineAt, step.Children.RecheckAt, step.EscalateAt, step.DelegateAt}
	for _, task := range step.Tasks {
		if task.Live != nil {
			timers = append(timers, task.Live.LeaseExpiresAt)
		}
	}
	for _, at := range timers {
		if next := w.run.NextReconcileAt; !at.IsZero() && (!at.After(w.Now) || next.IsZero() || next.After(at)) {
			w.t.Fatalf("at %s, step %d has a timer for %s, and the next pass is at %s", w.Now, step.Index, at, next)
		}
	}
}

// checkSubject sees that a review, and each vote that stands there, is of the outputs that the run has now.
func (w *world) checkSubject(review *workflow.Step) {
	for _, subject := range review.Subjects {
		if task := w.run.Latest[subject.Index]; task.Key() != subject || !w.mayBeJudged(task, review) {
			w.t.Fatalf("review %d is of %v, but that step is %s in round %d", review.Index, subject, task.Status, task.Round)
		}
		if !slices.ContainsFunc(review.Given, func(item workflow.ContextItem) bool {
			return string(item.FromStep) == w.run.Plan.Steps[subject.Index].ID
		}) {
			w.t.Fatalf("review %d is of %v, but was not given it", review.Index, subject)
		}
	}
	context := map[string]jsontext.Value{}
	for _, item := range review.Given {
		context[item.Name] = w.value(item.Blob, item.Pointer)
		isStepID := item.Source == workflow.SourceStep && item.Name == string(item.FromStep)
		if isStepID && w.run.Step(item.Name).Status == workflow.StepSucceeded && string(context[item.Name]) != string(w.value(w.run.Step(item.Name).Output, "")) {
			w.t.Fatalf("review %d shows an old output of %q", review.Index, item.Name)
		}
	}
	canonical, _ := jsontext.Must(context).Canonical()
	digest := fmt.Sprintf("%x", sha256.Sum256(canonical))
	if review.Digest != digest {
		w.t.Fatalf("review %d has the digest %s for %s", review.Index, review.Digest, canonical)
	}
	for _, decision := range w.run.ActiveDecisions {
		if decision.Step.Index == review.Index && (decision.Step != review.Key() || decision.SubjectDigest != digest) {
			w.t.Fatalf("decision %d stands, but was made on something else", decision.Number)
		}
	}
}

// barred reports whether an opened review must exclude a member.
func (w *world) barred(review *workflow.Step, memberID uuid.UUID) bool {
	policy, started := w.run.Plan.Steps[review.Index].Review, slices.Contains(w.seen().starters, memberID)
	wrote := slices.ContainsFunc(review.Subjects, func(task workflow.StepKey) bool {
		return slices.Contains(w.seen().authors[w.run.Plan.Steps[task.Index].ID], memberID)
	})
	isTask := func(key workflow.StepKey) bool { return w.run.Plan.Steps[key.Index].DoesWork() }
	approvedEarlier := slices.ContainsFunc(w.run.ActiveDecisions, func(decision *workflow.Decision) bool {
		return decision.DeciderID == memberID && decision.Verdict == tally.Approved && w.run.Plan.Upstream(decision.Step.Index, review.Index)
	})
	return (policy.ExcludeAuthors && (wrote || (started && !slices.ContainsFunc(review.Subjects, isTask)))) ||
		slices.Contains(review.DataExcluded, memberID) || (policy.ExcludeStarter && started) || (policy.ExcludeDeciders && approvedEarlier)
}

// checkApprovals counts a review that has just passed again, from its decisions.
func (w *world) checkApprovals(review *workflow.Step) {
	policy, decisions := w.run.Plan.Steps[review.Index].Review, w.run.ActiveDecisionsAt(review.Key())
	for _, decision := range decisions {
		if w.barred(review, decision.DeciderID) {
			w.t.Fatalf("%s decided review %d, which excludes them", w.Member(decision.DeciderID).Handle, review.Index)
		}
	}
	byFiat := slices.ContainsFunc(decisions, func(d *workflow.Decision) bool { return (d.Override || d.Escalated) && d.Verdict == tally.Approved })
	byTimeout := policy.OnTimeout == definition.TimeoutApproves && !review.DeadlineAt.IsZero() && !review.DeadlineAt.After(review.EndedAt)
	if byFiat || byTimeout {
		return
	}
	if len(review.Closed.Rules) < max(len(policy.Rules)+len(review.DataRules), 1) {
		w.t.Fatalf("review %d passed on %d rules", review.Index, len(review.Closed.Rules))
	}
	for _, rule := range review.Closed.Rules {
		approvers := map[uuid.UUID]bool{}
		for _, decision := range decisions {
			seated := slices.ContainsFunc(rule.Ballots, func(ballot *tally.Ballot) bool { return ballot.HolderID == decision.DeciderID })
			inGroup := rule.Group == "" || slices.Contains(w.witness.groups[decision.DeciderID], rule.Group)
			if !seated || !inGroup || decision.SeatRole != rule.Role || (rule.HumansOnly && w.Member(decision.DeciderID).IsAgent()) {
				continue
			}
			if decision.Verdict == tally.Approved {
				approvers[decision.DeciderID] = true
			} else if policy.Veto {
				w.t.Fatalf("review %d passed over a veto", review.Index)
			}
		}
		need, err := strconv.Atoi(rule.Need)
		if err != nil {
			need = map[string]int{"all": len(rule.Ballots), "majority": len(rule.Ballots)/2 + 1}[rule.Need]
		}
		if len(approvers) < max(need, 1) {
			w.t.Fatalf("review %d passed with %d approvals for %+v", review.Index, len(approvers), rule.Rule)
		}
	}
	w.witness.passed++
}
