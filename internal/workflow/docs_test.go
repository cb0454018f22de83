package workflow_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/workflow"
)

// documented returns the first fenced block under a heading of a page in docs.
func documented(t *testing.T, name, heading string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	match := regexp.MustCompile("(?s)# " + heading + "\n.*?```\\w*\n(.*?)```").FindSubmatch(page)
	if match == nil {
		t.Fatalf("the page has no block under %q", heading)
	}
	return string(match[1])
}

func TestDocumentedRecipes(t *testing.T) {
	// Each run must succeed at the last of these lines, and not before.
	for heading, script := range map[string][]string{
		"Any two of a group":            {"ben approve sign-off", "dan approve sign-off"},
		"Two departments":               {"ben approve sign-off", "cleo approve sign-off", "fay approve sign-off"},
		"Two departments, two people":   {"dan approve legal", "fay approve finance"},
		"An agent first, then a person": {`critic do output={"verdict":"changes_requested","comment":"No."}`, "writer do", `critic do output={"verdict":"approved"}`, "ben approve sign-off"},
		"A deadline with a last resort": {"wait 24h", "fay approve sign-off"},
	} {
		t.Run(heading, func(t *testing.T) {
			w := newWorld(t)
			w.define(documented(t, "reviews.md", heading))
			w.play("member checker inactive\ngiven ana start\ngiven writer do")
			for _, next := range script {
				if w.run.Status != workflow.RunRunning {
					t.Fatalf("the run is %s before %q", w.run.Status, next)
				}
				w.play("given " + next)
			}
			if w.run.Status != workflow.RunSucceeded {
				t.Error(w.play("show steps\nshow waits"))
			}
		})
	}
}

func TestDocumentedProcessRecipes(t *testing.T) {
	for heading, c := range map[string]struct{ script, want string }{
		"Roll back a failed deploy":   {"ana start\ngiven writer do\ngiven ana cancel\ngiven writer do", "run CANCELED: deploy SUCCEEDED, verify CANCELED, roll-back SUCCEEDED"},
		"Wait for an outside system":  {"ana start\ngiven writer do\ngiven checker signal build", "run SUCCEEDED: change SUCCEEDED, build SUCCEEDED"},
		"Only in office hours":        {"ana start\nwait 8h\ngiven reconcile", "run RUNNING: office-hours SUCCEEDED, publish READY"},
		"A check that may break":      {"ana start\ngiven writer do\ngiven checker claim\ngiven checker fail for-good", "run RUNNING: draft SUCCEEDED, scan FAILED, sign-off WAITING"},
		"The submitter's own manager": {`ana start input={"manager":"dan","submitter":"dan"}` + "\ngiven fay approve approve", "run SUCCEEDED: approve SUCCEEDED"},
	} {
		w := newWorld(t)
		w.define(documented(t, "recipes.md", heading))
		if got := w.play("given " + c.script + "\nshow steps"); got != c.want {
			t.Errorf("%s: %s", heading, got)
		}
	}
}

func TestDocumentedDigest(t *testing.T) {
	vector := map[string]string{}
	for text := range strings.Lines(documented(t, "reviews.md", "The subject digest")) {
		name, value, _ := strings.Cut(text, " ")
		vector[name] = strings.TrimSpace(value)
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(vector["canonical"]))); sum != vector["digest"] {
		t.Errorf("the canonical text hashes to %s, not %s", sum, vector["digest"])
	}
	w := newWorld(t)
	w.define("steps: [{step_id: draft, target: ana, prompt: Write.}, {step_id: review, type: review}]")
	got := w.play(fmt.Sprintf("given ana start input=(%s)\ngiven ana submit draft output=(%s)\nshow digest review", vector["input"], vector["draft"]))
	if got != vector["digest"] {
		t.Errorf("the review's digest is %s, not %s", got, vector["digest"])
	}
}
