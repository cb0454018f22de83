package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/member"
)

// settings are the application's, and those of the process around it.
type settings struct {
	app.Config
	addr, adminToken    string
	dataDir, pgBin      string
	signingKey          string
	tlsCert, tlsKey     string
	logFormat, logLevel string
	otlpEndpoint        string
	// tracesURL is where traces go, or nil if there are none.
	tracesURL *url.URL
}

func defaultSettings() *settings {
	return &settings{Config: app.DefaultConfig(), addr: "127.0.0.1:8080", logFormat: "text", logLevel: "info"}
}

// bindShared adds the settings that every command takes.
func (s *settings) bindShared(flags *pflag.FlagSet) {
	b := binder{flags}
	b.text(&s.DatabaseURL, "database-url", "PostgreSQL 15 or later. Unset: the embedded database")
	b.text(&s.dataDir, "data-dir", "The embedded database's folder. Unset: the user's data directory")
	b.text(&s.pgBin, "pg-bin", "The folder of PostgreSQL's programs. Unset: PATH, then where packages put them")
	b.text(&s.signingKey, "signing-key", "An Ed25519 PEM file that signs receipts and the audit log. Unset: the embedded database's own, or else none")
}

// bindServing adds the rest. docs/operations.md lists them in this order, in these words.
func (s *settings) bindServing(flags *pflag.FlagSet) {
	flags.SortFlags = false
	b := binder{flags}
	b.text(&s.addr, "addr", "The address to listen on. Port 0 picks a free one")
	b.text(&s.adminToken, "admin-token", "A token for the user admin of the space default. Unset: one is made on first start")
	b.text(&s.tlsCert, "tls-cert", "A PEM certificate chain, to serve HTTPS. Read again when it changes")
	b.text(&s.tlsKey, "tls-key", "The certificate's PEM private key")
	b.list(&s.HTTP.AllowedOrigins, "allowed-origins", "Other web origins that may call the API, with commas between. Each may have one *")

	b.text(&s.ListenURL, "listen-url", "A direct database URL for LISTEN, when database-url goes through a pooler")
	b.count(&s.PoolSize, "pool-size", "Database connections for requests")
	b.timeout(&s.StatementTimeout, "statement-timeout", "The time for one SQL statement")
	b.toggle(&s.SkipMigrations, "skip-migrations", "Leave migrating to the migrate command, and refuse a database that needs it")
	b.period(&s.Retention, "retention", "Delete runs that ended this long ago, such as 90d. 0 keeps them")
	b.period(&s.ShutdownDelay, "shutdown-delay", "How long to go on serving after SIGTERM, while /readyz fails")
	b.timeout(&s.ShutdownTimeout, "shutdown-timeout", "How long requests then get to finish")

	b.text(&s.Outbox.PublicURL, "public-url", "Where people open the console, for the links in mail and webhooks. Unset: the address served")
	b.text(&s.Outbox.SMTPURL, "smtp-url", "The mail server, as smtp://USER:PASSWORD@HOST:PORT or smtps://. Unset: no mail")
	b.text(&s.Outbox.MailFrom, "mail-from", "The address that mail comes from")
	b.period(&s.Outbox.MailDelay, "mail-delay", "How long a mail waits, so that what follows it joins the same message")
	b.list(&s.Outbox.Allow, "webhook-allow", "Loopback, private or link-local addresses and ranges that webhooks may reach, with commas between")

	b.text(&s.logFormat, "log-format", "text or json")
	b.text(&s.logLevel, "log-level", "debug, info, warn or error")
	b.text(&s.otlpEndpoint, "otlp-endpoint", "An OTLP/HTTP collector's base URL. Unset: no traces")

	b.text(&s.OIDC.Issuer, "oidc-issuer", "The OpenID Connect issuer whose JWTs are accepted, exactly as they name it")
	b.text(&s.OIDC.Audience, "oidc-audience", "What a JWT's aud must include, unless it includes the client ID")
	b.text(&s.OIDC.ClientID, "oidc-client-id", "The client that the console signs in as")
	b.text(&s.OIDC.ClientSecret, "oidc-client-secret", "That client's secret, if the issuer insists on one. It never reaches a browser")
	b.text(&s.OIDC.AuthParams, "oidc-auth-params", "More parameters for the console's authorization request, such as access_type=offline&prompt=consent")
	b.text(&s.OIDC.Scopes, "oidc-scopes", "What the console asks for. Unset: openid profile email")
	b.list(&s.SignInURLs, "oidc-endpoints", "URLs of the issuer's token and key endpoints, if they are on other hosts than its own, for the console to reach")
	b.text(&s.OIDC.GroupsClaim, "oidc-groups-claim", "The claim that lists a member's groups; dots reach into objects. Unset: admins set groups")
	b.text(&s.OIDC.Space, "oidc-space", "The space that new members join. Unset: default")
	b.text((*string)(&s.OIDC.Access), "oidc-access", "New members' access: ADMIN, EDITOR, MEMBER or VIEWER. Unset: MEMBER")
	b.text(&s.OIDC.Require, "oidc-require", "A CEL condition on claims that every JWT must meet")
	b.text(&s.OIDC.AgentWhen, "oidc-agent-when", "A CEL condition on claims that marks a JWT as an agent's, not a person's")
	b.period(&s.OIDC.TokenLapse, "oidc-token-lapse", "How long a single sign-on member's tokens outlast their last sign-in. 0 is for ever")

	b.size(&s.Limits.DefinitionBytes, "max-definition-bytes", "A definition, also after YAML aliases expand")
	b.size(&s.Limits.PayloadBytes, "max-payload-bytes", "A run's input, or a step's output")
	b.count(&s.Limits.JSONDepth, "max-json-depth", "Nesting in an input or output")
	b.size(&s.Limits.CommentBytes, "max-comment-bytes", "A comment, note or reason. A longer error message is cut, not refused")
	b.size(&s.Limits.LogBytes, "max-log-bytes", "What is kept of one attempt's log. A longer log is cut, not refused")
	b.size(&s.Limits.NameBytes, "max-name-bytes", "A handle, key, title or outside ID")
	b.count(&s.Limits.PageSize, "max-page-size", "Items in a page")
	b.count(&s.Limits.Seats, "max-seats", "Seats in a run")
	b.count(&s.Limits.Items, "max-items", "Items in the list of a for_each")
	b.count(&s.Limits.Depth, "max-run-depth", "Generations of child runs below a run that a member started")
	b.count(&s.Limits.Questions, "max-questions", "Questions that an agent asks in one round of a task")
	b.count(&s.Limits.QueuedCommands, "max-queued-commands", "Commands waiting for a commit, in one space")

	b.size(&s.HTTP.MaxRequestBytes, "max-request-bytes", "A request body or WebSocket message")
	b.count(&s.HTTP.MaxQueryTokens, "max-query-tokens", "Names, values and punctuation in a document")
	b.count(&s.HTTP.MaxQueryDepth, "max-query-depth", "Nested fields and inline fragments, introspection aside")
	b.count(&s.HTTP.MaxSelections, "max-selections", "Selections in a document once its fragments expand")
	b.count(&s.HTTP.MaxQueryCost, "max-query-cost", "An operation's cost: 1 for each field of its answer, 10 for each object in a list")
	b.size(&s.HTTP.MaxAnswerBytes, "max-answer-bytes", "One answer or subscription event")
	b.count(&s.HTTP.RequestsPerSecond, "max-requests-per-second", "Requests for each token, on each replica")
	b.count(&s.HTTP.MaxRequestsInFlight, "max-requests-in-flight", "Queries and mutations at work, waiting claims aside")
	b.count(&s.HTTP.MaxWaitingClaims, "max-waiting-claims", "Requests that wait for a task")
	b.size(&s.HTTP.MaxBytesInFlight, "max-bytes-in-flight", "The estimated memory of large requests, answers and subscription events at work")
	b.count(&s.HTTP.MaxConnections, "max-connections", "Client connections, WebSockets included")
	b.count(&s.HTTP.MaxSubscriptions, "max-subscriptions", "Subscriptions on one connection")
	b.count(&s.HTTP.MaxOpenSubscriptions, "max-open-subscriptions", "Subscriptions on one replica")

	b.timeout(&s.HTTP.ReadTimeout, "read-timeout", "The time to send a request, a WebSocket message or connection_init")
	b.timeout(&s.HTTP.WriteTimeout, "write-timeout", "The time to take an event or a megabyte of an answer, or to answer a ping")
	b.timeout(&s.HTTP.RequestTimeout, "request-timeout", "The time to run a query or mutation, on top of a claim's wait")
	b.timeout(&s.HTTP.IdleTimeout, "idle-timeout", "The time between the requests of a connection")
	b.timeout(&s.HTTP.KeepAlive, "keep-alive", "The time between the pings on a stream")
}

