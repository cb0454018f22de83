package auth

import (
	"context"
	"crypto"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
)

const (
	// keysMaxAge is how long a key that the issuer has withdrawn may still be trusted, while the issuer is up.
	// A new key is fetched as soon as a token needs it.
	keysMaxAge = 5 * time.Minute
	// keysRetryGap is how long the last keys are used without another try, after a fetch has failed.
	keysRetryGap   = time.Minute
	maxKeySetBytes = 1 << 20
)

// metadata is what the server uses of an issuer's discovery document.
type metadata struct {
	KeysURL     string   `json:"jwks_uri"`
	TokenURL    string   `json:"token_endpoint"`
	AuthMethods []string `json:"token_endpoint_auth_methods_supported"`
}

// published is what the issuer last said of itself.
type published struct {
	metadata
	keys    oidc.StaticKeySet
	staleAt time.Time
}

// current returns the issuer's metadata and keys. It fails only if they have never been fetched.
func (i *issuer) current(ctx context.Context) (*published, error) {
	last := i.published.Load()
	if last != nil && i.now().Before(last.staleAt) {
		return last, nil
	}
	err := i.refresh(ctx)
	if last = i.published.Load(); last == nil {
		return nil, err
	}
	return last, nil
}

// refresh fetches the metadata and keys. Whichever of them cannot be fetched, the last one stays in use.
func (i *issuer) refresh(ctx context.Context) error {
	_, err, _ := i.refreshing.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), issuerTimeout)
		defer cancel()
		// Forged tokens each prompt a refresh, and must not flood the issuer.
		if err := i.refreshes.Wait(ctx); err != nil {
			return nil, err
		}
		var next published
		last := i.published.Load()
		if last != nil {
			next = *last
		}
		found, err := i.discover(ctx)
		if err == nil {
			next.metadata = found
		} else if last == nil {
			return nil, err
		}
		keys, err := i.fetchKeys(ctx, next.KeysURL)
		switch {
		case err == nil:
			next.keys.PublicKeys, next.staleAt = keys, i.now().Add(keysMaxAge)
		case last == nil:
			return nil, err
		default:
			next.staleAt = i.now().Add(keysRetryGap)
			i.keysLog.Do(func() {
				i.log.WarnContext(ctx, "the issuer's keys could not be fetched, so the last ones stay in use", "error", err)
			})
		}
		i.published.Store(&next)
		return nil, err
	})
	return err
}

func (i *issuer) discover(ctx context.Context) (found metadata, err error) {
	ctx, cancel := context.WithTimeout(ctx, issuerTimeout*2/3) // A hanging document leaves time to ask for the keys.
	defer cancel()
	provider, err := oidc.NewProvider(ctx, i.config.Issuer)
	if err == nil {
		err = provider.Claims(&found)
	}
	return found, err
}

// fetchKeys passes over a key of a type that it does not know, as RFC 7517 asks.
func (i *issuer) fetchKeys(ctx context.Context, url string) (keys []crypto.PublicKey, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Cache-Control", "no-cache")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", url, response.Status)
	}
	var set struct{ Keys []json.RawMessage }
	if err := json.NewDecoder(io.LimitReader(response.Body, maxKeySetBytes)).Decode(&set); err != nil {
		return nil, fmt.Errorf("%s is not a key set: %w", url, err)
	}
	for _, text := range set.Keys {
		var key jose.JSONWebKey
		if json.Unmarshal(text, &key) == nil && key.IsPublic() && key.Use != "enc" {
			keys = append(keys, key.Key)
		}
	}
	if len(keys) == 0 {
		return nil, errors.New(url + " lists no signing key")
	}
	return keys, nil
}

// keyCheck verifies one JWT's signature. It keeps the error of a failed fetch,
// which the verifier would otherwise report in the same way as a bad signature.
type keyCheck struct {
	issuer   *issuer
	fetchErr error
}

// VerifySignature implements oidc.KeySet.
func (k *keyCheck) VerifySignature(ctx context.Context, jwt string) ([]byte, error) {
	before := k.issuer.published.Load()
	known, err := k.issuer.current(ctx)
	if k.fetchErr = err; err != nil {
		return nil, err
	}
	payload, err := known.keys.VerifySignature(ctx, jwt)
	if err == nil || before == nil {
		return payload, err
	}
	// The issuer may have a new key.
	if k.fetchErr = k.issuer.refresh(ctx); k.fetchErr != nil {
		return nil, k.fetchErr
	}
	return k.issuer.published.Load().keys.VerifySignature(ctx, jwt)
}
