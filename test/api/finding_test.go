package api

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/pgtest"
)

const (
	filteredRuns = `query($filter: RunFilter, $order: RunOrder! = NEWEST_FIRST, $first: Int = 500, $after: String, $offset: Int) {
		runs(filter: $filter, order: $order, first: $first, after: $after, offset: $offset) { totalCount nodes { id title } pageInfo { hasNextPage endCursor } } }`
	foundRun = `id title issueId labels { name value } status stuck endedAt createdBy { handle } workflow { key } revision { number } steps { stepId status }`
)

func find(c *Client, filter Vars) gjson.Result {
	return c.Do(filteredRuns, Vars{"filter": filter}).Get("runs")
}

func stringsOf(list gjson.Result) (texts []string) {
	for _, item := range list.Array() {
		texts = append(texts, item.Str)
	}
	return texts
}

// everyRun reads all the runs that a caller may, newest first.
func everyRun(c *Client) (runs []gjson.Result) {
	for after, more := "", true; more; {
		page := c.Do(`query($after: String) { runs(first: 300, after: $after) { nodes { `+foundRun+` } pageInfo { hasNextPage endCursor } } }`, Vars{"after": after}).Get("runs")
		runs, after, more = append(runs, page.Get("nodes").Array()...), page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	return runs
}

func openStepsOf(run gjson.Result) (open []string) {
	for _, step := range run.Get("steps").Array() {
		if slices.Contains([]string{"READY", "RUNNING", "WAITING"}, step.Get("status").Str) {
			open = append(open, step.Get("stepId").Str)
		}
	}
	return open
}

var plainWord = regexp.MustCompile(`[a-z0-9]+`)

// meets says what one condition means, for text in ASCII.
func meets(run gjson.Result, field string, value any) bool {
	switch field {
	case "search":
		words := " " + strings.Join(plainWord.FindAllString(strings.ToLower(run.Get("title").Str+" "+run.Get("issueId").Str+" "+run.Get("labels.#.value").Raw), -1), " ")
		return !slices.ContainsFunc(plainWord.FindAllString(strings.ToLower(value.(string)), -1), func(word string) bool { return !strings.Contains(words, " "+word) })
	case "labels":
		return !slices.ContainsFunc(value.([]Vars), func(label Vars) bool {
			return run.Get(fmt.Sprintf("labels.#(name==%q).value", label["name"])).Str != label["value"]
		})
	case "atStep":
		return slices.Contains(openStepsOf(run), value.(string))
	case "endedAfter":
		return run.Get("endedAt").Str != "" && run.Get("endedAt").Time().After(value.(time.Time))
	case "endedBefore":
		return run.Get("endedAt").Str != "" && run.Get("endedAt").Time().Before(value.(time.Time))
	}
	paths := map[string]string{"workflowId": "workflow.key", "revisionNumber": "revision.number", "createdById": "createdBy.handle", "status": "status", "stuck": "stuck"}
	return run.Get(paths[field]).String() == fmt.Sprint(value)
}

func passingRuns(runs []gjson.Result, filter Vars) (ids []string) {
	for _, run := range runs {
		passes := true
		for field, value := range filter {
			passes = passes && meets(run, field, value)
		}
		if passes {
			ids = append(ids, run.Get("id").Str)
		}
	}
	return ids
}

func expectOpenSteps(t *testing.T, c *Client, runs []gjson.Result) {
	t.Helper()
	for _, flow := range c.Do(`{ workflows { nodes { key openSteps { stepId count } } } }`, nil).Get("workflows.nodes").Array() {
		for _, step := range flow.Get("openSteps").Array() {
			want := passingRuns(runs, Vars{"workflowId": flow.Get("key").Str, "atStep": step.Get("stepId").Str})
			expect(t, step, "count", fmt.Sprint(len(want)))
		}
	}
}

// expectEveryRunFound looks for each run by its own title, revision, open steps and end.
func expectEveryRunFound(t *testing.T, admin *Client) {
	t.Helper()
	runs := everyRun(admin)
	for _, run := range runs {
		key := run.Get("workflow.key").Str
		filters := []Vars{{"search": run.Get("title").Str + " " + run.Get("issueId").Str}, {"workflowId": key, "revisionNumber": run.Get("revision.number").Int()}}
		for _, stepID := range openStepsOf(run) {
			filters = append(filters, Vars{"workflowId": key, "atStep": stepID})
		}
		if ended := run.Get("endedAt").Time(); !ended.IsZero() {
			filters = append(filters, Vars{"endedAfter": ended.Add(-time.Nanosecond), "endedBefore": ended.Add(time.Nanosecond)})
		}
		for _, filter := range filters {
			if got, want := stringsOf(find(admin, filter).Get("nodes.#.id")), passingRuns(runs, filter); !slices.Equal(got, want) || len(got) == 0 {
				t.Errorf("%v found %v, want %v", filter, got, want)
			}
		}
	}
	expectOpenSteps(t, admin, runs)
}

const twoChores = `steps: [{step_id: first, target: writer, prompt: Go.}, {step_id: second, type: human_task, target: admin, prompt: Go.}]`

// TestFiltersFindWhatTheyDescribe compares random filters with what they mean, on enough runs that a page takes several rounds.
func TestFiltersFindWhatTheyDescribe(t *testing.T) {
	tm := newTeam(t)
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(of ...string) string { return of[random.IntN(len(of))] }
	word := func() string {
		return pick("invoice", "Invoices", "in", "order", "oracle", "a", "pneumonoultramicroscopic", "pneumonoultramicrobe", fmt.Sprint(random.IntN(3000)))
	}
	labels := func() []Vars {
		return []Vars{{"name": "team", "value": pick("Ops", "ops", "invoice")}, {"name": "tier", "value": pick("ops", "1")}}[:1+random.IntN(2)]
	}
	tm.admin.Publish("open", twoChores)
	tm.admin.Publish("closed", twoChores)
	tm.admin.Mutate("setWorkflowAccess", Vars{"workflowId": "closed", "readers": []string{}}, "__typename")
	var ended []time.Time
	for batch := range 12 {
		if batch == 4 {
			tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "open", "expectedRevision": 1, "description": "Again."}, "__typename")
		}
		inputs := make([]Vars, 100)
		for i := range inputs {
			inputs[i] = Vars{"workflowId": pick("open", "closed"), "title": word() + " " + word() + ", " + word(), "issueId": "BUG-" + word(), "hold": i%9 == 0}
			inputs[i]["labels"] = labels()
		}
		started := []*Client{tm.ana, tm.ben}[batch%2].Mutate("startRuns", Vars{"runs": inputs}, "results { run { id } }")
		for _, runID := range stringsOf(started.Get("results.#.run.id"))[:8] {
			ended = append(ended, tm.admin.Mutate("cancelRun", Vars{"runId": runID}, "run { endedAt }").Get("run.endedAt").Time())
		}
	}
	var completions []Vars
	for _, attempt := range stringsOf(tm.writer.Mutate("claimTasks", Vars{"max": 100}, "tasks { taskRunId }").Get("tasks.#.taskRunId")) {
		completions = append(completions, Vars{"taskRunId": attempt})
	}
	tm.writer.Mutate("completeTasks", Vars{"completions": completions}, "__typename")

	for _, reader := range []*Client{tm.admin, tm.ana} {
		runs, filled := everyRun(reader), 0
		expectOpenSteps(t, reader, runs)
		for range 100 {
			filter := Vars{}
			maybe := func(oneIn int, field string, value any) {
				if random.IntN(oneIn) == 0 {
					filter[field] = value
				}
			}
			prefix := func() string { whole := word(); return whole[:1+random.IntN(len(whole))] }
			maybe(2, "search", prefix())
			maybe(3, "search", prefix()+" "+prefix()+"-"+prefix())
			if maybe(2, "workflowId", pick("open", "closed")); filter["workflowId"] != nil {
				maybe(3, "revisionNumber", 1+random.IntN(2))
				maybe(3, "atStep", pick("first", "second"))
			}
			maybe(4, "labels", labels())
			maybe(6, "endedAfter", ended[random.IntN(len(ended))])
			maybe(6, "endedBefore", ended[random.IntN(len(ended))])
			maybe(5, "status", pick("PENDING", "RUNNING", "CANCELED"))
			maybe(5, "createdById", pick("ana", "ben"))
			maybe(8, "stuck", false)

			want, order := passingRuns(runs, filter), pick("NEWEST_FIRST", "OLDEST_FIRST")
			if order == "OLDEST_FIRST" {
				slices.Reverse(want)
			}
			size, offset := 1+random.IntN(120), random.IntN(3)
			page := reader.Do(filteredRuns, Vars{"filter": filter, "order": order, "first": size, "offset": offset}).Get("runs")
			got := stringsOf(page.Get("nodes.#.id"))
			if page.Get("pageInfo.hasNextPage").Bool() {
				next := reader.Do(filteredRuns, Vars{"filter": filter, "order": order, "first": size, "after": page.Get("pageInfo.endCursor").Str})
				got = append(got, stringsOf(next.Get("runs.nodes.#.id"))...)
			}
			if count := int(page.Get("totalCount").Int()); count != len(want) || !slices.Equal(got, want[min(offset, len(want)):min(offset+2*size, len(want))]) {
				t.Errorf("%v, %s, two pages of %d from %d: got %d of %d, want %d in all", filter, order, size, offset, len(got), count, len(want))
			}
			filled += min(len(got), 1)
		}
		if filled < 50 {
			t.Errorf("only %d filters found anything", filled)
		}
	}
}

