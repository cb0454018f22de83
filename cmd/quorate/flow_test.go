package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/client"
)

// id runs a command that prints one ID.
func (s shell) id(args ...string) string {
	s.Helper()
	return strings.TrimSpace(s.ok(append(args, "-q")...))
}

// requireIDs runs a command with -q, which must print just these, in order.
func (s shell) requireIDs(args []string, want ...string) {
	s.Helper()
	if got := strings.Fields(s.id(args...)); !slices.Equal(got, want) {
		s.Errorf("%q printed %q, want %q", args, got, want)
	}
}

func (s shell) clientOf(handle string) *client.Client {
	s.Helper()
	api, err := client.New(s.server.URL, s.secretOf(handle))
	s.check(err)
	return api
}

func (s shell) claim(agent *client.Client) client.Task {
	s.Helper()
	tasks, err := agent.ClaimTasks(s.ctx, client.ClaimTasksInput{WaitSeconds: 60, LeaseSeconds: 600})
	if s.check(err); len(tasks) == 0 {
		s.Fatal("no task came")
	}
	return tasks[0]
}

// awaitRun waits until a run passes a test.
func (s shell) awaitRun(id string, passes func(*client.Run) bool) {
	s.Helper()
	for run, err := range s.admin.Watch(s.ctx, id) {
		if s.check(err); passes(run) {
			return
		}
	}
	s.Fatalf("%s ended otherwise", id)
}

const (
	batch = "name: Batch\nsteps: [{step_id: each, type: workflow, workflow: item, for_each: {from_input: /items}, on_child_failure: continue}]"
	item  = "name: Item\nlabels: {item: string(input)}\nsteps: [{step_id: work, target: bot, prompt: Work.}]"
)

func TestApplySavesChildrenBeforeTheirParents(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	parent, child := s.write("batch.yaml", batch), s.write("item.yaml", item)
	s.start("apply", parent).exits(exitFailed, "batch.yaml:2:", "error: ", "INVALID_DEFINITION")
	s.start("apply", child, s.write("bad.yaml", "steps: []"), s.write("worse.yaml", "stips: []")).exits(exitFailed, "bad.yaml has errors", "worse.yaml has errors")
	s.start("apply", child, s.write("copy.yaml", item)).exits(exitFailed, "item.yaml and copy.yaml both make the key item")
	s.start("apply", child, parent, "--key", "one").exits(exitUsage, "--key names one workflow")
	if workflows := decode[[]client.Workflow](t, s.ok("workflows", "--json")); len(workflows) != 1 {
		t.Fatalf("something was saved: %+v", workflows)
	}

	both := s.start("apply", parent, child, "--publish")
	if got := both.exits(0); got != "item created: revision 1, published\nbatch created: revision 1, published\n" || both.stderr.String() != "" {
		t.Errorf("apply printed %q and %q", got, both.stderr)
	}
}

func TestChildrenAreShownAndListed(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	s.ok("apply", s.write("batch.yaml", batch), s.write("item.yaml", item), "--publish")
	run := s.id("run", "batch", "--priority", "low", "--input", `{"items": [`+strings.Repeat("1, ", 59)+`2]}`)
	children := strings.Fields(s.id("children", run))
	if len(children) != 60 {
		t.Fatalf("%d children are listed", len(children))
	}
	bot := s.clientOf("bot")
	done, failed := s.claim(bot), s.claim(bot)
	s.check(bot.CompleteTask(s.ctx, client.CompleteTaskInput{TaskRunID: done.TaskRunID, Usage: client.Usage{CostUSD: 0.5}}))
	s.check(bot.FailTask(s.ctx, failed.TaskRunID, "Unreadable", false))
	s.awaitRun(run, func(run *client.Run) bool { return run.Steps[0].ChildProgress.Running == 58 })

	step := s.requireRun(run, client.RunRunning).Steps[0].ID
	const progress = "Children of each: 1 of 60 succeeded, 1 failed, 58 running"
	s.start("show", run).exits(0, "(workflow)", progress, children[9], "quorate children "+step, "Usage\n  $0.50\n")
	s.start("show", step).exits(0, progress)
	s.start("show", children[59]).exits(0, run+" (Batch), at each", "item=2", "low")
	s.requireIDs([]string{"children", step, "--status", "failed,canceled"}, failed.StepRun.Run.ID)
	s.requireIDs([]string{"children", run, "--limit", "2"}, children[:2]...)
	s.requireIDs([]string{"children", children[0]})
	s.start("children", "nothing").exits(exitFailed, "no run or step run")
	s.start("board", "item").exits(0, "work\t58\n")
}

func TestPriorityAndWhoHoldsASlot(t *testing.T) {
	s := newShell(t)
	s.publish("concurrency: {key: input, limit: 1}\n" + textStep)
	holder := s.id("run", "job", "--input-text", "eu", "--title", "First in")
	s.start("show", s.id("run", "job", "--input-text", "eu")).exits(0, "slot held by "+holder+" First in")
	urgent := s.id("run", "job", "--input-text", "us", "--priority", "HIGH")
	if first := s.claim(s.clientOf("bot")).StepRun.Run.ID; first != urgent {
		t.Errorf("%s was claimed before the urgent run", first)
	}
	s.start("run", "job", "--priority", "urgent").exits(exitUsage, "high, normal, low")
}

