package definition_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

// script is one case of a file in testdata: "=== name", a text, "--> command" and its output.
type script struct{ name, text, command, want string }

func readScripts(t testing.TB, file string) []script {
	t.Helper()
	var scripts []script
	for _, part := range strings.Split("\n"+readFile(t, "testdata", file), "\n=== ")[1:] {
		var s script
		s.name, part, _ = strings.Cut(part, "\n")
		s.text, part, _ = strings.Cut(part, "\n--> ")
		s.command, s.want, _ = strings.Cut(part, "\n")
		s.text += "\n"
		scripts = append(scripts, s)
	}
	return scripts
}

func runScripts(t *testing.T, file string, run func(*testing.T, script) string) {
	t.Helper()
	var rewritten []string
	for _, s := range readScripts(t, file) {
		t.Run(s.name, func(t *testing.T) {
			got := run(t, s)
			rewritten = append(rewritten, fmt.Sprintf("=== %s\n%s--> %s\n%s", s.name, s.text, s.command, got))
			if got != s.want && !*update {
				t.Errorf("got:\n%swant:\n%s", got, s.want)
			}
		})
	}
	if *update && !t.Failed() {
		if err := os.WriteFile("testdata/"+file, []byte(strings.Join(rewritten, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func isError(p definition.Problem) bool { return p.Severity == definition.SeverityError }

func TestProblems(t *testing.T) {
	runScripts(t, "problems.txt", func(t *testing.T, s script) string {
		t.Helper()
		plan, problems := check(t, s.text)
		if (plan == nil) != slices.ContainsFunc(problems, isError) {
			t.Errorf("plan is %v with problems %q", plan, show(problems))
		}
		for _, eol := range []string{"\r\n", "\r"} {
			if _, again := check(t, "\uFEFF"+strings.ReplaceAll(s.text, "\n", eol)); !slices.Equal(show(again), show(problems)) {
				t.Errorf("with a byte-order mark and %q: %q", eol, show(again))
			}
		}
		return cmp.Or(strings.Join(show(problems), "\n"), "no problems") + "\n"
	})
}

func TestCharactersThatCannotBeStored(t *testing.T) {
	for text, want := range map[string]string{
		task("x-note: é\x00"):   "ERROR 5:12  the text holds the character U+0000",
		task("# \x00"):          "ERROR 5:5  the text holds the character U+0000",
		task("x-note: \x1b[m"):  "ERROR 5:11  the text holds the control character U+001B",
		task("x-note: caf\xe9"): "ERROR 5:14  the text is not UTF-8",
		"\xff\xfes\x00t\x00":    "ERROR 1:1  the text is not UTF-8",
		task(`"\0": 1`):         "ERROR 5:3 /steps/0/\uFFFD unknown key",
		task(`when: "\0"`):      "ERROR 5:9 /steps/0/when when cannot hold the character U+0000",
		`{"steps": {"step_id": "a", "prompt": "p", "target": "\u0000"}}`: "ERROR 1:53 /steps/target target cannot hold the character U+0000",
	} {
		if _, problems := check(t, text); len(problems) != 1 || !strings.HasPrefix(show(problems)[0], want) {
			t.Errorf("%q: got %q, want %q", text, show(problems), want)
		}
	}
}

func TestRefusalLeadsWithTheFirstError(t *testing.T) {
	_, problems := check(t, "steps:\n- step_id: a\n  prompt: 100%d\n  timeout: 5%\n  tagret: bot\n")
	refusal := definition.Refusal(problems)
	const want = `timeout is "5%": write a duration such as 500ms, 30s, 1h30m, 2d, 1w or PT90M (line 4, column 12); and 1 more error`
	if refusal.Code != fault.InvalidDefinition || refusal.Message != want {
		t.Errorf("got %s: %s", refusal.Code, refusal.Message)
	}
	if listed, _ := refusal.Extensions["problems"].([]definition.Problem); len(listed) != 3 || isError(listed[0]) {
		t.Errorf("extensions.problems = %q, want a warning and two errors", show(listed))
	}
}
