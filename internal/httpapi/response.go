package httpapi

import (
	"encoding/json"

	"github.com/99designs/gqlgen/graphql"
)

// maxCopiedData is the size up to which copying a response into its message is cheaper than writing it in parts.
const maxCopiedData = 64 << 10

// opening appends the JSON of a response up to its data. The data, and then "}", complete it.
// Written in these parts, the data is neither copied nor scanned again, as encoding/json would.
func opening(out []byte, response *graphql.Response) []byte {
	separator := "{"
	if len(response.Errors) > 0 {
		out = appendJSON(append(out, `{"errors":`...), response.Errors)
		separator = ","
	}
	if len(response.Extensions) > 0 {
		out = appendJSON(append(append(out, separator...), `"extensions":`...), response.Extensions)
		separator = ","
	}
	if len(response.Data) > 0 {
		return append(append(out, separator...), `"data":`...)
	}
	if separator == "{" {
		out = append(out, '{')
	}
	return out
}

func appendJSON(out []byte, value any) []byte {
	text, err := json.Marshal(value)
	if err != nil { // an extension that JSON cannot hold
		text = []byte(`[{"message":"the server could not encode its errors","extensions":{"code":"INTERNAL"}}]`)
	}
	return append(out, text...)
}

// frame returns a stream's message in parts: head, the whole response, and tail.
// Large data is a part of its own, so that a slow subscriber does not hold a second copy of it.
func frame(head string, response *graphql.Response, tail string) [][]byte {
	if len(response.Data) > maxCopiedData {
		return [][]byte{opening([]byte(head), response), response.Data, []byte("}" + tail)}
	}
	message := append(make([]byte, 0, len(head)+len(`{"data":}`)+len(response.Data)+len(tail)), head...)
	return [][]byte{append(append(append(opening(message, response), response.Data...), '}'), tail...)}
}
