package definition

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// Mermaid returns the steps as a flowchart: a box for an agent's task, a rounded one for a person's, a hexagon
// for a review, a flag for a signal, a slanted box for a delay and a double box for a child workflow.
// Dotted arrows show rework and undoing, and the final steps have a frame of their own.
func (p *Plan) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	for i, step := range p.Steps {
		if step.Final && !p.Steps[i-1].Final {
			out.WriteString("  subgraph finally\n")
		}
		fmt.Fprintf(&out, "  s%d"+mermaidShapes[step.Type]+"\n", step.Index, mermaidLabel(step))
	}
	if p.HasFinally() {
		out.WriteString("  end\n")
	}
	for _, step := range p.Steps {
		for _, need := range step.Needs {
			fmt.Fprintf(&out, "  s%d --> s%d\n", need, step.Index)
		}
		if step.Undoes != nil {
			fmt.Fprintf(&out, "  s%d -. undone by .-> s%d\n", *step.Undoes, step.Index)
		}
		if step.Kind() == KindReview && step.Review.MaxRounds > 1 {
			for _, target := range p.ReworkTargets(step.Index) {
				fmt.Fprintf(&out, "  s%d -. changes .-> s%d\n", step.Index, target)
			}
		}
	}
	return out.String()
}

var mermaidShapes = map[StepType]string{
	AgentTask: `["%s"]`, HumanTask: `(["%s"])`, ReviewStep: `{{"%s"}}`, SignalStep: `>"%s"]`, DelayStep: `[/"%s"/]`, WorkflowStep: `[["%s"]]`,
}

func mermaidLabel(step *Step) string {
	label := mermaidText(step.ID)
	addLine := func(word, text string) {
		label += "<br/>" + word + " " + mermaidText(wording.Clip(strings.Join(strings.Fields(text), " "), wording.MaxQuoted))
	}
	switch delay := step.Delay; {
	case delay == nil:
	case delay.Until != nil:
		addLine("until", delay.Until.Source())
	case delay.Window != nil:
		addLine("window", delay.Window.String())
	default:
		addLine("for", delay.For.String())
	}
	if child := step.Child; child != nil && child.ForEach != nil {
		addLine("for each:", child.Workflow)
	} else if child != nil {
		addLine("runs", child.Workflow)
	}
	if step.When != nil {
		addLine("when", step.When.Source())
	}
	return label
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
