package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// barePath returns a folder with the programs that make and its scripts use, no package manager,
// and a stand-in for Node.js that reports a version.
func barePath(t *testing.T, nodeVersion string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"bash", "dirname", "env", "find", "go", "id", "make", "printf"} {
		path, err := exec.LookPath(name)
		must(t, err)
		must(t, os.Symlink(path, filepath.Join(dir, name)))
	}
	for _, name := range []string{"node", "npm"} {
		succeed(t, exec.Command("sh", "-c", `printf '#!/bin/sh\necho %s\n' "$1" >"$2" && chmod +x "$2"`, "-", nodeVersion, filepath.Join(dir, name)))
	}
	return dir
}

func TestSetUpAcceptsOnlyANodeThatCanBuild(t *testing.T) {
	t.Parallel()
	for version, want := range map[string]bool{
		"v18.19.0": false, "v20.18.3": false, "v20.19.0": true, "v21.7.3": false, "v22.11.0": false, "v22.12.0": true, "v24.0.0": true,
	} {
		cmd := exec.Command(repoRoot+"/scripts/setup.sh", "node")
		cmd.Env = []string{"PATH=" + barePath(t, version)}
		if said, err := cmd.CombinedOutput(); (err == nil) != want {
			t.Errorf("Node.js %s: accepted is %v, want %v\n%s", version, err == nil, want, said)
		}
	}
}

func TestMakeRunReachesTheAPIWithNoUsableNode(t *testing.T) {
	t.Parallel()
	checkout := t.TempDir()
	files := exec.Command("git", "ls-files", "--cached", "--others", "--exclude-standard", "-z")
	files.Dir = repoRoot
	for name := range strings.SplitSeq(strings.TrimSuffix(succeed(t, files), "\x00"), "\x00") {
		if content, err := os.ReadFile(filepath.Join(repoRoot, name)); err == nil { // A deleted file is listed until that is committed.
			must(t, os.MkdirAll(filepath.Join(checkout, filepath.Dir(name)), 0o755))
			must(t, os.WriteFile(filepath.Join(checkout, name), content, 0o755))
		}
	}
	build := exec.Command("make", "runnable")
	build.Dir, build.Env = checkout, append(os.Environ(), "PATH="+barePath(t, "v18.19.0"), "QUORATE_PG_BIN="+pgBin(t), "MAKEFLAGS=")
	said, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	wantText(t, string(said), "v18.19.0", "install Node.js 22.12 or later")

	cmd := command(t, embeddedIn(t.TempDir()))
	cmd.Path = filepath.Join(checkout, "bin/quorate-server")
	s := start(t, cmd)
	wantText(t, s.post(t, s.token, whoAmI), `"admin"`)
}
