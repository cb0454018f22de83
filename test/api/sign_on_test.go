package api

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/auth/oidctest"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
)

type claims = oidctest.Claims

// signOn is a team whose server has an issuer.
type signOn struct {
	*team
	t      *testing.T
	issuer *oidctest.Issuer
	// configure sets up another replica in the same way.
	configure func(*app.Config)
	logPath   string
}

func newSignOn(t *testing.T, options ...func(*app.Config)) *signOn {
	s := &signOn{t: t, issuer: oidctest.Start(t), logPath: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(s.logPath)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	s.configure = func(config *app.Config) {
		config.OIDC.Issuer, config.OIDC.Audience, config.OIDC.GroupsClaim = s.issuer.URL, oidctest.Audience, "groups"
		config.Logger = slog.New(slog.NewTextHandler(io.MultiWriter(log, t.Output()), &slog.HandlerOptions{Level: slog.LevelWarn}))
		for _, option := range options {
			option(config)
		}
	}
	s.team = newTeam(t, s.configure)
	return s
}

// jwt returns a client whose JWT was issued some seconds ago.
func (s *signOn) jwt(subject string, age int, more claims) *Client {
	all := claims{"iat": time.Now().Unix() - int64(age)}
	for name, value := range more {
		all[name] = value
	}
	return s.admin.As(s.issuer.Token(subject, all))
}

const whoAmI = `{ viewer { member { __typename id handle access groups singleSignOn { subject linkEmail lastSignInAt tokensLapseAt } } } }`

func memberOf(c *Client) gjson.Result { return c.Do(whoAmI, nil).Get("viewer.member") }

// passTime moves every member's last sign-in into the past.
func (s *signOn) passTime(interval string) {
	pgtest.SQL(s.t, s.DatabaseURL, "UPDATE member SET vouched_at = timezone('UTC', timezone('UTC', vouched_at) - interval '"+interval+"')")
}

func TestTokensLapseWithoutASignIn(t *testing.T) {
	s := newSignOn(t)
	s.admin.Publish("flow", oneStep)
	old := s.jwt("dana", 60, nil)
	minted := old.As(old.Mutate("createToken", Vars{}, "secret").Get("secret").Str)
	if lapse := memberOf(minted).Get("singleSignOn.tokensLapseAt").Time(); time.Until(lapse).Round(time.Hour) != 30*24*time.Hour {
		t.Errorf("the tokens lapse at %s", lapse)
	}
	s.passTime("29 days")
	minted.At(s.Replica(t, s.configure)).StartRun("flow", nil)
	stream := minted.Subscribe(`subscription { inboxChanged { id } }`, nil)
	stream.Next()

	s.passTime("1 day")
	last := stream.Rest()
	refused(t, last[len(last)-1], "UNAUTHENTICATED", "lapsed", "single sign-on")
	memberOf(old.At(s.Replica(t, s.configure))) // A JWT that has been seen before is no new word from the issuer.
	refused(t, minted.TryMutate("startRun", Vars{"workflowId": "flow"}, "created"), "UNAUTHENTICATED", "lapsed")
	refused(t, minted.TryMutate("createToken", Vars{}, "secret"), "UNAUTHENTICATED", "lapsed")
	s.ana.StartRun("flow", nil)
	minted.At(s.Replica(t, s.configure, func(config *app.Config) { config.OIDC.TokenLapse = 0 })).StartRun("flow", nil)

	memberOf(s.jwt("dana", 0, nil))
	minted.StartRun("flow", nil)

	s.passTime("31 days")
	s.admin.Mutate("unlinkMember", Vars{"memberId": "dana"}, "__typename")
	refused(t, minted.Try(whoAmI, nil), "UNAUTHENTICATED", "revoked")
}

func TestLapseCountsFromTheUpgradeAndTheOperatorCanLetAnAdminIn(t *testing.T) {
	t.Parallel()
	config := app.DefaultConfig()
	config.DatabaseURL = pgtest.NewEmptyDatabase(t)
	pgtest.SQL(t, config.DatabaseURL, readZipped(t, "testdata/released/1/database.sql.gz"))
	pgtest.SQL(t, config.DatabaseURL, `UPDATE member SET issuer = 'https://issuer.invalid', subject = handle, created_at = '2020-01-01' WHERE handle = 'admin'`)
	server := servertest.Start(t, func(c *app.Config) { c.DatabaseURL = config.DatabaseURL })
	link := memberOf(server.Admin(t)).Get("singleSignOn")
	if time.Until(link.Get("tokensLapseAt").Time()).Round(time.Hour) != 30*24*time.Hour || link.Get("lastSignInAt").Raw != "null" {
		t.Errorf("after the upgrade, the link is %s", link.Raw)
	}

	pgtest.SQL(t, config.DatabaseURL, `UPDATE member SET vouched_at = '2020-01-01'`)
	admin := server.Replica(t).Admin(t)
	refused(t, admin.Try(whoAmI, nil), "UNAUTHENTICATED", "lapsed")
	operator, err := app.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer operator.Close()
	secret, err := operator.ReplaceAdminToken(t.Context(), "default", "admin")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, memberOf(admin.As(secret)), "handle", "admin")
}

