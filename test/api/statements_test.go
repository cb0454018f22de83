package api

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

// recorder keeps the statements that read one space, besides the check of a token. The server's own polling names no space.
type recorder struct {
	mu         sync.Mutex
	statements []pgx.TraceQueryStartData
}

func (r *recorder) attach(config *app.Config) { config.QueryTracer = r }

func (r *recorder) TraceQueryStart(ctx context.Context, _ *pgx.Conn, data pgx.TraceQueryStartData) context.Context {
	r.mu.Lock()
	defer r.mu.Unlock()
	checksToken := strings.Contains(data.SQL, " token WHERE space_id = $1 AND id = $2")
	if strings.Contains(data.SQL, "space_id = $1") && !checksToken {
		r.statements = append(r.statements, data)
	}
	return ctx
}

func (*recorder) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

func (r *recorder) during(work func()) []pgx.TraceQueryStartData {
	take := func() (taken []pgx.TraceQueryStartData) {
		r.mu.Lock()
		defer r.mu.Unlock()
		taken, r.statements = r.statements, nil
		return taken
	}
	take()
	work()
	return take()
}

// reworkedRuns makes runs that have each been through a round of rework, each from a workflow and a starter of its own.
func reworkedRuns(t *testing.T, tm *team, count int) {
	t.Helper()
	for i := range count {
		key := fmt.Sprint("flow-", i)
		tm.admin.Publish(key, example(t, "release-notes.yaml"))
		run := tm.admin.AddUser(fmt.Sprint("starter-", i), "MEMBER").StartRun(key, strings.Repeat("log ", 200))
		tm.writer.Work(strings.Repeat("first ", 200), "")
		tm.ana.Decide(run, "review", "CHANGES_REQUESTED", "Again.")
		tm.writer.Work("second", "")
		tm.ben.Decide(run, "review", "APPROVED", "")
	}
}

func TestStatementsDoNotGrowWithThePage(t *testing.T) {
	tm := newTeam(t)
	reworkedRuns(t, tm, 20)
	const person = "{ handle ... on Agent { instructions } }"
	for _, c := range []struct {
		query string
		most  int
	}{
		{`runs(first: %d) { nodes { createdBy { handle } steps { runner { handle } seats { holder { handle } } decisions { decider { handle } }
			quorum { rules { ballots { holder { handle } decision { verdict } } } } } } }`, 5},
		{`runs(first: %d) { totalCount nodes { input result stuck lease { owner } retriedAs { id } waitingOn { members { handle } }
			workflow { definition space { slug } } revision { mermaid createdBy { handle } } } }`, 13},
		{`runs(first: %d) { nodes { steps(history: true) { output context { text } attempts { member { handle } } agentRevision { number } previousRound { id }
			reviewed { id } decisions(includeSuperseded: true) { seat { id } stepRun { id } } } } }`, 11},
		{`runs(first: %d) { nodes { events(first: 30) { nodes { actor ` + person + ` stepRun { id } seat { id } decision { id } run { id } } } } }`, 9},
		{`workflows(first: %d) { nodes { createdBy { id } revisions(first: 2) { nodes { steps { target { id } } } } runs(first: 2) { totalCount nodes { id } } } }`, 9},
		{`viewer { inbox(first: %d) { nodes { stepRun { viewerSeats { id } context { text } reviewed { previousRound { output } } run { workflow { name } } } } } }`, 8},
		{`decisions(first: %d, filter: {includeSuperseded: true}) { nodes { decider { handle } seat { id } stepRun { status run { workflow { key } } } } }`, 8},
		{`members(first: %d) { nodes ` + person + ` }`, 2},
	} {
		// A replica of its own has nothing cached.
		for _, size := range []int{2, 20} {
			statements := &recorder{}
			replica := tm.Replica(t, statements.attach)
			if count := len(statements.during(func() { tm.cleo.At(replica).Do("{ "+fmt.Sprintf(c.query, size)+" }", nil) })); count > c.most || count == 0 {
				t.Errorf("a page of %d took %d statements, want at most %d: %s", size, count, c.most, c.query)
			}
			replica.Stop()
		}
	}
}

func TestStatementsDoNotGrowWithSubscribers(t *testing.T) {
	statements := &recorder{}
	tm := newTeam(t, statements.attach)
	tm.admin.Publish("flow", reviewThenPublish(threeApprovers))
	run := tm.admin.StartRun("flow", nil)
	review := tm.ana.StepRunID(run, "review")
	var streams []*servertest.Subscription
	for _, subscriber := range slices.Repeat([]*Client{tm.ana, tm.ben}, 25) {
		stream := subscriber.Subscribe(`subscription($id: ID!) { runStatus(runId: $id) { decisions { id } workflow { key } steps { viewerSeats { holder { handle } } } } }`, Vars{"id": run})
		stream.Next()
		streams = append(streams, stream)
	}
	count := len(statements.during(func() {
		approving(tm.cleo, review)()
		for i, stream := range streams {
			answer := stream.Until("data.runStatus.decisions.#", "1")
			expect(t, answer.Result, "data.runStatus.steps.0.viewerSeats.#.holder.handle", []string{`["ana"]`, `["ben"]`}[i%2])
		}
	}))
	if count > 6 {
		t.Errorf("one change took %d statements for %d subscribers", count, len(streams))
	}
}

