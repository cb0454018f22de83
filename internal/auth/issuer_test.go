package auth

import (
	"context"
	"encoding/base64"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/auth/oidctest"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

type claims = oidctest.Claims

func withIssuer(t *testing.T, groupsClaim string, changes ...func(*OIDCConfig)) (*Authenticator, *oidctest.Issuer, *directory) {
	t.Parallel()
	issuer, d := oidctest.Start(t), &directory{}
	config := OIDCConfig{Issuer: issuer.URL, ClientID: oidctest.Audience, GroupsClaim: groupsClaim}
	for _, change := range changes {
		change(&config)
	}
	return authenticator(t, d, config), issuer, d
}

func TestJWTBecomesAnIdentity(t *testing.T) {
	a, issuer, d := withIssuer(t, "groups")
	expiry := time.Now().Add(time.Minute).Truncate(time.Second)
	viewer, err := a.Authenticate(t.Context(), issuer.Token("42", claims{
		"email": "ana@example.com", "name": "Ana", "groups": []any{"legal", 7, "ops"}, "aud": []string{"other", oidctest.Audience}, "exp": expiry.Unix(),
		"iat": 1_700_000_000, "email_verified": "true",
	}))
	if err != nil || !viewer.ExpiresAt.Equal(expiry) {
		t.Fatalf("got %+v, %v", viewer, err)
	}
	want := member.Identity{
		Issuer: issuer.URL, Subject: "42", Handle: "ana", Name: "Ana", Email: "ana@example.com", EmailVerified: true,
		IssuedAt: time.Unix(1_700_000_000, 0), Kind: member.KindUser,
		Groups: []string{"legal", "ops"}, Space: member.DefaultSpace, Access: member.AccessMember,
	}
	if !reflect.DeepEqual(d.identities, []member.Identity{want}) {
		t.Errorf("got %+v", d.identities)
	}
}

func TestBadJWTsAreRefused(t *testing.T) {
	a, issuer, d := withIssuer(t, "")
	parts := strings.Split(issuer.Token("42", nil), ".")
	header := func(algorithm string) string {
		return base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"` + algorithm + `"}`))
	}
	for name, token := range map[string]string{
		"another audience": issuer.Token("42", claims{"aud": "other"}),
		"another issuer":   issuer.Token("42", claims{"iss": issuer.URL + "/other"}),
		"expired":          issuer.Token("42", claims{"exp": time.Now().Add(-time.Second).Unix()}),
		"never expiring":   issuer.Token("42", claims{"exp": nil}),
		"not yet good":     issuer.Token("42", claims{"nbf": time.Now().Add(30 * time.Minute).Unix()}),
		"no subject":       issuer.Token("", nil),
		"another key":      oidctest.Start(t).Token("42", claims{"iss": issuer.URL}),
		"changed claims":   parts[0] + "." + strings.Split(issuer.Token("43", nil), ".")[1] + "." + parts[2],
		"unsigned":         header("none") + "." + parts[1] + ".",
		"symmetric":        header("HS256") + "." + parts[1] + "." + parts[2],
	} {
		t.Run(name, func(t *testing.T) { wantCode(t, a, token, fault.Unauthenticated) })
	}
	if len(d.identities) > 0 {
		t.Errorf("the directory was given %+v", d.identities)
	}
}

func TestKeysRotate(t *testing.T) {
	a, issuer, _ := withIssuer(t, "")
	wantCode(t, a, issuer.Token("42", nil), "")
	old := issuer.Token("43", nil)
	issuer.Rotate()
	wantCode(t, a, issuer.Token("44", nil), "")

	// A withdrawn key is dropped in time even if no token names a new one.
	withdrawn := issuer.Token("45", nil)
	issuer.Rotate()
	a.issuer.now = func() time.Time { return time.Now().Add(keysMaxAge) }
	wantCode(t, a, withdrawn, fault.Unauthenticated)
	wantCode(t, a, old, fault.Unauthenticated)
}

func TestIssuerOutage(t *testing.T) {
	a, issuer, _ := withIssuer(t, "")
	issuer.Down.Store(true)
	wantCode(t, a, issuer.Token("42", nil), fault.Unavailable)
	issuer.Down.Store(false)
	wantCode(t, a, issuer.Token("42", nil), "")

	issuer.Down.Store(true)
	a.issuer.now = func() time.Time { return time.Now().Add(keysMaxAge) }
	wantCode(t, a, issuer.Token("43", nil), "")
}

func TestTokenShapedLikeAJWT(t *testing.T) {
	a, _, d := withIssuer(t, "")
	d.byToken = func(context.Context, string) (*member.Viewer, error) { return &member.Viewer{}, nil }
	wantCode(t, a, "easy.to.remember", "")
}

func TestGroupsClaim(t *testing.T) {
	for name, test := range map[string]struct {
		claim  string
		claims claims
		want   []string
	}{
		"none is set": {"", claims{"groups": []string{"a"}}, nil},
		"left out":    {"groups", nil, []string{}},
		"one name":    {"groups", claims{"groups": "a"}, []string{"a"}},
		"nested":      {"realm_access.roles", claims{"realm_access": claims{"roles": []string{"a"}}}, []string{"a"}},
		"a URL":       {"https://example.com/groups", claims{"https://example.com/groups": []string{"a"}}, []string{"a"}},
	} {
		t.Run(name, func(t *testing.T) {
			a, issuer, d := withIssuer(t, test.claim)
			wantCode(t, a, issuer.Token("42", test.claims), "")
			if got := d.identities[0].Groups; !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %#v", got)
			}
		})
	}
}

func TestAudienceMayBeTheAPIOrTheConsolesClient(t *testing.T) {
	a, issuer, _ := withIssuer(t, "", func(c *OIDCConfig) { c.Audience = "api" })
	for audience, want := range map[string]fault.Code{"api": "", oidctest.Audience: "", "other": fault.Unauthenticated} {
		wantCode(t, a, issuer.Token("42", claims{"aud": audience}), want)
	}
	a.issuer.config.ClientID = ""
	wantCode(t, a, issuer.Token("42", claims{"aud": ""}), fault.Unauthenticated)
}

func TestConditionsOnClaims(t *testing.T) {
	const refusal member.Kind = ""
	for name, test := range map[string]struct {
		require, agentWhen string
		claims             claims
		want               member.Kind
	}{
		"met":                    {`claims.level >= 2 && "ops" in claims.teams`, "", claims{"level": 2, "teams": []string{"ops"}}, member.KindUser},
		"not met":                {`claims.hd == "example.com"`, "", claims{"hd": "example.org"}, refusal},
		"required claim missing": {`claims.hd == "example.com"`, "", nil, refusal},
		"not a boolean":          {`claims.sub`, "", nil, refusal},
		"a program":              {"", `claims.?idtyp.orValue("") == "app"`, claims{"idtyp": "app"}, member.KindAgent},
		"a person":               {"", `claims.?idtyp.orValue("") == "app"`, nil, member.KindUser},
		"misspelled claim":       {"", `claims.idtype == "app"`, claims{"idtyp": "app"}, refusal},
	} {
		t.Run(name, func(t *testing.T) {
			a, issuer, d := withIssuer(t, "", func(c *OIDCConfig) { c.Require, c.AgentWhen = test.require, test.agentWhen })
			_, err := a.Authenticate(t.Context(), issuer.Token("42", test.claims))
			if test.want == refusal && (fault.CodeOf(err) != fault.Unauthenticated || len(d.identities) > 0) ||
				test.want != refusal && (err != nil || d.identities[0].Kind != test.want) {
				t.Errorf("got %+v, %v", d.identities, err)
			}
		})
	}
}

func TestIssueTimeThatCannotBeTrueCountsAsNow(t *testing.T) {
	a, issuer, d := withIssuer(t, "")
	for i, issuedAt := range []any{nil, time.Now().Add(24 * time.Hour).Unix()} {
		wantCode(t, a, issuer.Token("42", claims{"iat": issuedAt}), "")
		if age := time.Since(d.identities[i].IssuedAt); age < 0 || age > time.Hour {
			t.Errorf("an iat of %v became %s", issuedAt, d.identities[i].IssuedAt)
		}
	}
}

func TestLastKeysOutlastTheKeyEndpoint(t *testing.T) {
	a, issuer, _ := withIssuer(t, "")
	wantCode(t, a, issuer.Token("42", nil), "")
	issuer.KeysDown.Store(true)
	a.issuer.now = func() time.Time { return time.Now().Add(keysMaxAge) }
	wantCode(t, a, issuer.Token("43", nil), "")

	kept, withdrawn := issuer.Token("44", nil), issuer.Token("45", nil)
	issuer.Rotate()
	wantCode(t, a, issuer.Token("46", nil), fault.Unavailable)
	wantCode(t, a, kept, "")
	issuer.KeysDown.Store(false)
	a.issuer.now = func() time.Time { return time.Now().Add(keysMaxAge + keysRetryGap) }
	wantCode(t, a, withdrawn, fault.Unauthenticated)
	wantCode(t, a, issuer.Token("46", nil), "")
}
