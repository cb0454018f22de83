package pattern

import (
	"regexp"
	"strings"
	"testing"

	"github.com/dlclark/regexp2/v2"
)

func match(t *testing.T, source, text string) (matched, finished bool) {
	t.Helper()
	p, err := NewSet().Compile(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	allowance := MaxSteps
	matched = p.Match(text, &allowance)
	return matched, allowance >= 0
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ source, matches, fails string }{
		{`^(?!^[-+.]*$)[+-]?0*\d*\.?\d*$`, "-12.50", "-."},
		{`^(?!x)\d+$`, "12", "12\n"},
		{`^(?!x)\d$`, "1", "\u0661"},
		{`^[\u4e00-\u9fa5]+$`, "发布", "a"},
		{`^\S+$`, "ab", "a\u00a0b"},
		{`^\s$`, "\ufeff", "\u0085"},
		{`^[^\s@]+$`, "a", "\u3000"},
		{`^[\s-x]$`, "-", "a"},
		{`^[\S]$`, "🎉", "\v"},
		{`^.$`, "🎉", "\r"},
		{`^[.]\.\\s$`, `..\s`, `a.\s`},
		{`^\ud83c\udf89$`, "🎉", "a"},
		{`^\u{1F389}$`, "🎉", "u"},
		{`^\p{Script=Greek}$`, "α", "a"},
		{`^(?<first>.)\k<first>(?<!b)$`, "aa", "bb"},
		{`^(?=a)a\_\@$`, "a_@", "a"},
		{`^[^]$`, "\n", ""},
		// These are RE2 and not ECMA-262, and keep RE2's meaning.
		{`(?i)^abc$`, "ABC", "abd"},
		{`(?s)^a.b$`, "a\nb", "ab"},
		{`\A[[:alpha:].]+\z`, "a.b", "a:"},
		{`^(?P<n>\pL)\x{e9}$`, "aé", "1é"},
		{`^\Qa.\E$`, "a.", "ab"},
		{`^[].]$`, "]", "a"},
	} {
		if matched, _ := match(t, c.source, c.matches); !matched {
			t.Errorf("%s does not match %+q", c.source, c.matches)
		}
		if matched, finished := match(t, c.source, c.fails); matched || !finished {
			t.Errorf("%s does not refuse %+q", c.source, c.fails)
		}
	}
}

func TestBothEnginesAgreeOnSpacesAndLineEnds(t *testing.T) {
	for _, source := range []string{`\s`, `\S`, `[^\S]`, `.`} {
		linear, backtracking := regexp.MustCompile(toRE2(source)), regexp2.MustCompile(source, regexp2.ECMAScript|regexp2.Unicode)
		for r := rune(0); r <= 0xffff; r++ {
			if want, _ := backtracking.MatchString(string(r)); linear.MatchString(string(r)) != want {
				t.Errorf("%s on %U: want %v", source, r, want)
			}
		}
	}
}

func TestBacktrackingIsGivenUp(t *testing.T) {
	for source, text := range map[string]string{
		`^(?=a)(a|aa)+\1$`: strings.Repeat("a", 200) + "b",
		`^(?=a)(a|bc)*$`:   strings.Repeat("a", 1<<21),
	} {
		if _, finished := match(t, source, text); finished {
			t.Errorf("%s was not stopped", source)
		}
	}
}

func TestPatternsThatAreSlowToCompileAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		"(?=a)" + strings.Repeat("(a*", 800) + strings.Repeat(")*", 800): "too large",
		`(?=a)(?i:[!-\uffff])`: "a pattern with flags",
	} {
		if _, err := NewSet().Compile(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s gave %v, want %q", source, err, want)
		}
	}
}

// A pattern that RE2 accepts must stay on the linear engine.
func FuzzRE2StaysLinear(f *testing.F) {
	for _, source := range []string{`[\s-x]`, `[\w-\S]`, `[^]\s]`, `[[:^space:]\S].`, `\\.\[.\]`, `(?i)[\S]`, `[a\]\s]`, `\Q[\E.`, `[[\s]`} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := regexp.Compile(source); err == nil {
			if _, err := regexp.Compile(toRE2(source)); err != nil {
				t.Errorf("%s became %s: %v", source, toRE2(source), err)
			}
		}
	})
}
