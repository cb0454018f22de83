package search

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"Invoice BUG-12, invoice_7": "12 7 bug invoice",
		"Café Cafe\u0301 CAFÉ":      "cafe",
		"Straße Łódź Ørsted İzmir":  "izmir lodz orsted strasse",
		"ΟΔΌΣ οδος":                 "οδοσ",
		"Ｆｕｌｌ ﬁle co\u00adop":       "coop file full",
		"发票A7 한국어":                  "a7 发 票 한국어",
		"किताब":                     "किताब",
		"ship🚀":                     "ship 🚀",
		"%_\\ #@ \x00":              "",
	} {
		if got := strings.Join(Words(text), " "); got != want {
			t.Errorf("the words of %q are %q, want %q", text, got, want)
		}
	}
}

func TestKeysFindTheWordsThatATermBegins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []rune("aaaaaaaaaaaaбხ")
	word := func() Term {
		text := make([]rune, 1+random.IntN(24))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return Term(text)
	}
	for range 20_000 {
		stored, sought := word(), word()
		found := slices.ContainsFunc(Join(stored).Keys(), func(key Key) bool {
			return key == sought.Prefix() || (!sought.HasOneKey() && strings.HasPrefix(string(key), string(sought.Prefix())))
		})
		if begins := strings.HasPrefix(string(stored), string(sought)); found != begins && (begins || sought.Exact()) {
			t.Fatalf("%q was found in %q: %v", sought, stored, found)
		}
	}
}

func TestTags(t *testing.T) {
	if Label("ab", "c") == Label("a", "bc") {
		t.Error("two labels have one tag")
	}
	revision := Revision(uuid.Max, 2)
	if kept := Join("word", Label("a", "b"), revision).WithoutContent(); kept != Join(revision) {
		t.Errorf("%q is left", kept)
	}
}
