package definition_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

func TestExamplesHaveNoProblemsAndSurviveStorage(t *testing.T) {
	for _, name := range exampleNames() {
		plan, problems := check(t, example(t, name))
		if len(problems) > 0 {
			t.Fatalf("%s: %q", name, show(problems))
		}
		equal(t, name, encode(t, stored(t, plan)), encode(t, plan))
	}
}

func TestRecipesInTheDocsHaveNoProblems(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	recipes := 0
	for _, page := range append(pages, "../../README.md") {
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(readFile(t, page), -1) {
			if !strings.Contains(block[1], "step_id") {
				continue
			}
			recipes++
			result, err := compiler.Compile(block[1], limits.Default(), anyoneExists)
			if err != nil || len(result.Problems) > 0 {
				t.Errorf("%s: %v %q in\n%s", page, err, show(result.Problems), block[1])
			}
		}
	}
	equal(t, "some recipes were found", recipes > 0, true)
}

// anyoneExists finds a person for every handle, and five members in every group.
func anyoneExists(refs, groups []string) (definition.Roster, error) {
	roster := definition.Roster{Members: map[string]*member.Member{}, GroupSizes: map[string]int{}}
	for _, ref := range refs {
		roster.Members[ref] = &member.Member{ID: uuid.NewSHA1(uuid.Nil, []byte(ref)), Handle: ref, Kind: member.KindUser, Access: member.AccessMember, Active: true}
		if ref == "scheduler" || ref == "tracker" { // Triggers need agents.
			roster.Members[ref].Kind = member.KindAgent
		}
	}
	for _, group := range groups {
		roster.GroupSizes[group] = 5
	}
	return roster, nil
}

func TestLinearExample(t *testing.T) {
	plan := compile(t, example(t, "linear.json"))
	equal(t, "write", *plan.Steps[1], definition.Step{
		ID: "write", Index: 1, Type: definition.AgentTask, Prompt: "Write the release notes.", Needs: []int{0}, TargetID: who("writer").ID,
		Bindings: []definition.Binding{{Name: "changes", Step: 0, FromStep: new("research")}},
		Retry:    definition.Retry{MaxAttempts: 1, MaxLost: 3, Backoff: time.Second, MaxBackoff: 5 * time.Minute},
	})
	equal(t, "mentions", plan.Mentions, []definition.Mention{
		{MemberID: who("researcher").ID, Path: "/steps/0/target_agent_id", Line: 3, Column: 70},
		{MemberID: who("writer").ID, Path: "/steps/1/target_agent_id", Line: 4, Column: 67},
	})
}

func TestReleaseNotesExample(t *testing.T) {
	plan := compile(t, example(t, "release-notes.yaml"))
	step := plan.StepByID("review")
	equal(t, "name", plan.Name, "Release notes")
	equal(t, "review", *step.Review, definition.Review{
		Rules: []definition.Rule{{Role: definition.Reviewer, Need: "2"}}, ExcludeAuthors: true, Veto: true, MaxRounds: 5, OnTimeout: definition.TimeoutFails,
	})
	equal(t, "third seat", step.Seats[2], definition.TemplateSeat{Role: definition.Reviewer, HolderID: who("cleo").ID, DecisionRequired: true})
	equal(t, "attempts of an agent reviewer", step.Retry.MaxAttempts, 3)
}

func TestRefundExample(t *testing.T) {
	plan := compile(t, example(t, "refund.yaml"))
	step := plan.StepByID("approve")
	equal(t, "review", *step.Review, definition.Review{
		Rules:          []definition.Rule{{Role: definition.Approver, Need: "2", Group: "finance", Cast: definition.CastAll, HumansOnly: true}},
		ExcludeAuthors: true, ExcludeStarter: true, Veto: true, MaxRounds: 5, OnTimeout: definition.TimeoutRejects,
		Escalate: &definition.Escalation{After: 24 * time.Hour, ToID: who("dana").ID},
	})
	equal(t, "timeout", step.Timeout, 72*time.Hour)
	equal(t, "when", step.When.Source(), "steps.assess.output.eligible && input.amount > 200")
	equal(t, "retry", plan.StepByID("pay").Retry, definition.Retry{MaxAttempts: 5, MaxLost: 3, Backoff: 10 * time.Second, MaxBackoff: 5 * time.Minute})
}

func TestCodeChangeExample(t *testing.T) {
	compiled := compile(t, example(t, "code-change.yaml"))
	for _, plan := range []*definition.Plan{compiled, stored(t, compiled)} {
		equal(t, "result", *plan.Result, definition.Result{Step: 4})
		equal(t, "unknown step", plan.StepByID("nope"), nil)
		equal(t, "subjects of sign-off", plan.Subjects(3), []int{0, 1})
		equal(t, "rework of sign-off", plan.ReworkTargets(3), []int{0})
		equal(t, "rework of a task", plan.ReworkTargets(4), nil)
		equal(t, "upstream", []bool{plan.Upstream(0, 4), plan.Upstream(1, 2), plan.Upstream(2, 2), plan.Upstream(4, 0)}, []bool{true, false, false, false})
		equal(t, "mermaid", plan.Mermaid(), `flowchart TD
  s0["implement"]
  s1["test"]
  s2{{"critique"}}
  s3{{"sign-off"}}
  s4(["merge"])
  s0 --> s1
  s0 --> s2
  s2 -. changes .-> s0
  s1 --> s3
  s2 --> s3
  s3 -. changes .-> s0
  s3 --> s4
`)
	}
}

