package api

import "testing"

const patchFlow = `
input_schema: {properties: {name: {minLength: 3}, age: {type: integer}}, required: [id], additionalProperties: {const: 1}}
steps:
  - {step_id: work, target: writer, prompt: Work., output_schema: {properties: {patch: {contentMediaType: text/x-diff}}}}
  - step_id: check
    type: review
    seats: [{role: reviewer, member: ana}]
    bindings: [{name: patch, from_step: work, pointer: /patch}, {name: id, from_input: /id}]
result: {from_step: work, pointer: /patch}
`

func TestExactValuesKeepTheirTypeAndNameTheirSchema(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", patchFlow)
	run := tm.admin.StartRun("flow", Vars{"id": 1})
	tm.writer.Work(Vars{"patch": "100"}, "")
	tm.ana.Decide(run, "check", "APPROVED", "")

	const exact = "{ json pointer schemaText }"
	got := tm.ana.Run(run, "exactInput "+exact+" exactResult "+exact+" revision { inputSchemaText }"+
		" steps { definition { outputSchemaText } exactOutput "+exact+" context { exactValue "+exact+" } }")
	input, output := got.Get("revision.inputSchemaText").Raw, got.Get("steps.0.definition.outputSchemaText").Raw
	for path, want := range map[string]string{
		"exactInput":                   `["{\"id\":1}","",` + input + `]`,
		"steps.0.exactOutput":          `["{\"patch\":\"100\"}","",` + output + `]`,
		"steps.1.context.0.exactValue": `["\"100\"","/patch",` + output + `]`,
		"steps.1.context.1.exactValue": `["1","/id",` + input + `]`,
		"exactResult":                  `["\"100\"","/patch",` + output + `]`,
	} {
		expect(t, got, path+".@values", want)
	}
}

func TestARefusedValueListsEveryPlaceThatFails(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", patchFlow)
	answer := tm.admin.TryMutate("startRun", Vars{"workflowId": "flow", "input": Vars{"name": "a", "age": 1.5, "a/b": 2}}, "__typename")
	refused(t, answer, "INVALID_INPUT")
	expect(t, answer.Result, "errors.0.extensions.problems.#.[path,message]", `[["/id","is required"],["/a~1b","must be 1"],`+
		`["/age","must be a whole number"],["/name","must have at least 3 characters, not 1"]]`)
}
