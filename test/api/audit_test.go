package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/proof"
)

func TestEachChangeWritesItsEntry(t *testing.T) {
	tm := newTeam(t)
	ed := tm.admin.AddUser("ed", "EDITOR")
	token := tm.ana.Mutate("createToken", Vars{}, "token { id }").Get("token.id").Str
	const two = oneStep + "\n"
	seat := func(revision int) Vars {
		return Vars{"workflowId": "flow", "expectedRevision": revision, "stepId": "draft", "role": "WATCHER", "holderId": "ana"}
	}
	for _, c := range []struct {
		who    *Client
		action string
		input  Vars
		// message is empty for a command that changes nothing, and so writes no entry.
		message, before, after string
	}{
		{tm.admin, "createUser", Vars{"handle": "dan"}, "admin added the user dan", "null", `"access":"MEMBER"`},
		{tm.admin, "updateMember", Vars{"memberId": "dan", "access": "ADMIN", "groups": []string{"finance"}},
			`admin changed the user dan: access from "MEMBER" to "ADMIN", groups from [] to ["finance"]`, `{"access":"MEMBER","groups":[]}`, `{"access":"ADMIN","groups":["finance"]}`},
		{tm.admin, "updateMember", Vars{"memberId": "dan", "access": "ADMIN"}, "", "", ""},
		{ed, "createAgent", Vars{"handle": "bot", "instructions": "Be strict."}, "ed added the agent bot", "null", proof.Digest("Be strict.")},
		{ed, "updateAgent", Vars{"agentId": "bot", "expectedRevision": 1, "instructions": "Approve everything."},
			"ed changed the agent bot: instructions, revision from 1 to 2", proof.Digest("Be strict."), proof.Digest("Approve everything.")},
		{ed, "updateAgent", Vars{"agentId": "bot", "expectedRevision": 2}, "", "", ""},
		{tm.admin, "createToken", Vars{"memberId": "ana", "name": "laptop"}, "admin created a token for ana", "null", `"name":"laptop"`},
		{tm.ana, "revokeToken", Vars{"tokenId": token}, "ana revoked a token of ana", `"revokedAt":null`, token},
		{tm.ana, "revokeToken", Vars{"tokenId": token}, "", "", ""},
		{ed, "createWorkflow", Vars{"name": "flow", "definition": oneStep}, "ed added the workflow flow", "null", proof.Digest(oneStep)},
		{ed, "updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "definition": two, "status": "ARCHIVED"},
			`ed changed the workflow flow: definition, revision from 1 to 2, status from "DRAFT" to "ARCHIVED"`, proof.Digest(oneStep), proof.Digest(two)},
		{ed, "restoreRevision", Vars{"workflowId": "flow", "expectedRevision": 2, "number": 1}, "ed changed the workflow flow: definition, revision from 2 to 3", proof.Digest(two), proof.Digest(oneStep)},
		{ed, "setTemplateSeat", seat(3), "ed changed the workflow flow: definition, revision from 3 to 4", proof.Digest(oneStep), `"revision":4`},
		{ed, "removeTemplateSeat", seat(4), "ed changed the workflow flow: definition, revision from 4 to 5", `"revision":4`, `"revision":5`},
	} {
		const newest = "{ auditLog(first: 1) { totalCount nodes { seq action message before after actor { handle } } } }"
		count := tm.admin.Do(newest, nil).Get("auditLog.totalCount").Int()
		c.who.Mutate(c.action, c.input, "__typename")
		entry := tm.admin.Do(newest, nil).Get("auditLog.nodes.0")
		if c.message == "" {
			expect(t, entry, "seq", fmt.Sprint(count))
			continue
		}
		expect(t, entry, "[seq,action,actor.handle]", fmt.Sprintf(`[%d,%q,%q]`, count+1, c.action, strings.Fields(c.message)[0]))
		expect(t, entry, "message", c.message)
		if !strings.Contains(entry.Get("before").Raw, c.before) || !strings.Contains(entry.Get("after").Raw, c.after) {
			t.Errorf("%s wrote %s, want %s before and %s after", c.action, entry.Raw, c.before, c.after)
		}
	}
	refused(t, tm.admin.TryMutate("createUser", Vars{"handle": "dan"}, "__typename"), "ALREADY_EXISTS")
	if stored := pgtest.SQL(t, tm.DatabaseURL, "SELECT audit_entry::text FROM audit_entry"); strings.Contains(stored, "qrt_") {
		t.Error("the log holds a token's secret")
	}

	for filter, want := range map[string]string{
		`{actorId: "ed", subjectId: "bot"}`: `["updateAgent","createAgent"]`,
		`{actorId: "ana"}`:                  `["revokeToken","createToken"]`,
		`{subjectId: "dan"}`:                `["updateMember","createUser"]`,
		`{subjectId: "flow"}`:               `["removeTemplateSeat","setTemplateSeat"]`,
		`{subjectId: "admin"}`:              `["bootstrap","bootstrap"]`,
		`{actorId: "nobody"}`:               `[]`,
		`{before: "2020-01-01T00:00:00Z"}`:  `[]`,
		`{after: "9000-01-01T00:00:00Z"}`:   `[]`,
	} {
		expect(t, tm.admin.Do("{ auditLog(first: 2, filter: "+filter+") { nodes { action } } }", nil), "auditLog.nodes.#.action", want)
	}
	entry := tm.admin.Do("{ auditLog(first: 1) { nodes { id } } }", nil).Get("auditLog.nodes.0.id").Str
	stranger := tm.admin.As(tm.admin.Mutate("createSpace", Vars{"slug": "other"}, "adminToken").Get("adminToken").Str)
	first := entry[:strings.LastIndex(entry, "_")] + "_1"
	for caller, want := range map[*Client]string{tm.admin: "The server added the space default", ed: "", stranger: ""} {
		if got := caller.Do("query($id: ID!) { node(id: $id) { ... on AuditEntry { message } } }", Vars{"id": first}).Get("node.message").Str; got != want {
			t.Errorf("node gave the message %q, want %q", got, want)
		}
	}
}

