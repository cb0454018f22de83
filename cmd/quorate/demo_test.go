package main

import (
	"os"
	"slices"
	"testing"

	"github.com/quorate-project/quorate/client"
)

type demoOutput struct {
	Space   client.Space
	SignIns []signIn
}

func TestDemoLeavesWorkForEveryReviewerAndCarriesOn(t *testing.T) {
	s := newShell(t)
	live := s.start("demo", "--json")
	live.stdout.await("\n")
	first := decode[demoOutput](t, live.stdout.String())

	users := map[string]shell{}
	var secondRound client.StepRef
	for _, person := range first.SignIns {
		users[person.Handle] = s.with("QUORATE_TOKEN=" + person.Secret)
		if person.Link != s.server.URL+"/#token="+person.Secret || (len(person.Inbox) == 0) != (person.Handle == "admin") {
			t.Errorf("%s has the link %s and the inbox %v", person.Handle, person.Link, person.Inbox)
		}
		if i := slices.IndexFunc(person.Inbox, func(item *client.InboxItem) bool { return item.StepRun.StepID == "review" }); i >= 0 {
			secondRound = person.Inbox[i].StepRun
		}
	}
	if secondRound.Round != 2 {
		t.Fatalf("the release notes wait in round %d", secondRound.Round)
	}
	users["ana"].ok("approve", secondRound.ID)
	users["ben"].ok("approve", secondRound.ID)
	users["cleo"].start("watch", secondRound.Run.ID).exits(0, "- Export invoices as CSV\n  - Fix the total")
	s.check(live.cmd.Process.Signal(os.Interrupt))
	live.exits(0)

	before := users["admin"].ok("runs", "--json")
	s.start("demo", "--exit").exits(0, "The space demo-2 is ready", "to submit: Retry failed webhooks, merge", "review (round 2)")
	if first.Space.Slug != "demo" || users["admin"].ok("runs", "--json") != before || s.ok("workflows") != "" {
		t.Error("the second demo touched the first, or the default space")
	}
}
