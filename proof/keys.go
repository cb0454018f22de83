package proof

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

const publicBlock, privateBlock = "PUBLIC KEY", "PRIVATE KEY"

// Key is an Ed25519 public key.
type Key struct {
	// ID is the key's fingerprint, as `ssh-keygen -l` prints it.
	ID     string
	public ed25519.PublicKey
}

func newKey(public ed25519.PublicKey) Key {
	id, _ := dsse.SHA256KeyID(public) // It fails only for a key of another type or size.
	return Key{id, public}
}

// PEM returns the key as [ParseKeys] and other tools read it.
func (k Key) PEM() string {
	der, _ := x509.MarshalPKIXPublicKey(k.public) // It fails only for a key of an unknown type.
	return string(pem.EncodeToMemory(&pem.Block{Type: publicBlock, Bytes: der}))
}

// Keys are the keys that a verifier trusts. A signature by any one of them is valid.
type Keys []Key

// ParseKeys reads every key in PEM text. Of a private key it takes the public half.
func ParseKeys(text []byte) (keys Keys, err error) {
	parsed, err := parsePEM(text)
	for _, signer := range parsed {
		keys = append(keys, signer.Key)
	}
	return keys, err
}

// Signer is an Ed25519 private key. It is safe for concurrent use.
type Signer struct {
	Key
	private ed25519.PrivateKey
}

// GenerateKey returns a new private key in PEM, as `openssl genpkey -algorithm ed25519` does.
func GenerateKey() ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	der, err := x509.MarshalPKCS8PrivateKey(private)
	return pem.EncodeToMemory(&pem.Block{Type: privateBlock, Bytes: der}), err
}

// ParseSigner reads PEM text that holds one private key.
func ParseSigner(text []byte) (*Signer, error) {
	parsed, err := parsePEM(text)
	switch {
	case err != nil:
		return nil, err
	case len(parsed) > 1:
		return nil, fmt.Errorf("it holds %d keys, and only one can sign", len(parsed))
	case parsed[0].private == nil:
		return nil, errors.New("it holds a public key, and signing needs the private one")
	}
	return &parsed[0], nil
}

// parsePEM returns at least one key, or an error. A public key has no private half.
func parsePEM(text []byte) (keys []Signer, err error) {
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		var key any
		switch block.Type {
		case publicBlock:
			key, err = x509.ParsePKIXPublicKey(block.Bytes)
		case privateBlock:
			key, err = x509.ParsePKCS8PrivateKey(block.Bytes)
		default:
			return nil, fmt.Errorf("it holds a block %q, and not an unencrypted %s or a %s", block.Type, privateBlock, publicBlock)
		}
		if err != nil {
			return nil, fmt.Errorf("its %s is damaged: %w", block.Type, err)
		}
		switch key := key.(type) {
		case ed25519.PublicKey:
			keys = append(keys, Signer{Key: newKey(key)})
		case ed25519.PrivateKey:
			keys = append(keys, Signer{newKey(key.Public().(ed25519.PublicKey)), key})
		default:
			return nil, errors.New("it holds a key that is not Ed25519")
		}
	}
	if len(keys) == 0 {
		return nil, errors.New("it holds no key in PEM, which starts with a line of -----BEGIN")
	}
	return keys, nil
}

// dsseKey adapts a key to package dsse. Only one that has its private half may be asked to sign.
type dsseKey Signer

func (k dsseKey) KeyID() (string, error)   { return k.ID, nil }
func (k dsseKey) Public() crypto.PublicKey { return k.public }

func (k dsseKey) Sign(_ context.Context, message []byte) ([]byte, error) {
	return ed25519.Sign(k.private, message), nil
}

func (k dsseKey) Verify(_ context.Context, message, signature []byte) error {
	return ed25519.VerifyWithOptions(k.public, message, signature, &ed25519.Options{})
}
