package outbox

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"

	"github.com/quorate-project/quorate/internal/notice"
)

const (
	mailTimeout = 30 * time.Second
	// mailsAtOnce bounds one replica's connections to the mail server.
	mailsAtOnce = 4
)

// mailer hands messages to one SMTP server, on a connection for each.
type mailer struct {
	host, address string
	options       []mail.Option
	// implicitTLS is set for smtps.
	implicitTLS *tls.Config
	from        *netmail.Address
	delay       time.Duration
	turns       chan struct{}
}

var errSMTPURL = errors.New("smtp-url: write smtp://USER:PASSWORD@HOST:PORT or smtps://…, with the user and password percent-encoded; the only option is ?tls=off, for smtp")

func newMailer(c Config) (*mailer, error) {
	from, err := netmail.ParseAddress(c.MailFrom)
	if err != nil {
		return nil, fmt.Errorf("mail-from: %q is not an address such as \"Quorate <quorate@example.com>\"", c.MailFrom)
	}
	server, err := url.Parse(c.SMTPURL)
	if err != nil || server.Hostname() == "" || strings.Trim(server.Path, "/") != "" || server.Fragment != "" {
		return nil, errSMTPURL
	}
	m := &mailer{host: server.Hostname(), from: from, delay: c.MailDelay, turns: make(chan struct{}, mailsAtOnce)}
	secure, policy, defaultPort := &tls.Config{ServerName: m.host, RootCAs: c.RootCAs}, mail.TLSMandatory, "587"
	switch server.Scheme + "?" + server.RawQuery {
	case "smtps?":
		m.implicitTLS, policy, defaultPort = secure, mail.NoTLS, "465"
	case "smtp?tls=off":
		if server.User != nil && !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, m.host) {
			return nil, errors.New("smtp-url: a password is sent only over TLS or to localhost; leave out ?tls=off, or the user and password")
		}
		policy = mail.NoTLS
	case "smtp?":
		if address, _ := netip.ParseAddr(m.host); m.host == "localhost" || address.IsLoopback() {
			policy = mail.TLSOpportunistic
		}
	default:
		return nil, errSMTPURL
	}
	port, err := strconv.ParseUint(cmp.Or(server.Port(), defaultPort), 10, 16)
	if err != nil || port == 0 {
		return nil, errSMTPURL
	}
	m.address = net.JoinHostPort(m.host, strconv.Itoa(int(port)))
	m.options = []mail.Option{mail.WithTLSPolicy(policy), mail.WithTLSConfig(secure), mail.WithTimeout(mailTimeout), mail.WithoutNoop(), mail.WithoutRset()}
	if server.User != nil {
		password, _ := server.User.Password()
		m.options = append(m.options, mail.WithUsername(server.User.Username()), mail.WithPassword(password),
			mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin))
	}
	return m, nil
}

// send makes one attempt. Only a refusal of this recipient or this message is final, since any other may be mended in the server's settings.
func (m *mailer) send(ctx context.Context, to, key string, content notice.Mail) notice.Result {
	recipient, err := netmail.ParseAddress(to)
	if err != nil {
		return notice.Result{Failure: "the member's email is not one address", Final: true}
	}
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	message.FromMailAddress(m.from)
	message.ToMailAddress(&netmail.Address{Address: recipient.Address})
	message.Subject(content.Subject)
	message.SetMessageIDWithValue(key + m.from.Address[strings.LastIndexByte(m.from.Address, '@'):])
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(mail.TypeTextPlain, content.Text)
	message.AddAlternativeString(mail.TypeTextHTML, content.HTML)
	if err = m.transmit(ctx, message); err == nil {
		return notice.Result{}
	}
	refusal, answered := errors.AsType[*mail.SendError](err)
	final := answered && refusal.ErrorCode() >= 500 && (refusal.Reason == mail.ErrSMTPRcptTo || refusal.Reason == mail.ErrSMTPDataClose)
	return notice.Result{Failure: clip(err.Error()), Final: final}
}

func (m *mailer) transmit(ctx context.Context, message *mail.Msg) error {
	ctx, cancel := context.WithTimeout(ctx, mailTimeout)
	defer cancel()
	// The library leaves a connection open after some failures, and does not watch the context once it has one.
	dial := func(context.Context, string, string) (net.Conn, error) {
		conn, err := (&net.Dialer{}).DialContext(ctx, "tcp", m.address)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		if m.implicitTLS != nil {
			return tls.Client(conn, m.implicitTLS), nil
		}
		return conn, nil
	}
	client, err := mail.NewClient(m.host, append([]mail.Option{mail.WithDialContextFunc(dial)}, m.options...)...)
	if err != nil {
		return err
	}
	if err := client.DialAndSendWithContext(ctx, message); !message.IsDelivered() {
		return cmp.Or(err, errors.New("the mail server did not take the message"))
	}
	return nil // A failure to say goodbye does not undo the delivery.
}
