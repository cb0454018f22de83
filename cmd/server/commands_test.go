package main

import (
	"path/filepath"
	"testing"

	"github.com/quorate-project/quorate/internal/pgtest"
)

func TestBackupRestoreAndTheWayOut(t *testing.T) {
	t.Parallel()
	original := embeddedIn(t.TempDir())
	live, resting := filepath.Join(t.TempDir(), "live.dump"), filepath.Join(t.TempDir(), "resting.dump")
	refuse(t, command(t, original, "backup", live), "there is no database")

	s := start(t, command(t, original))
	runTour(t, s)
	succeed(t, command(t, original, "backup", live))
	refuse(t, command(t, original, "restore", live), "never replaces data")
	s.stop(t)
	succeed(t, command(t, original, "backup", resting))

	for file, env := range map[string][]string{live: embeddedIn(t.TempDir()), resting: externalAt(pgtest.AsOwner(t, pgtest.NewEmptyDatabase(t)) + "&search_path=quorate")} {
		succeed(t, command(t, env, "restore", file))
		restored := start(t, command(t, env))
		wantTourKept(t, restored, s.token)
		wantText(t, restored.post(t, s.token, operation{Query: `mutation { startRun(input: {workflowId: "release-notes"}) { run { status } } }`}), "RUNNING")
	}
}

func TestAdminTokenIsReplaced(t *testing.T) {
	t.Parallel()
	env := embeddedIn(t.TempDir())
	s := start(t, command(t, env))
	whileRunning := succeed(t, command(t, env, "admin-token"))
	wantText(t, s.post(t, whileRunning, whoAmI), `"admin"`)
	refuse(t, command(t, env, "admin-token", "--space=nowhere"), "nowhere")
	s.stop(t)

	whileStopped := succeed(t, command(t, env, "admin-token"))
	s = start(t, command(t, env))
	if s.token != whileStopped {
		t.Errorf("the link has the token %q, want the new %q", s.token, whileStopped)
	}
	wantText(t, s.post(t, whileStopped, whoAmI), `"admin"`)
	wantText(t, s.post(t, whileRunning, whoAmI), "UNAUTHENTICATED")
}

func TestMigrateAsAStepOfItsOwn(t *testing.T) {
	t.Parallel()
	env := externalAt(pgtest.AsOwner(t, pgtest.NewEmptyDatabase(t)), "QUORATE_SKIP_MIGRATIONS=true")
	refuse(t, command(t, env), "migrate")
	for range 2 {
		succeed(t, command(t, env, "migrate"))
	}
	s := start(t, command(t, env))
	wantText(t, s.post(t, s.token, whoAmI), `"admin"`)
}
