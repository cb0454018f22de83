package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/client"
)

const thinkOpen, thinkClose = "<think>", "</think>"

// finished holds the values of finish_reason by which endpoints say that the model ended its answer itself.
var finished = []string{"stop", "eos", "eos_token", "end_turn", "stop_sequence"}

// completion is the first choice of an endpoint's answer, with what the request cost.
type completion struct {
	text, reasoning, refusal, finishReason string
	// The amounts are zero if the endpoint gave none.
	inputTokens, outputTokens int64
	costUSD                   float64
}

func readCompletion(answer gjson.Result) completion {
	choice, usage := answer.Get("choices.0"), answer.Get("usage")
	message := choice.Get("message")
	c := completion{
		refusal:      message.Get("refusal").Str,
		reasoning:    cmp.Or(message.Get("reasoning_content").Str, message.Get("reasoning").Str),
		finishReason: strings.ToLower(choice.Get("finish_reason").Str),
		inputTokens:  max(usage.Get("prompt_tokens").Int(), 0),
		outputTokens: max(usage.Get("completion_tokens").Int(), 0),
		costUSD:      usage.Get("cost").Num,
	}
	// Most endpoints count cached tokens among the prompt's. One that reports more of them than that does not.
	if cached := usage.Get("prompt_tokens_details.cached_tokens").Int(); cached > c.inputTokens {
		c.inputTokens += cached
	}
	if choice.Get("error").IsObject() {
		c.finishReason = "error"
	}
	content := message.Get("content")
	for _, part := range content.Array() {
		switch part.Get("type").Str {
		case "thinking", "reasoning":
			c.reasoning += cmp.Or(textOf(part.Get("thinking")), part.Get("text").Str)
		case "refusal":
			c.refusal += part.Get("refusal").Str
		}
	}
	thought, text := splitThought(textOf(content))
	c.reasoning, c.text = strings.TrimSpace(c.reasoning+"\n"+thought), text
	return c
}

// textOf returns a string as it is, and of a list of parts those that are text.
func textOf(content gjson.Result) string {
	var text strings.Builder
	for _, part := range content.Array() {
		if part.Type == gjson.String {
			text.WriteString(part.Str)
		} else if kind := part.Get("type").Str; kind == "text" || kind == "output_text" {
			text.WriteString(part.Get("text").Str)
		}
	}
	return text.String()
}

// splitThought takes a model's reasoning off the front of its answer. A tag further in is part of the answer.
func splitThought(content string) (thought, answer string) {
	if rest, opened := strings.CutPrefix(strings.TrimSpace(content), thinkOpen); opened {
		thought, _, _ = strings.Cut(rest, thinkClose)
		_, answer, _ = strings.Cut(content, thinkClose)
		return thought, strings.TrimLeft(answer, " \r\n")
	}
	// Some chat templates put the opening tag in the prompt, which leaves the closing one on a line of its own.
	thought, answer, closed := strings.Cut(content, "\n"+thinkClose+"\n")
	if !closed || strings.Contains(thought, thinkOpen) {
		return "", content
	}
	return thought, strings.TrimLeft(answer, "\r\n")
}

// unfinishedError is an answer that the endpoint broke off, or did not say was whole.
type unfinishedError struct{ reason string }

func (e unfinishedError) Error() string {
	return fmt.Sprintf("the model did not finish its answer (finish_reason %.40q)", cmp.Or(e.reason, "null"))
}

var (
	errPromptCut = errors.New("the endpoint cut the prompt")
	errEmpty     = errors.New("the model's answer is empty")
)

// answerTo returns the text only if the model read the whole prompt and finished its answer.
func (c completion) answerTo(prompt string) (string, error) {
	switch {
	case c.refusal != "":
		return "", client.Permanent(fmt.Errorf("the model refused: %s", c.refusal))
	case c.finishReason == "content_filter":
		return "", client.Permanent(errors.New("the endpoint's content filter withheld the answer"))
	case wasCut(prompt, c.inputTokens):
		return "", fmt.Errorf("%w: the model read %d tokens of about %d or more; give it a longer context (OLLAMA_CONTEXT_LENGTH for Ollama), or give the step less",
			errPromptCut, c.inputTokens, fewestTokens(prompt))
	case c.finishReason == "length":
		return "", fmt.Errorf("the model's answer was cut off after %d tokens; raise --max-output-tokens, or ask for less", c.outputTokens)
	case !slices.Contains(finished, c.finishReason):
		return "", unfinishedError{c.finishReason}
	case strings.TrimSpace(c.text) == "":
		return "", errEmpty
	}
	return c.text, nil
}
