package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/quorate-project/quorate/client"
)

type askArguments struct {
	TaskRunID    string          `json:"taskRunId"`
	Text         string          `json:"text" jsonschema:"the question, with all that the person needs to answer it"`
	ToID         string          `json:"toId,omitempty" jsonschema:"the handle of a person who can read the run; whoever started it by default"`
	AnswerSchema json.RawMessage `json:"answerSchema,omitempty" jsonschema:"a JSON Schema for the answer; text by default"`
	Checkpoint   json.RawMessage `json:"checkpoint,omitempty" jsonschema:"what you have done so far; the next attempt has nothing else of this one"`
	Usage        usageArgument   `json:"usage,omitzero" jsonschema:"this attempt's totals, if you know them"`
}

type answerArguments struct {
	QuestionID string          `json:"questionId" jsonschema:"from the questions of get_step_run"`
	Answer     json.RawMessage `json:"answer" jsonschema:"any JSON value that meets the question's answerSchema; a string if it has none"`
}

func (t *tools) addQuestionTools(server *mcp.Server) {
	add(server, writes("ask_question", "Ask a person something that a claimed WORK task cannot go on without. "+
		"It ends this attempt. After the answer, claim_task gives the task again, with the answer and the checkpoint in its message."),
		func(ctx context.Context, in askArguments) (any, error) {
			return t.api.AskQuestion(ctx, client.AskQuestionInput{
				TaskRunID: in.TaskRunID, Text: in.Text, ToID: in.ToID, AnswerSchema: in.AnswerSchema, Checkpoint: in.Checkpoint, Usage: client.Usage(in.Usage),
			})
		})
	add(server, writes("answer_question", "Answer an agent's question in this member's name. Read it with get_step_run first."),
		func(ctx context.Context, in answerArguments) (any, error) {
			return t.api.AnswerQuestion(ctx, in.QuestionID, in.Answer)
		})
}
