// Package source reads files as people save them, and applies definitions.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Decode returns the text of a file in UTF-8 or UTF-16, without its byte-order mark.
// It refuses any other encoding rather than guess.
func Decode(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return "", errors.New("it is in UTF-32; save it as UTF-8")
	}
	if order, ok := utf16Order(data); ok {
		encoding := unicode.UTF16(order, unicode.IgnoreBOM)
		text, err := encoding.NewDecoder().Bytes(data)
		if err != nil {
			return "", err
		}
		// The decoder replaces what it cannot read, so damage shows only on the way back.
		if again, err := encoding.NewEncoder().Bytes(text); err != nil || !bytes.Equal(again, data) {
			return "", errors.New("it looks like UTF-16, but is damaged or cut short")
		}
		data = text
	}
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !utf8.Valid(line) {
			return "", fmt.Errorf("line %d is not UTF-8; save it as UTF-8", i+1)
		}
	}
	return strings.TrimPrefix(string(data), "\uFEFF"), nil
}

// utf16Order recognizes UTF-16 by its mark, or by the zero bytes of two ASCII characters at its start.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	zeros := func(a, b, c, d bool) bool {
		return len(data) >= 4 && [4]bool{a, b, c, d} == [4]bool{data[0] == 0, data[1] == 0, data[2] == 0, data[3] == 0}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")) || zeros(false, true, false, true):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte("\xfe\xff")) || zeros(true, false, true, false):
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}
