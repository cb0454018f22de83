package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/quorate-project/quorate/client"
)

const (
	questionFile = "question"
	// maxQuestionBytes is above the server's own limits on a question and its checkpoint.
	maxQuestionBytes = 16 << 20
)

// questionIn returns client.Ask for the question that a command has left in a file, or nil if it left none.
// The file holds the question's text, or a JSON object with that text and more.
func questionIn(path string) error {
	content, err := readBounded(path, maxQuestionBytes)
	if content = bytes.TrimSpace(content); err != nil || len(content) == 0 {
		return about("QUORATE_QUESTION_FILE", err)
	}
	if content[0] != '{' {
		return client.Ask(client.AskQuestionInput{Text: string(content)})
	}
	var question struct {
		Text, ToID               string
		AnswerSchema, Checkpoint json.RawMessage
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&question); err == nil && decoder.InputOffset() < int64(len(content)) {
		err = errors.New("something follows the object")
	}
	if err != nil {
		return about("QUORATE_QUESTION_FILE", fmt.Errorf("it begins with {, but is not one object with text, and optionally toId, answerSchema and checkpoint: %w", err))
	}
	return client.Ask(client.AskQuestionInput{Text: question.Text, ToID: question.ToID, AnswerSchema: question.AnswerSchema, Checkpoint: question.Checkpoint})
}
