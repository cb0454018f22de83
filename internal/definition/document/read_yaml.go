package document

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/limits"
)

// The parser takes these three characters for line ends, as YAML 1.1 did and
// no editor does. They are swapped for noncharacters before parsing, and back afterwards.
const (
	falseLineEnds = "\u0085\u2028\u2029"
	standIns      = "\uFDD0\uFDD1\uFDD2"
)

var yamlNumber = regexp.MustCompile(`^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0x[\da-fA-F]+|0o[0-7]+|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$`)

var versionDirective = regexp.MustCompile(`^(?:\s|#[^\r\n]*[\r\n])*%YAML +1\.2`)

type yamlReader struct {
	*reader
	masked  bool
	anchors map[*yaml.Node]extent
	// expanded is the text's size with the aliases met so far written out.
	expanded int
}

// extent is a node with its size and depth once aliases expand.
type extent struct {
	*Node
	size, depth int
}

// readYAML returns the root, a *syntaxError or LIMIT_EXCEEDED.
func (r *reader) readYAML() (*Node, error) {
	y := &yamlReader{reader: r, anchors: map[*yaml.Node]extent{}, expanded: len(r.text)}
	document, err := y.document()
	if err != nil {
		return nil, err
	}
	if document == nil {
		return spot(1, 1).Node, nil
	}
	root, err := y.value(document, nil, "")
	return root.Node, err
}

// forParser returns text as the parser must see it, with every value at the same line and column.
func (y *yamlReader) forParser(text string) string {
	if directive := versionDirective.FindString(text); directive != "" {
		// The parser accepts only 1.1. The versions differ in how scalars are typed, which scalar does itself.
		text = strings.TrimSuffix(directive, "2") + "1" + text[len(directive):]
	}
	if y.masked {
		text = swapRunes(text, falseLineEnds, standIns)
	}
	return text
}

// document parses the one document that is not empty.
func (y *yamlReader) document() (found *yaml.Node, err error) {
	y.masked = strings.ContainsAny(y.text, falseLineEnds) && !strings.ContainsAny(y.text, standIns)
	text := y.forParser(y.text)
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
			y.Fail(spot(document.Line, document.Column), "a second document starts here; a definition is one document")
			return found, nil
		}
		found = content
	}
}

func (y *yamlReader) value(from *yaml.Node, parent *Place, name string) (extent, error) {
	if from.Kind == yaml.AliasNode {
		return y.alias(from)
	}
	at := &Place{Node: &Node{Line: from.Line, Column: from.Column, Style: BlockStyle}, Parent: parent, Token: name}
	if from.Style&yaml.FlowStyle != 0 {
		at.Style = FlowStyle
	}
	made := extent{Node: at.Node, size: len(from.Value) + 1}
	var err error
	switch from.Kind {
	case yaml.SequenceNode:
		at.Kind = ListNode
		err = y.sequence(from, at, &made)
	case yaml.MappingNode:
		at.Kind = MapNode
		err = y.mapping(from, at, &made)
	default:
		y.scalar(from, at.Node)
	}
	if err != nil {
		return made, err
	}
	if !at.IsScalar() {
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

func (y *yamlReader) checkTag(from *yaml.Node, at Place) {
	switch from.Tag {
	case "!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!merge":
	default:
		// A lone "!" is a tag too, and would take the negation out of a condition.
		if from.Style&yaml.TaggedStyle != 0 || from.Tag == "!" {
			y.Fail(at, "YAML reads %s as a tag; put quotes around text that starts with \"!\"", wording.Quote(from.Tag))
		}
	}
}

func (y *yamlReader) alias(from *yaml.Node) (extent, error) {
	anchor, complete := y.anchors[from.Alias]
	if !complete {
		return anchor, &syntaxError{fmt.Sprintf("the alias %s is inside its own anchor", wording.Quote(from.Value)), from.Line, from.Column}
	}
	if y.expanded += anchor.size; y.expanded > y.limits.DefinitionBytes {
		return anchor, limits.Exceeded("max-definition-bytes", y.limits.DefinitionBytes, "the definition is at least %d bytes once its aliases expand", y.expanded)
	}
	use := *anchor.Node
	use.Line, use.Column, use.Style, use.Anchor = from.Line, from.Column, AliasStyle, anchor.Node
	return extent{&use, anchor.size, anchor.depth}, nil
}

// scalar types a value by YAML 1.2's core schema, so `no` and dates are text.
func (y *yamlReader) scalar(from *yaml.Node, n *Node) {
	n.Kind, n.Text = TextNode, from.Value
	if y.masked {
		n.Text = swapRunes(n.Text, standIns, falseLineEnds)
	}
	switch {
	case from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.Style = QuotedStyle
	case from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0:
		n.Style = PlainStyle
	}
	if tagged := from.Style&yaml.TaggedStyle != 0; tagged && from.Tag == "!!str" || !tagged && n.Style != PlainStyle {
		return
	}
	switch n.Text {
	case "", "~", "null", "Null", "NULL":
		n.Kind = NullNode
	case "true", "True", "TRUE", "false", "False", "FALSE":
		n.Kind = BoolNode
	default:
		if yamlNumber.MatchString(n.Text) {
			n.Kind = NumberNode
		}
	}
}

func (y *yamlReader) child(from *yaml.Node, parent *Place, name string, whole *extent) (*Node, error) {
	part, err := y.value(from, parent, name)
	whole.size += part.size
	whole.depth = max(whole.depth, part.depth)
	return part.Node, err
}

func (y *yamlReader) sequence(from *yaml.Node, at *Place, made *extent) error {
	for i, content := range from.Content {
		item, err := y.child(content, at, strconv.Itoa(i), made)
		if err != nil {
			return err
		}
		at.Items = append(at.Items, item)
	}
	return nil
}

func (y *yamlReader) mapping(from *yaml.Node, at *Place, made *extent) error {
	seen := map[string]*Node{}
	var merges []Place
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, err := y.child(from.Content[i], at, "", made)
		if err != nil {
			return err
		}
		value, err := y.child(from.Content[i+1], at, key.Text, made)
		switch {
		case err != nil:
			return err
		case !key.IsScalar():
			y.Fail(Place{key, at.Parent, at.Token}, "a key must be text, not %s; put quotes around text that starts with \"{\" or \"[\"", key.Describe())
		case key.Text == "<<" && key.Style == PlainStyle:
			at.Last = &Entry{Key: key, Value: value}
			merges = append(merges, at.Child(key.Text, value).List()...)
		default:
			y.addEntry(at, seen, key, value)
		}
	}
	for _, merge := range merges {
		if merge.Kind != MapNode {
			y.Fail(merge, "<< merges mappings, not %s", merge.Describe())
		}
		for _, e := range merge.Entries {
			if seen[e.Key.Text] == nil {
				seen[e.Key.Text] = e.Key
				at.Entries = append(at.Entries, Entry{e.Key, e.Value, true})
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
