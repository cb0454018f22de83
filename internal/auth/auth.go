// Package auth turns a credential, a token or an OpenID Connect JWT, into a viewer.
package auth

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

const (
	// maxAge is how long a look-up is believed, counted from its start.
	maxAge        = 2 * time.Second
	lookupTimeout = 5 * time.Second
	cacheSize     = 20_000
)

// Directory knows the members. It refuses with UNAUTHENTICATED, or UNAVAILABLE when it cannot tell.
type Directory interface {
	ViewerByToken(ctx context.Context, secret string) (*member.Viewer, error)
	// ViewerByIdentity makes the member at first sight, and keeps their groups in step.
	ViewerByIdentity(ctx context.Context, identity member.Identity) (*member.Viewer, error)
}

// Authenticator checks credentials, and remembers the good ones for two seconds.
type Authenticator struct {
	directory Directory
	issuer    *issuer // nil when OpenID Connect is off
	now       func() time.Time

	mu      sync.Mutex
	lookups *simplelru.LRU[digest, *lookup]
	// started counts look-ups, and forgotten holds its value when each space last changed.
	started   uint64
	forgotten map[uuid.UUID]uint64
}

// digest keys the cache, so that it holds no secret and each entry has one size.
type digest = [sha256.Size]byte

// lookup is one question to the directory. Its viewer and err are set once done is closed.
type lookup struct {
	number  uint64
	started time.Time
	done    chan struct{}
	viewer  *member.Viewer
	err     error
}

// New returns an Authenticator. It does not call the issuer until the first JWT arrives.
func New(directory Directory, config OIDCConfig, log *slog.Logger) (a *Authenticator, err error) {
	lookups, _ := simplelru.NewLRU[digest, *lookup](cacheSize, nil) // fails only for a size below 1
	a = &Authenticator{directory: directory, now: time.Now, lookups: lookups, forgotten: map[uuid.UUID]uint64{}}
	if config.Issuer != "" {
		a.issuer, err = newIssuer(config, log)
	}
	return a, err
}

// Authenticate returns who the credential stands for. Callers with the same credential share one look-up.
func (a *Authenticator) Authenticate(ctx context.Context, credential string) (*member.Viewer, error) {
	key := sha256.Sum256([]byte(credential))
	for again := false; ; again = true {
		now := a.now()
		found, ready := a.join(ctx, key, credential, now)
		if !ready {
			select {
			case <-found.done:
			case <-ctx.Done():
				return nil, unavailable("the request ended before its token was checked", ctx.Err())
			}
			if found.err != nil {
				return nil, found.err
			}
			// A look-up that was already under way may have missed a change. The next one cannot.
			if !again && a.overtaken(found) {
				continue
			}
		}
		if expiry := found.viewer.ExpiresAt; !expiry.IsZero() && !now.Before(expiry) {
			return nil, expired(expiry)
		}
		return found.viewer, nil
	}
}

// Forget drops what is remembered of a space, because its members or tokens have changed.
func (a *Authenticator) Forget(spaceID uuid.UUID) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.forgotten[spaceID] = a.started
}

// join returns a look-up that is fresh (and so ready), under way, or new.
func (a *Authenticator) join(ctx context.Context, key digest, credential string, now time.Time) (found *lookup, ready bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if found, ok := a.lookups.Get(key); ok {
		if found.viewer == nil {
			return found, false
		}
		if now.Sub(found.started) < maxAge && !found.viewer.HasLapsed(now) && found.number > a.forgotten[found.viewer.SpaceID] {
			return found, true
		}
	}
	a.started++
	found = &lookup{number: a.started, started: now, done: make(chan struct{})}
	a.lookups.Add(key, found)
	// The look-up outlives its first caller, whose leaving must not fail the others.
	go a.finish(context.WithoutCancel(ctx), key, credential, found)
	return found, false
}

func (a *Authenticator) overtaken(found *lookup) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return found.number <= a.forgotten[found.viewer.SpaceID]
}

func (a *Authenticator) finish(ctx context.Context, key digest, credential string, pending *lookup) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	viewer, err := a.resolve(ctx, credential)
	if ctx.Err() != nil && fault.CodeOf(err) == fault.Internal {
		err = unavailable("the token could not be checked in time; try again", err)
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	if err != nil {
		pending.err = err
		a.lookups.Remove(key)
	} else {
		pending.viewer = viewer
	}
	close(pending.done)
}

func (a *Authenticator) resolve(ctx context.Context, credential string) (viewer *member.Viewer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic while checking a credential: %v\n%s", cause, debug.Stack())
		}
	}()
	if a.issuer == nil || !looksLikeJWT(credential) {
		return a.directory.ViewerByToken(ctx, credential)
	}
	identity, expiry, err := a.issuer.verify(ctx, credential)
	if err != nil {
		// The admin token may be any text, even one shaped like a JWT.
		if viewer, tokenErr := a.directory.ViewerByToken(ctx, credential); tokenErr == nil {
			return viewer, nil
		}
		return nil, err
	}
	if viewer, err = a.directory.ViewerByIdentity(ctx, identity); err != nil {
		return nil, err
	}
	expiring := *viewer
	expiring.ExpiresAt = expiry
	return &expiring, nil
}

func expired(at time.Time) *fault.Error {
	return fault.New(fault.Unauthenticated, "the token expired at %s; sign in again or use a new one", at.UTC().Format(time.RFC3339))
}

func unavailable(message string, cause error) *fault.Error {
	return &fault.Error{Code: fault.Unavailable, Message: message, Cause: cause}
}
