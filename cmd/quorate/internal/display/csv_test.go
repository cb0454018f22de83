package display

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestCSVKeepsTextAsText(t *testing.T) {
	for given, want := range map[string]string{
		"plain":               "plain",
		"":                    "",
		"a, \"b\"\nc":         "a, \"b\"\nc",
		"=SUM(A1:A9)":         "'=SUM(A1:A9)",
		"+1 from me":          "'+1 from me",
		"- a list":            "'- a list",
		"@ana":                "'@ana",
		" \t\n=1+1":           "' \t\n=1+1",
		"＝1+1":                "'＝1+1",
		"'quoted'":            "''quoted'",
		"\r=1+1":              `\x0d=1+1`,
		"1+1=2, says \x1b[2J": `1+1=2, says \x1b[2J`,
	} {
		var out strings.Builder
		export := NewPrinter(&out).CSV("id", "comment")
		export.Row("1", given)
		export.Flush()
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || len(rows) != 2 || rows[1][1] != want {
			t.Errorf("%q was read back as %q (%v), want %q", given, rows, err, want)
		}
	}
}
