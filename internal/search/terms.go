package search

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// Term is something by which a run is found: a word, or a tag. It has no space, and no character that LIKE treats specially.
// A word is found by any beginning of it. A tag stands for one exact fact, and all tags have one length.
type Term string

// The first characters of tags, which no word has.
const (
	labelMark    = "#"
	revisionMark = "@"
)

// Label is the tag of the runs that have a label.
func Label(name, value string) Term {
	return tag(labelMark, strconv.Itoa(len(name))+":"+name+value)
}

// Revision is the tag of the runs that started from a revision.
func Revision(workflowID uuid.UUID, number int) Term {
	return tag(revisionMark, string(workflowID[:])+strconv.Itoa(number))
}

func tag(mark, fact string) Term {
	digest := sha256.Sum256([]byte(fact))
	return Term(mark + base64.RawStdEncoding.EncodeToString(digest[:12]))
}

// WordTerms is Words, as terms.
func WordTerms(texts ...string) (terms []Term) {
	for _, word := range Words(texts...) {
		terms = append(terms, Term(word))
	}
	return terms
}

func (t Term) isTag() bool { return t[:1] == labelMark || t[:1] == revisionMark }

// Pattern is the LIKE pattern of the Terms in which t is found.
func (t Term) Pattern() string { return "% " + string(t) + "%" }

// Terms are all of a run's terms, each after a space.
type Terms string

// Join writes terms in their stored form.
func Join(terms ...Term) Terms {
	var joined strings.Builder
	for _, term := range terms {
		joined.WriteString(" " + string(term))
	}
	return Terms(joined.String())
}

// WithoutContent keeps only the terms that tell nothing of the run's title, issue or labels.
func (all Terms) WithoutContent() Terms {
	var kept []Term
	for term := range strings.FieldsSeq(string(all)) {
		if strings.HasPrefix(term, revisionMark) {
			kept = append(kept, Term(term))
		}
	}
	return Join(kept...)
}

// A word has a key for its first 3 bytes, one for its first 6, and so on. A key begins with its level: 1, 2 and so on.
//
// So the runs in which a word begins with some text are under the keys of one level that add at most two
// bytes to that text. How many such keys there can be depends on the alphabet, and not on the number of runs.
// A key for every beginning would make it one, at three times the rows.
const (
	bytesPerLevel = 3
	maxLevel      = 6
	tagLevel      = 0
)

// Key is an entry of the index. It is bytes, and may end inside a character.
type Key string

func (t Term) level() int { return min((len(t)+bytesPerLevel-1)/bytesPerLevel, maxLevel) }

func (t Term) keyAt(level int) Key {
	return Key(string(rune(level)) + string(t[:min(len(t), level*bytesPerLevel)]))
}

// Keys lists the distinct keys under which a run with these terms is indexed, sorted.
func (all Terms) Keys() (keys []Key) {
	for text := range strings.FieldsSeq(string(all)) {
		term := Term(text)
		if term.isTag() {
			keys = append(keys, term.Prefix())
			continue
		}
		for level := 1; level <= term.level(); level++ {
			keys = append(keys, term.keyAt(level))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Prefix begins a key of every run in which t is found.
func (t Term) Prefix() Key {
	if t.isTag() {
		return Key(string(rune(tagLevel)) + string(t))
	}
	return t.keyAt(t.level())
}

// HasOneKey reports whether Prefix is the only key that begins with Prefix.
func (t Term) HasOneKey() bool { return t.isTag() || len(t) >= t.level()*bytesPerLevel }

// Exact reports whether t is found in every run that has a key with its Prefix. It is false only for a very long word.
func (t Term) Exact() bool { return t.isTag() || len(t) <= maxLevel*bytesPerLevel }
