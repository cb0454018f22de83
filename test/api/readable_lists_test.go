package api

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// listedRun is what a test knows of a run that it started.
type listedRun struct {
	id, workflow, starter, watcher, issue, status string
}

func (r listedRun) includes(handle string) bool { return r.watcher == handle || r.starter == handle }

func (r listedRun) stuck() bool { return r.workflow == "stuck" && r.status == "RUNNING" }

func (r listedRun) passes(filter Vars) bool {
	for field, value := range (Vars{
		"workflowId": r.workflow, "createdById": r.starter, "participantId": r.watcher, "issueId": r.issue, "status": r.status, "stuck": r.stuck(),
	}) {
		if wanted, given := filter[field]; given && wanted != value {
			return false
		}
	}
	return true
}

// TestListsHoldExactlyTheReadableRuns compares random filters, page by page, with what the test knows of each run.
func TestListsHoldExactlyTheReadableRuns(t *testing.T) {
	tm := newTeam(t)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	workflows, people := []string{"open", "shared", "closed", "stuck"}, []string{"ana", "ben", "guest", "reading-guest"}
	callers := map[string]*Client{
		"ana": tm.ana, "ben": tm.ben, "guest": tm.admin.AddUser("guest", "MEMBER"), "reading-guest": tm.admin.AddUser("reading-guest", "MEMBER", "auditors"),
	}
	for _, key := range workflows[:3] {
		tm.admin.Publish(key, oneStep)
	}
	tm.admin.Publish("stuck", "steps: [{step_id: task, prompt: Nobody runs this.}]")

	// The issue EPIC, and the stuck runs, are more than a list checks one by one.
	var runs []listedRun
	for range 70 {
		starter, batch, inputs := pick("ana", "ana", "ana", "ben", "ben", "guest", "reading-guest"), make([]listedRun, 10), make([]Vars, 10)
		for i := range batch {
			batch[i] = listedRun{workflow: pick(append(workflows, "stuck", "stuck", "stuck", "stuck")...), starter: starter, issue: pick("EPIC", "EPIC", "EPIC", "BUG"), status: pick("RUNNING", "RUNNING", "RUNNING", "PENDING")}
			inputs[i] = Vars{"workflowId": batch[i].workflow, "issueId": batch[i].issue, "hold": batch[i].status == "PENDING"}
		}
		for i, runID := range callers[starter].Mutate("startRuns", Vars{"runs": inputs}, "results { run { id } }").Get("results.#.run.id").Array() {
			if batch[i].id = runID.Str; random.IntN(6) == 0 {
				batch[i].watcher = pick(people...)
				tm.admin.Mutate("addSeat", Vars{"runId": runID.Str, "role": "WATCHER", "holderId": batch[i].watcher}, "__typename")
			}
		}
		runs = append(runs, batch...)
	}
	tm.admin.Mutate("updateMember", Vars{"memberId": "ben", "groups": []string{"auditors"}}, "__typename")
	for _, handle := range people[2:] {
		tm.admin.Mutate("updateMember", Vars{"memberId": handle, "guest": true}, "__typename")
	}
	tm.setAccess("shared", Vars{"readers": []string{"auditors"}})
	tm.setAccess("closed", Vars{"readers": []string{}})
	tm.setAccess("stuck", Vars{"owners": "auditors", "readers": []string{}})
	readsAllOf := map[string][]string{"ana": {"open"}, "ben": {"open", "shared", "stuck"}, "reading-guest": {"shared", "stuck"}}
	readable := func(handle string, filter Vars) (ids []string) {
		for _, run := range runs {
			if run.passes(filter) && (run.includes(handle) || slices.Contains(readsAllOf[handle], run.workflow)) {
				ids = append(ids, run.id)
			}
		}
		return ids
	}

	for range 150 {
		filter := Vars{
			"workflowId": pick(workflows...), "createdById": pick(people...), "participantId": pick(people...),
			"issueId": pick("EPIC", "BUG"), "status": pick("RUNNING", "PENDING"), "stuck": random.IntN(2) == 0,
		}
		for _, field := range slices.Sorted(maps.Keys(filter)) {
			if random.IntN(10) < 7 {
				delete(filter, field)
			}
		}
		handle, order, offset, first := pick(people...), pick("NEWEST_FIRST", "OLDEST_FIRST"), random.IntN(3), 1+random.IntN(6)
		want := readable(handle, filter)
		if order == "NEWEST_FIRST" {
			slices.Reverse(want)
		}
		vars := Vars{"filter": filter, "order": order, "offset": offset, "first": first}
		rest := want[min(offset, len(want)):]
		for range 2 {
			page := callers[handle].Do(`query($filter: RunFilter, $order: RunOrder!, $offset: Int, $first: Int, $after: String) {
				runs(filter: $filter, order: $order, offset: $offset, first: $first, after: $after) { totalCount nodes { id } pageInfo { hasNextPage endCursor } } }`, vars).Get("runs")
			shown := rest[:min(first, len(rest))]
			if got, want := fmt.Sprint(page.Get("totalCount"), page.Get("nodes.#.id").Array(), page.Get("pageInfo.hasNextPage")), fmt.Sprint(len(want), shown, len(rest) > first); got != want {
				t.Fatalf("%s with %v got\n%s, want\n%s", handle, vars, got, want)
			}
			if rest = rest[len(shown):]; len(rest) == 0 {
				break
			}
			vars["after"], vars["offset"] = page.Get("pageInfo.endCursor").Str, 0
		}
	}

	for _, handle := range people {
		for _, flow := range callers[handle].Do(`{ workflows { nodes { key runs(first: 3) { totalCount nodes { id } } } } }`, nil).Get("workflows.nodes").Array() {
			want := readable(handle, Vars{"workflowId": flow.Get("key").Str})
			slices.Reverse(want)
			if got, want := fmt.Sprint(flow.Get("runs.totalCount"), flow.Get("runs.nodes.#.id").Array()), fmt.Sprint(len(want), want[:3]); got != want {
				t.Errorf("%s has in %s\n%s, want\n%s", handle, flow.Get("key"), got, want)
			}
		}
	}
}

