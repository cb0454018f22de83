package outbox

import (
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
)

// Config is settings of the server. Each comment starts with the setting's flag.
type Config struct {
	PublicURL string        // public-url: where people open the console
	Allow     []string      // webhook-allow: the addresses and ranges that webhooks may reach though they are not public
	SMTPURL   string        // smtp-url: empty for no mail
	MailFrom  string        // mail-from
	MailDelay time.Duration // mail-delay: how long a mail waits for others to join it
	// RootCAs verify receivers and the mail server. Nil means the system's.
	RootCAs *x509.CertPool
}

// DefaultMailDelay is the documented default.
const DefaultMailDelay = 5 * time.Second

// SendsMail reports whether a mail server is set.
func (c Config) SendsMail() bool { return c.SMTPURL != "" }

// Validate names the settings that are wrong. It never quotes smtp-url, which may hold a password.
func (c Config) Validate() error {
	_, err := c.parse()
	return err
}

type settings struct {
	publicURL string
	guard     guard
	mailer    *mailer
}

func (c Config) parse() (s settings, err error) {
	var urlErr, allowErr, mailErr error
	s.publicURL, urlErr = parsePublicURL(c.PublicURL)
	s.guard, allowErr = newGuard(c.Allow)
	switch {
	case c.SendsMail() != (c.MailFrom != ""):
		mailErr = errors.New("smtp-url and mail-from go together; give both or neither")
	case c.SendsMail():
		s.mailer, mailErr = newMailer(c)
	}
	return s, errors.Join(urlErr, allowErr, mailErr)
}

func parsePublicURL(text string) (string, error) {
	text = strings.TrimSuffix(text, "/")
	if text == "" {
		return "", nil
	}
	parsed, err := url.Parse(text)
	if err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") || parsed.Host == "" || !strings.EqualFold(text, parsed.Scheme+"://"+parsed.Host) {
		return "", fmt.Errorf("public-url: %q is not a scheme and a host with no path, such as https://quorate.example.com", text)
	}
	return text, nil
}
