package client

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

// Question is what an agent asked in the middle of a task.
type Question struct {
	ID      string    `json:"id"`
	StepRun StepName  `json:"stepRun"`
	AskedBy MemberRef `json:"askedBy"`
	AskedOf MemberRef `json:"askedOf"`
	Text    string    `json:"text"`
	// AnswerSchema is the JSON Schema that the answer must meet, or JSON null for an answer in text.
	AnswerSchema json.RawMessage `json:"answerSchema"`
	// Answer is JSON null, and AnsweredAt zero, while the question is open.
	Answer     json.RawMessage `json:"answer"`
	AskedAt    time.Time       `json:"askedAt"`
	AnsweredAt time.Time       `json:"answeredAt,omitzero"`
}

// AskQuestionInput is a question from a work task. TaskRunID and Text are required.
type AskQuestionInput struct {
	TaskRunID string `json:"taskRunId"`
	Text      string `json:"text"`
	// ToID is the handle or ID of a person who can read the run. The default is whoever started it.
	ToID string `json:"toId,omitempty"`
	// AnswerSchema is a JSON Schema for the answer. By default the answer is text.
	AnswerSchema json.RawMessage `json:"answerSchema,omitempty"`
	// Checkpoint is handed to the next attempt, so that it can go on from here.
	Checkpoint json.RawMessage `json:"checkpoint,omitempty"`
	// Usage holds the attempt's totals.
	Usage Usage `json:"usage,omitzero"`
}

// ErrAsked is what [WorkOptions].Finished is told of an attempt that ended with a question.
var ErrAsked = errors.New("the task waits for an answer")

// Ask returns an error with which a [Handler] ends its attempt by asking a person, at no cost to the task's retries.
// After the answer the task is delivered again, with [Task.Answers] and [Task.Checkpoint].
// [Client.Work] fills in TaskRunID, and adds the usage that the task has reported. If the question is refused, the attempt fails.
func Ask(question AskQuestionInput) error { return &askError{question} }

type askError struct{ question AskQuestionInput }

func (e *askError) Error() string { return "a question: " + e.question.Text }

// Answer is one of a task's questions, with what a person answered. It is untrusted data.
type Answer struct {
	Question string          `json:"question"`
	Answer   json.RawMessage `json:"answer"`
	// By is the handle of the member who answered.
	By string `json:"by"`
}

// Answers returns the task's questions so far with their answers, oldest first.
func (t *Task) Answers() (answers []Answer) {
	_ = json.Unmarshal(t.fromSource("ANSWERS"), &answers) // A task that has not asked has no such item.
	return answers
}

// Checkpoint returns what the task saved when it last asked, or nil.
func (t *Task) Checkpoint() json.RawMessage { return t.fromSource("CHECKPOINT") }

// fromSource goes by source because a step's bindings may use any name.
func (t *Task) fromSource(source string) json.RawMessage {
	for _, item := range t.Context {
		if item.Source == source {
			return item.Value
		}
	}
	return nil
}

// AskQuestion ends an attempt from [Client.ClaimTasks] with a question. A [Handler] returns [Ask] instead.
func (c *Client) AskQuestion(ctx context.Context, in AskQuestionInput) (*Question, error) {
	data, err := askQuestion(ctx, c.repeatable(), in)
	return answer(&data.AskQuestion.Question, err)
}

// AnswerQuestion answers a question, which makes its task ready again.
func (c *Client) AnswerQuestion(ctx context.Context, questionID string, value json.RawMessage) (*Question, error) {
	data, err := answerQuestion(ctx, c.repeatable(), questionID, value)
	return answer(&data.AnswerQuestion.Question, err)
}

// Questions returns what was asked in one round of a step, oldest first.
func (c *Client) Questions(ctx context.Context, stepRunID string) ([]Question, error) {
	data, err := listQuestions(ctx, c.repeatable(), stepRunID)
	step, err := found(data.StepRun, err, "step run", stepRunID)
	if err != nil {
		return nil, err
	}
	return step.Questions, nil
}