func TestDecisionsAreListedOnlyForReadableRuns(t *testing.T) {
	tm := newTeam(t)
	callers := map[string]*Client{"ana": tm.ana, "ben": tm.ben, "cleo": tm.cleo}
	const gate = "steps: [{step_id: review, type: review, quorum: {need: 2}, seats: [{role: approver, member: admin}, {role: approver, member: writer}]}]"
	type decided struct{ id, workflow, starter string }
	var decisions []decided
	for _, key := range []string{"open", "closed", "shut"} {
		tm.admin.Publish(key, gate)
	}
	for range 3 {
		for _, key := range []string{"open", "closed", "shut"} {
			for _, starter := range []string{"ana", "ben"} {
				if key != "shut" || starter == "ana" {
					decisions = append(decisions, decided{tm.admin.Decide(callers[starter].StartRun(key, nil), "review", "APPROVED", ""), key, starter})
				}
			}
		}
	}
	slices.Reverse(decisions)
	// Ben has more runs of his own than are fetched one by one, and ana has fewer.
	tm.ben.Mutate("startRuns", Vars{"runs": slices.Repeat([]Vars{{"workflowId": "closed", "hold": true}}, 300)}, "__typename")
	tm.setAccess("closed", Vars{"readers": []string{}})
	tm.setAccess("shut", Vars{"readers": []string{}})

	digest := tm.admin.Do("{ decisions { nodes { subjectDigest } } }", nil).Get("decisions.nodes.0.subjectDigest").Str
	for handle, caller := range callers {
		for _, filter := range []Vars{{}, {"deciderId": "admin"}, {"subjectDigest": digest}, {"workflowId": "closed"}, {"workflowId": "open"}, {"workflowId": "shut", "deciderId": "admin"}} {
			var want, got []string
			for _, d := range decisions {
				if key, given := filter["workflowId"]; (!given || key == d.workflow) && (d.workflow == "open" || d.starter == handle) {
					want = append(want, d.id)
				}
			}
			for vars, more := (Vars{"filter": filter}), true; more; {
				page := caller.Do(`query($filter: DecisionFilter, $after: String) { decisions(filter: $filter, first: 2, after: $after) {
					totalCount nodes { id } pageInfo { hasNextPage endCursor } } }`, vars).Get("decisions")
				expect(t, page, "[totalCount,nodes.#]", fmt.Sprintf("[%d,%d]", len(want), min(2, len(want)-len(got))))
				for _, decisionID := range page.Get("nodes.#.id").Array() {
					got = append(got, decisionID.Str)
				}
				vars["after"], more = page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s with %v got %v, want %v", handle, filter, got, want)
			}
		}
	}
}
