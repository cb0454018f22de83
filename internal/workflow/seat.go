package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
)

// Scope is a value of the schema's SeatScope.
type Scope string

// Each scope shadows those after it.
const (
	ScopeStep     Scope = "STEP"
	ScopeRun      Scope = "RUN"
	ScopeTemplate Scope = "TEMPLATE"
)

// Provenance is a value of the schema's SeatProvenance.
type Provenance string

// How a holder came by a seat.
const (
	Manual     Provenance = "MANUAL"
	Auto       Provenance = "AUTO"
	Escalation Provenance = "ESCALATION"
)

// everyStep is the StepIndex of a seat whose scope is the run.
const everyStep = -1

// Seat is a member's place in a run.
type Seat struct {
	RunID            uuid.UUID       `json:"-"`
	Number           int             `json:"number"`
	StepIndex        int             `json:"step"`
	StepID           Optional        `json:"step_id,omitempty"`
	Scope            Scope           `json:"scope"`
	Role             definition.Role `json:"role"`
	DecisionRequired bool            `json:"decision_required,omitempty"`
	Position         int             `json:"position,omitempty"`
	Provenance       Provenance      `json:"provenance"`
	HolderID         uuid.UUID       `json:"holder"`
	// HolderGroups are the holder's when they were seated. AgentRevision is 0 for a person; see pinAgent.
	HolderGroups  []string `json:"holder_groups,omitempty"`
	AgentRevision int      `json:"agent_revision,omitempty"`
	// Seating orders the run's seats by when their holders were seated.
	Seating int `json:"seating"`
	// Delegated says that the holder has the seat because the one before was away.
	Delegated bool `json:"delegated,omitempty"`
	// Decided is true once a decision has been made in the seat.
	Decided   bool      `json:"decided,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	RemovedAt time.Time `json:"removed_at,omitzero"`
}

// Unseating records that a member was taken out of a role.
type Unseating struct {
	StepIndex int             `json:"step"`
	Role      definition.Role `json:"role"`
	MemberID  uuid.UUID       `json:"member"`
}

// NodeID is the seat's ID in the API.
func (s *Seat) NodeID() string { return id.Seat.Format(s.RunID, s.Number) }

func (s *Seat) number() int { return s.Number }

func (s *Seat) runner() Runner { return Runner{s.HolderID, s.AgentRevision} }

func (s *Seat) deciding() bool { return s.DecisionRequired && s.Role.Decides() }

func (s *Seat) escalated() bool { return s.Provenance == Escalation }

// appliesTo takes everyStep to mean any step.
func (s *Seat) appliesTo(index int) bool {
	return s.StepIndex == index || s.StepIndex == everyStep || index == everyStep
}

func (s *Seat) shadows(other *Seat) bool {
	return s.Scope == ScopeStep || (s.Scope == ScopeRun && other.Scope == ScopeTemplate)
}

// Ballot implements tally.Seat.
func (s *Seat) Ballot() tally.Ballot {
	return tally.Ballot{RunID: s.RunID, SeatNumber: s.Number, Role: s.Role, HolderID: s.HolderID}
}

// CountsFor reports whether a verdict in the seat counts for a rule, by what its holder was when seated.
func (s *Seat) CountsFor(rule definition.Rule) bool {
	return s.Role == rule.Role && s.deciding() && !s.escalated() &&
		(rule.Group == "" || member.HasGroup(s.HolderGroups, rule.Group)) &&
		(!rule.HumansOnly || s.AgentRevision == 0)
}

// heldBy returns a copy of the seat with the member in it, as they are now.
func (s Seat) heldBy(holder *member.Member) *Seat {
	s.HolderID, s.HolderGroups, s.AgentRevision = holder.ID, holder.Groups, holder.RevisionNumber
	return &s
}

func (s *Seat) place() string {
	if s.Scope == ScopeRun {
		return words(s.Role) + " of the whole run"
	}
	return fmt.Sprintf("%s at %q", words(s.Role), s.StepID)
}

// Seat finds a seat that has not been removed, or returns nil.
func (r *Run) Seat(number int) *Seat {
	if i, found := search(r.LiveSeats, number); found {
		return r.LiveSeats[i]
	}
	return nil
}

// SeatsInForce lists a step's seats: one for each role and holder, and any escalation.
func (r *Run) SeatsInForce(index int) []*Seat {
	applying := r.seatsAt(index)
	if !slices.ContainsFunc(applying, func(seat *Seat) bool { return seat.Scope != applying[0].Scope }) && index != everyStep {
		return applying // Only a seat of another scope can shadow one.
	}
	seats, places := applying[:0], make(map[voter]int, len(applying))
	for _, seat := range applying {
		place, taken := places[seat.voter()]
		switch {
		case seat.escalated():
			seats = append(seats, seat)
		case !taken:
			places[seat.voter()] = len(seats)
			seats = append(seats, seat)
		case seat.shadows(seats[place]):
			seats[place] = seat
		}
	}
	return seats
}

// SeatsInForce lists the step's seats. An escalation belongs to the latest round alone.
func (s *StepRun) SeatsInForce() []*Seat {
	return slices.DeleteFunc(s.Run.SeatsInForce(s.Index), func(seat *Seat) bool { return s.Superseded && seat.escalated() })
}

// decidingSeats lists the seats in force whose holders may decide, or could if they were not excluded.
func (r *Run) decidingSeats(index int) []*Seat {
	return slices.DeleteFunc(r.SeatsInForce(index), func(seat *Seat) bool { return !seat.deciding() })
}

// SortSeats orders seats by role, position and handle.
func SortSeats(seats []*Seat, roster Roster) {
	roles := []definition.Role{definition.Reviewer, definition.Approver, definition.Watcher, definition.Collaborator, definition.Runner}
	slices.SortStableFunc(seats, func(a, b *Seat) int {
		if order := cmp.Or(slices.Index(roles, a.Role)-slices.Index(roles, b.Role), cmp.Compare(a.Position, b.Position)); order != 0 {
			return order
		}
		return cmp.Compare(member.Fold(lookUp(roster, a.HolderID).Handle), member.Fold(lookUp(roster, b.HolderID).Handle))
	})
}

// place numbers a seat and puts it in the run, with no event.
func (t *turn) place(seat *Seat) {
	t.Issued.Seats++
	t.Issued.Seatings++
	seat.RunID, seat.Number, seat.Seating, seat.CreatedAt = t.ID, t.Issued.Seats, t.Issued.Seatings, t.env.Now
	if seat.StepIndex != everyStep {
		seat.StepID = Optional(t.Plan.Steps[seat.StepIndex].ID)
	}
	t.pinAgent(seat)
	t.LiveSeats = append(t.LiveSeats, seat)
	t.index.addSeat(seat)
}

// pinAgent seats an agent that decides, or that is cast, as it was when the run was created.
// So a later edit of its instructions cannot change its verdict in this run.
func (t *turn) pinAgent(seat *Seat) {
	if seat.Role.Decides() || seat.Provenance == Auto || seat.Scope == ScopeTemplate {
		seat.AgentRevision = t.revisionAtStart(seat.HolderID, seat.AgentRevision)
	}
}

// revisionAtStart is the revision that a member had when the run was created, given their newest. A person has none.
func (t *turn) revisionAtStart(memberID uuid.UUID, newest int) int {
	if newest <= 1 || t.writes.New {
		return newest
	}
	return max(t.env.Facts.AgentRevisionAt(AgentAt{memberID, t.CreatedAt}), 1)
}

func (t *turn) addSeat(seat *Seat) error {
	if err := t.checkSeatCount(len(t.LiveSeats) + 1); err != nil {
		return err
	}
	t.place(seat)
	verb := "seated"
	if seat.Provenance == Auto {
		verb = "cast"
	} else if seat.Role.Decides() && !seat.DecisionRequired {
		verb = "waived"
	}
	t.emit(t.seatEvent(SeatAdded, seat, details{}), "%s was %s as %s", t.member(seat.HolderID).Handle, verb, seat.place())
	return nil
}

func (t *turn) checkSeatCount(count int) error {
	if limit := t.env.Limits.Seats; count > limit {
		return limits.Exceeded("max-seats", limit, "the run would have %d seats", count)
	}
	return nil
}

// replaceSeat stores a new state of a seat, with no event.
func (t *turn) replaceSeat(seat *Seat) {
	i, _ := search(t.LiveSeats, seat.Number)
	t.LiveSeats[i] = seat
}

// handOver gives a seat to another member.
func (t *turn) handOver(seat *Seat, holder *member.Member, reason string) {
	t.widen()
	t.unseat(seat)
	handed := seat.heldBy(holder)
	t.Issued.Seatings++
	handed.Seating, handed.Delegated = t.Issued.Seatings, false
	if !seat.escalated() {
		handed.Provenance = Manual
	}
	t.pinAgent(handed)
	t.replaceSeat(handed)
	t.reindex()
	previous := t.member(seat.HolderID)
	t.emit(t.seatEvent(SeatChanged, handed, details{"previousHolder": previous.Handle, "previousHolderId": previous.NodeID(), "reason": reason}),
		"%s took over from %s as %s%s", holder.Handle, previous.Handle, seat.place(), because(reason))
}

func (t *turn) removeSeat(seat *Seat) {
	t.unseat(seat)
	t.LiveSeats = without(t.LiveSeats, seat)
	if seat.Role == definition.Runner {
		t.reindex()
	}
	removed := *seat
	removed.RemovedAt = t.env.Now
	t.writes.RemovedSeats = append(t.writes.RemovedSeats, &removed)
	t.emit(t.seatEvent(SeatRemoved, seat, details{}), "%s is no longer %s", t.member(seat.HolderID).Handle, seat.place())
}

// unseat records that the holder lost a deciding seat, so that casting does not seat them again.
func (t *turn) unseat(seat *Seat) {
	if seat.deciding() && !seat.escalated() {
		t.Unseated = adding(t.Unseated, Unseating{seat.StepIndex, seat.Role, seat.HolderID})
	}
}

func (t *turn) seatEvent(kind EventType, seat *Seat, data details) Event {
	data["role"], data["scope"], data["provenance"], data["decisionRequired"] = seat.Role, seat.Scope, seat.Provenance, seat.DecisionRequired
	event := Event{Type: kind, MemberID: seat.HolderID, SeatNumber: seat.Number, Data: data.json()}
	if seat.StepIndex != everyStep {
		event.Step = t.Latest[seat.StepIndex].Key()
	}
	return event
}
