package ui

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func assets() fstest.MapFS {
	return fstest.MapFS{
		"index.html":       {Data: []byte("page __CSP_NONCE__")},
		"icon.svg":         {Data: []byte("icon")},
		"assets/app-1a.js": {Data: []byte("script")},
	}
}

func request(handler http.Handler, method, path string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(method, path, nil))
	return answer
}

func TestRoutes(t *testing.T) {
	withConsole, withGraphiQL := console(assets(), nil), graphiQL(assets())
	for _, c := range []struct {
		handler      http.Handler
		method, path string
		status       int
		body, cache  string
	}{
		{withConsole, "GET", "/", 200, "page", "no-store"},
		{withConsole, "GET", "/index.html", 200, "page", "no-store"},
		{withConsole, "GET", "/workflows/release.v2", 200, "page", "no-store"},
		{withConsole, "GET", "/icon.svg", 200, "icon", "no-cache"},
		{withConsole, "GET", "/assets/app-1a.js", 200, "script", "immutable"},
		{withConsole, "GET", "/assets/gone.js", 404, "not found", ""},
		{withConsole, "GET", "/assets/", 404, "not found", ""},
		{withConsole, "POST", "/", 405, "/graphql", ""},
		{withGraphiQL, "GET", "/graphiql", 200, "page", "no-store"},
		{withGraphiQL, "GET", "/graphiql/", 200, "page", "no-store"},
		{withGraphiQL, "GET", "/graphiql/assets/app-1a.js", 200, "script", "immutable"},
		{console(fstest.MapFS{}, nil), "GET", "/", 200, "make build", "no-store"},
		{graphiQL(fstest.MapFS{}), "GET", "/graphiql", 200, "GraphiQL", ""},
	} {
		answer := request(c.handler, c.method, c.path)
		cache := answer.Header().Get("Cache-Control")
		if answer.Code != c.status || !strings.Contains(answer.Body.String(), c.body) || !strings.Contains(cache, c.cache) {
			t.Errorf("%s %s: got %d %q %.80q, want %d %q %q", c.method, c.path, answer.Code, cache, answer.Body, c.status, c.cache, c.body)
		}
	}
}

func TestConsolePolicy(t *testing.T) {
	handler := console(assets(), []string{"https://id.example/realm", "https://a.example;script-src", "*", ""})
	first, second := request(handler, "GET", "/"), request(handler, "GET", "/")
	if first.Body.String() == second.Body.String() {
		t.Errorf("two pages share a nonce: %s", first.Body)
	}
	nonce := strings.TrimPrefix(first.Body.String(), "page ")
	policy := first.Header().Get("Content-Security-Policy")
	want := "style-src 'self' 'nonce-" + nonce + "'; connect-src 'self' https://id.example"
	if !strings.HasSuffix(policy, want) || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q; want it to end in %q and allow nothing unsafe", policy, want)
	}
}