func TestSearchIgnoresCaseAccentsAndPunctuation(t *testing.T) {
	tm := newTeam(t)
	tm.admin.Publish("flow", oneStep)
	for _, title := range []string{"Crème Brûlée for Łódź", "100% sure_thing", "请审批发票"} {
		tm.ana.Mutate("startRun", Vars{"workflowId": "flow", "title": title}, "__typename")
	}
	for text, want := range map[string]string{
		"BRULE creme": "Crème Brûlée for Łódź", "lódz": "Crème Brûlée for Łódź", "thing 100%": "100% sure_thing", "发票": "请审批发票",
		"rulee": "", "creme sure": "", "%": "", "_": "", "\x00": "", "s%g": "",
	} {
		if found := find(tm.ana, Vars{"search": text}); strings.Join(stringsOf(found.Get("nodes.#.title")), "") != want || found.Get("totalCount").Int() != found.Get("nodes.#").Int() {
			t.Errorf("%q found %s, want %q", text, found.Raw, want)
		}
	}
	expect(t, find(tm.ana, Vars{"search": " "}), "totalCount", "3")
	refused(t, tm.ana.Try(filteredRuns, Vars{"filter": Vars{"search": strings.Repeat("a ", 200)}}), "LIMIT_EXCEEDED", "max-name-bytes")
	refused(t, tm.ana.Try(filteredRuns, Vars{"filter": Vars{"labels": slices.Repeat([]Vars{{"name": "a", "value": "b"}}, 21)}}), "LIMIT_EXCEEDED", "20 labels")
	refused(t, tm.ana.Try(filteredRuns, Vars{"filter": Vars{"atStep": "a"}}), "INVALID_INPUT", "workflowId")
	refused(t, tm.ana.Try(filteredRuns, Vars{"filter": Vars{"revisionNumber": 1}}), "INVALID_INPUT", "workflowId")
}

