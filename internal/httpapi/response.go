package httpapi

import (
	"encoding/json"

	"github.com/99designs/gqlgen/graphql"
)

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

// appendResponse appends the whole of a response. One with no data, not even null, is a refusal.
func appendResponse(out []byte, response *graphql.Response) []byte {
	return append(append(opening(out, response), response.Data...), '}')
}

func appendJSON(out []byte, value any) []byte {
	text, err := json.Marshal(value)
	if err != nil { // an extension that JSON cannot hold
		text = []byte(`[{"message":"the server could not encode its errors","extensions":{"code":"INTERNAL"}}]`)
	}
	return append(out, text...)
}
