// Package runner does tasks with a command or a model.
package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/quorate-project/quorate/client"
)

// OutputMode says how to read the answer to a task that has no schema.
type OutputMode string

// The modes. The zero value means OutputText.
const (
	// OutputText keeps the answer exactly.
	OutputText OutputMode = "TEXT"
	OutputJSON OutputMode = "JSON"
	// OutputLine takes the last line that is not blank, without the space around it.
	OutputLine OutputMode = "LINE"
)

const (
	// excerptRunes is how much of a wrong answer an error quotes.
	excerptRunes    = 200
	schemaWantsJSON = "the task has an output schema"
)

// outputOf turns an answer into a task's output: JSON where there is a schema, else as mode says.
// For a schema of type string, the answer may be the text itself or a JSON string.
func outputOf(task *client.Task, answer string, mode OutputMode) (any, error) {
	if task.OutputSchema == nil {
		return mode.read(answer)
	}
	value, err := parseJSON(answer, schemaWantsJSON)
	var schema struct{ Type string }
	if json.Unmarshal(task.OutputSchema, &schema) == nil && schema.Type == "string" && !bytes.HasPrefix(value, []byte(`"`)) {
		return answer, nil
	}
	return value, err
}

func (mode OutputMode) read(answer string) (any, error) {
	switch mode {
	case OutputJSON:
		return parseJSON(answer, "the worker runs with --output json")
	case OutputLine:
		if answer = lastLine(answer); answer == "" {
			return nil, errors.New("the worker runs with --output line, but the answer is blank")
		}
	}
	return answer, nil
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return strings.TrimSpace(text[strings.LastIndexAny(text, "\r\n")+1:])
}

// labelOf names a task's run and step in the worker's own output.
func labelOf(task *client.Task) string { return task.StepRun.Run.ID + " " + task.StepRun.StepID }

// parseJSON also accepts the Markdown fence that models put around JSON. Its error begins with why JSON is wanted.
func parseJSON(answer, why string) (json.RawMessage, error) {
	text := strings.TrimSpace(strings.TrimPrefix(answer, "\uFEFF"))
	if inside, fenced := strings.CutPrefix(text, "```"); fenced && strings.HasSuffix(inside, "```") {
		text = strings.TrimPrefix(strings.TrimSuffix(inside, "```"), "json")
	}
	var value json.RawMessage
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return nil, fmt.Errorf("%s, but the answer is not JSON (%w); it begins %.*q", why, err, excerptRunes, answer)
	}
	return value, nil
}