func TestABoardKeepsTheStepsOfOlderRevisions(t *testing.T) {
	tm := newTeam(t)
	const odd = "NULL" // An array literal gives this word a meaning.
	tm.admin.Publish("flow", `steps: [{step_id: "`+odd+`", target: writer, prompt: Go.}, {step_id: beside, needs: [], target: ana, prompt: Go.}]`)
	tm.ana.StartRun("flow", nil)
	tm.admin.Mutate("updateWorkflow", Vars{"workflowId": "flow", "expectedRevision": 1, "definition": twoChores}, "__typename")
	tm.ana.StartRun("flow", nil)
	board := tm.ben.Do(`{ workflow(id: "flow") { openSteps { stepId count } } }`, nil)
	if got := stringsOf(board.Get("workflow.openSteps.#.stepId")); !slices.Equal(got, []string{"first", "second", odd, "beside"}) {
		t.Errorf("the board has %q", got)
	}
	expect(t, board, "workflow.openSteps.#.count", "[1,0,1,1]")
	expect(t, find(tm.ben, Vars{"workflowId": "flow", "atStep": odd}), "totalCount", "1")
}

func TestErasingLeavesNoWordOrLog(t *testing.T) {
	w := newWorking(t)
	w.report(Vars{"log": "secret", "progress": "secret", "usage": Vars{"costUsd": 2}})
	w.complete()
	other := w.cleo.StartRun("flow", nil)
	run, _ := id.Run.Parse(w.run)
	w.admin.Do(`mutation($run: ID!) { redactRun(input: {runId: $run, reason: "asked"}) { run { id } } }`, Vars{"run": w.run})
	expect(t, find(w.ana, Vars{"search": "flow"}), "nodes.#.id", `["`+other+`"]`)
	expect(t, find(w.ana, Vars{"workflowId": "flow", "revisionNumber": 1}), "totalCount", "2")
	expect(t, w.ana.Run(w.run, "steps { attempts { log progress usage { costUsd } } }"), "steps.0.attempts.0", `{"log":"","progress":null,"usage":{"costUsd":2}}`)
	left := fmt.Sprintf(`SELECT (SELECT count(*) FROM log_chunk) + (SELECT count(*) FROM run_term WHERE run_id = '%s') + (SELECT count(*) FROM run WHERE terms LIKE '%%flow%%')`, run.UUID)
	if rows := pgtest.SQL(t, w.DatabaseURL, left); rows != "2" {
		t.Errorf("%s rows are left, want the revision's and the other run's", rows)
	}
}

