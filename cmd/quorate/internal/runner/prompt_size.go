package runner

import (
	"regexp"
	"unicode/utf8"
)

// smallestWindow is below the context length of any model, so a prompt of fewer tokens is never cut.
const smallestWindow = 500

// tokenPiece matches text that takes a token or more of its own, because tokenizers split at its ends before they
// look anything up: three ideographs or a word, with the sign before them; up to three digits; or a run of signs.
var tokenPiece = regexp.MustCompile(`[^\s\pL\pN]?(?:\p{Han}{3}|\pL[\pL\pM'’]{0,15})|\pN{1,3}|[^\s\pL\pN]+`)

// fewestTokens is a low estimate of the tokens in a text, whatever the model.
func fewestTokens(text string) (count int64) {
	for {
		piece := tokenPiece.FindStringIndex(text)
		if piece == nil {
			return count
		}
		count, text = count+1, text[piece[1]:]
	}
}

// wasCut reports whether an endpoint that counted read tokens in a prompt must have dropped part of it.
// The margin allows for a tokenizer that beats the estimate. A count of zero means that there was none.
func wasCut(prompt string, read int64) bool {
	if read == 0 || int64(utf8.RuneCountInString(prompt)) <= read {
		return false
	}
	fewest := fewestTokens(prompt)
	return fewest >= smallestWindow && read < fewest*4/5
}
