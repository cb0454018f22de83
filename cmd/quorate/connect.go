package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/runner"
)

// server is where to send requests, and as whom.
type server struct{ url, token string }

func (c *cli) connect() (err error) {
	if c.server, err = findServer(c.url); err == nil {
		c.api, err = c.clientFor(c.server.token)
	}
	return err
}

func (c *cli) clientFor(token string) (*client.Client, error) {
	return client.New(c.server.url, token, client.WithLogger(c.log))
}

// findServer takes what the flag and the environment leave out from the local server's data directory.
// That server's admin token goes to no other URL, and never stands in for a token that was meant to be given.
func findServer(flagURL string) (server, error) {
	dir := dataDir()
	localURL := baseURL(readLine(dir, "server-url"))
	token, given := os.LookupEnv("QUORATE_TOKEN")
	found := server{url: baseURL(cmp.Or(flagURL, os.Getenv("QUORATE_URL"), localURL)), token: strings.TrimSpace(token)}
	switch {
	case found.url == "":
		return found, fmt.Errorf("no server is running from %s; start quorate-server, or set QUORATE_URL and QUORATE_TOKEN", dir)
	case found.token != "":
		return found, nil
	case given:
		return found, errors.New("QUORATE_TOKEN is empty; set it to a token, or unset it to act as the local server's admin")
	case os.Getenv(runner.TaskFileVariable) != "":
		return found, errors.New("a worker's command gets no token; give it one of its own in QUORATE_TOKEN")
	case found.url != localURL:
		return found, errors.New("set QUORATE_TOKEN to a token of that server")
	}
	if found.token = readLine(dir, "admin-token"); found.token == "" {
		return found, fmt.Errorf("cannot read %s; set QUORATE_TOKEN", filepath.Join(dir, "admin-token"))
	}
	return found, nil
}

// dataDir is where the server keeps its embedded database.
func dataDir() string {
	home, _ := os.UserHomeDir()
	switch dir := os.Getenv("QUORATE_DATA_DIR"); {
	case dir != "":
		return dir
	case os.Geteuid() == 0:
		return "/var/lib/quorate"
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "quorate")
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "quorate")
}

// readLine returns a file's text, or nothing if it cannot be read.
func readLine(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return strings.TrimSpace(string(text))
}

func baseURL(address string) string {
	return strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(address), "/"), "/graphql")
}

// signInLink opens the console as the token's member.
func (s server) signInLink(secret string) string { return s.url + "/#token=" + url.QueryEscape(secret) }
