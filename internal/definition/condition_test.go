package definition_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// condition compiles source at a step that follows a and sign-off, but not aside.
func condition(t *testing.T, source string) *definition.Condition {
	t.Helper()
	return stored(t, compile(t, `steps:
- {step_id: a, prompt: p}
- {step_id: aside, prompt: p}
- {step_id: sign-off, type: review, needs: a}
- {step_id: last, prompt: p, when: `+strconv.Quote(source)+"}")).Steps[3].When
}

func TestConditions(t *testing.T) {
	steps := map[string]definition.StepState{
		"a":        {Status: "SKIPPED"},
		"sign-off": {Status: "SUCCEEDED", Output: jsontext.Value(`{"outcome": "approved", "decisions": [{"by": "ana"}]}`)},
	}
	doubled := "[[1]]" + strings.Repeat(".map(x, ["+strings.Repeat("x,", 100)+"x])", 5)
	shorter := "[1]" + strings.Repeat(".map(x, ["+strings.Repeat("x,", 100)+"x])", 4)
	longText := strconv.Quote(strings.Repeat("a", 1<<20))
	const tooMuch = "the condition takes too much work"
	for _, c := range []struct{ source, input, want string }{
		{"input.amount > 200", `{"amount": 250.5}`, "true"},
		{"input.amount > 200", `{"amount": 250}`, "true"},
		{"input.amount > 200", `{"amount": 2e2}`, "false"},
		{"input.amount >= 200.5", `{"amount": 200}`, "false"},
		{"input.amount == 200 && input.amount in [100, 200]", `{"amount": 200.0}`, "true"},
		{"input.price * input.count + 1 == 6 && input.count * 0.5 == 1 && input.price - 1 < 5 / 2", `{"price": 2.5, "count": 2}`, "true"},
		{"input == 9007199254740993", "9007199254740992", "false"},
		{"input == 18446744073709551615u && input > 0", "18446744073709551615", "true"},
		{"input > 1", "1e999999999", "true"},
		{"size(input) > 1.5 && input[0] + input[1] == 'ab' && input != ['a']", `["a", "b"]`, "true"},
		{"input == null && steps.a.output == null && steps.a.status == 'SKIPPED'", "", "true"},
		{"steps['sign-off'].output.decisions.exists(d, d.by == 'ana')", "", "true"},
		{"has(input.urgent) && input.urgent", "{}", "false"},
		{"input.?urgent.orValue(true) && !('urgent' in input)", "{}", "true"},
		{"input.matches('^a+$') && matches(input, 'aa')", `"aaa"`, "true"},
		{"input.map(x, x + 1).filter(x, x > 2) == [3]", "[1, 2]", "true"},
		{"False", "", "false"},
		{"input.trim().lowerAscii() == 'yes'", `" Yes\n"`, "true"},
		{"input.split(',').map(s, s.replace('a', 'b')).join('+') == 'b+c' && input.indexOf('c') == 2 && input.substring(2).reverse() == 'c'", `"a,c"`, "true"},
		{"'%s: %.2f'.format([input[0], input[1]]) == 'a: 2.00'", `["a", 2]`, "true"},
		{"input.sort() == [1, 2, 2.5] && input.sortBy(n, -n)[0] == 2.5 && input.reverse().slice(0, 1) == [1]", "[2, 2.5, 1]", "true"},
		{"input.flatten().distinct() == lists.range(2) && input[0].hasAny([1, 7])", "[[0, 1], [1]]", "true"},
		{"math.greatest(input) == 2.5 && math.least(input[0], 3) == 2 && math.abs(-input[0]) == 2", "[2, 2.5]", "true"},
		{"input.all(n, math.ceil(n) == 3.0 && math.sqrt(n) < 2)", "[3, 2.5]", "true"},
		{"input.trim() == 'a'", "1", "no such overload"},
		{"input.sort() == []", `"a"`, "no such overload"},
		{"math.bitAnd(input, 1) == 1", `"a"`, "no such overload"},
		{"input.replace('', input) == '' || true", longText, tooMuch},
		{"input.split('').size() > 0", longText, tooMuch},
		{"input.indexOf(input.substring(500000) + 'b') > 0", longText, tooMuch},
		{"lists.range(100000).map(n, 'a').join(input) == ''", longText, tooMuch},
		{"lists.range(5000).distinct() == []", "", tooMuch},
		{"lists.range(5000).hasAll(lists.range(5000))", "", tooMuch},
		{"lists.range(input) == []", "1000000000000", tooMuch},
		{doubled + ".flatten(9) == []", "", tooMuch},
		{"'%s'.format([" + shorter + "]) == ''", "", tooMuch},
		{"input.urgent", "{}", "no such key: urgent; correct the name, or make the field required in the value's schema"},
		{"input.amount > 200", `{"amount": "250"}`, "no such overload"},
		{"input * 2 > 1", `null`, "no such overload"},
		{"input.urgent", `{"urgent": "yes"}`, "the condition must give true or false, not a value of type string"},
		{"1 / input > 0", "0", "division by zero"},
		{"input.all(a, input.all(b, input.all(c, true)))", "[" + strings.Repeat("1,", 999) + "1]", "the condition takes too much work"},
		{"input.matches('(a|b){1000}c') || true", strconv.Quote(strings.Repeat("a", 1<<20)), "the condition takes too much work"},
		{doubled + ".all(x, x == x)", "", "the condition takes too much work"},
	} {
		holds, err := condition(t, c.source).Eval(definition.Values{Input: jsontext.Value(c.input), Steps: steps})
		got := strconv.FormatBool(holds)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s with %.40s: got %s, want %s", c.source, c.input, got, c.want)
		}
	}
}

func TestConditionsSayWhatTheyRead(t *testing.T) {
	for source, want := range map[string]string{
		"true":                                   "false []",
		"input.a":                                "true []",
		".input.a":                               "true []",
		"steps.a.status == 'SKIPPED'":            "false []",
		"steps['sign-off']['output'].timed_out":  "false [2]",
		"steps.?a.?output.hasValue()":            "false [0]",
		"steps.a[input.part] == 1":               "true [0]",
		"steps[input.step].output":               "true [0 2]",
		"steps.exists(s, steps[s].output == 1)":  "false [0 2]",
		"input.exists(steps, steps.other)":       "true []",
		"input.exists(input, input == 1)":        "true []",
		"[steps.a].exists(input, input.output)":  "false [0]",
		"'steps.sign-off' == 'input' || 1 == 1 ": "false []",
	} {
		input, outputs := condition(t, source).Reads()
		equal(t, source, fmt.Sprint(input, outputs), want)
	}
}

func TestConditionNamesTheStatusesThatItReads(t *testing.T) {
	for source, want := range map[string]string{
		`steps.a.status == "SKIPPED"`:    "[0]",
		`steps["a"].status == "SKIPPED"`: "[0]",
		`steps.a.output == 1`:            "[]",
	} {
		equal(t, source, fmt.Sprint(condition(t, source).ReadsStatuses()), want)
	}
}
