package definition_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// who returns the test space's member with this handle, or nil.
func who(handle string) *member.Member {
	m := &member.Member{ID: uuid.NewSHA1(uuid.Nil, []byte(handle)), Handle: handle, Kind: member.KindUser, Access: member.AccessMember, Active: true}
	switch handle {
	case "ana", "ben":
		m.Groups = []string{"finance"}
	case "cleo", "dana", "no", "007":
	case "gone":
		m.Active = false
	case "guest":
		m.Access = member.AccessViewer
	case "bot", "writer", "publisher", "researcher", "coder", "ci", "support-agent", "payments", "reader", "tests", "deployer", "tracker", "scheduler":
		m.Kind = member.KindAgent
	default:
		return nil
	}
	return m
}

func lookup(refs, _ []string) (definition.Roster, error) {
	roster := definition.Roster{
		Members:    map[string]*member.Member{},
		GroupSizes: map[string]int{"finance": 2, "maintainers": 2, "managers": 2, "review-agents": 1, "everyone": 5000},
	}
	for _, ref := range refs {
		if ref == who("ana").NodeID() {
			roster.Members[ref] = who("ana")
		} else if m := who(member.Fold(ref)); m != nil {
			roster.Members[ref] = m
		}
	}
	return roster, nil
}

func check(t testing.TB, text string) (*definition.Plan, []definition.Problem) {
	t.Helper()
	result, err := compiler.Compile(text, limits.Default(), lookup)
	plan, problems := result.Plan, result.Problems
	if err != nil {
		t.Fatalf("Compile: %v", err)
	}
	return plan, problems
}

func compile(t testing.TB, text string) *definition.Plan {
	t.Helper()
	plan, problems := check(t, text)
	if plan == nil {
		t.Fatalf("refused:\n%s\n%s", strings.Join(show(problems), "\n"), text)
	}
	return plan
}

// stored returns the plan as a server that has restarted sees it.
func stored(t testing.TB, plan *definition.Plan) *definition.Plan {
	t.Helper()
	decoded, err := definition.Decode([]byte(encode(t, plan)))
	if err != nil {
		t.Fatalf("Decode: %v", err)
	}
	return decoded
}

func encode(t testing.TB, plan *definition.Plan) string {
	t.Helper()
	text, err := plan.Encode()
	if err != nil {
		t.Fatalf("Encode: %v", err)
	}
	return string(text)
}

// meaning is a plan without the positions in its text.
func meaning(t testing.TB, plan *definition.Plan) string {
	t.Helper()
	bare := *plan
	bare.Mentions, bare.Steps = nil, nil
	for _, step := range plan.Steps {
		if step = new(*step); step.Child != nil {
			step.Child = new(*step.Child)
			step.Child.At = definition.Position{}
		}
		bare.Steps = append(bare.Steps, step)
	}
	return encode(t, &bare)
}

func show(problems []definition.Problem) []string {
	lines := make([]string, len(problems))
	for i, p := range problems {
		at := "-"
		if p.Line != nil {
			at = fmt.Sprintf("%d:%d", *p.Line, *p.Column)
		}
		lines[i] = fmt.Sprintf("%s %s %s %s", p.Severity, at, p.Path, p.Message)
	}
	return lines
}

func readFile(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func exampleNames() []string {
	return []string{"linear.json", "release-notes.yaml", "refund.yaml", "code-change.yaml", "invoice.yaml", "invoices.yaml", "deploy.yaml"}
}

func example(t testing.TB, name string) string {
	t.Helper()
	return readFile(t, "..", "..", "examples", name)
}

// task is a definition of one task, with more keys from line 5.
func task(keys ...string) string {
	return "steps:\n- step_id: a\n  target: bot\n  prompt: p\n  " + strings.Join(keys, "\n  ") + "\n"
}

// review is a definition of a task and its review, with more keys for the review from line 6.
func review(keys ...string) string {
	return "steps:\n- {step_id: a, target: bot, prompt: p}\n- step_id: r\n  type: review\n  seats: [{role: approver, member: ana}]\n  " + strings.Join(keys, "\n  ") + "\n"
}
