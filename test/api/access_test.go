package api

import (
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

func (tm *team) setAccess(key string, access Vars) {
	access["workflowId"] = key
	tm.admin.Mutate("setWorkflowAccess", access, "__typename")
}

func (tm *team) addGuest(handle string, groups ...string) *Client {
	tm.admin.Mutate("createUser", Vars{"handle": handle, "guest": true, "groups": groups}, "__typename")
	return tm.admin.SignIn(handle)
}

// uuidIn is the part of an ID that it shares with the IDs of the object's parts.
func uuidIn(nodeID string) string { return strings.Split(nodeID, "_")[1] }

func TestNoFieldShowsWhatTheCallerMayNotRead(t *testing.T) {
	tm := newTeam(t, allowWalks)
	secret, shared := newStory(tm.admin, "secret"), newStory(tm.admin, "shared")
	tm.setAccess("secret", Vars{"readers": []string{"secret"}, "starters": []string{"secret"}})
	tm.setAccess("shared", Vars{"starters": []string{"shared", "customer", "secret-customer"}})
	guest, nonReader := tm.addGuest("guest", "customer"), tm.admin.AddUser("non-reader", "EDITOR")
	tm.admin.Mutate("addSeat", Vars{"runId": shared.reviewing, "role": "WATCHER", "holderId": "guest"}, "__typename")
	everything := crawl(t, tm.admin)
	secretRuns := []string{uuidIn(secret.retried), uuidIn(secret.retry), uuidIn(secret.reviewing)}

	for _, c := range []struct {
		name   string
		caller *Client
		// hidden is text that no answer may hold.
		hidden   []string
		readable []string
	}{
		{"a non-reader", nonReader, append(secretRuns, "secret log", "secret first", "secret again secret"), []string{shared.retried, shared.retry, shared.reviewing}},
		{"a guest", guest, append(secretRuns, "secret", "shared-watcher", "cleo", uuidIn(shared.retried), uuidIn(shared.retry)), []string{shared.reviewing}},
	} {
		reached := crawl(t, c.caller)
		if got := slices.Sorted(slices.Values(reached.ids["Run"])); !slices.Equal(got, c.readable) {
			t.Errorf("%s reached the runs %v, want %v", c.name, got, c.readable)
		}
		// Knowing an ID must reveal no more than following the fields did.
		for typeName, ids := range everything.ids {
			reached.text += c.caller.Do(nodeWalk(t, typeName, schema.Types[typeName].Fields, 1), Vars{"ids": ids}).Raw
		}
		for _, text := range c.hidden {
			if at := strings.Index(reached.text, text); at >= 0 {
				t.Errorf("%s was shown %q, in %s", c.name, text, reached.text[max(at-200, 0):min(at+100, len(reached.text))])
			}
		}
	}
}

// TestAnUnreadableRunIsLikeOneThatDoesNotExist puts each root field to a caller twice: with the run's IDs, and with those of no run.
func TestAnUnreadableRunIsLikeOneThatDoesNotExist(t *testing.T) {
	for name, add := range map[string]func(*team) *Client{
		"guest":      func(tm *team) *Client { return tm.addGuest("caller") },
		"non-reader": func(tm *team) *Client { return tm.admin.AddUser("caller", "EDITOR") },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.setAccess("flow", Vars{"readers": []string{"editors"}})
			caller, real, unknown := add(f.team), uuidIn(f.run), strings.Repeat("7", 32)
			for _, operation := range []string{"query", "mutation", "subscription"} {
				for _, p := range probes[operation] {
					document := operation + " { " + f.names.Replace(p.field) + " }"
					if !strings.Contains(document, real) {
						continue
					}
					got, want := firstAnswer(caller, document), firstAnswer(caller, strings.ReplaceAll(document, real, unknown))
					if strings.ReplaceAll(got.Get("[data,errors.#.message]").Raw, real, unknown) != want.Get("[data,errors.#.message]").Raw || got.Code() != want.Code() {
						t.Errorf("%s answered\n%s, and for no run\n%s", p.field, got.Raw, want.Raw)
					}
				}
			}
		})
	}
}

