// Package api tests the whole server through its public API, on real PostgreSQL.
package api

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type (
	Vars   = servertest.Vars
	Client = servertest.Client
)

// team is a server with the members that most tests need.
type team struct {
	*servertest.Server
	admin, writer, publisher, ana, ben, cleo *Client
}

func newTeam(t *testing.T, options ...func(*app.Config)) *team {
	t.Helper()
	t.Parallel()
	server := servertest.Start(t, options...)
	admin := server.Admin(t)
	return &team{
		Server: server, admin: admin, writer: admin.AddAgent("writer"), publisher: admin.AddAgent("publisher"),
		ana: admin.AddUser("ana", "MEMBER", "editors"), ben: admin.AddUser("ben", "MEMBER", "editors"), cleo: admin.AddUser("cleo", "MEMBER", "editors"),
	}
}

func example(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// expect compares a value with JSON text, or a string with itself.
func expect(t *testing.T, got gjson.Result, path, want string) {
	t.Helper()
	if value := got.Get(path); value.Raw != want && (value.Type != gjson.String || value.Str != want) {
		t.Errorf("%s is %s, want %s\nin %.2000s", path, value.Raw, want, got.Raw)
	}
}

// refused checks an error's code, and that its message has each of the words.
func refused(t *testing.T, answer servertest.Answer, code string, words ...string) {
	t.Helper()
	if answer.Code() != code {
		t.Errorf("want %s, got %.2000s", code, answer.Raw)
	}
	for _, word := range words {
		if !strings.Contains(answer.Message(), word) {
			t.Errorf("the message %q lacks %q", answer.Message(), word)
		}
	}
}

// together makes the calls at the same moment, and returns their answers.
func together(calls ...func() servertest.Answer) []servertest.Answer {
	answers, start := make([]servertest.Answer, len(calls)), make(chan struct{})
	var group sync.WaitGroup
	for i, call := range calls {
		group.Go(func() {
			<-start
			answers[i] = call()
		})
	}
	close(start)
	group.Wait()
	return answers
}
