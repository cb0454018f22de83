package servertest

import (
	"bufio"
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// Patience is how long a test waits for something that should happen at once.
const Patience = 30 * time.Second

// Subscription is a stream of answers over server-sent events.
type Subscription struct {
	t       testing.TB
	answers chan Answer
	// Close hangs up.
	Close context.CancelFunc
	// Completed says, once the stream has ended, that the server ended it and did not just hang up.
	Completed bool
}

// Subscribe opens a subscription, which is closed when the test ends.
func (c *Client) Subscribe(query string, vars Vars) *Subscription {
	c.t.Helper()
	ctx, cancel := context.WithCancel(c.t.Context())
	response, err := c.post(ctx, "text/event-stream", query, vars) //nolint:bodyclose // The reader closes it.
	s := &Subscription{t: c.t, answers: make(chan Answer), Close: cancel}
	if err != nil {
		c.t.Fatalf("subscribe to %s: %v", query, err)
	}
	go func() {
		defer close(s.answers)
		defer response.Body.Close()
		lines := bufio.NewScanner(response.Body)
		lines.Buffer(nil, 64<<20)
		for lines.Scan() {
			s.Completed = s.Completed || lines.Text() == "event: complete"
			// A refusal before the stream begins is a plain answer.
			if data := strings.TrimPrefix(lines.Text(), "data: "); strings.HasPrefix(data, "{") {
				select {
				case s.answers <- Answer{gjson.Parse(data)}:
				case <-ctx.Done():
					return
				}
			}
		}
	}()
	return s
}

// Next waits for an answer, and reports false at the stream's end.
func (s *Subscription) Next() (Answer, bool) {
	s.t.Helper()
	select {
	case answer, open := <-s.answers:
		return answer, open
	case <-time.After(Patience):
		s.t.Fatal("the subscription sent nothing")
		return Answer{}, false
	}
}

// Until reads answers until one has the wanted value at a path, and returns it.
func (s *Subscription) Until(path, want string) Answer {
	s.t.Helper()
	for last := (Answer{}); ; {
		answer, open := s.Next()
		if !open {
			s.t.Fatalf("the subscription ended before %s was %s; its last answer was %s", path, want, last.Raw)
		}
		if last = answer; answer.Get(path).String() == want {
			return answer
		}
	}
}

// Rest reads the answers up to the stream's end.
func (s *Subscription) Rest() (answers []Answer) {
	s.t.Helper()
	for answer, open := s.Next(); open; answer, open = s.Next() {
		answers = append(answers, answer)
	}
	return answers
}

// Eventually ends the test unless the condition comes true. It is for what has no signal to wait on.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
