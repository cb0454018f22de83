package main

import (
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

func TestAccessChangesOnlyWhatItIsGiven(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	s.start("access", "job").exits(0, "owners\t(every editor)", "readers\t(everyone but guests)")
	s.start("access", "job", "--owners", "Finance", "--starters", "sales,support").exits(0, "owners\tfinance", "starters\tsales,support")
	s.start("access", "job", "--readers", "").exits(0, "starters\tsales,support", "readers\t(only owners and admins)")
	if got := strings.Join(strings.Fields(s.ok("access", "job", "--lift", "owners,starters", "--json")), ""); got != `{"readers":[]}` {
		t.Errorf("after --lift, the access is %s", got)
	}
	s.start("access", "job", "--owners", "").exits(2, "--lift owners")
	s.start("access", "job", "--lift", "editors").exits(2, `"editors"`)
	s.start("access", "job", "--readers", "a", "--lift", "readers").exits(2, "not both")
	s.as("bot").start("access", "job", "--lift", "readers").exits(1, "ADMIN")

	s.start("member", "owners", "bot", "finance").exits(0, "member, owned by finance")
	s.start("member", "owners", "bot", "").exits(2, "--lift")
	if freed := decode[client.Member](t, s.ok("member", "owners", "bot", "--lift", "--json")); freed.Owners != "" {
		t.Errorf("bot is still owned by %s", freed.Owners)
	}
}

func TestAGuestFindsOnlyTheirOwnOnTheCommandLineAndInMCP(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	hidden := s.startJob("")
	s.start("member", "add", "customer", "--agent", "--guest", "--group", "acme").exits(0, "member, guest")
	customer := s.with("QUORATE_TOKEN=" + strings.TrimSpace(s.ok("token", "create", "customer")))
	tools := customer.connectMCP()
	requireText(t, tools.call("list_workflows", `{}`, false), `"workflows":[]`)

	s.ok("access", "job", "--starters", "acme")
	requireText(t, tools.call("list_workflows", `{}`, false), `"key":"job"`, `"viewerCanStart":true`)
	own := decode[client.Run](t, tools.call("start_run", `{"workflowId": "job"}`, false))
	if listed := customer.ok("runs", "-q"); listed != own.ID+"\n" {
		t.Errorf("the guest's runs are %q", listed)
	}
	if listed := tools.call("list_runs", `{}`, false); strings.Contains(listed, hidden) || !strings.Contains(listed, own.ID) {
		t.Errorf("list_runs answered %s", listed)
	}
	tools.call("get_run", `{"runId": "`+hidden+`"}`, true)
	customer.start("show", hidden).exits(1)

	s.ok("member", "update", "customer", "--guest=false")
	customer.ok("show", hidden)
}
