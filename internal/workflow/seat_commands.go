package workflow

import (
	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// SeatInput describes a seat to add.
type SeatInput struct {
	// StepID is nil for every step.
	StepID           *string
	Role             definition.Role
	HolderID         string
	DecisionRequired *bool
	Position         *int
}

// wanted returns the seat that the input describes, not yet placed.
func (in SeatInput) wanted(t *turn) (*Seat, *member.Member, error) {
	seat := Seat{StepIndex: everyStep, Scope: ScopeRun, Role: in.Role, DecisionRequired: in.Role.Decides(), Provenance: Manual}
	if in.StepID != nil {
		step, err := t.stepNamed(*in.StepID)
		if err != nil {
			return nil, nil, err
		}
		if spec := t.spec(step); !isTask(spec) && !isReview(spec) && in.Role != definition.Watcher {
			return nil, nil, fault.Invalid("stepId", "%q is a %s, where nobody works or decides; only a watcher can be seated there", spec.ID, spec.Kind())
		}
		seat.StepIndex, seat.Scope = step.Index, ScopeStep
	}
	if in.DecisionRequired != nil {
		seat.DecisionRequired = *in.DecisionRequired
	}
	if in.Position != nil {
		seat.Position = *in.Position
	}
	holder, err := t.memberNamed("holderId", in.HolderID)
	if err != nil {
		return nil, nil, err
	}
	return seat.heldBy(holder), holder, nil
}

func (t *turn) stepNamed(stepID string) (*Step, error) {
	if found := t.Step(stepID); found != nil {
		return found.Step, nil
	}
	names := make([]string, len(t.Latest))
	for i, spec := range t.Plan.Steps {
		names[i] = spec.ID
	}
	return nil, fault.Invalid("stepId", "the run has no step %q; it has %s", summarize(stepID), listing(names, "and"))
}

// memberNamed finds a member by handle or ID. A guest finds only those in the run.
func (t *turn) memberNamed(field, ref string) (*member.Member, error) {
	if found := t.env.Facts.MemberByRef(ref); found != nil && (!t.actor.Guest || t.Includes(found.ID)) {
		return found, nil
	}
	return nil, NotFound("member", ref).With("field", field)
}

func (t *turn) requireSeatable(holder *member.Member) error {
	if !holder.Active {
		return fault.Invalid("holderId", "%s is inactive and cannot be seated; choose someone else", holder.Handle)
	}
	if !holder.CanWork() {
		return fault.Invalid("holderId", "%s has VIEWER access and cannot be seated; choose someone else", holder.Handle)
	}
	return requireUsable(t.access(), holder)
}

// seatsOf lists a member's seats in a role that apply at a step, shadowed ones included and escalations aside.
func (r *Run) seatsOf(holderID uuid.UUID, role definition.Role, index int) []*Seat {
	return only(r.seatsHeldBy(holderID), func(seat *Seat) bool { return seat.Role == role && seat.appliesTo(index) && !seat.escalated() })
}

// sameAs finds the seat with the step, scope, role and holder of the wanted one, or returns nil.
func (r *Run) sameAs(wanted *Seat) *Seat {
	for _, seat := range r.seatsOf(wanted.HolderID, wanted.Role, wanted.StepIndex) {
		if seat.StepIndex == wanted.StepIndex && seat.Scope == wanted.Scope {
			return seat
		}
	}
	return nil
}

// AddSeat adds a seat, updates the same one, or takes over a cast one.
type AddSeat struct {
	RunID string
	SeatInput
	ClaimAuto bool
}

// Prepare implements Command.
func (c *AddSeat) Prepare(check *limits.Checker) uuid.UUID {
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*AddSeat) Access() (member.Access, string) { return member.AccessMember, "changing seats" }

func (c *AddSeat) apply(t *turn) error {
	if err := t.requireUnended(); err != nil {
		return err
	}
	return t.seat(c.SeatInput, c.ClaimAuto)
}

func (t *turn) seat(in SeatInput, claimAuto bool) error {
	wanted, holder, err := in.wanted(t)
	if err != nil {
		return err
	}
	if err := t.require(member.AccessEditor, "adding a seat, other than one's own as a watcher,"); err != nil {
		if wanted.Role != definition.Watcher || holder.ID != t.actor.ID {
			return err
		}
		claimAuto = false
	}
	// A holder who has left can still be waived: that is how a run gets past their template seat.
	waives := wanted.Role.Decides() && !wanted.DecisionRequired && len(t.seatsOf(holder.ID, wanted.Role, wanted.StepIndex)) > 0
	if err := t.requireSeatable(holder); err != nil && !waives {
		return err
	}
	if same := t.sameAs(wanted); same != nil {
		t.updateSeat(same, wanted.DecisionRequired, in.Position)
		return nil
	}
	if claimAuto && t.takeOverCastSeat(wanted, holder) {
		return nil
	}
	return t.createSeat(wanted)
}

// takeOverCastSeat reports whether the role's one cast seat could serve as the wanted one.
func (t *turn) takeOverCastSeat(wanted *Seat, holder *member.Member) bool {
	cast := t.soleCastSeat(wanted)
	switch {
	case cast == nil || cast.deciding() != wanted.deciding():
		return false
	case cast.HolderID == holder.ID:
		t.updateSeat(cast, cast.DecisionRequired, nil)
		return true
	case cast.Decided || t.checkSuccessor(cast, holder) != nil || t.checkNotExcluded(cast, t.actor) != nil:
		// The cast seat stays. The new seat may still be allowed beside it, if a rule has too few seats.
		return false
	}
	t.handOver(cast, holder, "")
	t.answerSeat, t.answer.DisplacedID = cast.Number, cast.HolderID
	return true
}

// createSeat adds a seat and answers with it. A runner seat replaces the other one of its scope.
func (t *turn) createSeat(seat *Seat) error {
	if seat.Role == definition.Runner {
		if other := t.runnerSeat(seat.StepIndex); other != nil {
			t.removeSeat(other)
		}
	}
	if err := t.addSeat(seat); err != nil {
		return err
	}
	t.answerSeat, t.answer.Created = seat.Number, true
	return nil
}

func (t *turn) updateSeat(seat *Seat, decisionRequired bool, position *int) {
	t.answerSeat = seat.Number
	updated := *seat
	updated.DecisionRequired, updated.Provenance = decisionRequired, Manual
	if position != nil {
		updated.Position = *position
	}
	if updated.DecisionRequired == seat.DecisionRequired && updated.Provenance == seat.Provenance && updated.Position == seat.Position {
		return
	}
	t.replaceSeat(&updated)
	verb := "confirmed"
	if seat.deciding() && !updated.deciding() {
		verb = "waived"
	}
	t.emit(t.seatEvent(SeatChanged, &updated, details{"position": updated.Position}), "%s was %s as %s", t.member(seat.HolderID).Handle, verb, seat.place())
}

// soleCastSeat finds the role's only AUTO seat among the unended steps that the wanted seat would apply to.
func (t *turn) soleCastSeat(wanted *Seat) *Seat {
	var sole *Seat
	for _, seat := range t.LiveSeats {
		if seat.Provenance != Auto || seat.Role != wanted.Role || !seat.appliesTo(wanted.StepIndex) {
			continue
		}
		if shared := max(seat.StepIndex, wanted.StepIndex); shared != everyStep && t.Latest[shared].Status.Ended() {
			continue
		}
		if sole != nil {
			return nil
		}
		sole = seat
	}
	return sole
}

// checkSuccessor refuses a new holder who has the role already, or would not count where the seat does.
func (t *turn) checkSuccessor(seat *Seat, holder *member.Member) error {
	if holder.ID == seat.HolderID || (!seat.escalated() && len(t.seatsOf(holder.ID, seat.Role, seat.StepIndex)) > 0) {
		return fault.Invalid("holderId", "%s already holds a seat as %s there; choose someone else", holder.Handle, words(seat.Role))
	}
	if err := t.checkNotExcluded(seat, holder); err != nil {
		return err
	}
	handed := seat.heldBy(holder)
	for _, spec := range t.reviewsDecidedIn(seat) {
		for _, rule := range t.rulesOf(t.Latest[spec.Index]) {
			if (seat.CountsFor(rule) && !handed.CountsFor(rule)) || (seat.escalated() && rule.HumansOnly && holder.IsAgent()) {
				return fault.Invalid("holderId", "%s would not count at %q, which needs %s", holder.Handle, spec.ID, describeRule(rule))
			}
		}
	}
	return nil
}

// checkNotExcluded refuses a member whom a review that the seat decides excludes.
func (t *turn) checkNotExcluded(seat *Seat, who *member.Member) error {
	for _, spec := range t.reviewsDecidedIn(seat) {
		if err := t.refuseExcluded(spec.Index, who, "be given a seat there"); err != nil {
			return err
		}
	}
	return nil
}

func (t *turn) reviewsDecidedIn(seat *Seat) []*definition.Step {
	return only(t.Plan.Steps, func(spec *definition.Step) bool {
		return isReview(spec) && seat.deciding() && seat.appliesTo(spec.Index)
	})
}

// EnsureRoleSeat casts a seat only if the role has none.
type EnsureRoleSeat struct {
	RunID    string
	StepID   *string
	Role     definition.Role
	HolderID string
}

// Prepare implements Command.
func (c *EnsureRoleSeat) Prepare(check *limits.Checker) uuid.UUID {
	return runOf(check, id.Run, "run", c.RunID)
}

// Access implements Command.
func (*EnsureRoleSeat) Access() (member.Access, string) { return member.AccessEditor, "casting a seat" }

func (c *EnsureRoleSeat) apply(t *turn) error {
	if err := t.requireUnended(); err != nil {
		return err
	}
	wanted, holder, err := SeatInput{StepID: c.StepID, Role: c.Role, HolderID: c.HolderID}.wanted(t)
	if err != nil {
		return err
	}
	for index := range t.Latest {
		if !wanted.appliesTo(index) {
			continue
		}
		for _, seat := range t.SeatsInForce(index) {
			if seat.Role == c.Role && !seat.escalated() && seat.deciding() == wanted.deciding() {
				t.answerSeat = seat.Number
				return nil
			}
		}
	}
	if err := t.requireSeatable(holder); err != nil {
		return err
	}
	if t.sameAs(wanted) != nil {
		return fault.Invalid("holderId", "%s is waived as %s there; cast someone else, or undo the waiver with addSeat", holder.Handle, words(c.Role))
	}
	wanted.Provenance = Auto
	return t.createSeat(wanted)
}
