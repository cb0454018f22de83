package display

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestTextSpellsOutControlCharacters(t *testing.T) {
	const given = "a\x1b[2J\r\nb\tc\r\u009b\u202e\x7f\xff é"
	if got, want := Text(given), "a\\x1b[2J\nb\tc\\x0d\\u009b\\u202e\\x7f\uFFFD é"; got != want {
		t.Errorf("Text gave %q, want %q", got, want)
	}
	if got := Line("a\nb\tc\n"); got != "a b c" {
		t.Errorf("Line gave %q", got)
	}
}

func TestHiddenCharactersAreThoseThatTheConsoleMarks(t *testing.T) {
	file, err := os.ReadFile("testdata/hidden.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct{ Case, Text, Hidden string }
	if err := json.Unmarshal(file, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		var found []rune
		for r, hidden := range characters(c.Text) {
			if hidden {
				found = append(found, r)
			}
		}
		if string(found) != c.Hidden {
			t.Errorf("%s: %+q is hidden, want %+q", c.Case, string(found), c.Hidden)
		}
	}
}

func FuzzOutputIsHarmlessAndJSONLosesNothing(f *testing.F) {
	f.Add("a\x1b[2J\r\n\u009b\u202e\x7f<&>\\\u200b\U000e0041")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		encoded, err := JSON(text, true)
		var decoded string
		if err != nil || json.Unmarshal(encoded, &decoded) != nil || decoded != text {
			t.Errorf("%q became %s: %v", text, encoded, err)
		}
		if written := Line(text) + strings.TrimSuffix(string(encoded), "\n"); CountHidden(written) > 0 {
			t.Errorf("%q is written as %q", text, written)
		}
	})
}

func TestLinesJoinsChunksAndLabelsEachLine(t *testing.T) {
	var out strings.Builder
	lines := &Lines{Printer: NewPrinter(&out), Label: "draft |"}
	for _, chunk := range []string{"caf\xc3", "\xa9\ntwo\r", "\nthree"} {
		_, _ = lines.Write([]byte(chunk))
	}
	lines.Flush()
	if want := "draft | café\ndraft | two\ndraft | three\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
