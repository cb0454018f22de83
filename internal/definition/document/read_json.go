package document

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// JSON has a reader of its own because YAML parsers refuse some valid JSON,
// such as surrogate pairs, long keys and tabs before the first brace.

var (
	opensAsJSON = regexp.MustCompile(`^\s*\{\s*"`)
	// startsLikeJSON spares most YAML the search for comments.
	startsLikeJSON  = regexp.MustCompile(`^(?:\s|#[^\r\n]*[\r\n])*[{/]`)
	closedString    = regexp.MustCompile(`^"(?:[^"\\]|\\.)*"$`)
	stringOrComment = regexp.MustCompile(`"(?:[^"\\\r\n]|\\.)*"?|(?:#|//)[^\r\n]*|/\*(?s:.*?)(?:\*/|$)`)
)

// withoutComments overwrites comments with spaces, so every value keeps its offset. hujson skips
// comments too, but not those that start with #, and it has no bound on depth to stop it safely.
func withoutComments(text string) string {
	if !startsLikeJSON.MatchString(text) {
		return text
	}
	return stringOrComment.ReplaceAllStringFunc(text, func(found string) string {
		if unclosed := strings.HasPrefix(found, "/*") && !strings.HasSuffix(found[2:], "*/"); unclosed || found[0] == '"' {
			return found
		}
		return strings.Repeat(" ", len(found))
	})
}

// readJSON reads bare, which is r.text without its comments.
func (r *reader) readJSON(bare string) (*Node, error) {
	if jsontext.Value(bare).Depth() > r.limits.JSONDepth {
		return nil, r.tooDeep()
	}
	// With no line feed in the text, the column of an error gives its offset.
	root, err := hujson.Parse([]byte(strings.ReplaceAll(bare, "\n", "\r")))
	if err != nil {
		return nil, r.explainJSON(err, bare)
	}
	return r.jsonValue(root, &cursor{text: r.text}, nil, ""), nil
}

func (r *reader) explainJSON(err error, bare string) error {
	var column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line 1, column %d", &column) // Without one, the error is put at the start.
	offset, message := max(column-1, 0), errors.Unwrap(err).Error()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		message = "the text ends before a bracket or comment is closed"
	}
	for _, span := range stringOrComment.FindAllStringIndex(bare, -1) {
		if found := bare[span[0]:span[1]]; span[0] <= offset && found[0] == '"' && !closedString.MatchString(found) {
			offset, message = span[0], unclosedQuote
			break
		}
	}
	at := (&cursor{text: r.text}).advance(offset)
	return &syntaxError{"not valid JSON: " + wording.Printable(message, wording.MaxQuoted), at.Line, at.Column}
}

func (r *reader) jsonValue(from hujson.Value, position *cursor, parent *Place, name string) *Node {
	n := position.advance(from.StartOffset)
	at := &Place{Node: n, Parent: parent, Token: name}
	switch value := from.Value.(type) {
	case *hujson.Object:
		n.Kind, n.Style = MapNode, FlowStyle
		seen := map[string]*Node{}
		for _, member := range value.Members {
			key := r.jsonValue(member.Name, position, at, "")
			r.addEntry(at, seen, key, r.jsonValue(member.Value, position, at, key.Text))
		}
	case *hujson.Array:
		n.Kind, n.Style = ListNode, FlowStyle
		for i, item := range value.Elements {
			n.Items = append(n.Items, r.jsonValue(item, position, at, strconv.Itoa(i)))
		}
	case hujson.Literal:
		n.Text = value.String()
		switch value.Kind() {
		case '"':
			n.Kind, n.Style = TextNode, QuotedStyle
		case '0':
			n.Kind = NumberNode
		case 't', 'f':
			n.Kind = BoolNode
		}
	}
	return n
}
