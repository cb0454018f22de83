package workflow

import (
	"encoding/json"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// maxRequests bounds the requests that a step remembers. The oldest go first.
const maxRequests = 20

// ChangeRequest is one occasion on which a step was sent back.
type ChangeRequest struct {
	// Review is the ID of the step that is to judge the changes, and is empty if there is none.
	// Verdicts is how often that review had settled when the request was made.
	Review   string `json:"review,omitempty"`
	Verdicts int    `json:"verdicts,omitempty"`
	Remarks  Blob   `json:"remarks"`
	// FromParent says that the run's parent is to judge the changes, so the request stands as long as the run lasts.
	FromParent bool `json:"from_parent,omitempty"`
}

func (s *Step) answeredFeedback() bool { return s.Status == StepSucceeded || s.Status == StepReturned }

// standingRequests lists those of a round's requests that it never answered, or whose review has not judged the work since.
func (r *Run) standingRequests(old *Step) []ChangeRequest {
	return only(old.Requests, func(request ChangeRequest) bool {
		review := r.Step(request.Review)
		return request.FromParent || !old.answeredFeedback() || (review != nil && review.Verdicts == request.Verdicts)
	})
}

// composeFeedback makes a new round's feedback of its requests, oldest first.
func (t *turn) composeFeedback(next, old *Step) {
	if next.Requests = next.Requests[max(len(next.Requests)-maxRequests, 0):]; len(next.Requests) == 0 {
		return
	}
	if old.answeredFeedback() || !old.Output.IsZero() {
		next.PreviousOutput = old.Output
	}
	if next.Feedback = next.Requests[0].Remarks; len(next.Requests) == 1 {
		return
	}
	var all []jsontext.Value
	for _, request := range next.Requests {
		var remarks []jsontext.Value
		_ = json.Unmarshal(t.read(request.Remarks), &remarks) // It fails only while the value is not loaded.
		all = append(all, remarks...)
	}
	next.Feedback = t.keep(jsontext.Must(all))
}
