package member

import "testing"

func TestFold(t *testing.T) {
	for want, spellings := range map[string][]string{
		"caf\u00e9": {"caf\u00e9", "cafe\u0301", " CAFE\u0301\t", "CAF\u00c9"},
		"cafe":      {"Cafe"},
		"strasse":   {"Straße", "STRASSE", "STRAẞE"},
		"οδοσ":      {"οδος", "ΟΔΟΣ"},
		"ilker":     {"İlker", "I\u0307lker"},
		"\ud55c":    {"\u1112\u1161\u11ab"},
	} {
		for _, spelling := range spellings {
			if got := Fold(spelling); got != want {
				t.Errorf("Fold(%+q) = %+q, want %+q", spelling, got, want)
			}
		}
	}
}

// Stored names are folded again when they are sent back, and older ones were only lowered.
func TestFoldKeepsStoredNamesEqual(t *testing.T) {
	for r := rune(0); r < 0x20000; r++ {
		name := "a" + string(r) + "b"
		if folded := Fold(name); Fold(folded) != folded || Fold(Lower(name)) != folded {
			t.Errorf("%+q folds to %+q, again to %+q, and from lower case to %+q", name, folded, Fold(folded), Fold(Lower(name)))
		}
	}
}

func TestHasGroupFindsAnOlderSpelling(t *testing.T) {
	if stored := []string{"cafe\u0301", "legal"}; !HasGroup(stored, "caf\u00e9") || !HasGroup(stored, "legal") || HasGroup(stored, "cafe") {
		t.Error("only case and the form of an accent may be ignored")
	}
}
