package faults

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/localpg"
)

var itemCost = flag.Bool("item-cost", false, "run TestItemCost")

// TestItemCost reports the CPU time that an item of a for_each takes in short lists and in a long one. It judges no time.
func TestItemCost(t *testing.T) {
	if !*itemCost {
		t.Skip("a measurement: run it with -args -item-cost")
	}
	postgres := startPostgres(t, localpg.Config{Settings: unsynced()})
	server := startReplica(t, postgres.URL("postgres"))
	members := newTeam(server.admin(t))
	// The binding is a large part of the same value as the list.
	members.admin.Publish("parent", `
steps:
  - {step_id: each, type: workflow, workflow: one-task, for_each: {from_input: /list}, bindings: [{name: rules, from_input: /rules}]}`)
	for _, size := range []struct{ lists, length int }{{20, 100}, {1, 10_000}} {
		length, items := size.length, time.Duration(size.lists*size.length)
		list := make([]vars, length)
		for i := range list {
			list[i] = vars{"invoice": i, "file": fmt.Sprintf("invoices/2030/%08d.pdf", i)}
		}
		serverBefore, databaseBefore := cpuTime(server.cmd.Process.Pid), cpuTime(postgres.PID())
		for range size.lists {
			runID := members.admin.StartRun("parent", vars{"list": list, "rules": strings.Repeat("Be exact. ", 50)})
			completeTasks(members.worker, length)
			awaitStatus(t, members.admin, runID, "SUCCEEDED")
		}
		t.Logf("an item in a list of %d: %s in the server, %s in the database", length,
			(cpuTime(server.cmd.Process.Pid)-serverBefore)/items, (cpuTime(postgres.PID())-databaseBefore)/items)
	}
}

// completeTasks works a number of tasks, fifty at a time.
func completeTasks(worker *client, left int) {
	for left > 0 {
		var completions []vars
		for _, taskRunID := range worker.Mutate("claimTasks", vars{"max": 50, "waitSeconds": 10}, "tasks { taskRunId }").Get("tasks.#.taskRunId").Array() {
			completions = append(completions, vars{"taskRunId": taskRunID.Str, "output": "paid"})
		}
		worker.Mutate("completeTasks", vars{"completions": completions}, "__typename")
		left -= len(completions)
	}
}

// cpuTime adds up a process and its children, living or ended.
func cpuTime(pid int) (total time.Duration) {
	const tick = 10 * time.Millisecond
	paths, _ := filepath.Glob("/proc/[0-9]*/stat") // The pattern is valid.
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // A process may have ended since.
		own, _, _ := strings.Cut(string(stat), " ")
		// After the name come the state and the parent, and from the twelfth field on, four times.
		fields := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:]))
		if len(fields) < 15 || (own != strconv.Itoa(pid) && fields[1] != strconv.Itoa(pid)) {
			continue
		}
		for _, field := range fields[11:15] {
			ticks, _ := strconv.Atoi(field)
			total += time.Duration(ticks) * tick
		}
	}
	return total
}
