package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/ui"
)

const (
	modulePath  = "github.com/quorate-project/quorate"
	testVersion = "v0.0.1"
)

// runInstalled does the main job with a packaged server, outside the checkout.
func runInstalled(t *testing.T, program string) *server {
	t.Helper()
	wantText(t, succeed(t, exec.Command(program, "--version")), testVersion)
	cmd := command(t, embeddedIn(t.TempDir()))
	cmd.Path = program
	s := start(t, cmd)
	runTour(t, s)
	return s
}

func TestArchive(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	succeed(t, exec.Command(repoRoot+"/scripts/dist.sh", testVersion, dir, runtime.GOOS+"/"+runtime.GOARCH))
	name := fmt.Sprintf("quorate_%s_%s_%s", testVersion, runtime.GOOS, runtime.GOARCH)
	archive := name + ".tar.gz"
	wantText(t, readFile(t, dir, "SHA256SUMS"), fmt.Sprintf("%x  %s", sha256.Sum256([]byte(readFile(t, dir, archive))), archive))
	succeed(t, exec.Command("tar", "-xzf", filepath.Join(dir, archive), "-C", dir))

	wantText(t, succeed(t, exec.Command(filepath.Join(dir, name, "quorate"), "--version")), testVersion)
	s := runInstalled(t, filepath.Join(dir, name, "quorate-server"))
	if inside := strings.Contains(s.get(t, "/"), "/assets/") && strings.Contains(s.get(t, "/graphiql"), "/graphiql/assets/"); inside != ui.Built() {
		t.Errorf("the web assets are built: %v, but in the archive: %v", ui.Built(), inside)
	}
}

// TestGoInstall installs what git would commit from this tree. Nothing leaves the machine:
// the module comes from a local repository, and its dependencies from the module cache.
func TestGoInstall(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	repository := filepath.Join(dir, "quorate.git")
	gitEnv := []string{"GIT_CONFIG_GLOBAL=" + filepath.Join(dir, "gitconfig"), "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file"}
	git := func(args ...string) {
		cmd := exec.Command("git", args...)
		cmd.Dir, cmd.Env = repoRoot, gitEnv
		succeed(t, cmd)
	}
	git("config", "--global", "user.name", "Test")
	git("config", "--global", "user.email", "test@example.com")
	git("config", "--global", "url.file://"+repository+".insteadOf", "https://"+modulePath)
	git("init", "--bare", repository)
	for _, args := range [][]string{{"add", "--all"}, {"commit", "--message", "Release"}, {"tag", testVersion}} {
		git(append([]string{"--git-dir", repository, "--work-tree", "."}, args...)...)
	}

	cache := succeed(t, exec.Command("go", "env", "GOMODCACHE"))
	// The flags are those of `make build`, whose compiled packages this reuses.
	install := exec.Command("go", "install", "-trimpath", "-modcacherw", modulePath+"/cmd/server@"+testVersion)
	install.Dir = dir
	install.Env = append(append(os.Environ(), gitEnv...), "CGO_ENABLED=0", "GOBIN="+dir, "GOMODCACHE="+filepath.Join(dir, "modules"),
		"GOPROXY=file://"+filepath.Join(cache, "cache", "download"), "GONOPROXY="+modulePath, "GOSUMDB=off")
	succeed(t, install)

	s := runInstalled(t, filepath.Join(dir, "server"))
	wantText(t, s.get(t, "/"), "built without the console")
	wantText(t, s.get(t, "/graphiql"), "GraphiQL")
}