func TestEachListUsesItsIndex(t *testing.T) {
	statements := &recorder{}
	tm := newTeam(t, statements.attach)
	guest := tm.addGuest("guest")
	const own = "run_by_creator_and_workflow run_member_by_workflow"
	restricted := map[string]string{
		`decisions`:                             "decision_by_workflow decision_pkey run_pkey run_member_pkey",
		`decisions(filter: {deciderId: "ana"})`: "decision_by_decider decision_pkey run_pkey run_member_pkey",
		`runs(filter: {})`:                      own + " run_by_workflow",
		`runs(filter: {stuck: false}, order: OLDEST_FIRST)`: own + " run_by_workflow run_pkey",
		`runs(filter: {workflowId: "flow-0"})`:              own,
		`runs(filter: {createdById: "ana"})`:                own + " run_pkey",
		`runs(filter: {participantId: "ana"})`:              own + " run_pkey run_member_pkey",
		`runs(filter: {participantId: "guest"})`:            "run_member_pkey",
		`runs(filter: {issueId: "1"})`:                      "run_by_issue run_member_pkey",
		`runs(filter: {stuck: true})`:                       "run_stuck run_member_pkey",
	}
	lists := map[string]string{
		`runs(filter: {createdById: "ben" workflowId: "flow-0"})`:   "run_by_creator_and_workflow",
		`runs(filter: {participantId: "ben" workflowId: "flow-0"})`: "run_member_by_workflow",
		`runs(filter: {})`: "run_by_status",
		`runs(filter: {status: FAILED}, order: OLDEST_FIRST)`:  "run_by_status",
		`runs(filter: {createdAfter: "2020-01-01T00:00:00Z"})`: "run_by_status",
		`runs(filter: {stuck: false})`:                         "run_by_status",
		`runs(filter: {stuck: true})`:                          "run_stuck",
		`runs(filter: {workflowId: "flow-0"})`:                 "run_by_workflow",
		`runs(filter: {createdById: "ana"})`:                   "run_by_creator",
		`runs(filter: {issueId: "1", workflowId: "flow-0"})`:   "run_by_issue run_by_workflow",
		`runs(filter: {participantId: "ana"})`:                 "run_member_pkey",
		`workflow(id: "flow-0") { runs`:                        "run_by_workflow",
		`viewer { inbox`:                                       "inbox_pkey",
		`viewer { inbox(workflowId: "flow-0", kind: DECIDE)`:   "inbox_by_workflow",
		`members`:   "member_handle",
		`workflows`: "workflow_key",
	}
	conn := connect(t, tm.DatabaseURL)
	checkFor := func(caller *Client, lists map[string]string, when string) {
		for list, indexes := range lists {
			ran := statements.during(func() {
				caller.Do("{ "+list+" { nodes { id } } }"+strings.Repeat("}", strings.Count(list, " { ")), nil)
			})
			pages := slices.DeleteFunc(ran, func(s pgx.TraceQueryStartData) bool { return !strings.Contains(s.SQL, "ORDER BY") })
			plan := genericPlan(t, conn, pages[len(pages)-1])
			// A second condition must be probed once for each status, before any row is read.
			if strings.Contains(list, `", `) && strings.HasPrefix(list, "runs") && !strings.Contains(plan, "One-Time Filter") {
				t.Errorf("%s, %s checks its second condition only row by row:\n%s", when, list, plan)
			}
			var used []string
			for _, match := range regexp.MustCompile(`Index Name: "(\w+)"`).FindAllStringSubmatch(plan, -1) {
				used = append(used, match[1])
			}
			slices.Sort(used)
			used = slices.Compact(used)
			if want := slices.Sorted(strings.FieldsSeq(indexes)); !slices.Equal(used, want) || strings.Contains(plan, "Seq Scan") {
				t.Errorf("%s, %s uses %v, want %v:\n%s", when, list, used, want, plan)
			}
		}
	}
	check := func(when string) {
		checkFor(tm.ana, lists, when)
		checkFor(guest, restricted, when+" and for a guest")
	}
	tm.admin.Publish("flow-0", oneStep)
	check("with no statistics")
	for i := range 20 {
		key := fmt.Sprint("flow-", i+1)
		tm.admin.Publish(key, reviewThenPublish(twoApprovers))
		runs := make([]Vars, 100)
		for n := range runs {
			runs[n] = Vars{"workflowId": key, "issueId": fmt.Sprint(i, n), "hold": n%2 == 0}
		}
		tm.admin.AddUser(fmt.Sprint("starter-", i), "MEMBER").Mutate("startRuns", Vars{"runs": runs}, "__typename")
	}
	if _, err := conn.Exec(t.Context(), "ANALYZE"); err != nil {
		t.Fatal(err)
	}
	check("with 2,000 runs")

	// The planner must keep to the inbox's index by workflow even when one workflow has every item.
	if _, err := conn.Exec(t.Context(), "UPDATE inbox SET workflow_id = space_id; ANALYZE inbox"); err != nil {
		t.Fatal(err)
	}
	checkFor(tm.ana, map[string]string{`viewer { inbox(workflowId: "flow-0")`: "inbox_by_workflow"}, "with one workflow in the inbox")

	// An issue with many runs, or many stuck runs, are listed workflow by workflow.
	tm.admin.Publish("stuck", "steps: [{step_id: task, prompt: Nobody runs this.}]")
	tm.admin.Mutate("startRuns", Vars{"runs": slices.Repeat([]Vars{{"workflowId": "stuck", "issueId": "EPIC"}}, 300)}, "__typename")
	checkFor(guest, map[string]string{
		`runs(filter: {issueId: "EPIC"})`: own + " run_by_issue_and_workflow run_pkey",
		`runs(filter: {stuck: true})`:     own + " run_stuck_by_workflow run_pkey",
	}, "with many runs that match")
}

