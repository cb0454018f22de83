package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

func TestDecisionsAreFilteredAndPaged(t *testing.T) {
	tm := newTeam(t)
	for _, key := range []string{"notes", "other"} {
		tm.admin.Publish(key, example(t, "release-notes.yaml"))
	}
	notes := tm.admin.StartRun("notes", nil)
	tm.writer.Work("first", "")
	tm.ana.Decide(notes, "review", "CHANGES_REQUESTED", "1")
	tm.writer.Work("second", "")
	tm.ana.Decide(notes, "review", "APPROVED", "2")
	other := tm.admin.StartRun("other", nil)
	tm.writer.Work("first", "")
	tm.ben.Mutate("withdrawDecision", Vars{"decisionId": tm.ben.Decide(other, "review", "APPROVED", "3")}, "__typename")
	tm.ana.Decide(other, "review", "REJECTED", "4")
	tm.ben.Decide(notes, "review", "APPROVED", "5")

	const query = `query($filter: DecisionFilter, $after: String) {
		decisions(filter: $filter, first: 2, after: $after) { totalCount nodes { comment decidedAt subjectDigest } pageInfo { hasNextPage endCursor } } }`
	list := func(filter Vars) (comments string, nodes []gjson.Result) {
		for after := ""; ; {
			page := tm.cleo.Do(query, Vars{"filter": filter, "after": after}).Get("decisions")
			for _, node := range page.Get("nodes").Array() {
				comments, nodes = comments+node.Get("comment").Str, append(nodes, node)
			}
			if after = page.Get("pageInfo.endCursor").Str; !page.Get("pageInfo.hasNextPage").Bool() {
				expect(t, page, "totalCount", fmt.Sprint(len(nodes)))
				return comments, nodes
			}
		}
	}
	_, all := list(Vars{"includeSuperseded": true})
	fourth, firstDraft := all[1].Get("decidedAt").Time(), all[1].Get("subjectDigest").Str
	for _, c := range []struct {
		filter Vars
		want   string
	}{
		{nil, "542"},
		{Vars{"includeSuperseded": true}, "54321"},
		{Vars{"deciderId": "Ana"}, "42"},
		{Vars{"deciderId": "ana", "workflowId": "notes", "includeSuperseded": true}, "21"},
		{Vars{"workflowId": "other", "includeSuperseded": true}, "43"},
		{Vars{"verdict": []string{"APPROVED", "APPROVED"}}, "52"},
		{Vars{"subjectDigest": strings.ToUpper(firstDraft), "includeSuperseded": true}, "431"},
		{Vars{"subjectDigest": firstDraft, "deciderId": "ben", "includeSuperseded": true}, "3"},
		{Vars{"decidedAfter": fourth}, "5"},
		{Vars{"decidedAfter": fourth.Add(-time.Nanosecond)}, "54"},
		{Vars{"decidedBefore": fourth, "includeSuperseded": true}, "321"},
		{Vars{"decidedBefore": fourth.Add(time.Nanosecond)}, "42"},
		{Vars{"deciderId": "nobody"}, ""},
		{Vars{"workflowId": "none"}, ""},
		{Vars{"subjectDigest": ""}, ""},
	} {
		if got, _ := list(c.filter); got != c.want {
			t.Errorf("%v lists %q, want %q", c.filter, got, c.want)
		}
	}
	refused(t, tm.cleo.Try(query, Vars{"after": "ZGVjaXNpb246eA"}), "INVALID_INPUT", "not a cursor")
}

func TestEachListOfDecisionsUsesItsIndex(t *testing.T) {
	statements := &recorder{}
	tm := newTeam(t, statements.attach)
	conn := connect(t, tm.DatabaseURL)
	check := func(when string) {
		for filter, index := range map[string]string{
			`verdict: REJECTED, decidedAfter: "2020-01-01T00:00:00Z"`: "decision_by_time",
			`deciderId: "ana", workflowId: "flow-0"`:                  "decision_by_decider",
			`workflowId: "flow-0"`:                                    "decision_by_workflow",
			`subjectDigest: "0", deciderId: "ana"`:                    "decision_by_digest",
		} {
			ran := statements.during(func() { tm.admin.Do("{ decisions(filter: {"+filter+"}) { totalCount } }", nil) })
			ran = slices.DeleteFunc(ran, func(s pgx.TraceQueryStartData) bool { return !strings.Contains(s.SQL, "d.superseded") })
			if len(ran) != 2 {
				t.Fatalf("{%s} took %d statements on decisions, want a page and a count", filter, len(ran))
			}
			for _, statement := range ran {
				if plan := genericPlan(t, conn, statement); !strings.Contains(plan, index) || strings.Count(plan, `Node Type: "Sort"`) > 1 {
					t.Errorf("%s, {%s} is not read in order from %s:\n%s", when, filter, index, plan)
				}
			}
		}
	}
	check("with no statistics")
	reworkedRuns(t, tm, 10)
	if _, err := conn.Exec(t.Context(), "ANALYZE"); err != nil {
		t.Fatal(err)
	}
	check("with statistics")
}

func TestDecisionsOfTheFirstReleaseAreListed(t *testing.T) {
	t.Parallel()
	databaseURL := pgtest.NewEmptyDatabase(t)
	const awkwardComment = `UPDATE public.decision SET body = replace(body, '"Good."', '"\u0000 \\u0000"')`
	if _, err := connect(t, databaseURL).Exec(t.Context(), readZipped(t, "testdata/released/1/database.sql.gz")+awkwardComment); err != nil {
		t.Fatal(err)
	}
	admin := servertest.Start(t, func(config *app.Config) { config.DatabaseURL = databaseURL }).Admin(t)
	sorted := func(ids gjson.Result) string {
		return fmt.Sprint(slices.SortedFunc(slices.Values(ids.Array()), func(a, b gjson.Result) int { return strings.Compare(a.Str, b.Str) }))
	}
	stored := admin.Do(`{ runs { nodes { decisions(includeSuperseded: true) { id verdict supersededReason subjectDigest decider { handle } } } } }`, nil).
		Get("runs.nodes.#.decisions|@flatten")
	digest := stored.Get("0.subjectDigest").Str
	for filter, path := range map[string]string{
		`includeSuperseded: true, workflowId: "flow"`:                     `#.id`,
		`decidedAfter: "2020-01-01T00:00:00Z"`:                            `#(supersededReason==~null)#.id`,
		`includeSuperseded: true, deciderId: "ben"`:                       `#(decider.handle=="ben")#.id`,
		`includeSuperseded: true, verdict: REJECTED`:                      `#(verdict=="REJECTED")#.id`,
		fmt.Sprintf("includeSuperseded: true, subjectDigest: %q", digest): `#(subjectDigest=="` + digest + `")#.id`,
	} {
		got := admin.Do(`{ decisions(first: 500, filter: {`+filter+`}) { nodes { id } } }`, nil).Get("decisions.nodes.#.id")
		if want := stored.Get(path); sorted(got) != sorted(want) || len(want.Array()) == 0 {
			t.Errorf("{%s} lists %s, and the runs hold %s", filter, got.Raw, want.Raw)
		}
	}
}
