package demo

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/quorate-project/quorate/client"
)

// agent is a member of the demo, and the small program that does its tasks by rote.
type agent struct {
	client.CreateAgentInput
	// answer returns text, or a value to write as JSON.
	answer func(*client.Task) any
}

func agents() []agent {
	described := func(handle, instructions string, groups ...string) client.CreateAgentInput {
		return client.CreateAgentInput{Handle: handle, Description: "A small local program, with no model behind it.", Instructions: instructions, Groups: groups}
	}
	return []agent{
		{described("researcher", "List the changes in a commit log, one a line."), research},
		{described("writer", "Write release notes for customers. Leave out internal changes when asked to."), write},
		{described("publisher", "Publish the notes as they are."), publish},
		{described("support-agent", "An order can be refunded for 30 days after delivery."), assess},
		{described("payments", "Refund the order once, keyed by the task's ID."), pay},
		{described("coder", "Answer with a unified diff."), implement},
		{described("ci", "Report on the tests in the diff."), countTests},
		{described("critic", "Send back any change that has no test.", "review-agents"), critique},
	}
}

// Answer does a task as the agent with that handle, and writes the output to out.
func Answer(handle string, task *client.Task, out io.Writer) error {
	for _, agent := range agents() {
		if agent.Handle != handle {
			continue
		}
		answer := agent.answer(task)
		if text, ok := answer.(string); ok {
			_, err := io.WriteString(out, text)
			return err
		}
		return json.NewEncoder(out).Encode(answer)
	}
	return fmt.Errorf("the demo has no agent %q", handle)
}

// text returns the first of the named context values that the task has: a string as it is, any other as JSON.
func text(task *client.Task, names ...string) string {
	for _, name := range names {
		if value := task.Value(name); value != nil {
			var plain string
			if json.Unmarshal(value, &plain) != nil {
				return string(value)
			}
			return plain
		}
	}
	return ""
}

func feedback(task *client.Task) (comments []struct{ By, Comment string }) {
	_ = json.Unmarshal(task.Value("feedback"), &comments) // The first round has none.
	return comments
}

// subjects strips the hashes from the lines of `git log --oneline`.
func subjects(log string) (lines []string) {
	for line := range strings.Lines(log) {
		line = strings.TrimSpace(line)
		if hash, subject, ok := strings.Cut(line, " "); ok && len(hash) >= 7 && strings.Trim(hash, "0123456789abcdef") == "" {
			line = subject
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func research(task *client.Task) any { return strings.Join(subjects(text(task, "input")), "\n") }

func write(task *client.Task) any {
	comments := feedback(task)
	var notes strings.Builder
	fmt.Fprintf(&notes, "# %s\n\n", task.StepRun.Run.Title)
	for _, subject := range subjects(text(task, "changes", "input")) {
		if len(comments) == 0 || !strings.HasPrefix(subject, "internal:") {
			fmt.Fprintf(&notes, "- %s\n", subject)
		}
	}
	for _, comment := range comments {
		fmt.Fprintf(&notes, "\n<!-- Revised for %s: %s -->\n", comment.By, comment.Comment)
	}
	return notes.String()
}

func publish(task *client.Task) any {
	return "Published (in this demo, nowhere):\n\n" + text(task, "notes")
}

func assess(task *client.Task) any {
	var order struct {
		Days int `json:"days_since_delivery"`
	}
	_ = json.Unmarshal(task.Value("input"), &order) // An order with no date counts as just delivered.
	return map[string]any{"eligible": order.Days <= 30, "reason": fmt.Sprintf("Delivered %d days ago; the policy allows 30.", order.Days)}
}

func pay(task *client.Task) any {
	return fmt.Sprintf("Refunded (in this demo, with no money) under the key %s: %s", task.IdempotencyKey, text(task, "input"))
}

func implement(task *client.Task) any {
	issue, _, _ := strings.Cut(text(task, "input"), "\n")
	diff := "--- a/CHANGES.md\n+++ b/CHANGES.md\n@@ -1 +1,2 @@\n # Changes\n+- " + issue + "\n"
	for i, comment := range feedback(task) {
		diff += fmt.Sprintf("--- /dev/null\n+++ b/change%d_test.go\n@@ -0,0 +1,2 @@\n+// Asked for by %s: %s\n+func TestChange%d(t *testing.T) { check(t, %q) }\n",
			i+1, comment.By, strings.Join(strings.Fields(comment.Comment), " "), i+1, issue)
	}
	return diff
}

func countTests(task *client.Task) any {
	return fmt.Sprintf("New tests in the diff: %d.", strings.Count(text(task, "diff"), "\n+func Test"))
}

func critique(task *client.Task) any {
	if strings.Contains(text(task, "implement"), "_test.go") {
		return client.Review{Verdict: client.Approved, Comment: "The change has a test."}
	}
	return client.Review{Verdict: client.ChangesRequested, Comment: "Add a test that fails without this change."}
}
