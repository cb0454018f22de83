package workflow

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
)

// Question is what an agent asked in the middle of a task.
type Question struct {
	// Number counts from 1 within the step run. Attempt is the serial of the attempt that asked.
	Number    int       `json:"number"`
	Attempt   int       `json:"attempt"`
	AskedByID uuid.UUID `json:"asked_by"`
	AskedOfID uuid.UUID `json:"asked_of"`
	AskedAt   time.Time `json:"asked_at"`
	// Wording is a JSON string. Schema is null if the answer is to be text.
	Wording      Blob      `json:"text,omitzero"`
	Schema       Blob      `json:"schema,omitzero"`
	Reply        Blob      `json:"answer,omitzero"`
	AnsweredByID uuid.UUID `json:"answered_by,omitzero"`
	AnsweredAt   time.Time `json:"answered_at,omitzero"`
	// Dropped says that the step ended, or got another runner, before the answer came.
	Dropped bool `json:"dropped,omitempty"`
}

func (q *Question) open() bool { return q.AnsweredAt.IsZero() && !q.Dropped }

// AskedQuestion is a question with the step run that it was read from.
type AskedQuestion struct {
	*Question
	StepRun *StepRun
}

// NodeID is the question's ID in the API.
func (q *AskedQuestion) NodeID() string {
	return id.Question.Format(q.StepRun.Run.ID, q.StepRun.Index, q.StepRun.Round, q.Number)
}

// CanAnswer reports whether a member may answer the question now.
func (q *AskedQuestion) CanAnswer(viewer *member.Member, roster Roster) bool {
	return q.open() && (viewer.ID == q.AskedOfID || q.StepRun.Run.access(roster).MayEdit(viewer))
}

// AskedQuestion returns nil if the step run has no such question.
func (s *StepRun) AskedQuestion(number int) *AskedQuestion {
	if number < 1 || number > len(s.Questions) {
		return nil
	}
	return &AskedQuestion{&s.Questions[number-1], s}
}

// AskedQuestions lists the step run's questions, oldest first.
func (s *StepRun) AskedQuestions() []*AskedQuestion {
	asked := make([]*AskedQuestion, len(s.Questions))
	for i := range asked {
		asked[i] = s.AskedQuestion(i + 1)
	}
	return asked
}

// openQuestion returns the question that the step waits on, or nil.
func (s *Step) openQuestion() *Question {
	if last := len(s.Questions) - 1; last >= 0 && s.Questions[last].open() {
		return &s.Questions[last]
	}
	return nil
}

// awaitedAnswerer is zero unless the step has an open question.
func (s *Step) awaitedAnswerer() uuid.UUID {
	if question := s.openQuestion(); question != nil {
		return question.AskedOfID
	}
	return uuid.Nil
}

// replaceQuestion copies the list, which the step shares with the run's earlier state.
func (s *Step) replaceQuestion(question Question) {
	s.Questions = slices.Clone(s.Questions)
	s.Questions[question.Number-1] = question
}

func answerHoldup(askedID uuid.UUID, roster Roster) holdup {
	found := holdup{reason: ForAnswer, memberIDs: []uuid.UUID{askedID}, question: true}
	if !lookUp(roster, askedID).Active {
		found.reason = HolderUnavailable
	}
	return found
}

func describeAnswerHoldup(h holdup, name string) string {
	if h.reason == HolderUnavailable {
		return "it waits for an answer from " + name + ", who is inactive; an editor can answer instead"
	}
	return "it waits for " + name + " to answer a question"
}
