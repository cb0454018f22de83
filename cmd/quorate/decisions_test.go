package main

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

func TestDecisionsAreListedAndExported(t *testing.T) {
	s := newShell(t)
	s.publish(reviewed)
	ana := s.as("ana")
	s.ok("run", "job", "--title", "=1+1")
	s.ok("submit", s.waiting(), "--output-text", "One")
	ana.ok("request-changes", ana.waiting(), "-m", "- more,\n- and \"better\"")
	s.ok("submit", s.waiting(), "--output-text", "Two")
	review := ana.waiting()
	ana.ok("approve", review)

	requireText(t, ana.ok("decisions", "--mine"), review+"\tapproved\tana\tcheck (round 2)\t=1+1\t")
	if others := s.ok("decisions", "--mine") + s.ok("decisions", "--before", "2020-01-01"); others != "" {
		t.Errorf("filters that match nothing list %q", others)
	}
	sentBack := decode[[]client.DecisionRecord](t, s.ok("decisions", "--verdict", "changes-requested", "--superseded", "--json"))
	if len(sentBack) != 1 || sentBack[0].SupersededReason != "REWORK" {
		t.Errorf("the requests for changes are %+v", sentBack)
	}

	rows, err := csv.NewReader(strings.NewReader(s.ok("decisions", "--by", "ana", "--since", "2020-01-01", "--superseded", "--csv"))).ReadAll()
	s.check(err)
	if len(rows) != 3 || rows[0][10] != "comment" || rows[2][10] != "'- more,\n- and \"better\"" || rows[1][6] != "'=1+1" {
		t.Errorf("the export is %q", rows)
	}

	s.start("decisions", "--by", "anna").exits(1, "anna")
	s.start("decisions", "--by", "").exits(2, "--by is empty")
	s.start("decisions", "--since", "last week").exits(2, "2026-07-01")
	s.start("decisions", "--csv", "--json").exits(2, "only one of")
}
