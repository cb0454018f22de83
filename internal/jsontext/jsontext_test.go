package jsontext

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"
)

func TestCanonical(t *testing.T) {
	for text, want := range map[string]string{
		``:                                       `null`,
		` { "b" : [ true, null ], "a" : { } } `:  `{"a":{},"b":[true,null]}`,
		`[1.50,1E+2,-0,12345678901234567890123]`: `[1.50,1E+2,-0,12345678901234567890123]`,
		`{"é":1,"z":2,"Z":3,"":4}`:               `{"":4,"Z":3,"z":2,"é":1}`,
		`{"\ud83d\ude00":1,"\uff5e":2}`:          `{"～":2,"😀":1}`, // UTF-16 would put these the other way round.
		`"\u0041\/\u003c\u2028\u007f"`:           "\"A/<\u2028\x7f\"",
		`"\u0022\\\u0008\f\n\r\t\u0000\u001F"`:   `"\"\\\b\f\n\r\t\u0000\u001f"`,
	} {
		if got, err := Value(text).Canonical(); err != nil || string(got) != want {
			t.Errorf("Canonical(%s) = %s, %v; want %s", text, got, err, want)
		}
	}
	if got, err := Value(`{"a":`).Canonical(); err == nil {
		t.Errorf("broken JSON gave %s", got)
	}
}

// The vector is that of docs/reviews.md. Stored digests depend on it.
func TestSubjectDigestVector(t *testing.T) {
	canonical, err := Value(`{"input": {"b": 1.50, "a": "\u00e9\n"}, "draft": "<ok>"}`).Canonical()
	const want = "5c24572a957f14694c1d25b0b2aab334d5b359d56a5687cdea0cee549a875693"
	if got := fmt.Sprintf("%x", sha256.Sum256(canonical)); err != nil || got != want {
		t.Errorf("%s hashes to %s, %v", canonical, got, err)
	}
}

func TestAt(t *testing.T) {
	const document = `{"a":{"list":[1.50,{"b":null}]},"x/y":1,"m~n":2,"~1":3,"":4,"7":5}`
	const nothing = ""
	for pointer, want := range map[string]string{
		"": document, "/a/list/0": "1.50", "/a/list/1/b": "null", "/x~1y": "1", "/m~0n": "2", "/~01": "3", "/": "4", "/7": "5",
		"/A": nothing, "/a/list/2": nothing, "/a/list/-": nothing, "/a/list/-1": nothing, "/a/list/01": nothing,
		"/a/list/0/0": nothing, "/a/list/1/b/c": nothing,
	} {
		if got, found := Value(document).At(pointer); string(got) != want || found != (want != nothing) {
			t.Errorf("At(%q) = %s, %v; want %s", pointer, got, found, want)
		}
	}
	if got, found := Value(nil).At("/a"); found {
		t.Errorf("found %s in null", got)
	}
}

func TestTextAndDepth(t *testing.T) {
	for _, c := range []struct {
		value, text string
		depth       int
	}{
		{``, "null", 0},
		{`"a\n[b"`, "a\n[b", 0},
		{`1.50`, "1.50", 0},
		{`[[],{"a":[1]}]`, `[[],{"a":[1]}]`, 3},
		{`["\"[[","\\",[]]`, `["\"[[","\\",[]]`, 2},
	} {
		if text, depth := Value(c.value).Text(), Value(c.value).Depth(); text != c.text || depth != c.depth {
			t.Errorf("%s has text %q and depth %d; want %q and %d", c.value, text, depth, c.text, c.depth)
		}
	}
}

func TestValueSurvivesEncoding(t *testing.T) {
	const want = `{"Set":{"z":12345678901234567890.10,"a":"<&>"},"Absent":null}`
	var holder struct{ Set, Absent Value }
	stored := []byte(want)
	if err := json.Unmarshal(stored, &holder); err != nil {
		t.Fatal(err)
	}
	clear(stored) // A driver reuses its buffer.
	if got := Must(holder); string(got) != want || !holder.Absent.IsNull() || holder.Set.IsNull() {
		t.Errorf("got %s, want %s", got, want)
	}
	if decoded, err := Value(`12345678901234567890.10`).Decode(); err != nil || decoded != json.Number("12345678901234567890.10") {
		t.Errorf("Decode = %#v, %v", decoded, err)
	}
	if got, err := From(Value(`{`)); err == nil {
		t.Errorf("broken JSON was encoded as %s", got)
	}
}
