package definition

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/quorate-project/quorate/internal/limits"
)

// The parser takes these three characters for line ends, as YAML 1.1 did and
// no editor does. It is shown noncharacters in their place.
const (
	falseLineEnds = "\u0085\u2028\u2029"
	standIns      = "\uFDD0\uFDD1\uFDD2"
)

var yamlNumber = regexp.MustCompile(`^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0x[\da-fA-F]+|0o[0-7]+|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$`)

var versionDirective = regexp.MustCompile(`^(?:\s|#[^\r\n]*[\r\n])*%YAML +1\.2`)

// pastedSpace finds a no-break space in a line's indentation, or after its key.
var pastedSpace = regexp.MustCompile(`(?:^|[\r\n])[ -]*(?:[\w-]+:)?\x{a0}`)

type yamlReader struct {
	*reader
	masked  bool
	anchors map[*yaml.Node]extent
	// expanded is the text's size with the aliases met so far written out.
	expanded int
}

// extent is a node with its size and depth once aliases expand.
type extent struct {
	*node
	size, depth int
}

// readYAML returns the root, a *syntaxError or LIMIT_EXCEEDED.
func (r *reader) readYAML() (*node, error) {
	y := &yamlReader{reader: r, anchors: map[*yaml.Node]extent{}, expanded: len(r.text)}
	document, err := y.document()
	if err != nil {
		return nil, err
	}
	if document == nil {
		return spot(1, 1).node, nil
	}
	root, err := y.value(document, nil, "")
	return root.node, err
}

// document parses the one document that is not empty.
func (y *yamlReader) document() (found *yaml.Node, err error) {
	text := y.text
	if directive := versionDirective.FindString(text); directive != "" {
		// The parser admits to 1.1 alone; the versions differ in how scalars are typed, which is done here.
		text = strings.TrimSuffix(directive, "2") + "1" + text[len(directive):]
	}
	if y.masked = strings.ContainsAny(text, falseLineEnds) && !strings.ContainsAny(text, standIns); y.masked {
		text = swapRunes(text, falseLineEnds, standIns)
	}
	tooDeep := false
	loader, err := yaml.NewLoader(strings.NewReader(text), yaml.WithPlugin(loaderlimits.New(
		loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error {
			if tooDeep = depth > y.limits.JSONDepth; tooDeep {
				return y.tooDeep()
			}
			return nil
		}))))
	if err != nil {
		return nil, fmt.Errorf("set up the YAML parser: %w", err)
	}
	defer func() {
		if recover() != nil {
			found, err = nil, &syntaxError{message: "not valid YAML"}
		}
	}()
	for {
		var document yaml.Node
		switch err := loader.Load(&document); {
		case errors.Is(err, io.EOF):
			return found, nil
		case tooDeep:
			return nil, y.tooDeep()
		case err != nil:
			return nil, y.explain(err, text)
		}
		content := &document
		if document.Kind == yaml.DocumentNode {
			content = document.Content[0]
		}
		if content.Kind == yaml.ScalarNode && content.Value == "" {
			continue
		}
		if found != nil {
			y.fail(spot(document.Line, document.Column), "a second document starts here; a definition is one document")
			return found, nil
		}
		found = content
	}
}

// explain adds the likely cure to the parser's message.
func (y *yamlReader) explain(err error, text string) error {
	cause, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &syntaxError{message: "not valid YAML: " + err.Error()}
	}
	at := &node{line: cause.Mark.Line, column: cause.Mark.Column}
	if at.line == 0 {
		at = (&cursor{text: text}).advance(cause.Mark.Index)
	}
	message := "not valid YAML: " + cause.Message
	if cause.ContextMsg != "" && cause.ContextMark.Line > 0 && cause.ContextMark.Line != at.line {
		message += fmt.Sprintf(" (%s from line %d)", cause.ContextMsg, cause.ContextMark.Line)
	}
	lines := newSource(y.text)
	offset := lines.offset(at)
	rest := y.text[offset:]
	switch pasted := pastedSpace.FindStringIndex(y.text[:lines.lineEnd(offset)]); {
	case strings.HasPrefix(rest, "```"):
		message = "the text has a Markdown code fence; remove the lines that start with ```"
	case pasted != nil:
		message += fmt.Sprintf("; line %d has a no-break space (U+00A0) where YAML needs a plain one", (&cursor{text: y.text}).advance(pasted[1]).line)
	case strings.HasPrefix(rest, "\t"):
		message += "; indent with spaces, not tabs"
	case strings.Contains(cause.Message, "mapping values are not allowed"):
		message += `; check the indentation, and put quotes around text that holds ": "`
	}
	return &syntaxError{message, at.line, at.column}
}

