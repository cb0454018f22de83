package display

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner    = '\u200c'
	joiner       = '\u200d'
	textStyle    = '\ufe0e'
	emojiStyle   = '\ufe0f'
	keycap       = '\u20e3'
	blankBraille = '\u2800'
)

// characters yields each character of text, and whether it is hidden: a reader could not see it, or a terminal
// would obey it or reorder the text around it. The console has the same rule, and both are tested on testdata/hidden.json.
func characters(text string) iter.Seq2[rune, bool] {
	return func(yield func(rune, bool) bool) {
		for i, r := range text {
			_, size := utf8.DecodeRuneInString(text[i:])
			if !yield(r, isUnseen(r) && !isOrdinary(text[:i], r, text[i+size:])) {
				return
			}
		}
	}
}

// CountHidden returns how many characters of text are spelled out when it is written.
func CountHidden(text string) (count int) {
	for _, hidden := range characters(text) {
		if hidden {
			count++
		}
	}
	return count
}

func isUnseen(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r)
	}
	return r == blankBraille || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp,
		unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector, unicode.Noncharacter_Code_Point)
}

// isOrdinary reports whether an unseen character is, where it stands, white space or a part of an emoji or a word.
func isOrdinary(before string, r rune, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch r {
	case '\n', '\t':
		return true
	case '\r':
		return next == '\n'
	case textStyle, emojiStyle:
		return isPicture(last) || r == emojiStyle && next == keycap && strings.ContainsRune("0123456789#*", last)
	case joiner, nonJoiner:
		base, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, string(emojiStyle)))
		return isJoining(last) && isJoining(next) || r == joiner && isPicture(base) && isPicture(next)
	default:
		return false
	}
}

// isPicture reports whether r can be an emoji. RuneError stands for the edge of the text.
func isPicture(r rune) bool {
	return r >= utf8.RuneSelf && r != utf8.RuneError && (unicode.In(r, unicode.So, unicode.Sm, unicode.Sk) || strings.ContainsRune("‼⁉ℹ", r))
}

// isJoining reports whether r is a letter or vowel sign from Arabic to Sinhala, the scripts that are spelled with joiners.
func isJoining(r rune) bool {
	return r >= 0x0600 && r <= 0x0dff && unicode.In(r, unicode.L, unicode.M)
}
