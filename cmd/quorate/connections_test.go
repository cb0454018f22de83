package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/internal/app"
)

// refusesQuietly requires that a command fails without repeating a secret.
func (s shell) refusesQuietly(secret string, args ...string) {
	s.Helper()
	p := s.start(args...)
	if _ = p.cmd.Wait(); p.cmd.ProcessState.Success() || strings.Contains(p.stdout.String()+p.stderr.String(), secret) {
		s.Errorf("%q ended with %v:\n%s%s", args, p.cmd.ProcessState, p.stdout, p.stderr)
	}
}

func TestWebhooksAndTheirDeliveries(t *testing.T) {
	s := newShell(t, func(config *app.Config) { config.Outbox.Allow = []string{"127.0.0.1"} })
	s.publish(textStep)
	type post struct {
		header http.Header
		body   []byte
	}
	posts := make(chan post, 16)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posts <- post{r.Header, body}
	}))
	defer receiver.Close()
	receive := func(secret string) (deliveryID string) {
		t.Helper()
		verifier, err := standardwebhooks.NewWebhook(strings.TrimSpace(secret))
		s.check(err)
		select {
		case got := <-posts:
			s.check(verifier.Verify(got.body, got.header))
			deliveryID = got.header.Get("webhook-id")
		case <-s.ctx.Done():
			t.Fatal("nothing was delivered")
		}
		return deliveryID
	}

	const secretPath = "/T0KEN"
	address := receiver.URL + secretPath
	s.refusesQuietly(secretPath, "webhook", "create", address, "--types", "run-started")
	s.refusesQuietly(secretPath, "webhook", "create", "--url-file", address, "--types", "run-started")
	s.feeding("ftp://127.0.0.1"+secretPath).refusesQuietly(secretPath, "webhook", "create", "--url-file", "-", "--types", "run-started")
	create := []string{"webhook", "create", "--url-file", s.write("url.txt", address+"\n"), "--types"}
	s.start(append(create, "run-exploded")...).exits(exitUsage, "run-failed")
	s.as("ana").start(append(create, "run-started")...).exits(exitFailed, "FORBIDDEN")

	secret := s.ok(append(create, "run.started,RUN_FAILED", "--workflow", "job", "--description", "Pager")...)
	webhook := s.id("webhook", "list")
	s.start("webhook", "list").exits(0, webhook+"\tactive\tstandard\t"+receiver.URL+"\tjob\t", "run-started", "run-failed", "\tPager\n")
	s.startJob("")
	delivery := receive(secret)
	for s.id("webhook", "deliveries", webhook, "--status", "delivered") != delivery {
		time.Sleep(20 * time.Millisecond) // The outcome is stored after the answer.
	}
	s.requireIDs([]string{"webhook", "deliveries", webhook, "--status", "failed"})

	rotated := s.ok("webhook", "update", webhook, "--rotate-secret")
	s.start("webhook", "redeliver", "nothing", delivery).exits(exitFailed, "NOT_FOUND", delivery+"\t")
	if again := receive(rotated); again != delivery || rotated == secret {
		t.Errorf("%s came in place of %s, or the secret is the old one", again, delivery)
	}

	s.start("webhook", "update", webhook).exits(exitUsage)
	s.start("webhook", "update", webhook, "--url", address, "--active").exits(exitUsage, "--url names the server")
	s.ok("webhook", "update", webhook, "--active=false", "--description", "", "--types", "run-stuck")
	s.start("webhook", "list").exits(0, "\tinactive\t", "\trun-stuck\t\n")
	s.ok("webhook", "delete", webhook)
	s.start("webhook", "deliveries", webhook).exits(exitFailed, "no webhook")
	if printed := s.ok(append(create, "run-failed", "--format", "slack")...); printed != "" {
		t.Errorf("a chat's webhook has the secret %q", printed)
	}
}

func TestTriggersTheirSecretsAndFirings(t *testing.T) {
	s := newShell(t)
	s.publish(`triggers:
- {name: yearly, schedule: "0 0 29 2 *", as: bot}
- {name: pushed, webhook: token, as: bot}
` + textStep)
	const path, chosen = "/hooks/default/job/pushed", "a-secret-that-the-sender-chose"
	deliver := func(secret, body string, want int) {
		t.Helper()
		request, err := http.NewRequestWithContext(s.ctx, http.MethodPost, s.server.URL+path, strings.NewReader(body))
		s.check(err)
		request.Header = http.Header{"Authorization": {"Bearer " + strings.TrimSpace(secret)}, "Content-Type": {"application/json"}}
		response, err := http.DefaultClient.Do(request)
		s.check(err)
		if s.check(response.Body.Close()); response.StatusCode != want {
			t.Fatalf("the delivery got %s, want %d", response.Status, want)
		}
	}
	s.start("trigger", "list").exits(0, "job\tyearly\tschedule\tactive\t", "-02-29T00:00:00Z", "job\tpushed\twebhook\tno secret\t\t"+path)
	s.start("trigger", "list", "jbo").exits(exitFailed, "no workflow")
	s.start("__complete", "trigger", "firings", "job", "p").exits(0, "pushed\n")

	made := s.start("trigger", "secret", "job", "pushed").exits(0, s.server.URL+path)
	deliver(made, "{}", http.StatusAccepted)
	s.refusesQuietly(chosen, "trigger", "secret", "job", "pushed", chosen)
	s.refusesQuietly(chosen, "trigger", "secret", "job", "pushed", "--secret-file", chosen)
	s.feeding("\n").start("trigger", "secret", "job", "pushed", "--secret-file", "-").exits(exitUsage, "exactly one line")
	if printed := s.feeding(chosen+"\r\n").start("trigger", "secret", "job", "pushed", "--secret-file", "-", "--json").exits(0, `"hasSecret":true`); strings.Contains(printed, chosen) {
		t.Errorf("the secret was printed: %s", printed)
	}
	deliver(made, "{}", http.StatusUnauthorized)
	deliver(chosen, "{", http.StatusBadRequest)

	run := s.id("runs")
	firings := decode[[]client.Firing](t, s.ok("trigger", "firings", "job", "pushed", "--json"))
	if len(firings) != 2 || firings[0].Message == "" || firings[1].Run.ID != run {
		t.Errorf("the firings are %+v", firings)
	}
	s.start("show", run).exits(0, "Trigger", "pushed")
	s.start("trigger", "firings", "job", "pulled").exits(exitFailed, `no trigger "pulled"`)
	s.as("ana").start("trigger", "firings", "job", "pushed").exits(exitFailed, "FORBIDDEN")
}

func TestMailChoices(t *testing.T) {
	s := newShell(t)
	s.start("mail").exits(0, "inbox-added", "No mail reaches you")
	s.ok("mail", "--types", "run-stuck")
	if got := s.ok("mail"); got != "run-stuck\n" {
		t.Errorf("the choices are %q", got)
	}
	s.start("mail", "--types", "").exits(exitUsage)
	s.start("mail", "--none", "--json").exits(0, `"mailTypes":[]`)
}
