// Package search says under what a run is indexed, and what a filter looks for in that index. It does no I/O.
//
// What it makes is stored, so a change to it needs a migration that indexes the runs again.
package search

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Words returns the distinct words of some texts, in lower case and without accents, sorted.
//
// A word is a stretch of letters and digits. Chinese and Japanese are written without
// spaces, so each Han or Hiragana character is a word of its own, and so is each symbol such as an emoji.
func Words(texts ...string) []string {
	var spaced strings.Builder
	for _, text := range texts {
		for _, r := range fold(text) {
			switch {
			case r > unicode.MaxASCII && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.So):
				spaced.WriteString(" " + string(r) + " ")
			case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
				spaced.WriteRune(r)
			default:
				spaced.WriteByte(' ')
			}
		}
		spaced.WriteByte(' ')
	}
	words := strings.Fields(spaced.String())
	slices.Sort(words)
	return slices.Compact(words)
}

// plainLetters are those that people type without their stroke or ligature, and that Unicode does not decompose.
var plainLetters = strings.NewReplacer("æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i")

func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	// Lowering undoes the folding of Cherokee to capitals.
	folded := strings.ToLower(cases.Fold().String(norm.NFKD.String(text)))
	return norm.NFC.String(plainLetters.Replace(strings.Map(dropAccent, folded)))
}

// dropAccent drops the marks that any script may use, the vowel points of Hebrew, and what is invisible, such as a soft hyphen.
// It keeps the vowel signs of scripts such as Devanagari, without which a word is another word.
func dropAccent(r rune) rune {
	if r != '\u200b' && unicode.In(r, unicode.Inherited, unicode.Cf) || unicode.Is(unicode.Mn, r) && unicode.Is(unicode.Hebrew, r) {
		return -1
	}
	return r
}
