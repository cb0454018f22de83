package auth

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/auth/oidctest"
)

func TestTokenEndpointAddsTheSecretAndShowsNoMoreThanItMust(t *testing.T) {
	a, issuer, _ := withIssuer(t, "", func(c *OIDCConfig) { c.ClientSecret = oidctest.ClientSecret })
	post := func(form string) (int, string) {
		request, answer := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(form)), httptest.NewRecorder()
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		a.TokenEndpoint().ServeHTTP(answer, request)
		return answer.Code, strings.TrimSpace(answer.Body.String())
	}
	const granted = `{"id_token":"id","refresh_token":"next"}`
	for form, want := range map[string]string{
		"grant_type=authorization_code&code=good&code_verifier=v":                                   granted,
		"grant_type=refresh_token&refresh_token=good":                                               granted,
		"grant_type=refresh_token&refresh_token=used":                                               `{"error":"invalid_grant"}`,
		"grant_type=authorization_code&code=good":                                                   `{"error":"invalid_request"`,
		"grant_type=client_credentials&code=good":                                                   `{"error":"invalid_request"`,
		"grant_type=refresh_token&refresh_token=good&padding=" + strings.Repeat("x", maxGrantBytes): `{"error":"invalid_request"`,
	} {
		if status, got := post(form); !strings.HasPrefix(got, want) || (status == http.StatusOK) != (want == granted) {
			t.Errorf("%.80s: got %d %s, want %s", form, status, got, want)
		}
	}
	issuer.Down.Store(true)
	if status, got := post("grant_type=refresh_token&refresh_token=good"); status != http.StatusBadGateway {
		t.Errorf("with the issuer down, got %d %s", status, got)
	}
}

func TestPublicClientHasNoTokenEndpoint(t *testing.T) {
	if a, _, _ := withIssuer(t, ""); a.TokenEndpoint() != nil {
		t.Error("the server would relay to the issuer for no reason")
	}
}
