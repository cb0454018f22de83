package definition_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// everyKey uses each key of the format.
const everyKey = `
$schema: definition.schema.json
schema_version: 1
name: All
description: Every key.
input_schema: true
result: {from_step: a, pointer: /url}
steps:
  - {step_id: a, type: agent_task, target: bot, prompt: p, timeout: 1h, output_schema: true}
  - step_id: b
    target_agent_id: bot
    prompt: p
    needs: [a]
    when: "true"
    retry: {max_attempts: 2, backoff: 1s, max_backoff: 1m, max_lost: 0}
    bindings: [{name: x, from_step: a, pointer: /x}, {name: y, from_input: /y}]
  - step_id: r
    type: review
    seats: [{role: approver, member: ana, decision_required: true, position: 1}]
    quorum: [{role: approver, need: 1, group: finance, cast: 1, humans_only: true}]
    exclude: [starter]
    veto: false
    remind: 4h
    wait_for_all: true
    on_changes: {rework: [a], max_rounds: 2}
    on_reject: continue
    on_timeout: approve
    escalate: {after: 1d, to: ben}
  - {step_id: c, prompt: p, target_from: input.who, continue_on_error: true, claim_timeout: 1m}
  - step_id: s
    type: review
    seats: [{role: approver, member_from: input.who}]
    quorum: [{need: any, group_from: input.team, cast: 1}]
    exclude_from: input.who
  - {step_id: built, type: signal, target: ci, timeout: 1h, output_schema: true}
  - {step_id: d1, type: delay, for: 1h}
  - {step_id: d2, type: delay, until: input.at}
  - {step_id: d3, type: delay, window: "* 9 * * *", timezone: Asia/Tokyo}
  - {step_id: each, type: workflow, workflow: child, for_each: {from_step: a, pointer: /list}, max_parallel: 2, on_child_failure: continue}
finally:
  - {step_id: undo, undoes: b, target: bot, prompt: p}
title_from: input.title
issue_from: input.issue
triggers:
  - {name: nightly, as: bot, schedule: "30 2 * * *", timezone: Europe/Paris, input: 1, overlap: allow}
  - {name: pushed, as: bot, webhook: github, when: body.ok, from_body: /issue}
priority: low
concurrency: {key: input.target, limit: 2, from: b, through: c}
`

func editorSchema(t *testing.T) (*jsonschema.Schema, any) {
	t.Helper()
	document, err := jsontext.Value(readFile(t, "..", "..", "docs", "definition.schema.json")).Decode()
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("editor.json", document) != nil {
		t.Fatalf("read the schema: %v", err)
	}
	return compiler.MustCompile("editor.json"), document
}

func loadYAML(t *testing.T, text string) (value any) {
	t.Helper()
	if err := yaml.Load([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func eachMapping(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			eachMapping(item, visit)
		}
	case map[string]any:
		visit(value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			eachMapping(value[key], visit)
		}
	}
}

func TestEditorSchemaAndParserAcceptTheSamples(t *testing.T) {
	schema, _ := editorSchema(t)
	texts := []string{everyKey}
	for _, name := range exampleNames() {
		texts = append(texts, example(t, name))
	}
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(readFile(t, "..", "..", "docs", "definitions.md"), -1) {
		texts = append(texts, block[1])
	}
	for _, text := range texts {
		compile(t, text)
		equal(t, text, schema.Validate(loadYAML(t, text)), nil)
	}
}

func TestEditorSchemaHasTheParsersKeys(t *testing.T) {
	_, document := editorSchema(t)
	published, parsed := map[string]bool{}, map[string]bool{}
	eachMapping(document, func(object map[string]any) {
		if properties, ok := object["properties"].(map[string]any); ok && object["additionalProperties"] == false {
			published[strings.Join(slices.Sorted(maps.Keys(properties)), " ")] = true
		}
	})
	sample := loadYAML(t, everyKey)
	eachMapping(sample, func(object map[string]any) {
		object["zzzzzz"] = 1
		defer delete(object, "zzzzzz")
		_, problems := check(t, string(jsontext.Must(sample)))
		_, keys, _ := strings.Cut(problems[slices.IndexFunc(problems, isError)].Message, "the keys here are ")
		parsed[strings.Join(slices.Sorted(strings.SplitSeq(keys, ", ")), " ")] = true
	})
	equal(t, "keys", published, parsed)
}

// The parser reads looser spellings than the schema, and checks what a schema
// cannot. Apart from those, the two must agree on any one change to a valid definition.
func TestEditorSchemaAgreesWithTheParser(t *testing.T) {
	schema, _ := editorSchema(t)
	beyondSchemas := regexp.MustCompile(`no step is called|no member has|already|this step itself|condition|expression|timezone is|not a valid JSON Schema|shorter than backoff`)
	sample := loadYAML(t, everyKey)
	compare := func(change string, looserSpelling bool) {
		plan, problems := check(t, string(jsontext.Must(sample)))
		accepted := schema.Validate(sample) == nil
		if plan != nil && !accepted && !looserSpelling {
			t.Errorf("%s: only the schema refuses it", change)
		}
		for _, problem := range problems {
			if accepted && isError(problem) && !beyondSchemas.MatchString(problem.Message) {
				t.Errorf("%s: only the parser refuses it: %s", change, problem.Message)
			}
		}
	}
	eachMapping(sample, func(object map[string]any) {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			original := object[key]
			delete(object, key)
			compare("no "+key, false)
			for _, value := range []any{"word", "two words", "/a~2", "90", "1h 30m", "PT90M", "P1M", "all", "review", "watcher", "runner", "reject",
				"feedback", -1, 0, 2, json.Number("1.5"), true, []any{"authors"}, map[string]any{"x": 1}} {
				object[key] = value
				_, isText := value.(string)
				compare(key+": "+string(jsontext.Must(value)), !isText || value == "90" || key == "$schema")
			}
			object[key] = original
		}
	})
}
