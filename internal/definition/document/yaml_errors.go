package document

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

const unclosedQuote = "the quote that opens here is not closed"

// pastedSpace finds a no-break space in a line's indentation, or after its key.
var pastedSpace = regexp.MustCompile(`(?:^|[\r\n])[ -]*(?:[\w-]+:)?\x{a0}`)

// explain adds the likely cure to the parser's message.
func (y *yamlReader) explain(err error, text string) error {
	cause, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &syntaxError{message: "not valid YAML: " + err.Error()}
	}
	at := &Node{Line: cause.Mark.Line, Column: cause.Mark.Column}
	if at.Line == 0 {
		at = (&cursor{text: text}).advance(cause.Mark.Index)
	}
	message := "not valid YAML: " + cause.Message
	if cause.ContextMsg != "" && cause.ContextMark.Line > 0 && cause.ContextMark.Line != at.Line {
		message += fmt.Sprintf(" (%s from line %d)", cause.ContextMsg, cause.ContextMark.Line)
	}
	lines := NewLines(y.text)
	offset := lines.Offset(at)
	if opened := y.openQuote(y.text[:lines.LineStart(offset)], cause); opened != nil {
		return &syntaxError{"not valid YAML: " + unclosedQuote, opened.Line, opened.Column}
	}
	rest := y.text[offset:]
	switch pasted := pastedSpace.FindStringIndex(y.text[:lines.LineEnd(offset)]); {
	case strings.HasPrefix(rest, "```"):
		message = "the text has a Markdown code fence; remove the lines that start with ```"
	case pasted != nil:
		message += fmt.Sprintf("; line %d has a no-break space (U+00A0) where YAML needs a plain one", (&cursor{text: y.text}).advance(pasted[1]).Line)
	case strings.HasPrefix(rest, "\t"):
		message += "; indent with spaces, not tabs"
	case strings.Contains(cause.Message, "mapping values are not allowed"):
		message += `; check the indentation, and put quotes around text that holds ": "`
	}
	return &syntaxError{message, at.Line, at.Column}
}

// openQuote returns where a quote opens whose missing end is the likely cause of an error, or nil.
// Such a quote runs to the end of the text, or to the next quote, after which the parser
// stumbles. In that case it is still open at the end of the lines before the error.
func (y *yamlReader) openQuote(linesBefore string, cause *yaml.LoadError) *yaml.Mark {
	if !endsInQuote(cause) {
		if cause.ContextMsg == inQuote {
			return nil // The fault is a bad escape.
		}
		cause, _ = errors.AsType[*yaml.LoadError](yaml.Load([]byte(y.forParser(linesBefore)), new(yaml.Node)))
	}
	if cause == nil || !endsInQuote(cause) {
		return nil
	}
	return &cause.ContextMark
}

const inQuote = "while scanning a quoted scalar"

func endsInQuote(cause *yaml.LoadError) bool {
	return cause.ContextMsg == inQuote && strings.HasPrefix(cause.Message, "found unexpected")
}
