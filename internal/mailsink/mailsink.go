// Package mailsink is an SMTP server on loopback that passes nothing on. The tests and the demo read what it receives.
package mailsink

import (
	"crypto/tls"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/mail"
	"strings"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// Message is a received mail of alternative parts, decoded.
type Message struct {
	// To has the envelope's recipients.
	To                  []string
	Header              mail.Header
	Subject, Text, HTML string
	Encrypted           bool
}

// Config says how a Sink behaves. Only Receive is required.
type Config struct {
	// Receive is given each message. An error from it is the server's answer, with its code if it is an *smtp.SMTPError.
	Receive func(Message) error
	// TLS is offered by STARTTLS or, if Implicit is set, from the first byte.
	TLS      *tls.Config
	Implicit bool
	// User and Password, if set, are required of every sender.
	User, Password string
}

// Sink is a running server.
type Sink struct {
	// Addr is its host and port.
	Addr   string
	server *smtp.Server
}

// Start listens on a free port.
func Start(config Config) (*Sink, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		_, encrypted := conn.TLSConnectionState()
		return &session{Config: config, encrypted: encrypted}, nil
	}))
	server.Domain, server.TLSConfig, server.MaxMessageBytes = "localhost", config.TLS, 1<<20
	if config.Implicit {
		listener = tls.NewListener(listener, config.TLS)
	}
	go func() { _ = server.Serve(listener) }()
	return &Sink{listener.Addr().String(), server}, nil
}

// Close stops the server.
func (s *Sink) Close() { _ = s.server.Close() }

type session struct {
	Config
	encrypted, signedIn bool
	to                  []string
}

func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if s.signedIn = user == s.User && password == s.Password; !s.signedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if s.User != "" && !s.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	message, err := decode(r)
	if err != nil {
		return err
	}
	message.To, message.Encrypted = s.to, s.encrypted
	return s.Receive(message)
}

func (s *session) Reset()      { s.to = nil }
func (*session) Logout() error { return nil }

func decode(r io.Reader) (message Message, err error) {
	raw, err := mail.ReadMessage(r)
	if err != nil {
		return message, err
	}
	message.Header = raw.Header
	if message.Subject, err = new(mime.WordDecoder).DecodeHeader(raw.Header.Get("Subject")); err != nil {
		return message, err
	}
	_, parameters, err := mime.ParseMediaType(raw.Header.Get("Content-Type"))
	if err != nil {
		return message, err
	}
	for parts := multipart.NewReader(raw.Body, parameters["boundary"]); ; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return message, nil
		} else if err != nil {
			return message, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return message, err
		}
		if text := strings.ReplaceAll(string(content), "\r\n", "\n"); strings.HasPrefix(part.Header.Get("Content-Type"), "text/html") {
			message.HTML = text
		} else {
			message.Text = text
		}
	}
}
