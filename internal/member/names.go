package member

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Lower returns the form in which workflows' keys and spaces' slugs are stored and compared.
func Lower(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// Fold returns the form in which handles and groups are stored and compared: case-folded
// and normalized (NFC), so that café is one name however its accent was typed.
// The result is stored, so a change to it needs a migration.
func Fold(name string) string {
	if isASCII(name) {
		return Lower(name)
	}
	// Lowering first keeps İ equal to i. Lowering again undoes the folding of Cherokee to capitals.
	folded := cases.Fold().String(norm.NFD.String(Lower(norm.NFC.String(name))))
	return norm.NFC.String(strings.ToLower(folded))
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// HasGroup reports whether a folded group is among groups, which may have been stored before names were normalized.
func HasGroup(groups []string, group string) bool {
	return slices.Contains(groups, group) || slices.ContainsFunc(groups, func(stored string) bool { return !isASCII(stored) && Fold(stored) == group })
}