func TestAReviewOfAReviewReworksItsTasks(t *testing.T) {
	plan := compile(t, `steps:
- {step_id: opening, type: review}
- {step_id: a, prompt: p}
- {step_id: b, prompt: p}
- {step_id: first, type: review, needs: [b, a, b], on_changes: {rework: b}}
- {step_id: second, type: review, bindings: {name: all, from_input: ""}}
`)
	equal(t, "rework with nothing upstream", plan.ReworkTargets(0), nil)
	equal(t, "subjects of first", plan.Subjects(3), []int{2, 1})
	equal(t, "rework of first", plan.ReworkTargets(3), []int{2})
	equal(t, "subjects of second", plan.Subjects(4), []int{3})
	equal(t, "rework of second", plan.ReworkTargets(4), []int{1, 2})
}

func TestMermaidKeepsTextAsText(t *testing.T) {
	plan := compile(t, `steps: {step_id: _end_, prompt: p, when: "input.a == '\"]<b>%%#1;\\n direction LR'\n"}`)
	equal(t, "mermaid", plan.Mermaid(), "flowchart TD\n"+
		`  s0["#95;end#95;<br/>when input.a #61;#61; #39;#34;#93;#60;b#62;#37;#37;#35;1#59;#92;n direction#32;LR#39;"]`+"\n")
}

func TestEmptyListsMeanWhatTheySay(t *testing.T) {
	step := compile(t, review("needs: []", "exclude: []")).Steps[1]
	equal(t, "needs", step.Needs, nil)
	equal(t, "excludes authors", step.Review.ExcludeAuthors, false)
}

func TestADefaultBackoffGivesWay(t *testing.T) {
	for keys, want := range map[string][2]time.Duration{
		"backoff: 1h":        {time.Hour, time.Hour},
		"max_backoff: 100ms": {100 * time.Millisecond, 100 * time.Millisecond},
		"backoff: 0s":        {0, 5 * time.Minute},
	} {
		retry := compile(t, task("retry: {"+keys+"}")).Steps[0].Retry
		equal(t, keys, [2]time.Duration{retry.Backoff, retry.MaxBackoff}, want)
	}
}

func TestDurations(t *testing.T) {
	for want, spellings := range map[time.Duration][]string{
		500 * time.Millisecond: {"500ms", "0.5s", ".5 S", "PT0.5S"},
		90 * time.Minute:       {"1h30m", "1h 30m", "1 h 30 m", "1.5h", "PT90M", "pt1h30m", "90 minutes", "1\u00a0h\u00a030\u00a0min"},
		180 * time.Hour:        {"1w12h", "7d 12h", "P1WT12H", "P7.5D"},
	} {
		for _, text := range spellings {
			equal(t, text, compile(t, task("timeout: "+text)).Steps[0].Timeout, want)
		}
	}
	for _, text := range []string{"1h30", "1:30", "1,5h", "P", "PT", "P1H", "PT1D", "s", "1e3s", "0.1ms", "1 month", "3651d", "1 000s"} {
		if plan, _ := check(t, task("timeout: "+text)); plan != nil {
			t.Errorf("%q was read as %v", text, plan.Steps[0].Timeout)
		}
	}
}

func TestLookupIsCalledOnce(t *testing.T) {
	var calls [][]string
	down := errors.New("the database is down")
	text := review(`escalate: {after: 1h, to: " Ben "}`, "quorum: [{need: 1, group: Finance}, {need: 1, role: reviewer, group: finance}]")
	_, err := compiler.Compile(text, limits.Default(), func(refs, groups []string) (definition.Roster, error) {
		calls = append(calls, refs, groups)
		return definition.Roster{}, down
	})
	equal(t, "calls", calls, [][]string{{"Ben", "ana", "bot"}, {"finance"}})
	equal(t, "error", err, down)
}

func TestCheckMembers(t *testing.T) {
	plan := stored(t, compile(t, example(t, "release-notes.yaml")))
	members := map[uuid.UUID]*member.Member{}
	for _, handle := range []string{"writer", "ana", "ben", "cleo", "publisher"} {
		members[who(handle).ID] = who(handle)
	}
	find := func(id uuid.UUID) *member.Member { return members[id] }
	equal(t, "problems", plan.CheckMembers(find), nil)
	equal(t, "allocations", testing.AllocsPerRun(10, func() { plan.CheckMembers(find) }), 0)

	members[who("ana").ID].Active = false
	members[who("ben").ID].Access = member.AccessViewer
	delete(members, who("publisher").ID)
	want := []string{
		"ERROR 15:34 /steps/1/seats/0/member ana is inactive",
		"ERROR 16:34 /steps/1/seats/1/member ben is a viewer",
		"ERROR 21:13 /steps/2/target the member " + who("publisher").NodeID() + " no longer exists",
	}
	if got := show(plan.CheckMembers(find)); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDecodeRefusesWhatItCannotTrust(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": 3, "steps": "of another shape"}`:          "upgrade the server",
		`{"format": 1, "steps": [`:                            "read a stored plan",
		`null`:                                                "no format",
		`{"format": 1, "steps": [null]}`:                      "damaged",
		`{"format": 1, "steps": [{"needs": [0]}]}`:            "damaged",
		`{"format": 1, "steps": [{"type": "REVIEW"}]}`:        "damaged",
		`{"format": 1, "steps": [{}], "result": {"step": 1}}`: "names no step",
	} {
		if _, err := definition.Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
