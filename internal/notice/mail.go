package notice

import (
	"fmt"
	"html"
	"slices"
	"strings"
)

// itemsInMail is how many notices a message lists. It counts the rest.
const itemsInMail = 25

// Mail is one message to a person.
type Mail struct {
	// Subject is one line. Text and HTML say the same.
	Subject, Text, HTML string
}

// Compose gathers notices for one person, of which there is at least one, into a message. News that repeats is told once.
func Compose(notices []*Notice, publicURL string) Mail {
	notices = distinct(notices)
	subject := fmt.Sprintf("%d things in Quorate need your attention", len(notices))
	if len(notices) == 1 {
		subject = notices[0].sentence("you")
	}
	var text, page strings.Builder
	page.WriteString("<!doctype html>\n<html lang=\"en\"><body style=\"font-family: sans-serif\">\n")
	paragraph := func(sentence, label, link string) {
		fmt.Fprintf(&text, "%s.\n%s\n\n", sentence, link)
		fmt.Fprintf(&page, "<p>%s.<br><a href=\"%s\">%s</a></p>\n", html.EscapeString(sentence), html.EscapeString(link), label)
	}
	for _, n := range notices[:min(len(notices), itemsInMail)] {
		paragraph(n.sentence("you"), "Open it", n.Link(publicURL))
	}
	if more := len(notices) - itemsInMail; more > 0 {
		paragraph(fmt.Sprintf("And %d more", more), "Open Quorate", publicURL+"/")
	}
	text.WriteString("-- \n")
	page.WriteString("<hr>\n")
	paragraph("You can choose what Quorate mails you about", "Your account", publicURL+"/account")
	page.WriteString("</body></html>\n")
	// A mail reader decodes "=?…?=" in a header, which could bring back what oneLine took out.
	return Mail{Subject: strings.ReplaceAll(subject, "=?", "= ?"), Text: text.String(), HTML: page.String()}
}

// distinct keeps the first of the notices that say the same. A reminder says the same as the item that it reminds of.
func distinct(notices []*Notice) []*Notice {
	told := map[Notice]bool{}
	return slices.DeleteFunc(slices.Clone(notices), func(n *Notice) bool {
		gist := Notice{Type: n.Type, RunID: n.RunID, Step: n.Step, Asked: n.Asked}
		if n.Type == InboxReminded {
			gist.Type = InboxAdded
		}
		repeats := told[gist]
		told[gist] = true
		return repeats
	})
}
