package workflow

import (
	"strings"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// remark is a comment as a step's feedback shows it.
type remark struct {
	By      string  `json:"by"`
	Role    *string `json:"role"`
	Verdict string  `json:"verdict,omitempty"`
	Comment *string `json:"comment"`
}

func (r review) remarkOf(decision *Decision) remark {
	return remark{By: r.member(decision.DeciderID).Handle, Role: orNull(words(decision.SeatRole)), Comment: orNull(string(decision.Comment))}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (r review) output(outcome string, timedOut bool) jsontext.Value {
	decisions := []remark{}
	for _, decision := range r.ActiveDecisionsAt(r.step.Key()) {
		entry := r.remarkOf(decision)
		entry.Verdict = strings.ToLower(string(decision.Verdict))
		decisions = append(decisions, entry)
	}
	return jsontext.Must(struct {
		Outcome   string   `json:"outcome"`
		TimedOut  bool     `json:"timed_out"`
		Decisions []remark `json:"decisions"`
	}{outcome, timedOut, decisions})
}
