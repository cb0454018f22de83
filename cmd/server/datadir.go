package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// The notes that the server keeps beside the embedded database, where the command line finds them.
const (
	adminTokenNote = "admin-token"
	serverURLNote  = "server-url"
)

func defaultDataDir() (string, error) {
	if os.Geteuid() == 0 {
		return "/var/lib/quorate", nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" && runtime.GOOS != "darwin" {
		return filepath.Join(dir, "quorate"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no place for the embedded database (%w); set QUORATE_DATA_DIR", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "quorate"), nil
	}
	return filepath.Join(home, ".local", "share", "quorate"), nil
}

// writeNote replaces a one-line file, whole or not at all, that only this user can read.
func writeNote(dir, name, line string) error {
	file, err := os.CreateTemp(dir, name+".unfinished-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = fmt.Fprintln(file, line)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(dir, name))
}

// readNote returns "" if there is none.
func readNote(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return strings.TrimSpace(string(text))
}
