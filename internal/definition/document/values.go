package document

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// MaxCount is the most that the API's Int can show.
const MaxCount = math.MaxInt32

// Fields are a mapping's values, by the format's own spelling of their keys.
type Fields map[string]Place

// Fields reads a mapping that may have the known keys. It returns nil for any other value.
func (r *Report) Fields(at Place, known ...string) Fields {
	if at.Kind != MapNode {
		r.Fail(at, "%s must be a mapping with keys such as %s, not %s", at.Name(), known[0], at.Describe())
		return nil
	}
	folded := make([]string, len(known))
	for i, key := range known {
		folded[i] = wording.FoldKey(key)
	}
	found := Fields{}
	for _, e := range at.Entries {
		typed := e.Key.Text
		i := slices.Index(folded, wording.FoldKey(typed))
		switch {
		case IsExtension(typed):
		case i < 0:
			r.unknownKey(at.Child(typed, e.Key), known)
		case !found[known[i]].Exists():
			found[known[i]] = at.Child(typed, e.Value)
		case !e.Merged:
			r.Fail(at.Child(typed, e.Key), "duplicate key: %s and %s are the same", wording.Quote(found[known[i]].Token), wording.Quote(typed))
		}
	}
	return found
}

// IsExtension reports whether a key is free for notes and anchors.
func IsExtension(key string) bool {
	return strings.HasPrefix(key, "x-") || strings.HasPrefix(key, "X-")
}

// AnyGiven reports whether any key has a value.
func (f Fields) AnyGiven() bool {
	for _, at := range f {
		if at.Given() {
			return true
		}
	}
	return false
}

// Options reads a mapping that may be absent or empty.
func (r *Report) Options(at Place, known ...string) Fields {
	if !at.Given() {
		return nil
	}
	return r.Fields(at, known...)
}

func (r *Report) unknownKey(at Place, known []string) {
	hint := r.Suggest(at.Token, known)
	if hint == "" {
		hint = "; the keys here are " + strings.Join(known, ", ")
	}
	r.Fail(at, "unknown key %s%s", wording.Quote(at.Token), hint)
}

// Require reports whether the mapping at parent gives key.
func (r *Report) Require(parent Place, f Fields, key string) bool {
	switch at := f[key]; {
	case !at.Exists():
		r.Fail(parent, "%q is required", key)
	case at.IsEmpty():
		r.Fail(at, "%q is required, and is empty", key)
	default:
		return true
	}
	return false
}

// Text returns a scalar as it was typed. It is empty if there is none, or after an error.
func (r *Report) Text(at Place) string {
	switch {
	case !at.Given():
	case !at.IsScalar():
		r.Fail(at, "%s must be text, not %s", at.Name(), at.Describe())
	case strings.ContainsRune(at.Text, 0):
		r.Fail(at, "%s cannot hold the character U+0000", at.Name())
	default:
		return at.Text
	}
	return ""
}

// Word is Text without the space around it.
func (r *Report) Word(at Place) string { return strings.TrimSpace(r.Text(at)) }

// Item is Word for a list's item, which cannot be left empty.
func (r *Report) Item(at Place) string {
	if at.IsEmpty() {
		r.Fail(at, "%s must be text, and this one is empty", at.Name())
	}
	return r.Word(at)
}

// Choice returns one of choices: fallback if there is no value, and "" after an error.
func (r *Report) Choice(at Place, fallback string, choices ...string) string {
	if !at.Given() {
		return fallback
	}
	for _, choice := range choices {
		if wording.FoldKey(choice) == wording.FoldKey(at.Text) {
			return choice
		}
	}
	r.Fail(at, "%s must be %s, not %s", at.Name(), wording.OneOf(choices), at.Describe())
	return ""
}

// Boolean reads true, false, yes, no, on or off.
func (r *Report) Boolean(at Place, fallback bool) bool {
	if !at.Given() {
		return fallback
	}
	value, ok := parseBool(at.Text)
	if !ok {
		r.Fail(at, "%s must be true or false, not %s", at.Name(), at.Describe())
		return fallback
	}
	return value
}

func parseBool(text string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Integer reads a whole number from least to MaxCount.
func (r *Report) Integer(at Place, fallback, least int) int {
	if !at.Given() {
		return fallback
	}
	n, ok := ParseInteger(at.Text)
	if !ok || n < least {
		r.Fail(at, "%s must be a whole number from %d to %d, not %s", at.Name(), least, MaxCount, at.Describe())
		return fallback
	}
	return n
}

// ParseInteger also reads 3.0, which some JSON writers make of 3. It leaves 3.000, which may be thousands.
func ParseInteger(text string) (int, bool) {
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSpace(text), ".0"), 10, 32)
	return int(n), err == nil
}

var badEscape = regexp.MustCompile(`~(?:[^01]|$)`)

// JSONPointer reads a pointer, and shows how to write one that is in another notation.
func (r *Report) JSONPointer(at Place) string {
	pointer := r.Word(at)
	switch {
	case pointer == "":
	case pointer[0] != '/':
		path := strings.Trim(strings.NewReplacer(".", "/", "[", "/", "]", "").Replace(pointer), "$#/")
		r.Fail(at, "%s must be a JSON Pointer, such as %s; \"\" is the whole value", at.Name(), wording.Quote("/"+path))
	case badEscape.MatchString(pointer):
		r.Fail(at, "in a JSON Pointer, write ~ as ~0 and a / inside a key as ~1")
	case pointer == "/":
		r.Warn(at, `the pointer "/" names a key that is empty; "" is the whole value`)
	}
	return pointer
}

// Duration reads a length of time with its unit.
func (r *Report) Duration(at Place, fallback time.Duration) time.Duration {
	text := r.Word(at)
	if text == "" {
		return fallback
	}
	d, err := parseDuration(text)
	if err != nil {
		r.Fail(at, "%s is %s: %v", at.Name(), wording.Quote(text), err)
		return fallback
	}
	return d
}

// Timer is a duration that cannot be zero, since that could mean at once or never.
func (r *Report) Timer(at Place) time.Duration {
	d := r.Duration(at, -1)
	if d == 0 {
		r.Fail(at, "%s must be longer than zero; leave it out for none", at.Name())
	}
	return max(d, 0)
}
