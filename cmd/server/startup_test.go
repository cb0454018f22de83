package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/pgtest"
)

const givenToken = "a-token-that-the-operator-chose-0123456789"

var whoAmI = operation{Query: `{ viewer { member { handle } } }`}

func postmaster(t *testing.T, dir string) int {
	t.Helper()
	line, _, _ := strings.Cut(readFile(t, dir, "postgres/postmaster.pid"), "\n")
	pid, err := strconv.Atoi(line)
	must(t, err)
	return pid
}

func TestDataSurvivesEveryKill(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := start(t, command(t, embeddedIn(dir)))
	token := s.token
	runTour(t, s)

	s.kill(t) // PostgreSQL is still shutting down as the next server starts
	s = start(t, command(t, embeddedIn(dir)))
	wantTourKept(t, s, token)

	pid := postmaster(t, dir)
	must(t, s.cmd.Process.Signal(syscall.SIGSTOP)) // so that it cannot restart PostgreSQL
	must(t, syscall.Kill(pid, syscall.SIGKILL))
	s.kill(t)
	s = start(t, command(t, embeddedIn(dir)))
	wantTourKept(t, s, token)
	if s.token != token {
		t.Errorf("the link's token changed from %q to %q", token, s.token)
	}

	must(t, syscall.Kill(postmaster(t, dir), syscall.SIGKILL)) // the server brings it back
	for deadline := time.Now().Add(patience); !strings.Contains(s.post(t, token, operation{Query: `mutation { createToken(input: {}) { secret } }`}), `"secret"`); {
		if time.Now().After(deadline) {
			t.Fatal("the server did not restart PostgreSQL")
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func TestOrdinaryUserNeedsNoSettings(t *testing.T) {
	t.Parallel()
	home, err := os.MkdirTemp("/tmp", "quorate-home-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	cmd := command(t, []string{"HOME=" + home, "QUORATE_PG_BIN=" + pgBin(t)})
	if os.Geteuid() == 0 {
		const ordinary = 65534
		program := readFile(t, cmd.Path)
		cmd.Path = filepath.Join(home, "quorate-server")
		syscall.ForkLock.RLock() // a child that inherited the open file would make it "text file busy"
		err = os.WriteFile(cmd.Path, []byte(program), 0o755)
		syscall.ForkLock.RUnlock()
		must(t, errors.Join(err, os.Chown(home, ordinary, ordinary)))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: ordinary, Gid: ordinary}}
	}
	s := start(t, cmd)
	wantText(t, s.post(t, s.token, whoAmI), `"admin"`)

	notes, err := filepath.Glob(filepath.Join(home, "*/*/quorate", adminTokenNote))
	if err != nil || len(notes) != 1 {
		t.Fatalf("found %v (%v), want one admin-token under the home folder", notes, err)
	}
	dir := filepath.Dir(notes[0])
	info, err := os.Stat(notes[0])
	must(t, err)
	if info.Mode() != 0o600 || readFile(t, notes[0]) != s.token+"\n" || readFile(t, dir, serverURLNote) != s.url+"\n" {
		t.Errorf("the notes in %s do not match the link, or the token's mode %v is not 0600", dir, info.Mode())
	}

	must(t, s.cmd.Process.Signal(os.Interrupt))
	must(t, s.cmd.Wait())
	for _, gone := range []string{serverURLNote, "postgres/postmaster.pid"} {
		if _, err := os.Stat(filepath.Join(dir, gone)); err == nil {
			t.Errorf("%s outlived a clean stop", gone)
		}
	}
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	t.Parallel()
	dir, other := t.TempDir(), t.TempDir()
	s := start(t, command(t, embeddedIn(dir)))
	refuse(t, command(t, embeddedIn(dir)), "in use", strconv.Itoa(s.cmd.Process.Pid), "QUORATE_DATA_DIR")
	refuse(t, command(t, embeddedIn(other), "--addr", strings.TrimPrefix(s.url, "http://")), "in use", "QUORATE_ADDR")
	refuse(t, command(t, embeddedIn(other, "QUORATE_PG_BIN="+other)), "PostgreSQL 15 or later", "apt-get install")
	refuse(t, command(t, embeddedIn(other), "--tls-cert=/no/cert", "--tls-key=/no/key"), "tls-cert", "/no/cert")
	refuse(t, command(t, embeddedIn(other), "serve"), "unknown command")
	wantText(t, readFile(t, dir, serverURLNote), s.url)
	wantText(t, s.post(t, s.token, whoAmI), `"admin"`)
	s.stop(t)

	version := filepath.Join(dir, "postgres/PG_VERSION")
	written := readFile(t, version)
	must(t, os.WriteFile(version, []byte("99\n"), 0o600))
	refuse(t, command(t, embeddedIn(dir)), "PostgreSQL 99", "Nothing was changed")
	must(t, os.WriteFile(version, []byte(written), 0o600))
	wantText(t, start(t, command(t, embeddedIn(dir))).post(t, s.token, whoAmI), `"admin"`)
}

func TestSecretsStayOutOfTheLog(t *testing.T) {
	t.Parallel()
	env := externalAt(pgtest.NewEmptyDatabase(t)+"&password=hunter2", "QUORATE_LOG_FORMAT=json", "QUORATE_LOG_LEVEL=debug")
	first := start(t, command(t, env))
	wantText(t, first.post(t, first.token, whoAmI), `"admin"`)
	second := start(t, command(t, env))
	given := start(t, command(t, env, "--admin-token", givenToken))
	wantText(t, given.post(t, givenToken, whoAmI), `"admin"`)

	if printed := second.printed + given.printed; strings.Contains(printed, "token=") {
		t.Errorf("only the first start may show a token, but later ones printed:\n%s", printed)
	}
	for _, s := range []*server{first, second, given} {
		s.stop(t)
		for line := range strings.Lines(s.log.String()) {
			if !json.Valid([]byte(line)) || strings.Contains(line, first.token) || strings.Contains(line, givenToken) || strings.Contains(line, "hunter2") {
				t.Errorf("this log line is not JSON, or holds a secret: %s", line)
			}
		}
	}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	// httptest has a certificate for 127.0.0.1, and a client that trusts it.
	donor := httptest.NewUnstartedServer(nil)
	donor.EnableHTTP2 = true
	donor.StartTLS()
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	must(t, err)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(certFile, certificate, 0o600))
	must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))

	s := start(t, command(t, externalAt(pgtest.NewDatabase(t)), "--tls-cert", certFile, "--tls-key", keyFile))
	s.client = donor.Client()
	runTour(t, s)

	// A half-written renewal is passed over, and a whole one is served.
	config := &tls.Config{RootCAs: s.client.Transport.(*http.Transport).TLSClientConfig.RootCAs}
	for i, renewal := range [][]byte{certificate[:40], append(certificate, certificate...)} {
		must(t, os.WriteFile(certFile, renewal, 0o600))
		must(t, os.Chtimes(certFile, time.Time{}, time.Now().Add(time.Duration(i+1)*time.Hour)))
		conn, err := tls.Dial("tcp", strings.TrimPrefix(s.url, "https://"), config)
		must(t, err)
		if got := len(conn.ConnectionState().PeerCertificates); got != i+1 {
			t.Errorf("got a chain of %d certificates, want %d", got, i+1)
		}
		must(t, conn.Close())
	}
}

func TestRiskySettingsAreLogged(t *testing.T) {
	t.Parallel()
	s := start(t, command(t, externalAt(pgtest.NewDatabase(t)+"&synchronous_commit=off")))
	s.stop(t)
	wantText(t, s.log.String(), "fsync off", "synchronous_commit off")
}
