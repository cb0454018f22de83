// Package oidctest is an OpenID Connect issuer on loopback, for tests.
package oidctest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// Audience is whom tokens are for, unless their claims say otherwise.
const Audience = "quorate"

// ClientSecret is what the token endpoint wants of the client whose ID is Audience.
const ClientSecret = "client secret"

// Claims are a token's contents. A nil value removes a default.
type Claims map[string]any

// Issuer serves discovery, one key and a token endpoint.
type Issuer struct {
	URL string
	// Down makes every request fail.
	Down atomic.Bool
	// KeysDown makes only the key endpoint fail.
	KeysDown atomic.Bool

	t   testing.TB
	key atomic.Pointer[jose.JSONWebKey]
}

// Start returns an issuer that runs until the test ends.
func Start(t testing.TB) *Issuer {
	issuer := &Issuer{t: t}
	issuer.Rotate()
	server := httptest.NewServer(http.HandlerFunc(issuer.serve))
	t.Cleanup(server.Close)
	issuer.URL = server.URL
	return issuer
}

func (i *Issuer) serve(w http.ResponseWriter, r *http.Request) {
	var answer any
	switch {
	case i.Down.Load(), i.KeysDown.Load() && r.URL.Path == "/keys":
		w.WriteHeader(http.StatusBadGateway)
	case r.URL.Path == "/.well-known/openid-configuration":
		answer = map[string]string{"issuer": "http://" + r.Host, "jwks_uri": "http://" + r.Host + "/keys", "token_endpoint": "http://" + r.Host + "/token"}
	case r.URL.Path == "/keys":
		answer = map[string][]any{"keys": {map[string]string{"kty": "of the future"}, i.key.Load().Public()}}
	case r.URL.Path == "/token":
		answer = grant(w, r)
	}
	_ = json.NewEncoder(w).Encode(answer)
}

// grant redeems the code or refresh token "good". Its refusal quotes the secret, as a careless issuer's might.
func grant(w http.ResponseWriter, r *http.Request) map[string]string {
	w.Header().Set("Content-Type", "application/json")
	id, secret, _ := r.BasicAuth()
	if id != Audience || secret != url.QueryEscape(ClientSecret) || r.FormValue("code")+r.FormValue("refresh_token") != "good" {
		w.WriteHeader(http.StatusBadRequest)
		return map[string]string{"error": "invalid_grant", "error_description": "refused with " + secret}
	}
	return map[string]string{"token_type": "Bearer", "access_token": "access", "id_token": "id", "refresh_token": "next"}
}

// Rotate replaces the key, and withdraws the old one.
func (i *Issuer) Rotate() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		i.t.Fatal(err)
	}
	i.key.Store(&jose.JSONWebKey{Key: key, KeyID: rand.Text(), Algorithm: string(jose.ES256)})
}

// Token returns a signed JWT for subject that is good for an hour.
func (i *Issuer) Token(subject string, claims Claims) string {
	now := time.Now()
	all := map[string]any{"iss": i.URL, "aud": Audience, "sub": subject, "iat": now.Unix(), "exp": now.Add(time.Hour).Unix()}
	maps.Copy(all, claims)
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: i.key.Load()}, nil)
	if err != nil {
		i.t.Fatal(err)
	}
	token, err := jwt.Signed(signer).Claims(all).Serialize()
	if err != nil {
		i.t.Fatal(err)
	}
	return token
}
