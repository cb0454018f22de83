package auth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

const (
	// keysMaxAge is how long a key that the issuer has withdrawn may still be trusted.
	// A new key is fetched as soon as a token names it.
	keysMaxAge = 5 * time.Minute
	// issuerTimeout leaves time within lookupTimeout to ask the directory.
	issuerTimeout = 3 * time.Second
)

// issuer verifies the JWTs of one OpenID Connect provider.
type issuer struct {
	config OIDCConfig
	client *http.Client
	now    func() time.Time

	discovering singleflight.Group
	discovered  atomic.Pointer[discovery]
	// newest holds when each subject's newest token was issued.
	newest *lru.Cache[string, time.Time]
}

type discovery struct {
	keys *oidc.RemoteKeySet
	at   time.Time
}

func newIssuer(config OIDCConfig) *issuer {
	config.Audience = cmp.Or(config.Audience, config.ClientID)
	config.Space = cmp.Or(config.Space, member.DefaultSpace)
	config.Access = cmp.Or(config.Access, member.AccessMember)
	newest, _ := lru.New[string, time.Time](cacheSize) // fails only for a size below 1
	client := &http.Client{Timeout: issuerTimeout, Transport: pacedTransport{rate.NewLimiter(2, 10)}}
	return &issuer{config: config, client: client, now: time.Now, newest: newest}
}

// looksLikeJWT reports whether credential is three parts, of which the first encodes a JSON object.
func looksLikeJWT(credential string) bool {
	return strings.HasPrefix(credential, "e") && strings.Count(credential, ".") == 2
}

// verify returns what a good JWT says of its bearer, and when it expires.
func (i *issuer) verify(ctx context.Context, jwt string) (member.Identity, time.Time, error) {
	found, err := i.discover(ctx)
	if err != nil {
		return member.Identity{}, time.Time{}, issuerUnreachable(err)
	}
	keys := &watchedKeys{keys: found.keys}
	// Access tokens may use an algorithm that the issuer does not list for ID tokens. None here is symmetric.
	algorithms := []string{
		oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512,
		oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA,
	}
	config := &oidc.Config{ClientID: i.config.Audience, SupportedSigningAlgs: algorithms, Now: i.now}
	token, err := oidc.NewVerifier(i.config.Issuer, keys, config).Verify(ctx, jwt)
	if keys.fetchErr != nil {
		return member.Identity{}, time.Time{}, issuerUnreachable(keys.fetchErr)
	}
	if late, ok := errors.AsType[*oidc.TokenExpiredError](err); ok {
		return member.Identity{}, time.Time{}, expired(late.Expiry)
	}
	if err != nil {
		return member.Identity{}, time.Time{}, fault.New(fault.Unauthenticated, "the JWT was refused: %.300s", strings.TrimPrefix(err.Error(), "oidc: "))
	}
	identity, err := i.identify(token)
	return identity, token.Expiry, err
}

// discover returns the issuer's keys. While the issuer is down, the last ones stay in use.
func (i *issuer) discover(ctx context.Context) (*discovery, error) {
	last := i.discovered.Load()
	if last != nil && i.now().Sub(last.at) < keysMaxAge {
		return last, nil
	}
	_, err, _ := i.discovering.Do("", func() (any, error) {
		found, err := i.fetch(oidc.ClientContext(ctx, i.client))
		if err != nil && last == nil {
			return nil, err
		}
		if err != nil {
			found = &discovery{keys: last.keys, at: i.now()}
		}
		i.discovered.Store(found)
		return found, nil
	})
	return i.discovered.Load(), err
}

func (i *issuer) fetch(ctx context.Context) (*discovery, error) {
	provider, err := oidc.NewProvider(ctx, i.config.Issuer)
	if err != nil {
		return nil, err
	}
	var metadata struct {
		KeysURL string `json:"jwks_uri"`
	}
	if err := provider.Claims(&metadata); err != nil {
		return nil, err
	}
	return &discovery{keys: oidc.NewRemoteKeySet(ctx, metadata.KeysURL), at: i.now()}, nil
}

func issuerUnreachable(cause error) *fault.Error {
	return unavailable("the sign-in provider's keys could not be fetched; try again", cause)
}

// watchedKeys tells a failed fetch from a bad signature, which the verifier reports alike.
type watchedKeys struct {
	keys     oidc.KeySet
	fetchErr error
}

func (w *watchedKeys) VerifySignature(ctx context.Context, jwt string) ([]byte, error) {
	payload, err := w.keys.VerifySignature(ctx, jwt)
	w.fetchErr = errors.Unwrap(err) // the key set wraps nothing but the fetch's error
	return payload, err
}

// pacedTransport keeps forged tokens, each of which prompts a fetch of the keys, from flooding the issuer.
type pacedTransport struct{ limiter *rate.Limiter }

func (t pacedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.limiter.Wait(request.Context()); err != nil {
		return nil, err
	}
	return http.DefaultTransport.RoundTrip(request)
}
