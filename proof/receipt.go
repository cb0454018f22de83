package proof

import (
	"encoding/json"
	"time"
)

const statementType = "https://in-toto.io/Statement/v1"

// ReceiptPredicateType tells a receipt from other in-toto statements.
const ReceiptPredicateType = "https://github.com/quorate-project/quorate/receipt/v1"

// Approved is the Outcome of a review that passed.
const Approved = "approved"

// Receipt says how one round of one review ended, and what it judged. It holds no comment or other free text.
type Receipt struct {
	// Subjects are the review's context items, in order.
	Subjects []Subject `json:"subject"`
	Review   Review    `json:"predicate"`
}

// statement is a receipt as an in-toto v1 statement.
type statement struct {
	Type          string `json:"_type"`
	PredicateType string `json:"predicateType"`
	Receipt
}

// Subject is one value that a review was shown.
type Subject struct {
	Name string `json:"name"`
	// Digest is taken of the context item's text: a string as it is, and any other value as JSON.
	Digest struct {
		SHA256 string `json:"sha256"`
	} `json:"digest"`
}

// NewSubject returns the subject for a context item's name and text.
func NewSubject(name, text string) Subject {
	subject := Subject{Name: name}
	subject.Digest.SHA256 = Digest(text)
	return subject
}

// Review is a receipt's predicate.
type Review struct {
	Space    Space    `json:"space"`
	Workflow Workflow `json:"workflow"`
	// Run is the run's ID, and Step the review's step_id.
	Run   string `json:"run"`
	Step  string `json:"step"`
	Round int    `json:"round"`
	// SubjectDigest covers the whole context, as in the API's Quorum.subjectDigest.
	SubjectDigest string `json:"subjectDigest"`
	// Outcome is approved, changes_requested or rejected.
	Outcome string `json:"outcome"`
	// SettledBy is votes, escalation, override or timeout.
	SettledBy string    `json:"settledBy"`
	SettledAt time.Time `json:"settledAt"`
	Rules     []Rule    `json:"rules"`
	// Authors made the work under review, in this or an earlier round.
	Authors []Member `json:"authors"`
	// Decisions are those that stood when the review settled, oldest first.
	Decisions []Decision `json:"decisions"`
	// SeatChanges are those made by hand to the seats that decide this review, oldest first.
	SeatChanges []SeatChange `json:"seatChanges"`
}

// Workflow names the revision that a run followed.
type Workflow struct {
	ID       string `json:"id"`
	Key      string `json:"key"`
	Revision int    `json:"revision"`
	// DefinitionDigest is taken of the definition's text.
	DefinitionDigest string `json:"definitionDigest"`
}

// Rule is one rule of the quorum, as it stood.
type Rule struct {
	Role       string `json:"role"`
	Need       string `json:"need"`
	Group      string `json:"group,omitempty"`
	HumansOnly bool   `json:"humansOnly,omitempty"`
	Seats      int    `json:"seats"`
	Required   int    `json:"required"`
	Approvals  int    `json:"approvals"`
	Objections int    `json:"objections"`
}

// Decision is one member's verdict.
type Decision struct {
	ID      string `json:"id"`
	Decider Member `json:"decider"`
	// Role is empty for an override.
	Role    string `json:"role,omitempty"`
	Verdict string `json:"verdict"`
	// Counted is false for advice: a decision in a seat that no rule counts.
	Counted    bool       `json:"counted"`
	DecidedAt  time.Time  `json:"decidedAt"`
	Credential Credential `json:"credential"`
	// AgentRevision numbers the instructions that an agent decided under.
	AgentRevision int `json:"agentRevision,omitempty"`
}

// Credential is what a decider had signed in with.
type Credential struct {
	// Type is token, single_sign_on, or unknown for a decision from before credentials were kept.
	Type    string `json:"type"`
	TokenID string `json:"tokenId,omitempty"`
	// IssuedBy is the ID of the member who made the token. An admin can make one for anybody.
	IssuedBy string `json:"issuedBy,omitempty"`
}

// SeatChange is a member's change to who decides.
type SeatChange struct {
	At time.Time `json:"at"`
	By Member    `json:"by"`
	// Change is added, changed or removed.
	Change string `json:"change"`
	Role   string `json:"role"`
	Holder Member `json:"holder"`
	// PreviousHolder is set when the seat was handed over.
	PreviousHolder *Member `json:"previousHolder,omitempty"`
	// DecisionRequired is false for a seat that is waived.
	DecisionRequired bool `json:"decisionRequired"`
}

// SignReceipt returns the envelope around a receipt.
func (s *Signer) SignReceipt(receipt Receipt) (string, error) {
	payload, err := json.Marshal(statement{statementType, ReceiptPredicateType, receipt})
	if err != nil {
		return "", err
	}
	return s.sign(receiptType, payload)
}