// complete reads the variables of the flags that were not given, and checks the whole.
func (s *settings) complete(flags *pflag.FlagSet, getenv func(string) string) (err error) {
	if err := applyVariables(flags, getenv); err != nil {
		return err
	}
	if s.embedded() && s.ListenURL != "" {
		return errors.New("listen-url needs database-url")
	}
	if (s.tlsCert == "") != (s.tlsKey == "") {
		return errors.New("tls-cert and tls-key go together; give both or neither")
	}
	if s.embedded() && s.dataDir == "" {
		if s.dataDir, err = defaultDataDir(); err != nil {
			return err
		}
	}
	s.OIDC.Access = member.Access(strings.ToUpper(string(s.OIDC.Access)))
	if s.Logger, err = newLogger(s.logFormat, s.logLevel); err != nil {
		return err
	}
	if flags.Lookup("otlp-endpoint") != nil { // only the command that serves has traces
		s.tracesURL, err = tracesURL(s.otlpEndpoint, flags.Changed("otlp-endpoint"), getenv, s.Logger)
	}
	for _, endpoint := range s.SignInURLs {
		if parsed, bad := url.Parse(endpoint); bad != nil || parsed.Host == "" {
			err = errors.Join(err, fmt.Errorf("oidc-endpoints: %q is not a URL such as https://tokens.example.com", endpoint))
		}
	}
	return errors.Join(err, s.HTTP.Validate(), s.OIDC.Validate(), s.Outbox.Validate())
}

func (s *settings) embedded() bool { return s.DatabaseURL == "" }

func newLogger(format, levelName string) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(levelName)) != nil {
		return nil, fmt.Errorf("log-level: %q is not debug, info, warn or error", levelName)
	}
	options := &slog.HandlerOptions{Level: level}
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(os.Stderr, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(os.Stderr, options)), nil
	}
	return nil, fmt.Errorf("log-format: %q is not text or json", format)
}
