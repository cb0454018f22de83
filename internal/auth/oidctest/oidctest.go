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
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// Audience is whom tokens are for, unless their claims say otherwise.
const Audience = "quorate"

// Claims are a token's contents. A nil value removes a default.
type Claims map[string]any

// Issuer serves discovery and one key.
type Issuer struct {
	URL string
	// Down makes every request fail.
	Down atomic.Bool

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
	case i.Down.Load():
		w.WriteHeader(http.StatusBadGateway)
	case r.URL.Path == "/.well-known/openid-configuration":
		answer = map[string]string{"issuer": "http://" + r.Host, "jwks_uri": "http://" + r.Host + "/keys"}
	case r.URL.Path == "/keys":
		answer = jose.JSONWebKeySet{Keys: []jose.JSONWebKey{i.key.Load().Public()}}
	}
	_ = json.NewEncoder(w).Encode(answer)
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
