package httpapi

import (
	"fmt"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/fault"
)

func TestJSONLiteralsAreExact(t *testing.T) {
	t.Parallel()
	h := start(t)
	const literal = `{big: 123456789012345678901234567890, e: [], f: 0.10000000000000000001, huge: 1e999, n: [[], -0, 1.0], o: {}, s: "\u0000"}`
	const exact = `{"big":123456789012345678901234567890,"e":[],"f":0.10000000000000000001,"huge":1e999,"n":[[],-0,1.0],"o":{},"s":"\u0000"}`
	for range 2 { // the second time, from the cache
		h.post(`{ echo(json: `+literal+`) }`, "").wantData(t, `{"echo":{"json":`+exact+`}}`)
		h.post(`{ ...F } fragment F on Query { echo(box: {n: 2, json: `+literal+`}) }`, "").wantData(t, `{"echo":{"box":{"json":`+exact+`,"n":2}}}`)
		h.post(`query($j: JSON = `+literal+`) { echo(json: $j) }`, "").wantData(t, `{"echo":{"json":`+exact+`}}`)
		h.post(`query($j: JSON) { echo(json: [1.50, {j: $j}]) }`, `{"j":`+exact+`}`).wantData(t, `{"echo":{"json":[1.50,{"j":`+exact+`}]}}`)
		h.post(`{ a: echo(json: []) b: echo(json: 2.50) }`, "").wantData(t, `{"a":{"json":[]},"b":{"json":2.50}}`)
	}
}

func TestVariables(t *testing.T) {
	t.Parallel()
	h := start(t)
	const query = `query($b: Box!) { echo(box: $b) }`
	h.post(query, `{"b":{"n":3.0,"colors":"RED","id":7,"ratio":1.50,"name":null},"unused":1}`).
		wantData(t, `{"echo":{"box":{"colors":["RED"],"id":"7","n":3,"name":null,"ratio":1.50}}}`)
	for variables, part := range map[string]string{
		`{}`:                               "$b is required",
		`{"b":null}`:                       "$b cannot be null",
		`{"b":[]}`:                         "$b must be an object",
		`{"b":{"color":"red"}}`:            `$b.color must be one of RED, GREEN, not "red"`,
		`{"b":{"colors":["RED",null]}}`:    "$b.colors[1] cannot be null",
		`{"b":{"n":2147483648}}`:           "32 bits",
		`{"b":{"n":99999999999999999999}}`: "32 bits",
		`{"b":{"n":1.5}}`:                  "whole number",
		`{"b":{"n":"1"}}`:                  "whole number",
		`{"b":{"n":null}}`:                 "$b.n cannot be null",
		`{"b":{"name":1}}`:                 "must be a string",
		`{"b":{"id":1.5}}`:                 "must be a string",
		`{"b":{"on":"true"}}`:              "true or false",
		`{"b":{"ratio":1e999}}`:            "must be a number",
		`{"b":{"nme":""}}`:                 `"nme"`,
	} {
		h.post(query, variables).wantError(t, fault.ValidationFailed, part)
	}
	h.post(`query($on: Boolean = true) { me @include(if: $on) }`, `{"on":null}`).wantError(t, fault.ValidationFailed, "cannot be null")
}

func TestOperationsThatShareAFragmentKeepTheirOwnDefaults(t *testing.T) {
	t.Parallel()
	h := start(t)
	const query = `query A($c: Color) { ...F } query B($c: Color = RED) { ...F } fragment F on Query { echo(box: {color: $c}) }`
	for name, want := range map[string]string{"A": `{}`, "B": `{"color":"RED"}`} {
		h.do("POST", "/graphql", `{"query":"`+query+`","operationName":"`+name+`"}`).wantData(t, `{"echo":{"box":`+want+`}}`)
	}
}

func TestInvalidDocuments(t *testing.T) {
	t.Parallel()
	h := start(t)
	for query, part := range map[string]string{
		`{ echo(box: {n: 2147483648}) }`:           "32 bits",
		`{ echo(box: {n: {}}) }`:                   "found an object",
		`{ echo(box: {color: red}) }`:              "does not exist",
		`{ ... @defer { me } }`:                    "@defer",
		`{ echo(json: [$j]) }`:                     "not defined",
		`query($n: Int) { echo(box: {name: $n}) }`: "used in position",
		`{ ...A }`: "no fragment",
		`{ ...A } fragment A on Query { item { id } ...A }`:         "within itself",
		`{ me } fragment A on Query { me }`:                         "never used",
		`fragment A on Query { me }`:                                "no operation",
		`subscription { a: feed b: feed }`:                          "one top-level field",
		`subscription { feed @skip(if: true) }`:                     "top level",
		`{ echo(json: 1) echo(json: 1.0) }`:                         "different arguments",
		`{ pet { ... on Cat { a: lives } ... on Dog { a: name } }}`: "both Int and String!",
	} {
		h.post(query, "").wantError(t, fault.ValidationFailed, part)
	}
	h.post(`{ echo(box: {n: 1, name: "a"}) echo(box: {name: "a", n: 1}) }`, "").wantData(t, `{"echo":{"box":{"n":1,"name":"a"}}}`)
}

