package runner

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestAnswerIsToldFromReasoning(t *testing.T) {
	for message, want := range map[string]struct{ text, reasoning string }{
		`{"content": " Yes.\n"}`:                             {" Yes.\n", ""},
		`{"content": "\n<think>\nHm.\n</think>\n\nYes.\n"}`:  {"Yes.\n", "Hm."},
		`{"content": "Hm.\n</think>\n\nYes."}`:               {"Yes.", "Hm."},
		`{"content": "<think>Hm, and then"}`:                 {"", "Hm, and then"},
		`{"content": "Write <think>\nso\n</think>\nfirst."}`: {"Write <think>\nso\n</think>\nfirst.", ""},
		`{"content": "End with </think>."}`:                  {"End with </think>.", ""},
		`{"content": "Yes.", "reasoning_content": "Hm."}`:    {"Yes.", "Hm."},
		`{"content": null, "reasoning": "Hm."}`:              {"", "Hm."},
		`{"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}, {"type": "text", "text": "Ye"}, {"type": "text", "text": "s."}]}`: {"Yes.", "Hm."},
		`{"content": [{"type": "reasoning", "text": "Hm."}, {"type": "image_url"}, {"type": "text", "text": "Yes."}]}`:                                       {"Yes.", "Hm."},
	} {
		if got := readCompletion(gjson.Parse(`{"choices": [{"message": ` + message + `}]}`)); got.text != want.text || got.reasoning != want.reasoning {
			t.Errorf("%s gave %+v", message, got)
		}
	}
}

func TestOnlyAFinishedAnswerIsOne(t *testing.T) {
	for reason, whole := range map[string]bool{
		`"stop"`: true, `"STOP"`: true, `"eos"`: true, `"end_turn"`: true,
		`"abort"`: false, `"error"`: false, `"tool_calls"`: false, `"whatever"`: false, `""`: false, `null`: false, `7`: false,
		`"stop", "error": {"code": 502}`: false,
	} {
		_, err := readCompletion(gjson.Parse(`{"choices": [{"message": {"content": "Half"}, "finish_reason": ` + reason + `}]}`)).answerTo("Work.")
		if (err == nil) != whole {
			t.Errorf("finish_reason %s gave %v", reason, err)
		}
	}
}

func TestCutPromptIsToldFromADenseOne(t *testing.T) {
	prose := strings.Repeat("It was a bright day, and the work went well. ", 400)
	for name, test := range map[string]struct {
		prompt, usage string
		cut           bool
	}{
		"half of it":          {prose, `{"prompt_tokens": 2050}`, true},
		"all of it":           {prose, `{"prompt_tokens": 4400}`, false},
		"no count":            {prose, `null`, false},
		"cached, and apart":   {prose, `{"prompt_tokens": 40, "prompt_tokens_details": {"cached_tokens": 4360}}`, false},
		"long runs of a sign": {strings.Repeat(strings.Repeat("=", 80)+"\n"+strings.Repeat(" ", 120), 1000), `{"prompt_tokens": 3000}`, false},
		"with no spaces":      {strings.Repeat("这份合同由双方共同签署。", 1000), `{"prompt_tokens": 2050}`, true},
		"short":               {"Say hello to everyone here.", `{"prompt_tokens": 1}`, false},
	} {
		if got := wasCut(test.prompt, readCompletion(gjson.Parse(`{"usage": `+test.usage+`}`)).inputTokens); got != test.cut {
			t.Errorf("%s: cut is %v, with at least %d tokens", name, got, fewestTokens(test.prompt))
		}
	}
}
