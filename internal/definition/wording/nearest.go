package wording

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// FoldKey makes step_id, stepId and Step-ID the same.
func FoldKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(strings.TrimSpace(key)))
}

// Nearest returns the known name that is most like a wrong one, or "" if none is close.
func Nearest(typed string, known []string) string {
	length := len(FoldKey(typed))
	return within(min(length/3+1, length-1, 4), typed, known)
}

// Misspelled is a stricter Nearest, for a name that may be right: it returns
// a known name only if typed looks like a slip of the hand for it.
func Misspelled(typed string, known []string) string {
	return within(min(len(FoldKey(typed))/3, 2), typed, known)
}

// within returns the closest known name that is at most this many edits from typed.
func within(edits int, typed string, known []string) (best string) {
	if len(typed) > MaxQuoted {
		return ""
	}
	typed = FoldKey(typed)
	for _, name := range known {
		folded := FoldKey(name)
		if len(folded)-len(typed) > edits || len(typed)-len(folded) > edits {
			continue
		}
		if distance := levenshtein.ComputeDistance(typed, folded); distance <= edits {
			best, edits = name, distance-1
		}
	}
	return best
}

// DidYouMean ends a message with a suggestion. It is empty if name is.
func DidYouMean(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", Quote(name))
}