// writeRecorder also keeps the statements of transactions.
type writeRecorder struct{ recorder }

func (*writeRecorder) TraceBatchStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceBatchStartData) context.Context {
	return ctx
}

func (r *writeRecorder) TraceBatchQuery(_ context.Context, _ *pgx.Conn, data pgx.TraceBatchQueryData) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.statements = append(r.statements, pgx.TraceQueryStartData{SQL: data.SQL, Args: data.Args})
}

func (*writeRecorder) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData) {}

func TestAWriteReachesItsRowsWithoutAScan(t *testing.T) {
	statements := &writeRecorder{}
	tm := newTeam(t, func(config *app.Config) { config.QueryTracer = statements })
	tm.admin.Publish("flow", example(t, "release-notes.yaml"))
	run := tm.cleo.StartRun("flow", nil)
	byPlace := map[string]pgx.TraceQueryStartData{}
	for _, statement := range statements.during(func() {
		tm.writer.Work("done", "")
		tm.ana.Decide(run, "review", "APPROVED", "")
		tm.admin.Mutate("clearDecisions", Vars{"stepRunId": tm.ana.StepRunID(run, "review"), "reason": "Again."}, "__typename")
		tm.cleo.Mutate("cancelRun", Vars{"runId": run}, "__typename")
	}) {
		if strings.Contains(statement.SQL, "ctid = ") {
			byPlace[statement.SQL] = statement
		}
	}
	if len(byPlace) < 5 {
		t.Fatalf("only %d statements found rows by their place", len(byPlace))
	}
	conn := connect(t, tm.DatabaseURL)
	for _, before := range []string{"SELECT", "VACUUM ANALYZE", "TRUNCATE run, queue, inbox, run_member, decision", "VACUUM ANALYZE"} {
		if _, err := conn.Exec(t.Context(), before); err != nil {
			t.Fatal(err)
		}
		for _, statement := range byPlace {
			if plan := genericPlan(t, conn, statement); !strings.Contains(plan, "Tid Scan") {
				t.Errorf("after %s, the plan of%s\nis:\n%s", before, statement.SQL, plan)
			}
		}
	}
}

// genericPlan explains a statement with the server's planner settings.
func genericPlan(t *testing.T, conn *pgx.Conn, statement pgx.TraceQueryStartData) (plan string) {
	t.Helper()
	pgtest.SkipOnCitus(t, "it explains statements on the tables themselves, and not on their shards")
	const settings = `SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off; `
	if _, err := conn.Exec(t.Context(), settings+"DEALLOCATE ALL; PREPARE planned AS "+statement.SQL); err != nil {
		t.Fatal(err)
	}
	explain := "EXPLAIN (FORMAT YAML) EXECUTE planned(NULL" + strings.Repeat(", NULL", len(statement.Args)-1) + ")"
	if err := conn.QueryRow(t.Context(), explain, pgx.QueryExecModeSimpleProtocol).Scan(&plan); err != nil {
		t.Fatal(err)
	}
	return plan
}