func firstAnswer(caller *Client, document string) servertest.Answer {
	if !strings.HasPrefix(document, "subscription") {
		return caller.Try(document, nil)
	}
	stream := caller.Subscribe(document, nil)
	defer stream.Close()
	answer, _ := stream.Next()
	return answer
}

func TestWhatAGuestSees(t *testing.T) {
	tm := newTeam(t)
	for _, key := range []string{"granted", "joined", "other"} {
		tm.admin.Publish(key, oneStep)
	}
	tm.setAccess("granted", Vars{"starters": []string{"acme", "globex"}})
	guest := tm.addGuest("guest", "acme")
	tm.addGuest("rival", "globex").StartRun("granted", nil)
	const directory = `{ members { totalCount nodes { handle } } groups { name memberCount } workflows { totalCount nodes { key } } runs { totalCount } }`
	expect(t, guest.Do(directory, nil), "[members.totalCount,members.nodes.#.handle,groups,workflows,runs.totalCount]",
		`[1,["guest"],[{"name":"acme","memberCount":1}],{"totalCount":1,"nodes":[{"key":"granted"}]},0]`)
	expect(t, guest.Do(`{ workflow(id: "granted") { access { starters readers } viewerCanStart viewerCanEdit createdBy { handle } runs { totalCount } } }`, nil), "workflow",
		`{"access":{"starters":["acme"],"readers":null},"viewerCanStart":true,"viewerCanEdit":false,"createdBy":{"handle":"(hidden)"},"runs":{"totalCount":0}}`)

	const lookUps = `{ joined: workflow(id: "joined") { key viewerCanStart } other: workflow(id: "other") { key } ana: member(id: "ana") { handle } rival: member(id: "rival") { handle } }`
	expect(t, guest.Do(lookUps, nil), "@this", `{"joined":null,"other":null,"ana":null,"rival":null}`)
	run := tm.ana.StartRun("joined", nil)
	tm.admin.Mutate("addSeat", Vars{"runId": run, "role": "WATCHER", "holderId": "guest"}, "__typename")
	expect(t, guest.Do(lookUps, nil), "@this", `{"joined":{"key":"joined","viewerCanStart":false},"other":null,"ana":{"handle":"ana"},"rival":null}`)
	expect(t, guest.Do(directory, nil), "[members.nodes.#.handle,groups.#.memberCount,workflows.totalCount,runs.totalCount]", `[["ana","guest","writer"],[1,1],1,1]`)
	expect(t, guest.Run(run, "revision { number } workflow { key } events { nodes { actor { handle } } }"), "[revision.number,workflow.key,events.nodes.@reverse.0.actor.handle]", `[1,"joined","admin"]`)

	// No refusal tells a member who exists from one who does not.
	for _, handle := range []string{"rival", "nobody"} {
		refused(t, guest.TryMutate("createToken", Vars{"memberId": handle}, "secret"), "NOT_FOUND")
		refused(t, guest.Try(`query($who: ID) { tokens(memberId: $who) { id } }`, Vars{"who": handle}), "NOT_FOUND")
	}
	refused(t, guest.Try(`query($text: String!) { checkDefinition(definition: $text) { valid } }`, Vars{"text": oneStep}), "FORBIDDEN")

	refused(t, tm.admin.TryMutate("updateMember", Vars{"memberId": "guest", "access": "EDITOR"}, "__typename"), "INVALID_INPUT", "guest")
	refused(t, tm.admin.TryMutate("createUser", Vars{"handle": "boss", "access": "ADMIN", "guest": true}, "__typename"), "INVALID_INPUT", "guest")
	expect(t, tm.admin.Mutate("createAgent", Vars{"handle": "outside", "guest": true}, "agent { guest }"), "agent.guest", "true")
	expect(t, tm.admin.Mutate("updateMember", Vars{"memberId": "guest", "guest": false}, "member { guest }"), "member.guest", "false")
	expect(t, guest.Do(directory, nil), "[workflows.totalCount,runs.totalCount]", `[3,2]`)
}