func (y *yamlReader) value(from *yaml.Node, parent *place, name string) (extent, error) {
	if from.Kind == yaml.AliasNode {
		return y.alias(from)
	}
	at := &place{node: &node{line: from.Line, column: from.Column, style: blockStyle}, parent: parent, token: name}
	if from.Style&yaml.FlowStyle != 0 {
		at.style = flowStyle
	}
	made := extent{node: at.node, size: len(from.Value) + 1}
	var err error
	switch from.Kind {
	case yaml.SequenceNode:
		at.kind = listNode
		err = y.sequence(from, at, &made)
	case yaml.MappingNode:
		at.kind = mapNode
		err = y.mapping(from, at, &made)
	default:
		y.scalar(from, at.node)
	}
	if err != nil {
		return made, err
	}
	if !at.isScalar() {
		made.depth++
	}
	if made.depth > y.limits.JSONDepth {
		return made, y.tooDeep()
	}
	y.checkTag(from, *at)
	if from.Anchor != "" {
		y.anchors[from] = made
	}
	return made, nil
}

func (y *yamlReader) checkTag(from *yaml.Node, at place) {
	switch from.Tag {
	case "!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!merge":
	default:
		// A lone "!" is a tag too, and would take the negation out of a condition.
		if from.Style&yaml.TaggedStyle != 0 || from.Tag == "!" {
			y.fail(at, "YAML reads %s as a tag; put quotes around text that starts with \"!\"", quote(from.Tag))
		}
	}
}

func (y *yamlReader) alias(from *yaml.Node) (extent, error) {
	anchor, complete := y.anchors[from.Alias]
	if !complete {
		return anchor, &syntaxError{fmt.Sprintf("the alias %s is inside its own anchor", quote(from.Value)), from.Line, from.Column}
	}
	if y.expanded += anchor.size; y.expanded > y.limits.DefinitionBytes {
		return anchor, limits.Exceeded("max-definition-bytes", y.limits.DefinitionBytes, "the definition is at least %d bytes once its aliases expand", y.expanded)
	}
	use := *anchor.node
	use.line, use.column, use.style, use.anchor = from.Line, from.Column, aliasStyle, anchor.node
	return extent{&use, anchor.size, anchor.depth}, nil
}

// scalar types a value by YAML 1.2's core schema, so `no` and dates are text.
func (y *yamlReader) scalar(from *yaml.Node, n *node) {
	n.kind, n.text = textNode, from.Value
	if y.masked {
		n.text = swapRunes(n.text, standIns, falseLineEnds)
	}
	switch {
	case from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.style = quotedStyle
	case from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0:
		n.style = plainStyle
	}
	if tagged := from.Style&yaml.TaggedStyle != 0; tagged && from.Tag == "!!str" || !tagged && n.style != plainStyle {
		return
	}
	switch n.text {
	case "", "~", "null", "Null", "NULL":
		n.kind = nullNode
	case "true", "True", "TRUE", "false", "False", "FALSE":
		n.kind = boolNode
	default:
		if yamlNumber.MatchString(n.text) {
			n.kind = numberNode
		}
	}
}

func (y *yamlReader) child(from *yaml.Node, parent *place, name string, whole *extent) (*node, error) {
	part, err := y.value(from, parent, name)
	whole.size += part.size
	whole.depth = max(whole.depth, part.depth)
	return part.node, err
}

func (y *yamlReader) sequence(from *yaml.Node, at *place, made *extent) error {
	for i, content := range from.Content {
		item, err := y.child(content, at, strconv.Itoa(i), made)
		if err != nil {
			return err
		}
		at.items = append(at.items, item)
	}
	return nil
}

func (y *yamlReader) mapping(from *yaml.Node, at *place, made *extent) error {
	seen := map[string]*node{}
	var merges []place
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, err := y.child(from.Content[i], at, "", made)
		if err != nil {
			return err
		}
		value, err := y.child(from.Content[i+1], at, key.text, made)
		switch {
		case err != nil:
			return err
		case !key.isScalar():
			y.fail(place{key, at.parent, at.token}, "a key must be text, not %s; put quotes around text that starts with \"{\" or \"[\"", key.describe())
		case key.text == "<<" && key.style == plainStyle:
			at.last = &entry{key: key, value: value}
			merges = append(merges, at.child(key.text, value).list()...)
		default:
			y.addEntry(at, seen, key, value)
		}
	}
	for _, merge := range merges {
		if merge.kind != mapNode {
			y.fail(merge, "<< merges mappings, not %s", merge.describe())
		}
		for _, e := range merge.entries {
			if seen[e.key.text] == nil {
				seen[e.key.text] = e.key
				at.entries = append(at.entries, entry{e.key, e.value, true})
			}
		}
	}
	return nil
}

func swapRunes(text, from, to string) string {
	replacements := []rune(to)
	for i, r := range []rune(from) {
		text = strings.ReplaceAll(text, string(r), string(replacements[i]))
	}
	return text
}
