package api

import (
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/servertest"
)

func connect(t *testing.T, databaseURL string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	return conn
}

func TestHandles(t *testing.T) {
	tm := newTeam(t)
	created := tm.admin.Mutate("createUser", Vars{"handle": " Zoë.K ", "email": "z@example.com", "groups": []string{" Legal", "legal", "A"}}, "user { id handle name email groups access }")
	expect(t, created, "user.[handle,name,email,groups,access]", `["Zoë.K","Zoë.K","z@example.com",["a","legal"],"MEMBER"]`)
	for _, ref := range []string{"ZOË.k", created.Get("user.id").Str} {
		expect(t, tm.ana.Do(`query($id: ID!) { member(id: $id) { __typename handle } }`, Vars{"id": ref}), "member", `{"__typename":"User","handle":"Zoë.K"}`)
	}
	refused(t, tm.admin.TryMutate("createAgent", Vars{"handle": "zoë.k"}, "__typename"), "ALREADY_EXISTS", "zoë.k")
	for _, handle := range []string{"", "two words", "a\x00b", "--", created.Get("user.id").Str} {
		refused(t, tm.admin.TryMutate("createUser", Vars{"handle": handle}, "__typename"), "INVALID_INPUT", "handle")
	}
	expect(t, tm.ana.Do(`query($id: ID!) { member(id: $id) { id } }`, Vars{"id": "no\x00body"}), "member", "null")
	expect(t, tm.ana.Do("{ groups { name memberCount } }", nil), "groups.#.@values", `[["a",1],["editors",3],["legal",1]]`)
}

func TestMemberLists(t *testing.T) {
	tm := newTeam(t)
	list := func(arguments string) string {
		return tm.ana.Do("{ members("+arguments+") { totalCount nodes { handle } } }", nil).Get("members.[totalCount,nodes.#.handle]").Raw
	}
	for arguments, want := range map[string]string{
		`kind: AGENT`:                `[2,["publisher","writer"]]`,
		`group: "Editors", first: 2`: `[3,["ana","ben"]]`,
		`search: "LE"`:               `[1,["cleo"]]`,
		`search: "%"`:                `[0,[]]`,
	} {
		if got := list(arguments); got != want {
			t.Errorf("members(%s) = %s, want %s", arguments, got, want)
		}
	}
	if got := strings.Join(walk(t, tm.ana, "members(%s)", "members", "handle"), " "); got != "admin ana ben cleo publisher writer" {
		t.Errorf("paging gave %s", got)
	}
}

func TestAgentRevisionsArePinned(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", "steps: [{step_id: draft, target: writer, prompt: Draft.}]")
	tm.ana.StartRun("flow", nil)
	edit := Vars{"agentId": "writer", "expectedRevision": 1, "instructions": "Be brief."}
	expect(t, tm.admin.Mutate("updateAgent", edit, "agent { revisionNumber instructions }"), "agent.@values", `[2,"Be brief."]`)
	stale := tm.admin.TryMutate("updateAgent", edit, "__typename")
	refused(t, stale, "REVISION_CONFLICT")
	expect(t, stale.Result, "errors.0.extensions.currentRevision", "2")
	edit["expectedRevision"] = 2
	expect(t, tm.admin.Mutate("updateAgent", edit, "agent { revisionNumber }"), "agent.revisionNumber", "2")

	tm.ana.StartRun("flow", nil)
	tasks := tm.writer.Mutate("claimTasks", Vars{"max": 2}, "tasks { agentRevision { number instructions agent { handle } } }")
	expect(t, tasks, "tasks.#.agentRevision.[number,instructions,agent.handle]", `[[1,"You are writer.","writer"],[2,"Be brief.","writer"]]`)
}

func TestUpdateMemberStrandsNobody(t *testing.T) {
	tm := newTeam(t)
	update := func(input Vars) servertest.Answer {
		return tm.admin.TryMutate("updateMember", input, "member { groups ... on User { email } }")
	}
	refused(t, update(Vars{"memberId": "admin", "access": "EDITOR"}), "INVALID_STATE", "last active admin")
	refused(t, update(Vars{"memberId": "writer", "name": "Other"}), "INVALID_INPUT", "updateAgent")
	tm.admin.Publish("flow", "steps: [{step_id: draft, target: writer, prompt: Draft.}]")
	refused(t, update(Vars{"memberId": "writer", "active": false}), "INVALID_STATE", "flow")
	tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "status": "ARCHIVED"}, "__typename")
	refused(t, update(Vars{"memberId": "writer", "active": false}), "")
	refused(t, tm.admin.TryMutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 2, "status": "PUBLISHED"}, "__typename"), "INVALID_DEFINITION", "writer")

	expect(t, update(Vars{"memberId": "ana", "email": "a@example.com"}).Result, "data.updateMember.member.@values", `[["editors"],"a@example.com"]`)
	expect(t, update(Vars{"memberId": "ana", "email": "", "groups": []string{}}).Result, "data.updateMember.member.@values", `[[],null]`)
}

