package proof

import (
	"encoding/json"
	"time"
)

// StoredRun is a run as the API shows it, under the schema's field names. None of it is signed but the receipts.
type StoredRun struct {
	ID       string          `json:"id"`
	Version  int             `json:"version"`
	Input    json.RawMessage `json:"input"`
	Workflow struct {
		ID    string `json:"id"`
		Key   string `json:"key"`
		Space Space  `json:"space"`
	} `json:"workflow"`
	Revision struct {
		Number     int    `json:"number"`
		Definition string `json:"definition"`
	} `json:"revision"`
	// RedactedAt is zero unless the run's content was erased.
	RedactedAt time.Time `json:"redactedAt"`
	// Steps has every round of every step.
	Steps []StoredStep `json:"steps"`
}

// StoredStep is one round of one step. A null is the zero value.
type StoredStep struct {
	ID         string `json:"id"`
	StepID     string `json:"stepId"`
	Type       string `json:"type"`
	Status     string `json:"status"`
	Round      int    `json:"round"`
	Superseded bool   `json:"superseded"`
	Run        struct {
		Version int `json:"version"`
	} `json:"run"`
	Bindings []struct {
		Name     string `json:"name"`
		FromStep string `json:"fromStep"`
		Pointer  string `json:"pointer"`
	} `json:"bindings"`
	Context []StoredValue   `json:"context"`
	Output  json.RawMessage `json:"output"`
	Quorum  struct {
		Outcome       string `json:"outcome"`
		SubjectDigest string `json:"subjectDigest"`
	} `json:"quorum"`
	// Decisions includes the superseded ones.
	Decisions []StoredDecision `json:"decisions"`
	Receipt   struct {
		Envelope string `json:"envelope"`
		RunID    string `json:"runId"`
	} `json:"receipt"`
}

// StoredValue is a context item.
type StoredValue struct {
	Name     string          `json:"name"`
	Source   string          `json:"source"`
	FromStep string          `json:"fromStep"`
	Value    json.RawMessage `json:"value"`
}

// StoredDecision is a verdict.
type StoredDecision struct {
	ID      string `json:"id"`
	Decider struct {
		ID     string `json:"id"`
		Handle string `json:"handle"`
	} `json:"decider"`
	Verdict       string    `json:"verdict"`
	SubjectDigest string    `json:"subjectDigest"`
	DecidedAt     time.Time `json:"decidedAt"`
	SupersededAt  time.Time `json:"supersededAt"`
}
