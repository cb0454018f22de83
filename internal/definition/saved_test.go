package definition_test

import (
	"strings"
	"testing"
)

const cleanYAML = `steps:
  - step_id: draft
    type: human_task
    target: ana
    prompt: |
      Write it.
      Be brief.
  - step_id: gate
    type: review
    needs: [draft]
    seats: [{role: reviewer, member: ben, decision_required: true}]
    quorum: [{role: reviewer, need: 2, group: finance, humans_only: true}]
    exclude: [starter]
    on_changes: {rework: [draft], max_rounds: 3}
`

const cleanJSON = `{
  "steps": [
    {"step_id": "draft", "type": "human_task", "target": "ana", "prompt": "Write it.\nBe brief.\n"},
    {"step_id": "gate", "type": "review", "needs": ["draft"],
     "seats": [{"role": "reviewer", "member": "ben", "decision_required": true}],
     "quorum": [{"role": "reviewer", "need": 2, "group": "finance", "humans_only": true}],
     "exclude": ["starter"], "on_changes": {"rework": ["draft"], "max_rounds": 3}}
  ]
}
`

func TestTextAsPeopleSaveIt(t *testing.T) {
	edit := func(text string, pairs ...string) string {
		for i := 0; i < len(pairs); i += 2 {
			if !strings.Contains(text, pairs[i]) {
				t.Fatalf("nothing to replace: %q", pairs[i])
			}
			text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
		}
		return text
	}
	want := meaning(t, compile(t, cleanYAML))
	for name, text := range map[string]string{
		"JSON":                         cleanJSON,
		"JSON with tabs":               "\t" + edit(cleanJSON, "  ", "\t", ": ", ":\t"),
		"JSON with comments":           "// gate\n" + edit(cleanJSON, `"ana",`, `"ana", /* lead */`, "3}}", "3,}}, # last"),
		"JSON that ends in a comment":  edit(cleanJSON, `"ana",`, `"ana", "x-url": "a//b#c", /* " [ */`) + "// end\u2028",
		"YAML that opens as JSON does": edit(cleanJSON, `"ana"`, `ana, x-url: 'a//b'`),
		"JSON as a YAML document":      "---\n" + edit(cleanJSON, "  ", "\t") + "...\n",
		"JSON with escapes":            edit(cleanJSON, `"ana"`, `"\u0061na", "x-\/": "\ud83d\ude00"`, ": 3", ": 3.0"),
		"JSON with nulls":              edit(cleanJSON, `"ana",`, `"ana", "when": null, "quorum": null, "retry": {"backoff": null},`),
		"JSON for an editor":           edit(cleanJSON, `"steps"`, `"$schema": "definition.schema.json", "schema_version": "1", "steps"`),
		"leading ---":                  "---\n" + cleanYAML,
		"a directive":                  "%YAML 1.2\n---\n" + cleanYAML,
		"trailing ...":                 cleanYAML + "...\n",
		"trailing ---":                 cleanYAML + "---\n# no more\n",
		"comments":                     "# Head\n\n" + edit(cleanYAML, "target: ana", "target: ana\t# lead\n# aside"),
		"anchors and merge keys":       "x-a: &a {type: review, stepId: other}\nx-b: &b {type: agent_task, x-who: &who ben}\n" + edit(cleanYAML, "    type: review", "    <<: [*a, *b]", "member: ben", "member: *who"),
		"space around values":          edit(cleanYAML, "id: draft", `id: " draft "`, "ana", `"ana "`, "type: review", `type: " review"`, "[draft]", `["draft "]`, "finance", "' finance'"),
		"letter case in values":        edit(cleanYAML, "ana", "ANA", "human_task", "Human_Task", "reviewer", "REVIEWER", "finance", "Finance", "starter", "Starter", "true", "TRUE"),
		"other spellings of keys":      edit(cleanYAML, "steps", "STEPS", "step_id", "Step-ID", "on_changes", "onChanges", "max_rounds", "max-rounds", "target", "targetAgentId"),
		"one value for a list":         edit(cleanYAML, "[", "", "]", ""),
		"empty optional keys":          "result:\ninput_schema: {}\nname: ''\n" + edit(cleanYAML, "needs: [draft]", "needs:\n    when: ''\n    bindings: []\n    timeout: ~\n    escalate: {}\n    veto: null\n    target:"),
		"quoted numbers and flags":     edit(cleanYAML, "2", `"2"`, "3", "' 3'", "true", `"true"`),
		"yes for true":                 edit(cleanYAML, "true", "yes"),
		"x- keys":                      edit(cleanYAML, "max_rounds", "x-why: [1], max_rounds", "member:", "X-Note: a, member:"),
		"a member by ID":               edit(cleanYAML, "ana", who("ana").NodeID()),
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, "plan", meaning(t, compile(t, text)), want)
			for _, eol := range []string{"\r\n", "\r"} {
				equal(t, "plan with other line ends", meaning(t, compile(t, "\uFEFF"+edit(text, "\n", eol))), want)
			}
		})
	}
}

func TestTextStaysAsTyped(t *testing.T) {
	for _, typed := range []string{"1.10", "No", "007", "1e3", "0x1F", "2026-01-02", "TRUE", "1_000", ".inf", "étape"} {
		step := compile(t, "steps:\n- step_id: "+typed+"\n  prompt: "+typed).Steps[0]
		equal(t, "ID and prompt", [2]string{step.ID, step.Prompt}, [2]string{typed, typed})
	}
	equal(t, "a JSON number", compile(t, `{"steps": [{"step_id": 1.10, "prompt": "p"}]}`).Steps[0].ID, "1.10")
	const pasted = "one\u2028two\u0085three\u2029four"
	equal(t, "pasted separators", compile(t, "steps:\n- prompt: "+pasted+"\n  step_id: a").Steps[0].Prompt, pasted)
}