func TestTokenThatLapsesWhileItsClaimWaitsLeasesNothing(t *testing.T) {
	s := newSignOn(t)
	s.admin.Publish("flow", oneStep)
	s.admin.Mutate("linkMember", Vars{"memberId": "writer", "subject": "robot"}, "__typename")
	s.passTime("30 days - 3 seconds")
	worker := s.writer.At(s.Replica(t, s.configure))
	claimed := make(chan servertest.Answer)
	go func() { claimed <- worker.TryMutate("claimTasks", Vars{"waitSeconds": 60}, "tasks { taskId }") }()
	servertest.Eventually(t, "the token lapses", func() bool { return worker.Try(whoAmI, nil).Code() == "UNAUTHENTICATED" })
	run := s.ana.StartRun("flow", nil)
	refused(t, <-claimed, "UNAUTHENTICATED", "lapsed")
	expect(t, s.ana.Run(run, "steps { attempts { id } }"), "steps.0.attempts", "[]")
}

func TestServiceAccountsAreAgentsAndStrangersAreRefused(t *testing.T) {
	s := newSignOn(t)
	robot := claims{"repository": "acme/shop", "preferred_username": "deployer"}
	expect(t, memberOf(s.jwt("early", 0, claims{"repository": "acme/shop"})), "__typename", "User")
	strict := s.Replica(t, s.configure, func(config *app.Config) {
		config.OIDC.Require = `!has(claims.repository) || claims.repository.startsWith("acme/")`
		config.OIDC.AgentWhen = `has(claims.repository)`
	})

	before := s.admin.Do(`{ members { totalCount } }`, nil).Raw
	refused(t, s.jwt("repo:other/fork", 0, claims{"repository": "other/fork"}).At(strict).Try(whoAmI, nil), "UNAUTHENTICATED", "oidc-require")
	expect(t, s.admin.Do(`{ members { totalCount } }`, nil), "@this", before)
	refused(t, s.jwt("early", 0, robot).At(strict).Try(whoAmI, nil), "UNAUTHENTICATED", "oidc-agent-when", "unlink")
	expect(t, memberOf(s.jwt("dana", 0, nil).At(strict)), "__typename", "User")

	deployer := s.jwt("repo:acme/shop", 0, robot).At(strict)
	expect(t, memberOf(deployer), "[__typename,handle]", `["Agent","deployer"]`)
	s.admin.Publish("deploy", `steps: [{step_id: ship, target: deployer, prompt: Ship.}]`)
	s.ana.StartRun("deploy", nil)
	expect(t, deployer.Work("done", "agentRevision { number }"), "agentRevision.number", "1")
}

func TestNewestJWTsGroupsStandOnEveryReplica(t *testing.T) {
	s := newSignOn(t)
	older := s.jwt("dana", 60, claims{"groups": []string{"finance", "legal"}})
	expect(t, memberOf(older), "groups", `["finance","legal"]`)
	expect(t, memberOf(s.jwt("dana", 40, claims{"groups": []string{"legal"}})), "groups", `["legal"]`)
	other := s.Replica(t, s.configure)
	expect(t, memberOf(older.At(other)), "groups", `["legal"]`)

	// A newer JWT that changes nothing still outranks one that was issued before it.
	memberOf(s.jwt("dana", 10, claims{"groups": []string{"legal"}}))
	expect(t, memberOf(s.jwt("dana", 20, claims{"groups": []string{"finance"}}).At(other)), "groups", `["legal"]`)

	for round := range 10 {
		subject := fmt.Sprint("racer", round)
		if round%2 == 0 {
			memberOf(s.jwt(subject, 100, claims{"groups": "g0"}))
		}
		var calls []func() servertest.Answer
		for age := range 6 {
			client := s.jwt(subject, age*10, claims{"groups": fmt.Sprint("g", age)}).At([]*servertest.Server{s.Server, other}[age%2])
			calls = append(calls, func() servertest.Answer { return client.Try(whoAmI, nil) })
		}
		for _, answer := range together(calls...) {
			refused(t, answer, "")
		}
		expect(t, s.admin.Do(`query($id: ID!) { member(id: $id) { groups } }`, Vars{"id": subject}), "member.groups", `["g0"]`)
	}
}