func TestRunsAreFoundByEachFilter(t *testing.T) {
	s := newShell(t)
	s.publish(reviewed)
	first := s.id("run", "job", "--title", "Café réunion", "--label", "customer=acme", "--label", "query=a=b,c")
	s.ok("submit", s.waiting())
	s.ok("apply", s.write("job.yaml", reviewed+"\n# Edited."))
	second := s.id("run", "job", "--label", "customer=globex")
	third := s.id("run", "job")
	s.ok("cancel", third)
	for filters, want := range map[string][]string{
		"--search CAFE":  {first},
		"--search globe": {second},
		"--label customer=acme --label query=a=b,c":   {first},
		"--label customer=acm":                        nil,
		"--workflow job --at-step check":              {first},
		"--workflow job --on-revision 2":              {third, second},
		"--ended-after 2020-01-01":                    {third},
		"--ended-before 2020-01-01":                   nil,
		"--created-before 2020-01-01":                 nil,
		"--created-after 2020-01-01 --limit 1":        {third},
		"--status failed,canceled --status succeeded": {third},
	} {
		s.requireIDs(append([]string{"runs"}, strings.Fields(filters)...), want...)
	}
	s.start("run", "job", "--label", "acme").exits(exitUsage, "NAME=VALUE")
	s.start("run", "job", "--label", "a b=c").exits(exitFailed, "INVALID_INPUT")
}

func TestAFilterThatWouldPickEveryRunIsRefused(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	run := s.startJob("")
	for _, filter := range [][]string{
		{}, {"--limit", "1"}, {"--search", " -- "}, {"--search", ""}, {"--issue", " "}, {"--workflow", ""}, {"--label", ""}, {"--status", ""},
		{"--ended-before", "0001-01-01"}, {"--workflow", "job", "--on-revision", "0"}, {"--at-step", "work"}, {run, "--workflow", "job"},
	} {
		s.start(append([]string{"cancel"}, filter...)...).exits(exitUsage)
	}
	s.start("cancel", "--workflow", " ").exits(exitFailed, "no workflow")
	s.start("cancel", run, "run_mistyped").exits(exitFailed, "NOT_FOUND")
	s.requireRun(run, client.RunRunning)
}

func TestCancelTakesManyRuns(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	ended := s.id("run", "job", "--label", "customer=acme")
	s.as("ana").ok("approve", s.as("ana").waiting())
	acme, other, last := s.id("run", "job", "--label", "customer=acme"), s.startJob(""), s.startJob("")

	if got := s.start("cancel", "--label", "customer=acme", "--reason", "Left us").exits(0, "1 run: 1 canceled."); got != acme+"\tcanceled\t\n" {
		t.Errorf("cancel printed %q", got)
	}
	requireText(t, s.requireRun(acme, client.RunCanceled).ErrorMessage, "Left us")
	s.start("cancel", "--label", "customer=acme").exits(0, "No run fits.")
	s.requireRun(other, client.RunRunning)

	s.start("cancel", other, ended, last, other, "--json").exits(exitFailed,
		fmt.Sprintf(`{"runId":%q,"result":"REFUSED"`, ended), `"code":"INVALID_STATE"`, "refused for 1 of 3 runs")
	s.requireRun(last, client.RunCanceled)
}

func TestARunWithChildrenAndAQuestionVerifies(t *testing.T) {
	s := newShell(t)
	s.publish(textStep)
	s.ok("apply", "--publish", s.write("item.yaml", textStep), s.write("batch.yaml", `steps:
- {step_id: collect, target: bot, prompt: List.}
- {step_id: each, type: workflow, workflow: item, for_each: {from_step: collect}, bindings: [{name: limit, from_input: /limit}]}
- {step_id: check, type: review, seats: [{role: approver, member: ana}]}`))
	run, bot, ana := s.id("run", "batch", "--input", `{"limit": 5}`), s.clientOf("bot"), s.as("ana")
	question, err := bot.AskQuestion(s.ctx, client.AskQuestionInput{TaskRunID: s.claim(bot).TaskRunID, Text: "Which?", Checkpoint: []byte("1")})
	s.check(err)
	s.ok("answer", question.ID, "--answer-text", "Both")
	for range 3 {
		s.check(bot.CompleteTask(s.ctx, client.CompleteTaskInput{TaskRunID: s.claim(bot).TaskRunID, Output: []byte("[1, 2]")}))
	}
	s.awaitRun(run, func(run *client.Run) bool { return run.Steps[2].Status == client.StepWaiting })
	ana.ok("approve", ana.waiting())
	s.start("verify", "--run", run, "--key", s.write("quorate.pem", s.ok("keys")), "--step", "check").exits(0, "agrees with its receipts")
}
