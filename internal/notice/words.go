package notice

import (
	"cmp"
	"net/url"
	"strings"
	"unicode"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Link is where the console shows what the notice is about. Opening it changes nothing.
func (n *Notice) Link(publicURL string) string {
	run := publicURL + "/runs/" + id.Run.Format(n.RunID)
	switch {
	case n.Asked != "":
		return publicURL + "/inbox/" + n.stepRunID()
	case n.StepID != "":
		return run + "?step=" + url.QueryEscape(n.StepID)
	}
	return run
}

func (n *Notice) stepRunID() string {
	return workflow.StepRef{RunID: n.RunID, StepKey: n.Step}.NodeID()
}

// sentence tells the news in one line of plain text. who names the person who is asked.
func (n *Notice) sentence(who string) string {
	title, step := "“"+cmp.Or(n.Title, n.Workflow)+"”", "“"+n.StepID+"”"
	var text string
	switch asked := words(n.Asked); n.Type {
	case InboxAdded:
		text = title + " waits for " + who + " to " + asked + " at " + step
	case InboxReminded:
		text = title + " still waits for " + who + " to " + asked + " at " + step
	case ReviewClosed:
		text = "The review " + step + " of " + title + " closed: " + words(n.Outcome)
	case RunStuck:
		text = title + " is stuck"
	case RunCanceled:
		text = title + " was canceled"
	default:
		text = title + " " + strings.TrimPrefix(words(n.Type), "run ")
	}
	return oneLine(text)
}

func words[T ~string](value T) string {
	return strings.ReplaceAll(strings.ToLower(string(value)), "_", " ")
}

// oneLine replaces the characters that could begin a line or reorder one.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}
