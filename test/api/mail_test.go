package api

import (
	"crypto/tls"
	"crypto/x509"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/mailsink"
	"github.com/quorate-project/quorate/internal/pgtest"
)

// mailTeam is a team whose people have addresses, with an SMTP server that demands TLS and a password.
type mailTeam struct {
	*team
	t        *testing.T
	messages chan mailsink.Message
	// refusal, if set, is the answer to the next message.
	refusal atomic.Pointer[smtp.SMTPError]
}

// newMailTeam holds mail back until send is called.
func newMailTeam(t *testing.T, scheme string) *mailTeam {
	m := &mailTeam{t: t, messages: make(chan mailsink.Message, 100)}
	// httptest has a certificate for 127.0.0.1.
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	roots := x509.NewCertPool()
	roots.AddCert(certified.Certificate())
	sink, err := mailsink.Start(mailsink.Config{
		TLS: &tls.Config{Certificates: certified.TLS.Certificates}, Implicit: scheme == "smtps", User: "quorate", Password: "p@ss/word",
		Receive: func(message mailsink.Message) error {
			if refusal := m.refusal.Swap(nil); refusal != nil {
				return refusal
			}
			m.messages <- message
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sink.Close)
	m.team = newTeam(t, allowLoopback, func(config *app.Config) {
		config.Outbox.SMTPURL, config.Outbox.MailFrom = scheme+"://quorate:p%40ss%2Fword@"+sink.Addr, "Quorate <quorate@example.com>"
		config.Outbox.RootCAs, config.Outbox.MailDelay = roots, time.Hour
	})
	for _, handle := range []string{"ana", "ben", "cleo"} {
		m.admin.Mutate("updateMember", Vars{"memberId": handle, "email": handle + "@example.com"}, "__typename")
	}
	return m
}

// send makes each person's oldest mail due, and returns the messages by recipient once nothing is pending.
func (m *mailTeam) send() map[string]mailsink.Message {
	m.t.Helper()
	pgtest.SQL(m.t, m.DatabaseURL, `UPDATE delivery SET next_attempt_at = now()
		WHERE id IN (SELECT DISTINCT ON (receiver_id) id FROM delivery WHERE status = 'PENDING' ORDER BY receiver_id, id)`)
	readsAs(m.t, "0", func() string { return pgtest.SQL(m.t, m.DatabaseURL, "SELECT count(next_attempt_at) FROM delivery") })
	sent := map[string]mailsink.Message{}
	for len(m.messages) > 0 {
		message := <-m.messages
		to := strings.TrimSuffix(strings.Join(message.To, " "), "@example.com")
		if _, again := sent[to]; again || !message.Encrypted {
			m.t.Errorf("%s got a second message, or one in the clear", to)
		}
		sent[to] = message
	}
	return sent
}

// expectSubjects sends what is pending, and compares it with "handle: subject" lines.
func (m *mailTeam) expectSubjects(want ...string) map[string]mailsink.Message {
	m.t.Helper()
	sent := m.send()
	var got []string
	for to, message := range sent {
		got = append(got, to+": "+message.Subject)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		m.t.Errorf("got %q, want %q", got, want)
	}
	return sent
}

func TestManyItemsBecomeOneMailWithoutThoseThatHaveLeft(t *testing.T) {
	m := newMailTeam(t, "smtp")
	m.admin.Publish("flow", reviewThenPublish(twoApprovers))
	runs := []string{m.cleo.StartRun("flow", nil), m.cleo.StartRun("flow", nil), m.cleo.StartRun("flow", nil)}
	m.ben.Decide(runs[0], "review", "APPROVED", "")
	m.ben.Decide(runs[1], "review", "APPROVED", "")
	sent := m.expectSubjects("ana: 3 things in Quorate need your attention", "ben: “flow” waits for you to decide at “review”")
	link := "https://quorate.example/inbox/" + m.ben.StepRunID(runs[2], "review")
	if ben := sent["ben"]; !strings.Contains(ben.Text, link+"\n") || !strings.Contains(ben.HTML, `href="`+link+`"`) || ben.Header.Get("Auto-Submitted") == "" {
		t.Errorf("ben got %+v", ben)
	}
	m.cleo.Mutate("cancelRun", Vars{"runId": m.cleo.StartRun("flow", nil)}, "__typename")
	m.expectSubjects()
}

func TestMailFollowsEachPersonsChoice(t *testing.T) {
	m := newMailTeam(t, "smtps")
	m.admin.Publish("flow", "steps: [{step_id: draft, target: writer, prompt: Draft., seats: {role: watcher, member: ana}}]")
	fail := func() {
		m.cleo.StartRun("flow", nil)
		m.writer.Mutate("failTask", Vars{"taskRunId": m.writer.Claim("").Get("taskRunId").Str, "errorMessage": "private"}, "__typename")
	}
	expect(t, m.ana.Do("{ viewer { receivesMail mailTypes } }", nil), "viewer", `{"receivesMail":true,"mailTypes":["RUN_FAILED","RUN_STUCK","INBOX_ADDED","INBOX_REMINDED"]}`)
	fail()
	if sent := m.expectSubjects("ana: “flow” failed", "cleo: “flow” failed"); strings.Contains(sent["ana"].Text, "private") {
		t.Errorf("the mail holds the error: %s", sent["ana"].Text)
	}
	fail()
	expect(t, m.cleo.Mutate("setMailTypes", Vars{"types": []string{}}, "viewer { mailTypes }"), "viewer.mailTypes", "[]")
	m.expectSubjects("ana: “flow” failed")
	m.ana.Mutate("setMailTypes", Vars{"types": []string{"RUN_SUCCEEDED", "RUN_SUCCEEDED"}}, "__typename")
	fail()
	m.cleo.StartRun("flow", nil)
	m.writer.Work("done", "")
	m.expectSubjects("ana: “flow” succeeded")
	refused(t, m.writer.TryMutate("setMailTypes", Vars{"types": []string{}}, "__typename"), "INVALID_INPUT", "agent")
}

func TestMailGoesOnlyToThoseWhoMayStillRead(t *testing.T) {
	m := newMailTeam(t, "smtp")
	m.admin.Publish("stuck", "steps: [{step_id: task, prompt: Nobody runs this.}]")
	m.admin.Mutate("setWorkflowAccess", Vars{"workflowId": "stuck", "readers": []string{}}, "__typename")
	watchers := []Vars{{"role": "WATCHER", "holderId": "ana"}, {"role": "WATCHER", "holderId": "ben"}, {"role": "WATCHER", "holderId": "cleo"}}
	seats := m.admin.Mutate("startRun", Vars{"workflowId": "stuck", "seats": watchers}, "run { seats { id holder { handle } } }")
	m.admin.Mutate("removeSeat", Vars{"seatId": seats.Get(`run.seats.#(holder.handle=="ana").id`).Str}, "__typename")
	m.admin.Mutate("updateMember", Vars{"memberId": "ben", "active": false}, "__typename")
	m.expectSubjects("cleo: “stuck” is stuck")
}

func TestUsersTextIsInertInMail(t *testing.T) {
	m := newMailTeam(t, "smtp")
	m.admin.Publish("flow", reviewThenPublish(twoApprovers))
	m.admin.Mutate("updateMember", Vars{"memberId": "ben", "email": "ben@example.com, eve@example.com"}, "__typename")
	m.cleo.Mutate("startRun", Vars{"workflowId": "flow", "title": "x\r\nBcc: eve@example.com\r\n.\r\n<a href=x>\u202e=?utf-8?q?=0A?="}, "__typename")
	ana := m.expectSubjects("ana: “x  Bcc: eve@example.com  .  <a href=x> = ?utf-8?q?=0A?=” waits for you to decide at “review”")["ana"]
	if ana.Header.Get("Bcc") != "" || strings.Contains(ana.HTML, "<a href=x") || strings.Contains(ana.Text, "\nBcc") {
		t.Errorf("ana got %+v", ana)
	}
}

func TestOnlyATemporaryRefusalOfMailIsRetried(t *testing.T) {
	m := newMailTeam(t, "smtp")
	m.admin.Publish("flow", "steps: [{step_id: sign, target: ana, prompt: Sign.}]")
	m.refusal.Store(&smtp.SMTPError{Code: 451, Message: "try later"})
	m.cleo.StartRun("flow", nil)
	m.expectSubjects("ana: “flow” waits for you to submit at “sign”")
	m.refusal.Store(&smtp.SMTPError{Code: 550, Message: "never"})
	m.cleo.StartRun("flow", nil)
	m.expectSubjects()
	if got := pgtest.SQL(t, m.DatabaseURL, "SELECT status, attempts FROM delivery ORDER BY id"); got != "DELIVERED 2\nFAILED 1" {
		t.Errorf("the deliveries are %q", got)
	}
}