func TestHandingOverASeatAnswersThoughItEndsAccess(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", reviewThenPublish(twoApprovers))
	tm.setAccess("flow", Vars{"readers": []string{}})
	run := tm.admin.StartRun("flow", nil)
	seat := tm.ana.Step(run, "review", "viewerSeats { id }").Get("viewerSeats.0.id").Str
	expect(t, tm.ana.Mutate("reassignSeat", Vars{"seatId": seat, "holderId": "cleo"}, "seat { holder { handle } run { id } }"), "seat.[holder.handle,run.id]", `["cleo","`+run+`"]`)
	expect(t, tm.ana.Run(run, "id"), "@this", "null")
	expect(t, tm.cleo.Run(run, "id"), "id", run)
}

func TestLosingAccessEndsAStream(t *testing.T) {
	tm := newTeam(t)
	other := tm.Replica(t)
	for name, c := range map[string]struct {
		// seated members lose the run with their seat, and the others with their group.
		seated bool
		revoke func(handle, seat string)
	}{
		"readers": {false, func(key, _ string) { tm.setAccess(key, Vars{"readers": []string{}}) }},
		"groups": {false, func(handle, _ string) {
			tm.admin.Mutate("updateMember", Vars{"memberId": handle, "groups": []string{}}, "__typename")
		}},
		"seat": {true, func(_, seat string) { tm.admin.Mutate("removeSeat", Vars{"seatId": seat}, "__typename") }},
	} {
		tm.admin.Publish(name, oneStep)
		run, seat := tm.admin.StartRun(name, nil), ""
		subscriber := tm.addGuest(name, name).At(other)
		if c.seated {
			seat = tm.admin.Mutate("addSeat", Vars{"runId": run, "role": "WATCHER", "holderId": name}, "seat { id }").Get("seat.id").Str
		} else {
			tm.setAccess(name, Vars{"readers": []string{name}})
		}
		streams := []*servertest.Subscription{
			subscriber.Subscribe(`subscription($id: ID!) { runStatus(runId: $id) { id } }`, Vars{"id": run}),
			subscriber.Subscribe(`subscription($id: ID!) { runEvents(runId: $id) { id } }`, Vars{"id": run}),
		}
		for _, stream := range streams {
			if first, _ := stream.Next(); first.Code() != "" {
				t.Fatalf("%s: the stream began with %s", name, first.Raw)
			}
		}
		if !c.seated {
			streams = append(streams, subscriber.Subscribe(`subscription($id: ID) { runsChanged(workflowId: $id) { id } }`, Vars{"id": name}))
		}
		c.revoke(name, seat)
		for _, stream := range streams {
			rest := stream.Rest()
			refused(t, rest[len(rest)-1], "NOT_FOUND")
		}
	}
}

func TestAFeedSendsOnlyWhatItsSubscriberMayReadNow(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	const document = `subscription { runsChanged { title } }`
	ana, admin := tm.ana.At(tm.Replica(t)).Subscribe(document, nil), tm.admin.Subscribe(document, nil)
	start := func(starter *Client, title string) {
		starter.Mutate("startRun", Vars{"workflowId": "flow", "title": title}, "created")
		admin.Until("data.runsChanged.title", title)
	}
	next := func(want string) {
		t.Helper()
		answer, _ := ana.Next()
		expect(t, answer.Result, "data.runsChanged.title", want)
	}
	start(tm.ben, "open to all")
	next("open to all")
	tm.setAccess("flow", Vars{"readers": []string{}})
	start(tm.ben, "hidden")
	start(tm.ana, "her own")
	next("her own")
	tm.setAccess("flow", Vars{"readers": []string{"editors"}})
	start(tm.ben, "granted")
	for answer, _ := ana.Next(); answer.Data("runsChanged.title").Str != "granted"; answer, _ = ana.Next() {
		// Once she is a reader, a change that her replica had yet to pass on is hers to see.
		expect(t, answer.Result, "data.runsChanged.title", "hidden")
	}
}
