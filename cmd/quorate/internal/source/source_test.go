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
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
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
		"\xff\xfea\x00b":                "cut short",
		"\xff\xfe\x00\xd8a\x00":         "damaged",
		"\xff\xfe\x00\x00a\x00\x00\x00": "UTF-32",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", data, err, want)
		}
	}
}

func TestNameIsReadAsItWasTyped(t *testing.T) {
	for definition, want := range map[string]string{
		"---\rName:  Notes \rsteps: []\r...\r":      "Notes",
		"name: Notes\n---\n":                        "Notes",
		"name: 1.10":                                "1.10",
		"name: No":                                  "No",
		"name:\nsteps: []":                          "",
		"x-title: &title Notes\nname: *title":       "Notes",
		"x-base: &base {name: Notes}\n<<: *base":    "Notes",
		"{\n\t\"NAME\":\t\"a\\/b \\ud83c\\udf89\"}": "a/b 🎉",
		`{"name": null}`:                            "",
	} {
		if top, err := readHeader(definition); err != nil || top["name"] != want {
			t.Errorf("%q has the name %q, want %q: %v", definition, top["name"], want, err)
		}
	}
}
