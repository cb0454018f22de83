package definition

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// Mermaid returns the steps as a flowchart: a box for an agent's task, a
// rounded one for a person's, a hexagon for a review, and dotted arrows for rework.
func (p *Plan) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	for _, step := range p.Steps {
		label := mermaidText(step.ID)
		if step.When != nil {
			label += "<br/>when " + mermaidText(wording.Clip(strings.Join(strings.Fields(step.When.Source()), " "), wording.MaxQuoted))
		}
		shape := `["%s"]`
		switch step.Type {
		case HumanTask:
			shape = `(["%s"])`
		case ReviewStep:
			shape = `{{"%s"}}`
		case SignalStep:
			shape = `>"%s"]`
		case DelayStep:
			shape = `(("%s"))`
		case AgentTask:
		}
		fmt.Fprintf(&out, "  s%d"+shape+"\n", step.Index, label)
	}
	for _, step := range p.Steps {
		for _, need := range step.Needs {
			fmt.Fprintf(&out, "  s%d --> s%d\n", need, step.Index)
		}
		if step.Kind() == KindReview && step.Review.MaxRounds > 1 {
			for _, target := range p.ReworkTargets(step.Index) {
				fmt.Fprintf(&out, "  s%d -. changes .-> s%d\n", step.Index, target)
			}
		}
	}
	return out.String()
}

// mermaidText writes as entity codes whatever Mermaid, Markdown or HTML could take for syntax.
func mermaidText(text string) string {
	var out strings.Builder
	runes := []rune(text)
	isWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		joinsWords := strings.ContainsRune("-._", r) && isWord(i-1) && isWord(i+1)
		// Mermaid finds "direction LR" anywhere in a line.
		plainSpace := r == ' ' && !strings.HasSuffix(out.String(), "direction")
		if isWord(i) || joinsWords || plainSpace {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