// repeated joins n copies of a text, with the number of the copy for # and the next number for #+.
func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "#+", fmt.Sprint(i+1)), "#", fmt.Sprint(i)))
	}
	return text.String()
}

func nested(n int, open, innermost, closing string) string {
	return strings.Repeat(open, n) + innermost + strings.Repeat(closing, n)
}

// costlyDocuments would each take gqlparser seconds, or far more memory than their size.
func costlyDocuments() []struct{ name, query, limit string } {
	return []struct{ name, query, limit string }{
		{"one field again and again", "{" + repeated(4900, "me ") + "}", "max-selections"},
		{"nested inline fragments", "{" + nested(990, "...{", "me", "}") + "}", "max-query-depth"},
		{"past the parser's depth", nested(5000, "{item", "", "}"), "max-query-depth"},
		{"doubling fragments", "{...F0}" + repeated(15, "fragment F# on Query{...F#+ ...F#+}") + "fragment F15 on Query{me}", "max-selections"},
		{"more doubling fragments", "{...F0}" + repeated(25, "fragment F# on Query{...F#+ ...F#+}") + "fragment F25 on Query{me}", "max-query-depth"},
		{"a huge literal", "{echo(json:[" + strings.Repeat("0 ", 1<<20) + "])}", "max-query-tokens"},
		{"a literal in every operation", repeated(600, "query Q#{...F}") + "fragment F on Query{echo(json:[" + repeated(40_000, "0 ") + "])}", "max-query-tokens"},
		{"many variables", "query(" + repeated(2001, "$v#:Int ") + "){me}", "max-selections"},
		{"pages of pages", "{item{items(first:500){items(first:500){id}}}}", "max-query-cost"},
		{"conflicting aliases", "{" + repeated(550, "a:fail(how:\"#\") ") + "}", ""},
		{"conflicts within fragments", "{" + nested(18, "...{", repeated(1900, "a:fail(how:\"#\") "), "}") + "}", ""},
		{"unknown fields", "{" + repeated(2000, "unknown# ") + "}", ""},
	}
}

func TestCostlyDocumentsAreRefused(t *testing.T) {
	t.Parallel()
	h := start(t)
	for _, test := range costlyDocuments() {
		got := h.post(test.query, "")
		if test.limit == "" {
			got.wantError(t, fault.ValidationFailed, "")
		} else if got.wantError(t, fault.LimitExceeded, test.limit); got.extension("limit") != test.limit {
			t.Errorf("%s: got %s", test.name, got.body)
		}
		if len(got.Errors) > 20 || h.resolved.Load() > 0 {
			t.Errorf("%s: %d errors, and %d fields resolved", test.name, len(got.Errors), h.resolved.Load())
		}
	}
}

func TestDocumentsAtTheLimitsRun(t *testing.T) {
	t.Parallel()
	h := start(t)
	h.post("{"+nested(19, "...{", repeated(1981, "me "), "}")+"}", "").wantData(t, `{"me":"ana"}`)
	h.post("{"+nested(19, "...{", repeated(1982, "me "), "}")+"}", "").wantError(t, fault.LimitExceeded, "max-selections")
	h.post("{item"+nested(18, "{next", "{id}", "}")+"}", "").wantData(t, `{"item":`+nested(18, `{"next":`, `{"id":"value"}`, "}")+"}")
	h.post("{item"+nested(19, "{next", "{id}", "}")+"}", "").wantError(t, fault.LimitExceeded, "max-query-depth")
	if got := h.post(`{__type(name:"Item")`+nested(100, "{ofType", "{name}", "}")+"}", ""); len(got.Errors) > 0 {
		t.Errorf("deep introspection: got %s", got.body)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`query Q($b: Box = {json: [1.5, []]}) { echo(box: $b) ...F } fragment F on Query { pet { ... on Cat { a: lives } } }`, `{"b":{"n":1}}`)
	f.Add(`mutation($n: Int = 1) { hold(input: {waitSeconds: $n}) item { items(first: $n) @skip(if: false) { id } } }`, `{"n":null}`)
	s := New(Config{Options: DefaultOptions(), Schema: newToySchema()})
	f.Fuzz(func(t *testing.T, query, variables string) {
		r := s.newRequest("", "http", nil)
		r.params.Query = query
		_ = s.decodeJSON("variables", []byte(variables), &r.params.Variables, &r.memory)
		defer r.memory.release()
		if err := s.prepare(t.Context(), r); err != nil && statusOf(err) == 500 {
			t.Fatal(err)
		}
	})
}
