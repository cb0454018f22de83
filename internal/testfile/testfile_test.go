package testfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/testfile"
)

func readFile(path string) (string, error) {
	text, err := os.ReadFile(path)
	return string(text), err
}

// play plays a text as if it were a file in a folder.
func play(t testing.TB, dir, text string) *testfile.Result {
	t.Helper()
	own := filepath.Join(dir, "given.yaml")
	result, err := testfile.Play(own, func(path string) (string, error) {
		if path == own {
			return text, nil
		}
		return readFile(path)
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func describe(result *testfile.Result, withTimelines bool) string {
	var out strings.Builder
	list := func(prefix string, problems []definition.Problem) {
		for _, problem := range problems {
			fmt.Fprintf(&out, "%s%d:%d: %s\n", prefix, *problem.Line, *problem.Column, problem.Message)
		}
	}
	for _, file := range result.Files {
		list(filepath.Base(file.Path)+":", file.Problems)
	}
	for _, c := range result.Cases {
		if len(c.Failures) == 0 {
			fmt.Fprintf(&out, "ok %s\n", c.Name)
			continue
		}
		fmt.Fprintf(&out, "FAIL %s (%s)\n", c.Name, c.Run)
		if list("  ", c.Failures); withTimelines {
			for _, moment := range c.Timeline {
				fmt.Fprintf(&out, "  +%s %s\n", moment.After, moment.Message)
			}
			fmt.Fprintf(&out, "  now %q\n", c.Waits)
		}
	}
	return out.String()
}

func requirePasses(t *testing.T, path string) {
	t.Helper()
	if result, err := testfile.Play(path, readFile); err != nil {
		t.Error(err)
	} else if !result.Passed() {
		t.Error(describe(result, true))
	}
}

func TestEveryExampleHasTestsThatPass(t *testing.T) {
	yaml, _ := filepath.Glob("../../examples/*.yaml")
	json, _ := filepath.Glob("../../examples/*.json")
	if len(yaml) == 0 {
		t.Fatal("found no examples")
	}
	for _, path := range append(yaml, json...) {
		if !strings.HasSuffix(path, ".test.yaml") {
			requirePasses(t, strings.TrimSuffix(path, filepath.Ext(path))+".test.yaml")
		}
	}
}

func TestEveryVerbAndExpectation(t *testing.T) {
	requirePasses(t, "testdata/verbs.test.yaml")
}

// TestMistakesAndFailures takes -rewrite, which updates what each file in testdata/failures.txt prints.
func TestMistakesAndFailures(t *testing.T) {
	datadriven.RunTest(t, "testdata/failures.txt", func(t *testing.T, block *datadriven.TestData) string {
		result := play(t, "testdata", block.Input)
		if result.Passed() {
			t.Errorf("%s passed", block.Pos)
		}
		return describe(result, block.HasArg("timelines"))
	})
}

func TestDocumentedFile(t *testing.T) {
	page, err := readFile("../../docs/testing.md")
	if err != nil {
		t.Fatal(err)
	}
	if result := play(t, "../../examples", regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(page)[1]); !result.Passed() {
		t.Error(describe(result, true))
	}
	played, _ := readFile("testdata/verbs.test.yaml")
	for _, word := range testfile.Words() {
		if !regexp.MustCompile("`"+word+"[`:]").MatchString(page) || !regexp.MustCompile(`\b`+word+`(:|\n)`).MatchString(played) {
			t.Errorf("%s is missing from the page or from testdata/verbs.test.yaml", word)
		}
	}
}

// FuzzPlay sees that no file makes Play panic.
func FuzzPlay(f *testing.F) {
	seed, _ := readFile("testdata/verbs.test.yaml")
	f.Add(seed)
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = testfile.Play("testdata/given", func(path string) (string, error) {
			if name := filepath.Base(path); name != "given" {
				return readFile(filepath.Join("testdata", name))
			}
			return text, nil
		})
	})
}

// BenchmarkBatch shows that an item costs the same in a list of any length.
func BenchmarkBatch(b *testing.B) {
	for _, items := range []int{100, 10000} {
		text := "workflow: batch.yaml\nchildren: [job.yaml]\nmembers: {bot: {agent: true}}\ncases:\n- name: Batch\n  input: [" + strings.Repeat("1, ", items) + "]\n  script:\n" +
			strings.Repeat("  - {complete: work, in: each/*}\n", items/100) + "  - expect: {steps: {each: SUCCEEDED}}\n"
		b.Run(fmt.Sprint(items), func(b *testing.B) {
			for b.Loop() {
				if result := play(b, "testdata", text); !result.Passed() {
					b.Fatal(describe(result, false))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*items), "µs/item")
		})
	}
}
