package document

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/limits"
)

// reader turns text into nodes.
type reader struct {
	*Report
	limits limits.Limits
	text   string
}

// Read returns the text's root, or nil after an error that leaves nothing to check.
// The error is LIMIT_EXCEEDED.
func Read(text string, l limits.Limits, problems *Report) (*Node, error) {
	if len(text) > l.DefinitionBytes {
		return nil, limits.Exceeded("max-definition-bytes", l.DefinitionBytes, "the definition is %d bytes", len(text))
	}
	r := &reader{Report: problems, limits: l, text: strings.TrimPrefix(text, byteOrderMark)}
	if !r.checkCharacters() {
		return nil, nil
	}
	root, err := r.read()
	if broken, ok := errors.AsType[*syntaxError](err); ok {
		r.Fail(spot(broken.line, broken.column), "%s", broken.message)
		return nil, nil
	}
	return root, err
}

// read returns the root, a *syntaxError or LIMIT_EXCEEDED.
func (r *reader) read() (*Node, error) {
	bare := withoutComments(r.text)
	if !opensAsJSON.MatchString(bare) {
		return r.readYAML()
	}
	root, jsonErr := r.readJSON(bare)
	if jsonErr == nil {
		return root, nil
	}
	// YAML may also start with a brace and a quoted key.
	if root, err := r.readYAML(); !errors.As(err, new(*syntaxError)) {
		return root, err
	}
	return nil, jsonErr
}

type syntaxError struct {
	message      string
	line, column int
}

func (e *syntaxError) Error() string { return e.message }

func (r *reader) checkCharacters() bool {
	for offset, c := range r.text {
		invalid := c == utf8.RuneError && !strings.HasPrefix(r.text[offset:], "\uFFFD")
		if !invalid && (c >= ' ' || c == '\t' || c == '\n' || c == '\r') {
			continue
		}
		at := Place{Node: (&cursor{text: r.text}).advance(offset)}
		switch {
		case invalid:
			r.Fail(at, "the text is not UTF-8; save it as UTF-8")
		case c == 0:
			r.Fail(at, "the text holds the character U+0000; remove it, or if the file is UTF-16, save it as UTF-8")
		default:
			r.Fail(at, "the text holds the control character %U; remove it", c)
		}
		return false
	}
	return true
}

func (r *reader) tooDeep() error {
	return limits.Exceeded("max-json-depth", r.limits.JSONDepth, "the definition is nested too deep")
}

// addEntry gives a mapping one more entry of its own, unless seen has the key.
func (r *reader) addEntry(mapping *Place, seen map[string]*Node, key, value *Node) {
	mapping.Last = &Entry{Key: key, Value: value}
	if first := seen[key.Text]; first != nil {
		r.Fail(mapping.Child(key.Text, key), "duplicate key %s; it is first on line %d", wording.Quote(key.Text), first.Line)
		return
	}
	seen[key.Text] = key
	mapping.Entries = append(mapping.Entries, *mapping.Last)
}