func TestGroupsThatAJWTCannotListAreKept(t *testing.T) {
	s := newSignOn(t)
	many := make([]string, 257)
	for i := range many {
		many[i] = fmt.Sprint("g", i)
	}
	for subject, test := range map[string]struct {
		claims claims
		logged string
	}{
		"overage":   {claims{"_claim_names": claims{"groups": "src1"}, "_claim_sources": claims{"src1": claims{"endpoint": s.issuer.URL + "/groups"}}}, "overage"},
		"hasgroups": {claims{"hasgroups": true}, "overage"},
		"many":      {claims{"groups": many}, "at most 256 groups"},
		"long":      {claims{"groups": strings.Repeat("x", 256)}, "max-name-bytes"},
	} {
		memberOf(s.jwt(subject, 60, claims{"groups": "legal"}))
		expect(t, memberOf(s.jwt(subject, 30, test.claims)), "groups", `["legal"]`)
		expect(t, memberOf(s.jwt("new-"+subject, 30, test.claims)), "groups", `[]`)
		log, _ := os.ReadFile(s.logPath)
		if _, line, _ := strings.Cut(string(log), "member="+subject+" "); !strings.Contains(strings.Split(line, "\n")[0], test.logged) {
			t.Errorf("the log does not say why %s kept their groups:\n%s", subject, log)
		}
	}
}

func TestAdminLinksAMemberBeforehand(t *testing.T) {
	s := newSignOn(t)
	const selection = "member { id singleSignOn { subject linkEmail } }"
	link := func(input Vars) servertest.Answer { return s.admin.TryMutate("linkMember", input, selection) }
	verified := func(email string) claims { return claims{"email": email, "email_verified": true} }
	kim := s.admin.Mutate("createUser", Vars{"handle": "kim", "email": "Kim@Example.com", "access": "EDITOR"}, "user { id }").Get("user.id").Str

	if memberOf(s.jwt("unasked", 0, verified("kim@example.com"))).Get("id").Str == kim {
		t.Error("an address led to a member whom no admin had linked")
	}
	refused(t, s.ana.TryMutate("linkMember", Vars{"memberId": "ana", "subject": "x"}, selection), "FORBIDDEN")
	expect(t, link(Vars{"memberId": "kim"}).Data("linkMember"), "member.singleSignOn.linkEmail", "kim@example.com")
	refused(t, link(Vars{"memberId": "ben", "email": "KIM@example.com"}), "ALREADY_EXISTS", "kim")
	refused(t, link(Vars{"memberId": "ben", "subject": "unasked"}), "ALREADY_EXISTS", "unlink")
	refused(t, link(Vars{"memberId": "ben"}), "INVALID_INPUT", "no email")
	refused(t, link(Vars{"memberId": "ben", "email": "ben"}), "INVALID_INPUT", "not an address")
	refused(t, link(Vars{"memberId": "ben", "subject": "a\x00"}), "INVALID_INPUT")
	refused(t, link(Vars{"memberId": "ben", "email": "ben@example.com", "subject": "ben"}), "INVALID_INPUT", "not both")

	refused(t, s.jwt("claimant", 0, claims{"email": "kim@example.com"}).Try(whoAmI, nil), "UNAUTHENTICATED", "not verified")
	if memberOf(s.jwt("kelvin", 0, verified("\u212aim@example.com"))).Get("id").Str == kim {
		t.Error("a look-alike address completed the link")
	}
	expect(t, memberOf(s.jwt("42", 0, verified("KIM@example.com"))), "[id,access,singleSignOn.subject,singleSignOn.linkEmail]", fmt.Sprintf(`[%q,"EDITOR","42",null]`, kim))
	if memberOf(s.jwt("43", 0, verified("kim@example.com"))).Get("id").Str == kim {
		t.Error("a second account took over the link")
	}
	refused(t, link(Vars{"memberId": "kim"}), "INVALID_STATE", "already linked")
	expect(t, s.ana.Do(`{ member(id: "kim") { singleSignOn { subject } } }`, nil), "member.singleSignOn", "null")

	for range 2 {
		expect(t, s.admin.Mutate("unlinkMember", Vars{"memberId": "kim"}, selection), "member.singleSignOn", "null")
	}
	for range 2 {
		refused(t, link(Vars{"memberId": "ben", "subject": "42"}), "")
	}
	expect(t, memberOf(s.jwt("42", 0, nil)), "handle", "ben")

	// A repeat is not logged. The newest entry is ben's sign-in, which replaced his groups.
	log := s.admin.Do(`{ auditLog(first: 4) { nodes { action } } }`, nil)
	expect(t, log, "auditLog.nodes.#.action", `["signIn","linkMember","unlinkMember","signIn"]`)

	other := s.admin.As(s.admin.Mutate("createSpace", Vars{"slug": "other"}, "adminToken").Get("adminToken").Str)
	refused(t, other.TryMutate("linkMember", Vars{"memberId": "admin", "subject": "42"}, selection), "INVALID_STATE", "no single sign-on")
}
