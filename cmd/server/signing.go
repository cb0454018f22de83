package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/quorate-project/quorate/proof"
)

// signingKeyNote is the embedded default's key, beside the database and never in it.
const signingKeyNote = "signing-key.pem"

// loadSigner reads the signing key. With none given, the embedded database has its own, which is made
// if it is missing, and an external one has none. The data directory must exist by now.
func loadSigner(s *settings) (*proof.Signer, error) {
	path := s.signingKey
	if path == "" && !s.embedded() {
		s.Logger.Warn("there is no signing-key, so reviews get no receipts and the audit log is not signed; " +
			"make one with `openssl genpkey -algorithm ed25519 -out signing-key.pem`")
		return nil, nil
	}
	if path == "" {
		path = filepath.Join(s.dataDir, signingKeyNote)
		if err := makeKeyIfMissing(s.dataDir); err != nil {
			return nil, fmt.Errorf("make %s: %w", path, err)
		}
	}
	text, err := os.ReadFile(path)
	if strings.Contains(path, "-----BEGIN") {
		return nil, errors.New("signing-key: give the name of a PEM file, and not the key itself") // err would repeat the key
	} else if err != nil {
		return nil, fmt.Errorf("signing-key: %w", err)
	}
	signer, err := proof.ParseSigner(text)
	if err != nil {
		return nil, fmt.Errorf("signing-key: cannot use %s: %w; `openssl genpkey -algorithm ed25519` makes a key", path, err)
	}
	return signer, nil
}

func makeKeyIfMissing(dir string) error {
	if _, err := os.Lstat(filepath.Join(dir, signingKeyNote)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	key, err := proof.GenerateKey()
	if err != nil {
		return err
	}
	return writeNote(dir, signingKeyNote, strings.TrimSpace(string(key)))
}
