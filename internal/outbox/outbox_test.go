package outbox

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/wneessen/go-mail"
)

// The guard is judged as a function. Nothing here opens a connection.
func TestTheGuardPermitsOnlyPublicAndAllowedAddresses(t *testing.T) {
	for _, c := range []struct{ allow, permitted, refused string }{
		{"", "1.1.1.1 ::ffff:1.1.1.1 2606:4700::1", "127.0.0.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 224.0.0.1 " +
			":: ::1 ::ffff:127.0.0.1 fe80::1%eth0 fd00::1 64:ff9b::a00:1 2002:a00:1::"},
		{"10.1.0.0/16 127.0.0.1 fd00::/8", "10.1.2.3 ::ffff:10.1.2.3 127.0.0.1 fd00::1 1.1.1.1", "10.2.0.1 127.0.0.2 ::1"},
	} {
		g, err := newGuard(strings.Fields(c.allow))
		if err != nil {
			t.Fatal(err)
		}
		for addresses, want := range map[string]bool{c.permitted: true, c.refused: false} {
			for address := range strings.FieldsSeq(addresses) {
				if g.permits(netip.MustParseAddr(address)) != want {
					t.Errorf("allowing %q, permits(%s) is %v", c.allow, address, !want)
				}
			}
		}
	}
}

func TestRetryAfterIsSecondsOrADate(t *testing.T) {
	now := time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC)
	for text, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "Thu, 31 Jan 2030 10:00:00 GMT": time.Hour, "Thu, 31 Jan 2030 08:00:00 GMT": 0, "-5": 0, "soon": 0, "": 0,
	} {
		result := resultOf(&http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {text}}}, now)
		if result.RetryAfter != want || result.Failure == "" || result.Final {
			t.Errorf("%q gave %+v", text, result)
		}
	}
}

func TestBadSettingsAreNamedWithoutThePassword(t *testing.T) {
	mailVia := func(url string) Config { return Config{SMTPURL: url, MailFrom: "a@example.com"} }
	for _, c := range []struct {
		name   string
		config Config
	}{
		{"smtp-url", mailVia("http://u:hunter2@host")}, {"smtp-url", mailVia("smtp://u:hunter2/x@host")}, {"smtp-url", mailVia("smtp://u:hunter2@host:0")},
		{"smtp-url", mailVia("smtps://u:hunter2@host?tls=off")}, {"smtp-url", mailVia("u:hunter2@host:25")},
		{"only over TLS", mailVia("smtp://u:hunter2@host?tls=off")},
		{"mail-from", Config{SMTPURL: "smtp://u:hunter2@host"}}, {"mail-from", Config{SMTPURL: "smtp://host", MailFrom: "Quorate"}},
		{"public-url", Config{PublicURL: "example.com"}}, {"public-url", Config{PublicURL: "https://example.com/quorate"}},
		{"webhook-allow", Config{Allow: []string{"localhost"}}},
	} {
		if err := c.config.Validate(); err == nil || !strings.Contains(err.Error(), c.name) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v gave %v", c.config, err)
		}
	}
}

func TestMailLeavesTheMachineOnlyEncryptedUnlessToldOtherwise(t *testing.T) {
	for url, want := range map[string]mail.TLSPolicy{
		"smtp://mail.example.com": mail.TLSMandatory, "smtp://localhost": mail.TLSOpportunistic, "smtp://[::1]:25": mail.TLSOpportunistic,
		"smtp://mail.example.com?tls=off": mail.NoTLS,
	} {
		m, err := newMailer(Config{SMTPURL: url, MailFrom: "a@example.com"})
		if err != nil {
			t.Fatal(err)
		}
		if client, err := mail.NewClient(m.host, m.options...); err != nil || client.TLSPolicy() != want.String() {
			t.Errorf("%s: the policy is not %s (%v)", url, want, err)
		}
	}
}
