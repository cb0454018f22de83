package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
)

func TestFindsTheLocalServer(t *testing.T) {
	s := newShell(t).with("QUORATE_URL", "QUORATE_TOKEN")
	s.start("runs").exits(exitUsage, "no server is running from "+s.dir)
	s.write("server-url", s.server.URL+"\n")
	s.start("runs").exits(exitUsage, "admin-token")
	s.write("admin-token", s.server.AdminToken+"\n")
	s.start("member", "list").exits(0, "admin\tuser\tadmin\tactive")
	s.ok("runs", "--url", s.server.URL+"/graphql")

	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the local admin's token left for another server") }))
	defer other.Close()
	s.with("QUORATE_URL="+other.URL).start("runs").exits(exitUsage, "set QUORATE_TOKEN")
	s.with("QUORATE_TOKEN=").start("runs").exits(exitUsage, "QUORATE_TOKEN is empty")
	s.with("QUORATE_TASK_FILE=task.json").start("runs").exits(exitUsage, "a worker's command gets no token")
}

func TestExitCodes(t *testing.T) {
	s := newShell(t)
	for want, args := range map[string][]string{
		`Did you mean this?`:                   {"aply"},
		`unknown command "remove"`:             {"member", "remove"},
		`unknown flag: --wach`:                 {"run", "job", "--wach"},
		`unknown command "tcsh"`:               {"completion", "tcsh"},
		`--issue is empty`:                     {"runs", "--issue", ""},
		`as in 30m, 12h or 30d`:                {"token", "create", "--expires-in", "soon"},
		`KEY is missing`:                       {"run"},
		`unexpected argument "b"`:              {"show", "a", "b"},
		`use one of pending`:                   {"runs", "--status", "done"},
		`--json or --quiet`:                    {"inbox", "--json", "-q"},
		`"comment" not set`:                    {"request-changes", "step"},
		`for plain text, use --input-text`:     {"run", "job", "--input", "hello"},
		`missing.yaml: no such file`:           {"apply", "missing.yaml"},
		`either a command after --, or --mode`: {"worker"},
		`runs with no shell`:                   {"worker", "--", "cat | wc"},
		`set OPENAI_API_KEY`:                   {"worker", "--model", "m"},
	} {
		s.start(args...).exits(exitUsage, want)
	}
	s.start("show", "run_nothing").exits(exitFailed, "NOT_FOUND")
	s.with("QUORATE_TOKEN=wrong").start("runs").exits(exitFailed, "UNAUTHENTICATED")

	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	defer down.Close()
	s.start("token", "create", "--url", down.URL).exits(exitUnavailable, "502")
}

func TestErrorsAreJSONOnStandardError(t *testing.T) {
	p := newShell(t).start("run", "nothing", "--json")
	if stdout := p.exits(exitFailed); stdout != "" {
		t.Errorf("standard output has %q", stdout)
	}
	if got := decode[struct {
		Errors []struct{ Extensions client.Error }
	}](t, p.stderr.String()); got.Errors[0].Extensions.Code != client.CodeNotFound {
		t.Errorf("got %+v", got)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !cmd.Hidden && (cmd.Short == "" || !strings.Contains(cmd.Example, "quorate")) {
			t.Errorf("%s lacks a summary or an example", cmd.CommandPath())
		}
		for _, child := range cmd.Commands() {
			if cmd.Name() != "completion" {
				visit(child)
			}
		}
	}
	visit((&cli{}).rootCommand())
}

func TestCompletionAsksTheServer(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	run := s.requireRun(s.startJob("1"), client.RunRunning)
	s.start("completion", "bash").exits(0, "__start_quorate")
	s.start("__complete", "run", "j").exits(0, "job\tjob\n")
	s.start("__complete", "watch", "").exits(0, run.ID)
	s.start("__complete", "token", "create", "").exits(0, "ana\t", "bot\t")
	s.as("ana").start("__complete", "approve", "").exits(0, run.Steps[0].ID+"\tjob: check")
}

func TestMembersAndTokens(t *testing.T) {
	s := newShell(t)
	s.ok("member", "add", "ana", "--group", "finance,legal", "--access", "Editor", "--email", "ana@example.com")
	s.start("member", "add", "ana", "ben").exits(exitFailed, "ALREADY_EXISTS", "ben\tuser\tmember")
	s.start("member", "add", "cleo", "--instructions", "x").exits(exitUsage, "add --agent")
	s.ok("member", "add", "bot", "--agent", "--instructions", "@"+s.write("orders.md", "Be brief.\n"))
	bot := decode[client.Member](t, s.ok("member", "update", "bot", "--description", "Helps.", "--group", "bots", "--json"))
	if bot.Instructions != "Be brief.\n" || bot.Description != "Helps." || bot.RevisionNumber != 2 || len(bot.Groups) != 1 {
		t.Errorf("the agent is %+v", bot)
	}
	s.start("member", "list").exits(0, "ana\tuser\teditor\tactive\tana\tfinance,legal\n")
	s.start("member", "update", "ana", "--group", "").exits(0, "ana\tuser\teditor\tactive\tana\t\n")

	ben := s.with("QUORATE_TOKEN=" + s.ok("token", "create", "ben", "--name", "laptop", "--expires-in", "30d"))
	tokens := decode[[]client.Token](t, ben.ok("token", "list", "--json"))
	if len(tokens) != 1 || tokens[0].Name != "laptop" || tokens[0].ExpiresAt.IsZero() || tokens[0].CreatedBy.Handle != "admin" {
		t.Fatalf("ben's tokens are %+v", tokens)
	}
	s.start("member", "deactivate", "ben").exits(0, "inactive")
	ben.start("token", "create").exits(exitFailed, "UNAUTHENTICATED")
	s.start("member", "activate", "ben").exits(0, "\tactive")
	s.start("token", "revoke", tokens[0].ID).exits(0, "Revoked ben's token")
	ben.start("token", "create").exits(exitFailed, "UNAUTHENTICATED")
}
