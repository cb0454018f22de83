package auth

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/time/rate"
)

const (
	maxGrantBytes   = 64 << 10
	exchangeTimeout = 10 * time.Second
	// exchangesPerSecond bounds what callers with no credential can make the server send to the issuer.
	exchangesPerSecond = 50
)

// TokenEndpoint returns a stand-in for the issuer's token endpoint, or nil if the console's client has no secret.
// The console posts its code or refresh token there, and the server adds the secret, which never reaches a browser.
//
// Anyone can call it, so it gives no more than a public client could get: it takes only
// a code with its PKCE verifier or a refresh token, and hands back no access token.
func (a *Authenticator) TokenEndpoint() http.Handler {
	if a.issuer == nil || a.issuer.config.ClientSecret == "" {
		return nil
	}
	return &tokenEndpoint{a.issuer, rate.NewLimiter(exchangesPerSecond, exchangesPerSecond), rate.Sometimes{Interval: time.Second}}
}

type tokenEndpoint struct {
	issuer     *issuer
	pace       *rate.Limiter
	failureLog rate.Sometimes
}

// grantAnswer is the answer of an OAuth token endpoint, as far as the console reads it.
type grantAnswer struct {
	IDToken      string `json:"id_token,omitempty"`
	RefreshToken string `json:"refresh_token,omitempty"`
	Error        string `json:"error,omitempty"`
	Description  string `json:"error_description,omitempty"`
}

func (e *tokenEndpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxGrantBytes)
	status, answer := e.answer(r)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer)
}

func (e *tokenEndpoint) answer(r *http.Request) (int, grantAnswer) {
	if r.ParseForm() != nil || !isConsoleGrant(r.PostForm) {
		return http.StatusBadRequest, grantAnswer{Error: "invalid_request", Description: "post a form of at most 64 KiB, with a code and its code_verifier or with a refresh_token"}
	}
	if !e.pace.Allow() {
		return http.StatusTooManyRequests, grantAnswer{Error: "temporarily_unavailable"}
	}
	ctx, cancel := context.WithTimeout(r.Context(), exchangeTimeout)
	defer cancel()
	token, err := e.redeem(ctx, r.PostForm)
	if err == nil {
		idToken, _ := token.Extra("id_token").(string)
		return http.StatusOK, grantAnswer{IDToken: idToken, RefreshToken: token.RefreshToken}
	}
	// The issuer's own words go only to the log, since they may quote the request.
	e.failureLog.Do(func() { e.issuer.log.WarnContext(ctx, "the issuer gave the console no token", "error", err) })
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode != "" {
		return http.StatusBadRequest, grantAnswer{Error: refusal.ErrorCode}
	}
	return http.StatusBadGateway, grantAnswer{Error: "temporarily_unavailable"}
}

func isConsoleGrant(form url.Values) bool {
	switch form.Get("grant_type") {
	case "authorization_code":
		return form.Get("code") != "" && form.Get("code_verifier") != ""
	case "refresh_token":
		return form.Get("refresh_token") != ""
	}
	return false
}

func (e *tokenEndpoint) redeem(ctx context.Context, form url.Values) (*oauth2.Token, error) {
	known, err := e.issuer.current(ctx)
	if err != nil {
		return nil, err
	}
	client := oauth2.Config{
		ClientID: e.issuer.config.ClientID, ClientSecret: e.issuer.config.ClientSecret, RedirectURL: form.Get("redirect_uri"),
		Endpoint: oauth2.Endpoint{TokenURL: known.TokenURL, AuthStyle: oauth2.AuthStyleInHeader},
	}
	if slices.Contains(known.AuthMethods, "client_secret_post") && !slices.Contains(known.AuthMethods, "client_secret_basic") {
		client.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	if form.Get("grant_type") == "refresh_token" {
		return client.TokenSource(ctx, &oauth2.Token{RefreshToken: form.Get("refresh_token")}).Token()
	}
	return client.Exchange(ctx, form.Get("code"), oauth2.VerifierOption(form.Get("code_verifier")))
}
