package limits

import (
	"errors"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
)

func small() *Checker {
	return Limits{NameBytes: 3, CommentBytes: 5, DefinitionBytes: 7, PayloadBytes: 9, JSONDepth: 2}.Check()
}

func TestEachLimitAllowsItsBoundAndNamesItsSetting(t *testing.T) {
	text := func(size int) *string { return new(strings.Repeat("1", size)) }
	for setting, check := range map[string]func(c *Checker, over int){
		"max-name-bytes":       func(c *Checker, over int) { c.Name("it", text(3+over)) },
		"max-comment-bytes":    func(c *Checker, over int) { c.Comment("it", text(5+over)) },
		"max-definition-bytes": func(c *Checker, over int) { c.Document("it", text(7+over)) },
		"max-payload-bytes":    func(c *Checker, over int) { c.Payload("it", jsontext.Value(*text(9 + over))) },
		"max-json-depth":       func(c *Checker, over int) { c.Payload("it", jsontext.Value([]string{"[[]]", "[[[]]]"}[over])) },
	} {
		c := small()
		if check(c, 0); c.Err() != nil {
			t.Errorf("%s refused its bound: %v", setting, c.Err())
		}
		check(c, 1)
		refusal, ok := errors.AsType[*fault.Error](c.Err())
		if !ok || refusal.Code != fault.LimitExceeded || !strings.Contains(refusal.Message, setting) ||
			refusal.Extensions["limit"] != setting || refusal.Extensions["field"] != "it" {
			t.Errorf("one past %s got %#v", setting, c.Err())
		}
	}
}

func TestCheckerKeepsTheFirstRefusalAndCountsPayloads(t *testing.T) {
	c := small()
	c.Name("absent", nil)
	c.Range("low", 1, 1, 2)
	c.Range("high", 2, 1, 2)
	c.Range("count", 3, 1, 2)
	c.Range("later", 0, 1, 2)
	c.Payload("one", jsontext.Value("12"))
	c.Payload("two", jsontext.Value("345"))
	if err := c.Err(); fault.CodeOf(err) != fault.InvalidInput || err.Error() != "count must be from 1 to 2, not 3" || c.Bytes() != 5 {
		t.Errorf("got %v and %d bytes", err, c.Bytes())
	}
}

func TestTextIsMadeStorable(t *testing.T) {
	c, text := small(), "a\x00b\xff"
	if c.Comment("it", &text); c.Err() != nil || text != "a\uFFFDb\uFFFD" {
		t.Errorf("got %q, %v", text, c.Err())
	}
}

func TestCutNeverRefusesOrSplitsACharacter(t *testing.T) {
	for text, want := range map[string]string{"12345": "12345", "123456": "12345", "1234é": "1234", "\x00\x00": "\uFFFD"} {
		c, got := small(), text
		if c.Cut(&got); got != want || c.Err() != nil {
			t.Errorf("Cut(%q) = %q, %v; want %q", text, got, c.Err(), want)
		}
	}
}
