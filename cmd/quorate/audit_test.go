package main

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/proof"
)

func TestAnExportedAuditLogVerifiesUntilItIsChanged(t *testing.T) {
	s := newShell(t)
	s.ok("member", "add", "ana")
	s.ok("member", "update", "ana", "--access", "editor", "--name", "Ana <\u202e\u2028&>")
	s.write("key.pem", s.ok("keys"))
	export := s.ok("audit")
	lines := slices.Collect(strings.Lines(export)) // A checkpoint, and entries 5 to 1.
	offline := s.with("QUORATE_URL", "QUORATE_TOKEN")
	log := decode[proof.Log](t, offline.feeding(export).ok("verify", "-", "--key", "key.pem", "--space", "default", "--json"))
	if log.Entries != 5 || len(lines) != 6 {
		t.Fatalf("verified %+v in %d lines", log, len(lines))
	}
	asPowerShellSaves, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(export, "\n", "\r\n"))
	s.check(err)
	offline.start("verify", s.write("audit.jsonl", asPowerShellSaves), "--key", "key.pem").exits(0, "5 entries", log.Head)

	without := func(i int) string { return strings.Join(slices.Delete(slices.Clone(lines), i, i+1), "") }
	for changed, want := range map[string]string{
		strings.Replace(export, `"access":"EDITOR"`, `"access":"VIEWER"`, 1): "entry 5: it was changed",
		strings.Replace(without(1), `"entries":5`, `"entries":4`, 1):         "the checkpoint: it was changed",
		without(0):                        "does not start with a signed checkpoint",
		without(1):                        "entry 5 was removed",
		without(3):                        "entry 3 was removed",
		without(5):                        "entry 1 was removed",
		export + lines[5]:                 "something follows",
		export[:len(export)-20]:           "entry 1: unexpected EOF",
		s.ok("audit", "--subject", "ana"): "the export was filtered",
	} {
		offline.feeding(changed).start("verify", "-", "--key", "key.pem").exits(exitFailed, want)
	}
	offline.start("verify", "audit.jsonl", "--key", "key.pem", "--space", "other").exits(exitFailed, `of the space "default"`)
	offline.start("verify", "audit.jsonl", "--key", "key.pem", "--step", "gate").exits(exitUsage, "--step does not apply")

	s.ok("token", "create", "ana")
	s.start("verify", "--audit", "--key", "key.pem", "--head", log.Head).exits(0, "6 entries")
	s.as("ana").start("verify", "--audit", "--key", "key.pem").exits(exitFailed, "FORBIDDEN")
	pgtest.SQL(t, s.server.DatabaseURL, "DELETE FROM audit_entry WHERE seq = 5")
	s.start("verify", "--audit", "--key", "key.pem").exits(exitFailed, "entry 5 was removed")
}

func TestAuditAsCSVKeepsTextAsText(t *testing.T) {
	s := newShell(t)
	s.ok("member", "add", "+1")
	s.as("+1").ok("token", "create")
	rows, err := csv.NewReader(strings.NewReader(s.ok("audit", "--csv", "--by", "+1"))).ReadAll()
	s.check(err)
	if len(rows) != 2 || rows[1][2] != "'+1" || rows[1][5] != "'+1 created a token for +1" {
		t.Errorf("got the rows %q", rows)
	}
	if got := s.ok("audit", "--limit", "2"); strings.Count(got, "\n") != 2 || strings.Contains(got, `"head"`) {
		t.Errorf("with a limit of 2, got %s", got)
	}
	s.start("audit", "--by", "nobody").exits(exitFailed, "NOT_FOUND")
	s.start("audit", "--subject", "nothing").exits(exitFailed, "no member or workflow")
}
