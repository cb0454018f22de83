package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/proof"
)

var signing = operation{Query: `{ signingKeys { id current } auditLog(first: 1) { nodes { action envelope } } }`}

func TestTheEmbeddedDefaultKeepsAKeyOutsideItsDatabase(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	keysAfterStart := func() string {
		s := start(t, command(t, embeddedIn(dir)))
		defer s.stop(t)
		return gjson.Get(s.post(t, s.token, signing), "data.signingKeys.#.current").Raw
	}
	wantText(t, keysAfterStart(), "[true]")
	file := filepath.Join(dir, signingKeyNote)
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o600 {
		t.Fatalf("the key's file is %v (%v), want one that only its owner reads", info, err)
	}
	wantText(t, keysAfterStart(), "[true]")
	must(t, os.Remove(file))
	wantText(t, keysAfterStart(), "[true,false]")
}

func TestAnExternalDatabaseSignsOnlyWithAGivenKey(t *testing.T) {
	t.Parallel()
	url := pgtest.NewDatabase(t)
	s := start(t, command(t, externalAt(url)))
	wantText(t, s.post(t, s.token, signing), `"signingKeys":[]`, `"envelope":null`)
	s.stop(t)
	wantText(t, s.log.String(), "there is no signing-key")

	key, err := proof.GenerateKey()
	must(t, err)
	file := filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(file, key, 0o600))
	env := externalAt(url, "QUORATE_SIGNING_KEY="+file)
	token := succeed(t, command(t, env, "admin-token"))
	wantText(t, start(t, command(t, env)).post(t, token, signing), `"current":true`, `"action":"replaceAdminToken","envelope":"{`)

	refuse(t, command(t, env, "--signing-key", file+".absent"), "signing-key", "no such file")
	refuse(t, command(t, env, "--signing-key", os.DevNull), "no key in PEM", "openssl genpkey")
	said, _ := command(t, externalAt(url, "QUORATE_SIGNING_KEY="+string(key))).CombinedOutput()
	if secret := strings.Split(string(key), "\n")[1]; !strings.Contains(string(said), "not the key itself") || strings.Contains(string(said), secret) {
		t.Errorf("given the key itself, it said: %s", said)
	}
}
