// Package runner does tasks with a command or a model.
package runner

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/quorate-project/quorate/client"
)

// excerptRunes is how much of a wrong answer an error quotes.
const excerptRunes = 200

// outputOf turns an answer into a task's output: JSON where there is a schema, else the text as it is.
// For a schema of type string, the answer may be the text itself or a JSON string.
func outputOf(task *client.Task, answer string) (any, error) {
	if task.OutputSchema == nil {
		return answer, nil
	}
	value, err := parseJSON(answer)
	var schema struct{ Type string }
	if json.Unmarshal(task.OutputSchema, &schema) == nil && schema.Type == "string" && !bytes.HasPrefix(value, []byte(`"`)) {
		return answer, nil
	}
	return value, err
}

// parseJSON also accepts the Markdown fence that models put around JSON.
func parseJSON(answer string) (json.RawMessage, error) {
	text := strings.TrimSpace(strings.TrimPrefix(answer, "\uFEFF"))
	if inside, fenced := strings.CutPrefix(text, "```"); fenced && strings.HasSuffix(inside, "```") {
		text = strings.TrimPrefix(strings.TrimSuffix(inside, "```"), "json")
	}
	var value json.RawMessage
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return nil, fmt.Errorf("the task has an output schema, but the answer is not JSON (%w); it begins %.*q", err, excerptRunes, answer)
	}
	return value, nil
}
