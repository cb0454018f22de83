package member

import (
	"fmt"
	"strings"
	"testing"
)

func TestWorkflowAccess(t *testing.T) {
	person := func(access Access, groups ...string) *Member {
		return &Member{Handle: "someone", Access: access, Groups: groups, Active: true}
	}
	guest := func(groups ...string) *Member {
		m := person(AccessMember, groups...)
		m.Guest = true
		return m
	}
	open, shut := WorkflowAccess{}, WorkflowAccess{Owners: "finance", Starters: []string{}, Readers: []string{}}
	shared := WorkflowAccess{Starters: []string{"sales"}, Readers: []string{"audit"}}
	for i, c := range []struct {
		access WorkflowAccess
		who    *Member
		want   string
	}{
		{open, person(AccessViewer), "see read"},
		{open, person(AccessEditor), "see read start edit"},
		{open, guest("sales"), ""},
		{shut, person(AccessAdmin), "see read start edit"},
		{shut, person(AccessEditor), "see"},
		{shut, person(AccessEditor, "finance"), "see read start edit"},
		{shut, person(AccessMember, "finance"), "see read start"},
		{shut, guest("finance"), "see read start"},
		{shared, person(AccessEditor), "see edit"},
		{shared, person(AccessViewer, "sales"), "see"},
		{shared, guest("sales"), "see start"},
		{shared, guest("audit"), "see read"},
		{shared, guest("other"), ""},
	} {
		var got []string
		for j, may := range []bool{c.access.MaySee(c.who), c.access.MayReadAll(c.who), c.access.MayStart(c.who), c.access.MayEdit(c.who)} {
			if may {
				got = append(got, []string{"see", "read", "start", "edit"}[j])
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("case %d: %+v may %v, want %q", i, c.who, got, c.want)
		}
		if refused := c.access.Require(c.who, AccessEditor, "editing") != nil; refused == c.access.MayEdit(c.who) {
			t.Errorf("case %d: Require and MayEdit disagree", i)
		}
	}
}

func TestAnOwnedAgentWorksOnlyForItsOwners(t *testing.T) {
	free, owned := &Member{}, &Member{Owners: "finance"}
	var got []bool
	for _, owners := range []string{"", "finance", "sales"} {
		access := WorkflowAccess{Owners: owners}
		got = append(got, access.MayUse(free), access.MayUse(owned))
	}
	if want := "[true false true true true false]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
