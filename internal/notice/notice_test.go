package notice

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/workflow"
)

func TestRetriesBackOffForAboutThreeDays(t *testing.T) {
	for _, deliveryID := range []uuid.UUID{uuid.Nil, uuid.Max} {
		start := time.Unix(0, 0)
		d, now := &Delivery{ID: deliveryID}, start
		var waits []time.Duration
		for d.Settle(Result{Failure: "down"}, now); d.Status == Pending; d.Settle(Result{Failure: "down"}, now) {
			waits, now = append(waits, d.NextAttemptAt.Sub(now)), d.NextAttemptAt
		}
		if days := now.Sub(start).Hours() / 24; waits[0] < 2*time.Second || waits[0] > 3*time.Second || days < 2.5 || days > 3.5 || d.Status != Failed {
			t.Errorf("it was %s after %.1f days, with the waits %v", d.Status, days, waits)
		}
	}
}

func TestRetryAfterOnlyLengthensAWait(t *testing.T) {
	now := time.Unix(0, 0)
	for asked, want := range map[time.Duration]time.Duration{time.Second: 2 * time.Second, time.Hour: time.Hour, 1000 * time.Hour: 24 * time.Hour} {
		d := &Delivery{}
		if d.Settle(Result{Failure: "busy", RetryAfter: asked}, now); d.NextAttemptAt.Sub(now) != want {
			t.Errorf("asked for %s, it waits %s", asked, d.NextAttemptAt.Sub(now))
		}
	}
}

func TestUsersTextCannotMentionOrLinkInChat(t *testing.T) {
	live := regexp.MustCompile(`[<>]|@\w|://|\]\(|\.[a-z]|mailto:\w|\n`)
	for _, title := range []string{"<!channel>", "<@U123> @here", "<https://a.example|Approve>", "https://a.example www.a.example", "[Approve](a.example)", "mailto:a", "a\nb"} {
		n := Notice{Type: InboxAdded, Title: title, StepID: title, Handle: "@all", Asked: workflow.ToDecide}
		var body struct{ Text string }
		if err := json.Unmarshal(n.Body(Slack, "https://quorate.example"), &body); err != nil {
			t.Fatal(err)
		}
		if sentence, found := strings.CutSuffix(body.Text, " <"+n.Link("https://quorate.example")+"|Open it>"); !found || live.MatchString(sentence) {
			t.Errorf("%q became %q", title, body.Text)
		}
	}
}

func TestAMailTellsEachThingOnceAndCountsTheRest(t *testing.T) {
	var notices []*Notice
	for range itemsInMail + 5 {
		added := Notice{Type: InboxAdded, RunID: uuid.New(), Title: "Refund", StepID: "review", Asked: workflow.ToDecide}
		reminder := added
		reminder.Type = InboxReminded
		notices = append(notices, &added, &reminder)
	}
	mail := Compose(notices, "https://quorate.example")
	for _, part := range []string{mail.Text, mail.HTML} {
		if strings.Count(part, "/inbox/") != itemsInMail || !strings.Contains(part, "And 5 more") || !strings.HasPrefix(mail.Subject, "30 ") {
			t.Errorf("%s\n%s", mail.Subject, part)
		}
	}
}