func TestTokens(t *testing.T) {
	tm := newTeam(t)
	minted := tm.ana.Mutate("createToken", Vars{"name": "laptop"}, "secret token { id createdBy { handle } }")
	secret, tokenID := minted.Get("secret").Str, minted.Get("token.id").Str
	var leaks int
	err := connect(t, tm.DatabaseURL).QueryRow(t.Context(), `SELECT count(*) FROM token, token_directory WHERE token::text LIKE '%' || $1 || '%' OR hash = $1::bytea`, secret).Scan(&leaks)
	if err != nil || leaks != 0 {
		t.Errorf("%d rows hold the secret; error %v", leaks, err)
	}
	expect(t, tm.ana.Do("{ tokens { name createdBy { handle } } }", nil), "tokens.#.[name,createdBy.handle]", `[["","admin"],["laptop","ana"]]`)
	refused(t, tm.ben.Try(`{ tokens(memberId: "ana") { id } }`, nil), "FORBIDDEN")
	expect(t, tm.ben.Do(`query($id: ID!) { node(id: $id) { id } }`, Vars{"id": tokenID}), "node", "null")
	refused(t, tm.ben.TryMutate("revokeToken", Vars{"tokenId": tokenID}, "__typename"), "FORBIDDEN")
	refused(t, tm.ben.TryMutate("createToken", Vars{"memberId": "ana"}, "__typename"), "FORBIDDEN")
	refused(t, tm.ana.TryMutate("createToken", Vars{"expiresAt": "2001-01-01T00:00:00+02:00"}, "__typename"), "INVALID_INPUT", "future")

	tm.admin.Publish("flow", reviewThenPublish(twoApprovers))
	laptop := tm.ana.As(secret).At(tm.Replica(t))
	stream := laptop.Subscribe("subscription { inboxChanged { id } }", nil)
	stream.Next()
	tm.ana.Mutate("revokeToken", Vars{"tokenId": tokenID}, "__typename")
	refused(t, laptop.TryMutate("startRun", Vars{"workflowId": "flow"}, "__typename"), "UNAUTHENTICATED", "revoked")
	stream.Until("errors.0.extensions.code", "UNAUTHENTICATED")

	brief := tm.ana.As(tm.ana.Mutate("createToken", Vars{"expiresAt": time.Now().Add(3 * time.Second)}, "secret").Get("secret").Str)
	servertest.Eventually(t, "the token expires", func() bool { return brief.Try("{ viewer { id } }", nil).Code() == "UNAUTHENTICATED" })
}

func TestMemberSearchIgnoresCaseAndAccents(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Mutate("createUser", Vars{"handle": "zm", "name": "Zoë Møller", "email": "Z.M@Example.org"}, "__typename")
	tm.admin.Mutate("createUser", Vars{"handle": "rene", "name": "Rene\u0301 Ёлкин"}, "__typename")
	for search, want := range map[string]string{
		"zoe moller": `["zm"]`, "ZOË": `["zm"]`, "z.m@example": `["zm"]`, "René": `["rene"]`, "елкин": `["rene"]`, "%": `[]`, "zm zo": `[]`,
	} {
		expect(t, tm.ana.Do(`query($search: String) { members(search: $search) { nodes { handle } } }`, Vars{"search": search}), "members.nodes.#.handle", want)
	}
}

func TestAChangeOfGroupsKeepsTheOthersAndReachesTheMember(t *testing.T) {
	tm := newTeam(t)
	stream := tm.ana.At(tm.Replica(t)).Subscribe(`subscription { inboxChanged { member { groups } } }`, nil)
	stream.Next()
	tm.admin.Mutate("updateMember", Vars{"memberId": "ana", "addGroups": []string{"Risk, Compliance", "legal"}}, "__typename")
	tm.admin.Mutate("updateMember", Vars{"memberId": "ana", "removeGroups": []string{"Legal", "unknown"}}, "__typename")
	answer := stream.Until("data.inboxChanged.member.groups.1", "risk, compliance")
	expect(t, answer.Result, "data.inboxChanged.member.groups", `["editors","risk, compliance"]`)
}
