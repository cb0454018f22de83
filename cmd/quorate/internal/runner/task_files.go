package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/client"
)

// optionalVariables are set for some tasks only, so a command must not inherit them from an outer worker's task.
var optionalVariables = []string{
	"QUORATE_OUTPUT_SCHEMA_FILE", "QUORATE_PREVIOUS_ERROR_FILE", "QUORATE_QUESTION_FILE",
	"QUORATE_ANSWER_FILE", "QUORATE_ANSWERS_FILE", "QUORATE_CHECKPOINT_FILE",
}

// describe writes the task's files into folder and returns the variables that tell the command about it.
func describe(task *client.Task, folder string) ([]string, error) {
	whole, err := json.Marshal(task)
	if err != nil {
		return nil, err
	}
	variables := []string{
		"QUORATE_TASK_ID=" + task.TaskID,
		"QUORATE_IDEMPOTENCY_KEY=" + task.IdempotencyKey,
		"QUORATE_TASK_KIND=" + string(task.Kind),
		"QUORATE_ATTEMPT=" + strconv.Itoa(task.Attempt),
		"QUORATE_RUN_ID=" + task.StepRun.Run.ID,
		"QUORATE_STEP_ID=" + task.StepRun.StepID,
		"QUORATE_USAGE_FILE=" + filepath.Join(folder, usageFile),
		"QUORATE_PROGRESS_FILE=" + filepath.Join(folder, progressFile),
	}
	write := func(variable, name string, content []byte) {
		path := filepath.Join(folder, name)
		err = errors.Join(err, os.WriteFile(path, content, 0o600))
		variables = append(variables, variable+"="+path)
	}
	write(TaskFileVariable, "task.json", whole)
	write("QUORATE_INSTRUCTIONS_FILE", "instructions.txt", []byte(task.AgentRevision.Instructions))
	if task.OutputSchema != nil {
		write("QUORATE_OUTPUT_SCHEMA_FILE", "output-schema.json", task.OutputSchema)
	}
	if task.PreviousError != "" {
		write("QUORATE_PREVIOUS_ERROR_FILE", "previous-error.txt", []byte(task.PreviousError))
	}
	if task.Kind == client.TaskWork {
		variables = append(variables, "QUORATE_QUESTION_FILE="+filepath.Join(folder, questionFile))
	}
	if answers := task.Answers(); len(answers) > 0 {
		write("QUORATE_ANSWER_FILE", "answer", fileText(answers[len(answers)-1].Answer))
		write("QUORATE_ANSWERS_FILE", "answers.json", marshal(answers))
	}
	if checkpoint := task.Checkpoint(); checkpoint != nil {
		write("QUORATE_CHECKPOINT_FILE", "checkpoint", fileText(checkpoint))
	}
	receipts, runIDs := receiptLines(task)
	write("QUORATE_RECEIPTS_FILE", "receipts.jsonl", receipts)
	contextDir := filepath.Join(folder, "context")
	variables = append(variables, "QUORATE_REVIEW_RUN_IDS="+strings.Join(runIDs, ","), "QUORATE_CONTEXT_DIR="+contextDir)
	return variables, errors.Join(err, writeContext(task, contextDir))
}

// receiptLines returns a task's receipts, one on each line, and the runs that they may be from: the task's own, then any that it retries.
func receiptLines(task *client.Task) (lines []byte, runIDs []string) {
	runIDs = []string{task.StepRun.Run.ID}
	for _, receipt := range task.Receipts {
		lines = append(append(lines, receipt.Envelope...), '\n')
		if !slices.Contains(runIDs, receipt.RunID) {
			runIDs = append(runIDs, receipt.RunID)
		}
	}
	return lines, runIDs
}

// writeContext makes a folder with a file for each context item, which holds exactly the text that a receipt has the digest of.
// An item whose name cannot be a file's is left out.
func writeContext(task *client.Task, folder string) error {
	err := os.Mkdir(folder, 0o700)
	for _, item := range task.Context {
		if !filepath.IsLocal(item.Name) || item.Name == "." || strings.ContainsAny(item.Name, "/\\\x00") || len(item.Name) > 255 {
			continue
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, item.Name), fileText(item.Value), 0o600))
	}
	return err
}

// fileText is a string's own text, and the JSON of any other value.
func fileText(value json.RawMessage) []byte {
	var text string
	if bytes.HasPrefix(value, []byte(`"`)) && json.Unmarshal(value, &text) == nil {
		return []byte(text)
	}
	return value
}