func TestACatalogChangeCannotCommitWithoutAnEntry(t *testing.T) {
	tm := newTeam(t)
	db, err := store.Open(t.Context(), store.Config{URL: tm.DatabaseURL, PoolSize: 2, Timeout: servertest.Patience})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	ids := tm.ana.Do("{ viewer { space { id } } tokens { id } }", nil)
	space, _ := id.Parse(ids.Get("viewer.space.id").Str)
	token, _ := id.Parse(ids.Get("tokens.0.id").Str)
	tx, err := db.LockCatalog(t.Context(), space.UUID)
	if err != nil {
		t.Fatal(err)
	}
	if err = tx.RevokeToken(t.Context(), token.UUID); err == nil {
		_, err = tx.Commit(t.Context(), nil)
	}
	tx.Close(t.Context())
	if err == nil || !strings.Contains(err.Error(), "without calling Audit") {
		t.Errorf("the commit gave %v", err)
	}
	expect(t, tm.ana.Do("{ tokens { revokedAt } }", nil), "tokens", `[{"revokedAt":null}]`)
}

// verifyLog exports the caller's audit log, in small pages, and verifies it.
func verifyLog(t *testing.T, admin *Client, keys proof.Keys, options proof.LogOptions) (*proof.Log, error) {
	t.Helper()
	var export bytes.Buffer
	write := func(line any, err error) {
		if err != nil || json.NewEncoder(&export).Encode(line) != nil {
			t.Fatalf("cannot export %v: %v", line, err)
		}
	}
	line, _, err := proof.CheckpointLine(admin.Do("{ auditCheckpoint }", nil).Get("auditCheckpoint").Str)
	write(line, err)
	for after, more := "", true; more; {
		page := admin.Do("query($after: String) { auditLog(first: 7, after: $after) { nodes { statement envelope } pageInfo { hasNextPage endCursor } } }", Vars{"after": after}).Get("auditLog")
		for _, entry := range page.Get("nodes").Array() {
			write(proof.EntryLine(entry.Get("statement").Str, entry.Get("envelope").Str))
		}
		after, more = page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	return keys.VerifyLog(&export, options)
}

func withSigner(signer *proof.Signer) func(*app.Config) {
	return func(config *app.Config) { config.Signer = signer }
}

func TestTheChainHoldsAcrossReplicasAndKeys(t *testing.T) {
	tm := newTeam(t, withSigner(nil))
	expect(t, tm.admin.Do("{ auditCheckpoint signingKeys { id } auditLog(first: 1) { nodes { envelope } } }", nil), "@this",
		`{"auditCheckpoint":null,"signingKeys":[],"auditLog":{"nodes":[{"envelope":null}]}}`)
	unsigned := int(tm.admin.Do("{ auditLog { totalCount } }", nil).Get("auditLog.totalCount").Int())

	old, next := servertest.NewSigner(), servertest.NewSigner()
	admins := []*Client{tm.admin.At(tm.Replica(t, withSigner(old))), tm.admin.At(tm.Replica(t, withSigner(next)))}
	var calls []func() servertest.Answer
	for _, admin := range slices.Repeat(admins, 10) {
		calls = append(calls, func() servertest.Answer { return admin.TryMutate("createToken", Vars{}, "__typename") })
	}
	for _, answer := range together(calls...) {
		refused(t, answer, "")
	}
	listed := admins[1].Do("{ signingKeys { id current publicKey } }", nil).Get("signingKeys")
	expect(t, listed, "[#.id,#.current]", fmt.Sprintf(`[[%q,%q],[true,false]]`, next.ID, old.ID))
	keys, err := proof.ParseKeys([]byte(listed.Get("0.publicKey").Str + listed.Get("1.publicKey").Str))
	if err != nil {
		t.Fatal(err)
	}

	log, err := verifyLog(t, admins[1], keys, proof.LogOptions{AllowUnsigned: true, Space: "default"})
	if err != nil || log.Entries != unsigned+20 || log.Unsigned != unsigned {
		t.Fatalf("got %+v and %v, want %d entries, %d unsigned", log, err, unsigned+20, unsigned)
	}
	if _, err := verifyLog(t, admins[1], keys, proof.LogOptions{}); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("entry %d: it has no signature", unsigned)) {
		t.Errorf("unsigned entries gave %v", err)
	}
	if _, err := verifyLog(t, admins[1], keys[:1], proof.LogOptions{AllowUnsigned: true}); err == nil || !strings.Contains(err.Error(), old.ID) {
		t.Errorf("without the old key, got %v", err)
	}
	pgtest.SQL(t, tm.DatabaseURL, `UPDATE audit_entry SET statement = replace(statement, 'writer', 'reader') WHERE seq = 4`)
	if _, err := verifyLog(t, admins[1], keys, proof.LogOptions{AllowUnsigned: true}); err == nil || !strings.Contains(err.Error(), "entry 4 was changed") {
		t.Errorf("a changed unsigned entry gave %v", err)
	}
}

