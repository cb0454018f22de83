package api

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/app"
)

func TestStoredValuesAreBounded(t *testing.T) {
	tm := newTeam(t, func(config *app.Config) { config.Limits.Seats = 3 })
	tm.admin.Publish("flow", reviewThenPublish(threeApprovers))
	run := tm.admin.StartRun("flow", nil)
	text := func(bytes int) string { return strings.Repeat("x", bytes) }
	nested := func(depth int) json.RawMessage {
		return json.RawMessage(strings.Repeat("[", depth) + strings.Repeat("]", depth))
	}
	for _, c := range []struct {
		setting, field, key string
		input               Vars
		most, more          any
	}{
		{"max-payload-bytes", "startRun", "input", Vars{"workflowId": "flow"}, text(4<<20 - 2), text(4<<20 - 1)},
		{"max-json-depth", "startRun", "input", Vars{"workflowId": "flow"}, nested(128), nested(129)},
		{"max-name-bytes", "startRun", "title", Vars{"workflowId": "flow"}, text(255), text(256)},
		{"max-name-bytes", "startRun", "issueId", Vars{"workflowId": "flow"}, text(255), text(256)},
		{"max-name-bytes", "startRun", "idempotencyKey", Vars{"workflowId": "flow"}, text(255), text(256)},
		{"max-name-bytes", "createUser", "handle", Vars{}, text(255), text(256)},
		{"max-comment-bytes", "supersedeDecisions", "reason", Vars{"runId": run}, text(64 << 10), text(64<<10 + 1)},
		{"max-definition-bytes", "createWorkflow", "definition", Vars{"name": "large"}, oneStep + " #" + text(1<<20-len(oneStep)-2), oneStep + " #" + text(1<<20)},
		{"max-seats", "addSeat", "role", Vars{"runId": run, "holderId": "admin"}, nil, "WATCHER"},
	} {
		c.input[c.key] = c.more
		refused(t, tm.admin.TryMutate(c.field, c.input, "__typename"), "LIMIT_EXCEEDED", c.setting)
		if c.input[c.key] = c.most; c.most != nil {
			refused(t, tm.admin.TryMutate(c.field, c.input, "__typename"), "")
		}
	}
	refused(t, tm.ana.Try("{ runs(first: 501) { nodes { id } } }", nil), "LIMIT_EXCEEDED", "max-page-size")
}

func TestPayloadsOfOneAnswerAreBounded(t *testing.T) {
	tm := newTeam(t, func(config *app.Config) { config.HTTP.MaxAnswerBytes = 1 << 20 })
	tm.admin.Publish("flow", oneStep)
	for range 8 {
		tm.ana.StartRun("flow", strings.Repeat("x", 300<<10))
	}
	refused(t, tm.ana.Try("{ runs { nodes { input } } }", nil), "LIMIT_EXCEEDED", "max-answer-bytes")
	expect(t, tm.ana.Do("{ runs(first: 2) { nodes { input } } }", nil), "runs.nodes.#", "2")
}
