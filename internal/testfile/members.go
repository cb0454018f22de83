package testfile

import (
	"cmp"
	"slices"

	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/sandbox"
)

// maxMembers bounds a file's members, all of whom are looked at to cast one.
const maxMembers = 1000

// members reads the file's members. As on a server, there is an admin even if the file lists none.
func (r *reader) members(at document.Place) {
	r.space.PutMember(member.Member{Handle: member.AdminHandle, Kind: member.KindUser, Access: member.AccessAdmin, Active: true})
	if at.Exists() && len(at.Entries) > maxMembers {
		r.Fail(at, "a test file has at most %d members, and this has %d", maxMembers, len(at.Entries))
		return
	}
	listed := map[string]bool{}
	for handle, value := range r.entries(at, "{ana: {groups: [managers]}, bot: {agent: true}}") {
		if listed[member.Fold(handle)] {
			r.Fail(document.KeyOf(value), "%s is already a member; letter case makes no difference in a handle", wording.Quote(handle))
		}
		listed[member.Fold(handle)] = true
		f := r.Options(value, slices.Concat([]string{"agent", "guest", "owners"}, memberKeys)...)
		who := member.Member{Handle: handle, Kind: member.KindUser, Access: member.AccessMember, Active: true, Guest: r.Boolean(f["guest"], false)}
		if member.Fold(handle) == member.AdminHandle {
			who.Access = member.AccessAdmin
		}
		if r.Boolean(f["agent"], false) {
			who.Kind, who.RevisionNumber, who.Owners = member.KindAgent, 1, member.Fold(r.Word(f["owners"]))
		} else if f["owners"].Given() {
			r.Fail(document.KeyOf(f["owners"]), "only an agent has owners; add agent: true")
		}
		if r.memberChange(f)(&who); who.Guest && who.Access.Includes(member.AccessEditor) {
			r.Fail(value, "a guest has MEMBER or VIEWER access")
		}
		r.space.PutMember(who)
	}
}

// memberKeys are what a script may change of a member.
var memberKeys = []string{"groups", "access", "active"}

func (r *reader) memberChange(f document.Fields) func(*member.Member) {
	groups, active := r.groups(f["groups"]), r.Boolean(f["active"], true)
	access := enum(r, f["access"], member.AccessAdmin, member.AccessEditor, member.AccessMember, member.AccessViewer)
	return func(who *member.Member) {
		if who.Access = cmp.Or(access, who.Access); groups != nil {
			who.Groups = groups
		}
		if f["active"].Given() {
			who.Active = active
		}
	}
}

// groups returns nil for no value, which differs from an empty list.
func (r *reader) groups(at document.Place) []string {
	if !at.Exists() || at.IsBlank() {
		return nil
	}
	groups := []string{}
	for _, item := range at.List() {
		groups = append(groups, member.Fold(r.Item(item)))
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// member reads the handle of one of the file's members. It returns "" if there is none.
func (r *reader) member(at document.Place) string {
	handle := r.Word(at)
	if handle == "" {
		return ""
	}
	if who := r.space.MemberByRef(handle); who != nil {
		return who.Handle
	}
	var handles []string
	for _, who := range r.space.Members() {
		handles = append(handles, who.Handle)
	}
	r.Fail(at, "%s is not under members%s", wording.Quote(handle), r.Suggest(handle, handles))
	return handle
}

func (r *reader) changeMember(subject document.Place, f document.Fields) action {
	handle, change := r.member(subject), r.memberChange(f)
	return func(s *scene) error {
		who := *s.space.MemberByRef(handle)
		change(&who)
		s.space.PutMember(who)
		return s.space.ReconcileAll()
	}
}

func (r *reader) away(subject document.Place, f document.Fields) action {
	handle, delegate, length := r.member(subject), r.member(f["delegate"]), r.Duration(f["for"], 0)
	if who := r.space.MemberByRef(handle); who != nil && who.IsAgent() {
		r.Fail(subject, "%s is an agent, and only a person can be away", handle)
	} else if delegate == handle && delegate != "" {
		r.Fail(f["delegate"], "%s cannot be their own delegate", handle)
	}
	return func(s *scene) error {
		who := *s.space.MemberByRef(handle)
		who.Absence = member.Absence{From: s.space.Now, Until: s.space.Now.Add(length), SetByID: who.ID}
		if delegate != "" {
			who.Absence.DelegateID = sandbox.MemberID(delegate)
		}
		s.space.PutMember(who)
		return s.space.ReconcileAll()
	}
}
