package definition

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxCount is the most that the API's Int can show.
const maxCount = math.MaxInt32

// fields are a mapping's values, by the format's own spelling of their keys.
type fields map[string]place

// fields reads a mapping that may have the known keys. It returns nil for any other value.
func (r *report) fields(at place, known ...string) fields {
	if at.kind != mapNode {
		r.fail(at, "%s must be a mapping with keys such as %s, not %s", at.name(), known[0], at.describe())
		return nil
	}
	folded := make([]string, len(known))
	for i, key := range known {
		folded[i] = foldKey(key)
	}
	found := fields{}
	for _, e := range at.entries {
		typed := e.key.text
		i := slices.Index(folded, foldKey(typed))
		switch {
		case isExtension(typed):
		case i < 0:
			r.unknownKey(at.child(typed, e.key), known)
		case !found[known[i]].exists():
			found[known[i]] = at.child(typed, e.value)
		case !e.merged:
			r.fail(at.child(typed, e.key), "duplicate key: %s and %s are the same", quote(found[known[i]].token), quote(typed))
		}
	}
	return found
}

func isExtension(key string) bool {
	return strings.HasPrefix(key, "x-") || strings.HasPrefix(key, "X-")
}

// options reads a mapping that may be absent or empty.
func (r *report) options(at place, known ...string) fields {
	if !at.given() {
		return nil
	}
	return r.fields(at, known...)
}

func (r *report) unknownKey(at place, known []string) {
	hint := r.suggest(at.token, known)
	if hint == "" {
		hint = "; the keys here are " + strings.Join(known, ", ")
	}
	r.fail(at, "unknown key %s%s", quote(at.token), hint)
}

// require reports whether the mapping at parent gives key.
func (r *report) require(parent place, f fields, key string) bool {
	switch at := f[key]; {
	case !at.exists():
		r.fail(parent, "%q is required", key)
	case at.isEmpty():
		r.fail(at, "%q is required, and is empty", key)
	default:
		return true
	}
	return false
}

// keyOf returns the place of the key whose value is at p.
func keyOf(p place) place {
	for _, e := range p.parent.entries {
		if e.value == p.node {
			p.node = e.key
			break
		}
	}
	return p
}

// text returns a scalar as it was typed. It is empty if there is none, or after an error.
func (r *report) text(at place) string {
	switch {
	case !at.given():
	case !at.isScalar():
		r.fail(at, "%s must be text, not %s", at.name(), at.describe())
	case strings.ContainsRune(at.text, 0):
		r.fail(at, "%s cannot hold the character U+0000", at.name())
	default:
		return at.text
	}
	return ""
}

// word is text without the space around it.
func (r *report) word(at place) string { return strings.TrimSpace(r.text(at)) }

// item is word for a list's item, which cannot be left empty.
func (r *report) item(at place) string {
	if at.isEmpty() {
		r.fail(at, "%s must be text, and this one is empty", at.name())
	}
	return r.word(at)
}

// choice returns one of choices: fallback if there is no value, and "" after an error.
func (r *report) choice(at place, fallback string, choices ...string) string {
	if !at.given() {
		return fallback
	}
	for _, choice := range choices {
		if foldKey(choice) == foldKey(at.text) {
			return choice
		}
	}
	r.fail(at, "%s must be %s, not %s", at.name(), oneOf(choices), at.describe())
	return ""
}

func (r *report) boolean(at place, fallback bool) bool {
	if !at.given() {
		return fallback
	}
	value, ok := parseBool(at.text)
	if !ok {
		r.fail(at, "%s must be true or false, not %s", at.name(), at.describe())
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

func (r *report) integer(at place, fallback, least int) int {
	if !at.given() {
		return fallback
	}
	n, ok := parseInteger(at.text)
	if !ok || n < least {
		r.fail(at, "%s must be a whole number from %d to %d, not %s", at.name(), least, maxCount, at.describe())
		return fallback
	}
	return n
}

// parseInteger also reads 3.0, which some JSON writers make of 3. It leaves 3.000, which may be thousands.
func parseInteger(text string) (int, bool) {
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSpace(text), ".0"), 10, 32)
	return int(n), err == nil
}

var badEscape = regexp.MustCompile(`~(?:[^01]|$)`)

func (r *report) jsonPointer(at place) string {
	pointer := r.word(at)
	switch {
	case pointer == "":
	case pointer[0] != '/':
		path := strings.Trim(strings.NewReplacer(".", "/", "[", "/", "]", "").Replace(pointer), "$#/")
		r.fail(at, "%s must be a JSON Pointer, such as %s; \"\" is the whole value", at.name(), quote("/"+path))
	case badEscape.MatchString(pointer):
		r.fail(at, "in a JSON Pointer, write ~ as ~0 and a / inside a key as ~1")
	case pointer == "/":
		r.warn(at, `the pointer "/" names a key that is empty; "" is the whole value`)
	}
	return pointer
}

func (r *report) duration(at place, fallback time.Duration) time.Duration {
	text := r.word(at)
	if text == "" {
		return fallback
	}
	d, err := parseDuration(text)
	if err != nil {
		r.fail(at, "%s is %s: %v", at.name(), quote(text), err)
		return fallback
	}
	return d
}

// timer is a duration that cannot be zero, since that could mean at once or never.
func (r *report) timer(at place) time.Duration {
	d := r.duration(at, -1)
	if d == 0 {
		r.fail(at, "%s must be longer than zero; leave it out for none", at.name())
	}
	return max(d, 0)
}
