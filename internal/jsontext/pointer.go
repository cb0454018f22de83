package jsontext

import (
	"encoding/json"
	"strconv"
	"strings"
)

// At returns the part of v that a JSON Pointer (RFC 6901) names, as the text that it is.
func (v Value) At(pointer string) (part Value, found bool) {
	if pointer == "" {
		return v, true
	}
	for token := range strings.SplitSeq(pointer[1:], "/") {
		token = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
		if v, found = v.child(token); !found {
			return nil, false
		}
	}
	return v, true
}

func (v Value) child(token string) (Value, bool) {
	var object map[string]Value
	if json.Unmarshal(v, &object) == nil {
		child, found := object[token]
		return child, found
	}
	var array []Value
	index, err := strconv.Atoi(token)
	if err != nil || strconv.Itoa(index) != token || json.Unmarshal(v, &array) != nil || index < 0 || index >= len(array) {
		return nil, false
	}
	return array[index], true
}
