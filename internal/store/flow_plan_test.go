package store

import (
	"regexp"
	"strings"
	"testing"
)

var (
	parameter = regexp.MustCompile(`\$\d+`)
	// tableScan finds how a plan reads a table, and the line after, which has any condition on the index.
	tableScan = regexp.MustCompile(`(\w+) Scan(?: Backward)?(?: using (\w+))? on (?:slot|item|mailbox|queue|inbox)\b.*\n?(.*)`)
)

// A plan is made once for a connection, often while the tables are empty, and must still be right when they are full.
func TestChildrenSlotsAndPriorityNeverScanTheirSpace(t *testing.T) {
	// Each statement is listed with the indexes that it may use, and a column that must narrow each.
	statements := map[string]map[string]string{
		slotsOfRuns: {"a_run_has_one_slot": "run_id"}, deleteSlots: {"a_run_has_one_slot": "run_id"},
		slotQueues: {"slot_queue": "lender_id", "one_holder_of_a_slot": "key"}, wakeFirstInQueues: {"slot_queue": "lender_id"},
		itemsByKey: {"item_pkey": "number"}, childPages: {"item_pkey": "number"}, itemsOfSteps: {"item_pkey": "round"}, postToItems: {"item_pkey": "round"},
		deleteLetters: {"mailbox_pkey": "sender_id"}, lettersAfter: {"mailbox_pkey": "posting"},
		runsByID:  {"inbox_apart": "run_id"},
		readClock: {"queue_high": "space_id"}, queueHeads: {"queue_pkey": "rank"}, lockQueuedRuns: {"queue_pkey": "ready_at"}, dequeue: {"queue_pkey": "task"},
	}
	conn, err := open(t, 2).pool.entry.pool.conns.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Release()
	run := func(sql string) (lines []string) {
		results, err := conn.Conn().PgConn().Exec(t.Context(), sql).ReadAll()
		if err != nil {
			t.Fatalf("%v in %s", err, sql)
		}
		for _, result := range results {
			for _, row := range result.Rows {
				lines = append(lines, string(row[0]))
			}
		}
		return lines
	}
	const fill = `
WITH ids AS (SELECT gen_random_uuid() AS space, gen_random_uuid() AS one), numbers AS (SELECT *, gen_random_uuid() AS run FROM ids, generate_series(1, 1000) n),
     slots AS (INSERT INTO slot SELECT space, run, one, space, now(), 1, CASE WHEN n = 1 THEN one END FROM numbers),
     items AS (INSERT INTO item SELECT space, one, 0, 1, n, run, true, '' FROM numbers),
     entries AS (INSERT INTO inbox SELECT space, run, '', now(), one, 0, 1, one, NULL, true, true FROM numbers),
     letters AS (INSERT INTO mailbox SELECT space, one, run, 'wake', one FROM numbers)
INSERT INTO queue (space_id, agent_id, ready_at, run_id, step, task) SELECT space, one, now(), run, 0, 0 FROM numbers`
	for _, state := range [][]string{{}, {"VACUUM ANALYZE slot, item, mailbox, queue, inbox"}, {fill, "ANALYZE slot, item, mailbox, queue, inbox"}} {
		for _, sql := range state {
			run(sql)
		}
		for statement, indexes := range statements {
			parameters := map[string]bool{}
			for _, name := range parameter.FindAllString(statement, -1) {
				parameters[name] = true
			}
			run("PREPARE planned AS " + statement)
			plan := strings.Join(run("EXPLAIN (COSTS OFF) EXECUTE planned(NULL"+strings.Repeat(", NULL", len(parameters)-1)+")"), "\n")
			run("DEALLOCATE planned")
			scans := tableScan.FindAllStringSubmatch(plan, -1)
			sound := len(scans) > 0
			for _, scan := range scans {
				column, allowed := indexes[scan[2]]
				sound = sound && (scan[1] == "Tid" || (allowed && strings.Contains(scan[3], "Index Cond") && strings.Contains(scan[3], column)))
			}
			if !sound {
				t.Errorf("after %.60q, want only %v in the plan of %s\n%s", state, indexes, statement, plan)
			}
		}
	}
}
