package definition_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

// repeat joins n copies of a format, with each copy's number for %N and the next for %M.
func repeat(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("%N", fmt.Sprint(i), "%M", fmt.Sprint(i+1)).Replace(format))
	}
	return out.String()
}

func nested(depth int, inner string) string {
	return strings.Repeat("[", depth) + inner + strings.Repeat("]", depth)
}

func chain(steps int) string {
	return "steps:\n- {step_id: s0, target: bot, prompt: p}\n" + repeat(steps-1,
		"- {step_id: s%M, target: bot, prompt: p, when: steps.s%N.output.ok, output_schema: {required: [k%N]}, bindings: {name: x, from_step: s0}}\n")
}

func TestLimits(t *testing.T) {
	const size, depth = "max-definition-bytes", "max-json-depth"
	atLimit := task("x-a: a")
	atLimit += strings.Repeat("\n", limits.Default().DefinitionBytes-len(atLimit))
	for name, c := range map[string]struct{ text, limit string }{
		"1 MiB":                         {atLimit, ""},
		"one byte more":                 {atLimit + "\n", size},
		"doubling aliases":              {"x-0: &a0 []\n" + repeat(100, "x-%M: &a%M [*a%N, *a%N]\n"), size},
		"doubling merges":               {"x-0: &a0 {a: 1}\n" + repeat(100, "x-%M: &a%M {<<: [*a%N, *a%N]}\n"), size},
		"long text, often":              {"x-a: &a " + strings.Repeat("a", 1<<16) + "\nx-b: [" + strings.Repeat("*a,", 16) + "]", size},
		"YAML 128 deep":                 {task() + "x-a: " + nested(127, ""), ""},
		"YAML 129 deep":                 {task() + "x-a: " + nested(128, ""), depth},
		"JSON 128 deep":                 {`{"steps": {"step_id": "a", "prompt": "p"}, "x-a": ` + nested(127, "") + "}", ""},
		"JSON 129 deep":                 {nested(129, ""), depth},
		"brackets to the end":           {strings.Repeat("[", 1<<20), depth},
		"JSON brackets after a comment": {`{"a": /* " */` + strings.Repeat("[", 1<<19), depth},
		"dashes to the end":             {strings.Repeat("- ", 1<<19), depth},
		"depth through an alias":        {"x-a: &a " + nested(100, "") + "\nx-b: " + nested(100, "*a"), depth},
	} {
		result, err := compiler.Compile(c.text, limits.Default(), lookup)
		plan, problems := result.Plan, result.Problems
		refusal, refused := errors.AsType[*fault.Error](err)
		if c.limit == "" && plan == nil || c.limit != "" && (!refused || refusal.Code != fault.LimitExceeded || refusal.Extensions["limit"] != c.limit) {
			t.Errorf("%s: got %v and %q, want the limit %q", name, err, show(problems), c.limit)
		}
	}
}

func TestBoundsOfTheFormat(t *testing.T) {
	plan := stored(t, compile(t, chain(500)))
	equal(t, "the first step is upstream of the last", plan.Upstream(0, 499), true)
	for want, text := range map[string]string{
		"at most 500 steps":        chain(501),
		"up to 100 letters":        "steps: {prompt: p, target: bot, step_id: " + strings.Repeat("a", 101) + "}",
		"at most 2000 characters":  task("when: " + strings.Repeat("true && ", 250) + "true"),
		"recursion limit":          task("when: " + strings.Repeat("(", 900) + "true" + strings.Repeat(")", 900)),
		"at most 2000 objects":     task("output_schema: {allOf: [" + strings.Repeat("{},", 2000) + "]}"),
		"200000 characters in all": "x-a: &a " + strings.Repeat("true && ", 240) + "true\nsteps:\n" + repeat(110, "- {step_id: s%N, target: bot, prompt: p, when: *a}\n"),
		"builds at most 12 lists":  task("when: input" + strings.Repeat(".map(x, [x])", 7) + " == []"),
		"booleans in all":          "steps:\n" + repeat(26, "- {step_id: s%N, target: bot, prompt: p, output_schema: {title: t%N, enum: ["+strings.Repeat("{},", 1990)+"]}}\n"),
		"1000 bytes in all":        task("output_schema: {properties: {" + strings.Repeat("k", 1000) + ": {}}}"),
		"or smaller counts":        task(`when: input.matches("(?i)` + strings.Repeat("[B-\U0001e942]", 30) + `")`),
		"patterns are too large":   task("output_schema: {allOf: [" + repeat(150, "{pattern: '%Na{1000}b{1000}'},") + "]}"),
	} {
		if _, problems := check(t, text); len(problems) == 0 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("got %.300q, want %q", show(problems), want)
		}
	}
}

func TestProblemsAreBounded(t *testing.T) {
	_, problems := check(t, task()+repeat(1500, strings.Repeat("k", 500)+"%N: 1\n"))
	equal(t, "problems", len(problems), 1001)
	equal(t, "the last", show(problems)[1000], "ERROR -  500 more errors not listed")
	if first := show(problems)[0]; len(first) > 500 {
		t.Errorf("the first is %d bytes", len(first))
	}
}

// BenchmarkCompile has each shape at two sizes: MB/s should hold.
func BenchmarkCompile(b *testing.B) {
	for name, shape := range map[string]func(scale int) string{
		"steps":    func(n int) string { return chain(50 * n) },
		"bindings": func(n int) string { return task("bindings:\n" + repeat(2500*n, "  - {name: n%N, from_input: /a}\n")) },
		"mistakes": func(n int) string { return task() + repeat(8000*n, "key%N: 1\n") },
		"json":     func(n int) string { return `{"x-a": [` + strings.Repeat(`{"a":1},`, 13000*n) + "1]}" },
	} {
		for _, scale := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%d", name, scale), func(b *testing.B) {
				text := shape(scale)
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					check(b, text)
				}
			})
		}
	}
}
