package main

import (
	"testing"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/auth/oidctest"
)

func TestLinkingAMemberToSingleSignOn(t *testing.T) {
	s, issuer := newShell(t), oidctest.Start(t)
	s.ok("member", "add", "ana", "--email", "ana@example.com")
	s.start("member", "link", "ana").exits(1, "no single sign-on")
	s = s.with("QUORATE_URL=" + s.server.Replica(t, func(c *app.Config) { c.OIDC.Issuer, c.OIDC.Audience = issuer.URL, oidctest.Audience }).URL)
	s.start("member", "link", "ana", "--subject", "").exits(2, "empty")
	requireText(t, s.ok("member", "link", "ana"), "ana@example.com becomes ana")

	ana := s.with("QUORATE_TOKEN=" + issuer.Token("42", oidctest.Claims{"email": "ana@example.com", "email_verified": true}))
	ana.ok("token", "create")
	ana.start("token", "list").exits(0, "These tokens lapse at", "unless ana uses single sign-on")
	if link := decode[client.Member](t, s.ok("member", "link", "ana", "--subject", "42", "--json")).SingleSignOn; link.Subject != "42" || link.LastSignInAt.IsZero() {
		t.Errorf("got %+v", link)
	}
	requireText(t, s.ok("member", "unlink", "ana"), "ana is not linked")
}
