package httpapi

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// caller is who sent a request: a viewer, or the reason why there is none.
// Introspection needs no viewer, so the reason waits until an operation does.
type caller struct {
	viewer *member.Viewer
	err    error
}

// identify checks the value of an Authorization header, which may be empty.
func (s *Server) identify(ctx context.Context, authorization string) caller {
	scheme, credential, _ := strings.Cut(strings.TrimSpace(authorization), " ")
	if credential = strings.TrimSpace(credential); credential == "" || !strings.EqualFold(scheme, "Bearer") {
		return caller{err: fault.New(fault.Unauthenticated, "this needs a token: send it as `Authorization: Bearer <token>`")}
	}
	viewer, err := s.config.Auth.Authenticate(ctx, credential)
	if err != nil {
		return caller{err: err}
	}
	return caller{viewer: viewer}
}

// watchCredential calls lapse once the credential is revoked, expired or inactive, unless ctx ends first.
// A check that cannot be made, as in an outage, ends nothing.
func (s *Server) watchCredential(ctx context.Context, authorization string, viewer *member.Viewer, lapse func(error)) {
	repeat(ctx, s.recheck, func() bool {
		err := s.identify(ctx, authorization).err
		if err != nil && !viewer.ExpiresAt.IsZero() && time.Now().After(viewer.ExpiresAt) {
			err = fault.New(fault.Unauthenticated, "the token has expired; sign in again or use a new one")
		}
		if fault.CodeOf(err) != fault.Unauthenticated {
			return true
		}
		lapse(err)
		return false
	})
}

// repeat calls do after each pause, until it returns false or ctx ends.
// Between calls it holds a timer and no goroutine, which matters with a connection for each subscriber.
func repeat(ctx context.Context, pause time.Duration, do func() (again bool)) {
	var (
		mu    sync.Mutex
		timer *time.Timer
	)
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(pause, func() {
		if ctx.Err() == nil && do() {
			mu.Lock()
			defer mu.Unlock()
			timer.Reset(pause)
		}
	})
	context.AfterFunc(ctx, func() { timer.Stop() })
}
