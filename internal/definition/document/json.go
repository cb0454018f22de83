package document

import (
	"bytes"
	"encoding/json"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// JSON writes any value as compact JSON, in the author's order. It returns nothing for a key that is absent.
func (r *Report) JSON(at Place) jsontext.Value {
	if !at.Exists() {
		return nil
	}
	var parts [][]byte
	switch at.Kind {
	case BoolNode:
		return jsontext.Value(strings.ToLower(at.Text))
	case NumberNode:
		return r.number(at)
	case TextNode:
		return jsontext.Must(at.Text)
	case ListNode:
		for i, item := range at.Items {
			parts = append(parts, r.JSON(at.Child(strconv.Itoa(i), item)))
		}
		return slices.Concat([]byte("["), bytes.Join(parts, []byte(",")), []byte("]"))
	case MapNode:
		for _, e := range at.Entries {
			parts = append(parts, slices.Concat(jsontext.Must(e.Key.Text), []byte(":"), r.JSON(at.Child(e.Key.Text, e.Value))))
		}
		return slices.Concat([]byte("{"), bytes.Join(parts, []byte(",")), []byte("}"))
	default:
		return jsontext.Value("null")
	}
}

func (r *Report) number(at Place) jsontext.Value {
	number, ok := jsonNumber(at.Text)
	switch {
	case schema.IsHuge(at.Text):
		r.Fail(at, schema.HugeNumber)
	case !ok:
		r.Fail(at, "%s is not a number that JSON can hold; put it in quotes if it is text", wording.Quote(at.Text))
	}
	return jsontext.Value(number)
}

// jsonNumber respells one of YAML's numbers for JSON, keeping every digit.
// It refuses 007, which may be seven, octal or a code, as well as .inf and .nan.
func jsonNumber(text string) (string, bool) {
	if schema.IsHuge(text) {
		return "", false
	}
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		n, ok := new(big.Int).SetString(text, 0)
		return n.String(), ok
	}
	written, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	if whole, rest, found := strings.Cut(written, "."); found {
		if whole == "" {
			whole = "0"
		}
		if rest == "" || rest[0] == 'e' || rest[0] == 'E' {
			rest = "0" + rest
		}
		written = whole + "." + rest
	}
	if negative {
		written = "-" + written
	}
	return written, json.Valid([]byte(written))
}