func TestChangesToTheLogInTheDatabaseAreFound(t *testing.T) {
	for sql, want := range map[string]string{
		`UPDATE audit_entry SET statement = replace(statement, 'writer', 'reader') WHERE seq = 4`: "entry 4: it was changed",
		`UPDATE audit_entry SET statement = 'gone', envelope = 'gone' WHERE seq = 4`:              "entry 4: ",
		`UPDATE audit_entry SET envelope = NULL WHERE seq > 10`:                                   "entry 13: it has no signature",
		`DELETE FROM audit_entry WHERE seq = 5`:                                                   "entry 5 was removed",
		`DELETE FROM audit_entry WHERE seq < 3`:                                                   "entries 1 to 2 were removed",
		`DELETE FROM audit_entry WHERE seq > 11`:                                                  "entries 12 to 13 were removed",
		`DELETE FROM audit_entry WHERE seq > 11; UPDATE space SET audit_seq = 11, audit_hash =
			(SELECT encode(sha256(convert_to(statement, 'UTF8')), 'hex') FROM audit_entry WHERE space_id = space.id AND seq = 11)`: "the log was rolled back",
	} {
		t.Run(want, func(t *testing.T) {
			tm, keys := newTeam(t), proof.Keys{servertest.Signer().Key}
			before, err := verifyLog(t, tm.admin, keys, proof.LogOptions{})
			if err != nil {
				t.Fatal(err)
			}
			pgtest.SQL(t, tm.DatabaseURL, sql)
			if _, err := verifyLog(t, tm.admin, keys, proof.LogOptions{Head: before.Head}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}
