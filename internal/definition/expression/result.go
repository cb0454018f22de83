package expression

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// MaxNames is the most names that one expression can give.
const MaxNames = 100

// Kind describes one use of expressions, such as a condition, to the checker and in messages.
type Kind struct {
	// Noun is what messages call the expression, and gives is what they say that it must give.
	Noun, gives string
	// types are those that the checker accepts, beside a type that only a run will tell.
	types []types.Kind
}

// Result is a Kind with the Go type of its value.
type Result[T any] struct {
	Kind
	// convert describes a value that does not fit in instead, which is otherwise empty.
	convert func(ref.Val) (value T, instead string)
}

// Condition is an expression that gives true or false.
var Condition = Result[bool]{
	Kind: Kind{Noun: "condition", gives: "true or false", types: []types.Kind{types.BoolKind}},
	convert: func(v ref.Val) (bool, string) {
		if holds, ok := v.(types.Bool); ok {
			return bool(holds), ""
		}
		return false, describe(v)
	},
}

// Text is an expression that gives text.
var Text = Result[string]{
	Kind:    Kind{Noun: "text expression", gives: "text", types: []types.Kind{types.StringKind}},
	convert: toText,
}

// Names is an expression that names members or groups.
var Names = Result[[]string]{
	Kind:    Kind{Noun: "name expression", gives: "a name or a list of names", types: []types.Kind{types.StringKind, types.ListKind}},
	convert: toNames,
}

// Instant is an expression that gives a point in time.
var Instant = Result[time.Time]{
	Kind: Kind{
		Noun: "time expression", gives: "a timestamp or text such as 2030-01-31T09:00:00Z",
		types: []types.Kind{types.TimestampKind, types.StringKind},
	},
	convert: toInstant,
}

func describe(v ref.Val) string {
	if v.Type() == types.NullType {
		return "null"
	}
	return "a value of type " + v.Type().TypeName()
}

func toText(v ref.Val) (text, instead string) {
	if text, ok := v.(types.String); ok {
		return string(text), ""
	}
	return "", describe(v)
}

func toName(v ref.Val) (name, instead string) {
	name, instead = toText(v)
	switch name = strings.TrimSpace(name); {
	case instead != "":
	case name == "":
		instead = "an empty name"
	case strings.ContainsFunc(name, unicode.IsControl):
		instead = "text with a control character"
	}
	return name, instead
}

func toNames(v ref.Val) (names []string, instead string) {
	list, ok := v.(traits.Lister)
	switch {
	case !ok:
		name, instead := toName(v)
		return []string{name}, instead
	case size(list) == 0:
		return nil, "an empty list"
	case size(list) > MaxNames:
		return nil, fmt.Sprintf("a list of more than %d", MaxNames)
	}
	for items := list.Iterator(); items.HasNext() == types.True; {
		name, instead := toName(items.Next())
		if instead != "" {
			return nil, "a list that holds " + instead
		}
		names = append(names, name)
	}
	return names, ""
}

func toInstant(v ref.Val) (instant time.Time, instead string) {
	if stamp, ok := v.(types.Timestamp); ok {
		return stamp.UTC(), ""
	}
	text, instead := toText(v)
	if instead != "" {
		return instant, instead
	}
	// RFC 3339 allows t and z in lower case. JSON cannot hold a year outside 0 to 9999.
	instant, err := time.Parse(time.RFC3339, strings.ToUpper(strings.TrimSpace(text)))
	if instant = instant.UTC(); err != nil || instant.Year() < 1 || instant.Year() > 9999 {
		return instant, wording.Quote(text)
	}
	return instant, ""
}
