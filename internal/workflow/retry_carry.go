package workflow

import (
	"cmp"
	"slices"
)

// carrySeats gives a retry the old run's seats, and its record of who has changed them. A step whose definition
// has changed is seated as the new one says: it keeps only the seats that were added to it by hand, and no waiver.
func (t *turn) carrySeats(from *succession) error {
	unchanged := func(index int) bool { return index == everyStep || from.fates[index].same }
	for _, seat := range from.old.LiveSeats {
		index, exists := from.newIndex(seat.StepIndex)
		addedByHand := seat.Scope == ScopeStep && seat.Provenance == Manual && seat.DecisionRequired == seat.Role.Decides()
		if exists && !seat.escalated() && (unchanged(index) || addedByHand) {
			kept := *seat
			kept.RunID, kept.StepIndex, kept.AgentRevision = t.ID, index, t.member(seat.HolderID).RevisionNumber
			t.LiveSeats = append(t.LiveSeats, &kept)
		}
	}
	t.reindex()
	for _, taken := range from.old.Unseated {
		if index, exists := from.newIndex(taken.StepIndex); exists && unchanged(index) {
			taken.StepIndex = index
			t.Unseated = append(t.Unseated, taken)
		}
	}
	atNewReviews := func(old []ReviewMember) (moved []ReviewMember) {
		for _, who := range old {
			if index, exists := from.newIndex(who.Review); exists {
				moved = append(moved, ReviewMember{index, who.MemberID})
			}
		}
		return moved
	}
	t.StoodAside, t.Narrowed, t.NarrowedOthers = atNewReviews(from.old.StoodAside), atNewReviews(from.old.Narrowed), atNewReviews(from.old.NarrowedOthers)
	carried := len(t.LiveSeats)
	for _, spec := range t.Plan.Steps {
		if !unchanged(spec.Index) {
			t.placeTemplateSeats(spec)
		}
	}
	if len(t.LiveSeats) == carried {
		return nil
	}
	return t.checkSeatCount(len(t.LiveSeats))
}

// carryOver copies a kept step's outcome to the retry. Any other step keeps only what rework would hand to its next round.
func (t *turn) carryOver(from *succession, index int) {
	f := from.fates[index]
	old := f.source
	if old == nil {
		return
	}
	step := t.own(t.Latest[index])
	step.inherit(old)
	t.copyPayloads(step.Feedback, step.PreviousOutput)
	for _, request := range step.Requests {
		t.copyPayloads(request.Remarks)
	}
	if !f.same {
		step.DataRules = nil
	}
	if !f.Kept {
		step.inheritUnfinished(from.old, f)
		if step.Requests = from.old.standingRequests(old); old.answeredFeedback() {
			t.composeFeedback(step, old)
			t.copyPayloads(step.PreviousOutput)
		}
		return
	}
	step.Begun = from.old.hadBegun(old)
	step.TargetID, step.ErrorMessage, step.Children = old.TargetID, old.ErrorMessage, old.Children
	step.Reused = StepRef{from.old.ID, old.Key()}
	step.StartedAt, step.EndedAt = old.StartedAt, old.EndedAt
	step.RunnerID, step.RunnerRevision, step.CompletedByID = old.RunnerID, old.RunnerRevision, old.CompletedByID
	step.Given, step.Output, step.Summary = old.Given, old.Output, old.Summary
	step.Digest, step.Exclusions, step.Closed, step.Approvers = old.Digest, old.Exclusions, old.Closed, old.Approvers
	step.Receipted = old.Receipted
	for _, subject := range old.Subjects {
		subjectIndex, _ := from.newIndex(subject.Index) // All that comes before a kept step is in the new plan.
		step.Subjects = append(step.Subjects, StepKey{subjectIndex, 1})
	}
	t.copyPayloads(old.Output)
	for _, item := range old.Given {
		t.copyPayloads(item.Blob)
	}
	t.setStatus(step, old.Status)
}

// inheritUnfinished tells a step that is done again how far it had come in an earlier run.
func (s *Step) inheritUnfinished(from *Run, f *fate) {
	old := f.source
	undone := from.hasUndo(old, func(undo *Step) bool { return undo.Status == StepSucceeded })
	if s.Begun = from.hadBegun(old) && !from.Plan.Steps[old.Index].Final && !undone; undone {
		s.Generation++
	}
	if s.EarlierChildren = cmp.Or(old.Children.Of, old.EarlierChildren); s.EarlierChildren != (StepRef{}) {
		s.RepeatsChildren = !f.keepsChildren || (old.RepeatsChildren && old.Children.Of == StepRef{})
	}
	if old.Status == StepFailed && isTask(from.Plan.Steps[old.Index]) {
		s.PreviousError = errorForNextAttempt(string(old.ErrorMessage))
	}
}

// hadBegun reports whether work on a step was ever started. A run with no finally steps does not
// record that, and yet its retry may be of a revision that adds an undo.
func (r *Run) hadBegun(step *Step) bool {
	if step.Begun || r.Plan.HasFinally() || !r.Plan.Steps[step.Index].DoesWork() {
		return step.Begun
	}
	return step.LastAttempt > 0 || len(step.Authors) > 0 || step.Children.Started > 0
}

// carryProgress keeps what had been given to a step that the old run's ending cut short: an early signal, or the votes so far.
func (t *turn) carryProgress(from *succession, index int) {
	old, step := from.fates[index].source, t.Latest[index]
	if old.Status != StepCanceled && old.Status != StepBlocked {
		return
	}
	if old.Signal != nil {
		step.Signal = old.Signal
		t.copyPayloads(old.Signal.Payload)
	}
	step.CarriedVotes = slices.Concat(old.CarriedVotes, from.old.ActiveDecisionsAt(old.Key()))
}

// restoreCarriedVotes makes the carried votes count at a review that has just opened, if they were given on what it shows.
func (r review) restoreCarriedVotes() {
	for _, carried := range r.step.CarriedVotes {
		seat := r.Seat(carried.SeatNumber)
		if carried.SubjectDigest != r.step.Digest || seat == nil || seat.HolderID != carried.DeciderID || r.step.excludes(carried.DeciderID) || !r.step.Status.Open() {
			continue
		}
		decision := *carried
		r.activate(r.step, &decision)
		r.emit(decision.event(DecisionRecorded, details{"subjectDigest": r.step.Digest, "override": false, "carried": true}),
			"%s's decision at %q was carried over", r.member(decision.DeciderID).Handle, r.name(r.step))
	}
	r.step.CarriedVotes = nil
}

func (t *turn) copyPayloads(blobs ...Blob) {
	for _, blob := range blobs {
		t.writes.CopiedPayloads = append(t.writes.CopiedPayloads, blob.Payload)
	}
}
