package workflow

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/tally"
)

func verbFor(v tally.Verdict) string {
	if v == tally.ChangesRequested {
		return "requested changes at"
	}
	return words(v)
}

// SupersededReason is a value of the schema's SupersededReason.
type SupersededReason string

// Why a decision no longer counts.
const (
	ByReplacement SupersededReason = "REPLACED"
	ByWithdrawal  SupersededReason = "WITHDRAWN"
	BySeatChange  SupersededReason = "SEAT_CHANGED"
	ByRework      SupersededReason = "REWORK"
	ByReset       SupersededReason = "RESET"
)

// Decision is a verdict on one round of one review.
type Decision struct {
	RunID  uuid.UUID `json:"-"`
	Number int       `json:"number"`
	Step   StepKey   `json:"step"`
	// SeatNumber and SeatRole are zero for an override.
	SeatNumber  int             `json:"seat,omitempty"`
	SeatRole    definition.Role `json:"role,omitempty"`
	DeciderID   uuid.UUID       `json:"decider"`
	DeciderType member.Kind     `json:"decider_kind"`
	// Via and TokenID say how the decider was signed in. AgentRevision is the instructions that an agent
	// decided under. All three are zero in a decision that was stored before they were kept.
	Via           member.Channel `json:"via,omitempty"`
	TokenID       uuid.UUID      `json:"token,omitzero"`
	AgentRevision int            `json:"agent_revision,omitempty"`

	Verdict       tally.Verdict    `json:"verdict"`
	Comment       Optional         `json:"comment,omitempty"`
	Note          Optional         `json:"note,omitempty"`
	SubjectDigest string           `json:"digest"`
	Override      bool             `json:"override,omitempty"`
	Escalated     bool             `json:"escalated,omitempty"`
	DecidedAt     time.Time        `json:"decided_at"`
	SupersededAt  time.Time        `json:"superseded_at,omitzero"`
	SupersededBy  SupersededReason `json:"superseded_reason,omitempty"`
}

// NodeID is the decision's ID in the API.
func (d *Decision) NodeID() string { return id.Decision.Format(d.RunID, d.Number) }

// Role is nil for an override.
func (d *Decision) Role() *definition.Role {
	if d.SeatRole == "" {
		return nil
	}
	return &d.SeatRole
}

// SupersededReason is nil for an active decision.
func (d *Decision) SupersededReason() *SupersededReason {
	if d.SupersededBy == "" {
		return nil
	}
	return &d.SupersededBy
}

func (d *Decision) number() int { return d.Number }

func (d *Decision) settlesAlone() bool { return d.Override || d.Escalated }

// ActiveDecision finds a decision that has not been superseded, or returns nil.
func (r *Run) ActiveDecision(number int) *Decision {
	if i, found := search(r.ActiveDecisions, number); found {
		return r.ActiveDecisions[i]
	}
	return nil
}

// votes are a review's active decisions. A vote belongs to a member and a role,
// not to a seat: it outlives shadowing, and no new holder inherits it.
type votes map[voter]*Decision

type voter struct {
	memberID uuid.UUID
	role     definition.Role
}

func (s *Seat) voter() voter { return voter{s.HolderID, s.Role} }

func (r *Run) votesAt(step *Step) votes {
	found := votes{}
	for _, decision := range r.ActiveDecisionsAt(step.Key()) {
		found[voter{decision.DeciderID, decision.SeatRole}] = decision
	}
	return found
}

// in returns the vote that stands in a seat, or nil. A vote made in an escalation seat stands only there,
// and a vote made in an ordinary seat does not stand in its holder's escalation seat.
func (v votes) in(seat *Seat) *Decision {
	if decision := v[seat.voter()]; decision != nil && decision.Escalated == seat.escalated() {
		return decision
	}
	return nil
}

// decisionByNumber finds any decision that has not been deleted, or returns nil.
func (t *turn) decisionByNumber(number int) *Decision {
	if decision := t.ActiveDecision(number); decision != nil {
		return decision
	}
	if decision := numbered(t.writes.SupersededDecisions, number); decision != nil {
		return decision
	}
	return t.env.Facts.Decision(Key{t.ID, number})
}

// record stores the actor's decision in place of their last one, and makes it the command's answer.
func (t *turn) record(step *Step, decision *Decision) {
	if last := t.votesAt(step)[voter{t.actor.ID, decision.SeatRole}]; last != nil {
		t.supersede(last, ByReplacement, "")
	}
	decision.DeciderID, decision.DeciderType = t.actor.ID, t.actor.Kind
	decision.Via, decision.TokenID = t.env.Principal.Via, t.env.Principal.TokenID
	decision.SubjectDigest, decision.DecidedAt = step.Digest, t.env.Now
	t.activate(step, decision)
	t.answerDecision = decision.Number

	manner := ""
	if decision.Override {
		manner = " by override"
	}
	t.emit(decision.event(DecisionRecorded, details{"subjectDigest": step.Digest, "override": decision.Override}),
		"%s %s %q%s", t.actor.Handle, verbFor(decision.Verdict), t.name(step), manner)
	if decision.settlesAlone() {
		t.review(step).settle(decision.Verdict, "")
	}
}

// activate numbers a decision and makes it count at a review, with no event.
func (t *turn) activate(step *Step, decision *Decision) {
	t.Issued.Decisions++
	decision.RunID, decision.Number, decision.Step = t.ID, t.Issued.Decisions, step.Key()
	t.ActiveDecisions = append(t.ActiveDecisions, decision)
	appendAt(&t.index.decisionsAt, step.Index, decision.Number)
}

func (t *turn) supersede(decision *Decision, reason SupersededReason, note string) {
	t.ActiveDecisions = without(t.ActiveDecisions, decision)
	superseded := *decision
	superseded.SupersededAt, superseded.SupersededBy = t.env.Now, reason
	t.writes.SupersededDecisions = append(t.writes.SupersededDecisions, &superseded)
	t.emit(decision.event(DecisionSuperseded, details{"supersededReason": reason, "reason": note}),
		"%s's decision at %q no longer counts (%s)%s", t.member(decision.DeciderID).Handle, t.Plan.Steps[decision.Step.Index].ID, words(reason), because(note))
}

func (d *Decision) event(kind EventType, data details) Event {
	data["verdict"], data["role"] = d.Verdict, string(d.SeatRole)
	return Event{Type: kind, Step: d.Step, MemberID: d.DeciderID, SeatNumber: d.SeatNumber, DecisionNumber: d.Number, Data: data.json()}
}
