package notice

import (
	"regexp"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
)

// Body returns the JSON that a webhook of the given format is sent.
func (n *Notice) Body(format Format, publicURL string) []byte {
	if format == Slack {
		return n.slackBody(publicURL)
	}
	type data struct {
		RunID     string `json:"runId"`
		Seq       int    `json:"seq"`
		Workflow  string `json:"workflow"`
		Title     string `json:"title"`
		URL       string `json:"url"`
		StepID    string `json:"stepId,omitempty"`
		StepRunID string `json:"stepRunId,omitempty"`
		Outcome   string `json:"outcome,omitempty"`
		Member    string `json:"member,omitempty"`
		MemberID  string `json:"memberId,omitempty"`
		Kind      string `json:"kind,omitempty"`
	}
	about := data{
		RunID: id.Run.Format(n.RunID), Seq: n.Seq, Workflow: n.Workflow, Title: n.Title, URL: n.Link(publicURL),
		StepID: n.StepID, Outcome: string(n.Outcome), Member: n.Handle, Kind: string(n.Asked),
	}
	if n.StepID != "" {
		about.StepRunID = n.stepRunID()
	}
	if n.Asked != "" {
		about.MemberID = id.Member.Format(n.MemberID)
	}
	return jsontext.Must(struct {
		Type      string    `json:"type"`
		Timestamp time.Time `json:"timestamp"`
		Data      data      `json:"data"`
	}{strings.Replace(strings.ToLower(string(n.Type)), "_", ".", 1), n.At.UTC(), about})
}

var (
	slackEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// chatSyntax is the punctuation by which a chat finds a mention, an address or a Markdown link in bare text.
	chatSyntax = regexp.MustCompile(`[@:\]]|\.\pL`)
)

// inertInChat escapes Slack's own markup, and puts a zero-width space after each mark that could make a mention or a link.
func inertInChat(text string) string {
	return slackEscapes.Replace(chatSyntax.ReplaceAllStringFunc(text, func(mark string) string { return mark[:1] + "\u200b" + mark[1:] }))
}

func (n *Notice) slackBody(publicURL string) []byte {
	return jsontext.Must(map[string]any{
		"text":         inertInChat(n.sentence(n.Handle)) + ". <" + slackEscapes.Replace(n.Link(publicURL)) + "|Open it>",
		"unfurl_links": false, "unfurl_media": false,
	})
}