func TestFindingKeepsToItsIndexes(t *testing.T) {
	statements := &recorder{}
	tm := newTeam(t, statements.attach)
	tm.admin.Publish("flow", twoChores)
	conn := connect(t, tm.DatabaseURL)
	// Each statement is known by a part of its text.
	indexes := map[string]string{
		"family(wanted": "run_by_parent attempt_report_pkey",
		"found(key)":    "run_term_pkey", "wanted(key)": "run_term_pkey", "wanted(low": "run_by_span", "candidate(position": "run_pkey",
	}
	check := func(when string) {
		seen := map[string]bool{}
		for _, statement := range statements.during(func() {
			tm.ana.Do(`{ runs(filter: {search: "fl", endedAfter: "2020-01-01T00:00:00Z"}) { nodes { id } } }`, nil)
			tm.ana.Do(`{ runs(filter: {endedAfter: "2020-01-01T00:00:00Z"}) { totalCount nodes { usage { costUsd } } } }`, nil)
		}) {
			for part, index := range indexes {
				if strings.Contains(statement.SQL, part) {
					seen[part] = true
					expectOnlyIndexes(t, conn, statement, index, when)
				}
			}
		}
		if len(seen) < len(indexes) {
			t.Errorf("%s, only %v were run", when, seen)
		}
	}
	tm.admin.Mutate("cancelRun", Vars{"runId": tm.ana.StartRun("flow", nil)}, "__typename")
	check("with no statistics")
	tm.ana.Mutate("startRuns", Vars{"runs": slices.Repeat([]Vars{{"workflowId": "flow"}}, 500)}, "__typename")
	pgtest.SQL(t, tm.DatabaseURL, "ANALYZE")
	check("with 500 runs")
}

func expectOnlyIndexes(t *testing.T, conn *pgx.Conn, statement pgx.TraceQueryStartData, indexes, when string) {
	t.Helper()
	plan, uses := genericPlan(t, conn, statement), 0
	for index := range strings.FieldsSeq(indexes) {
		uses += strings.Count(plan, `Index Name: "`+index+`"`)
	}
	if uses != strings.Count(plan, "Index Name") || strings.Contains(plan, "Seq Scan") {
		t.Errorf("%s, want only %s in the plan of%s\n%s", when, indexes, statement.SQL, plan)
	}
}
