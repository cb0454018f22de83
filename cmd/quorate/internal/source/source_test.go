package source

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestDecodeReadsUTF8AndUTF16(t *testing.T) {
	const text = "name: Café 🎉\r\n"
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		data, _ := saved.NewEncoder().Bytes([]byte(text))
		if got, err := Decode(data); got != text || err != nil {
			t.Errorf("%s: %q, %v", saved, got, err)
		}
	}
}

func TestDecodeRefusesToGuess(t *testing.T) {
	for data, want := range map[string]string{
		"a\ncaf\xe9":                    "line 2 is not UTF-8",
		"\xef\xbb\xbfcaf\xe9":           "line 1 is not UTF-8",
		"a\x00b\x00":                    "line 1 is not UTF-8",
		"\xff\xfe\x00\x00a\x00\x00\x00": "line 1 is not UTF-8",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", data, err, want)
		}
	}
}
