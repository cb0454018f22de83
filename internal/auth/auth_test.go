package auth

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// directory answers with its functions, and counts the look-ups of tokens.
type directory struct {
	byToken    func(ctx context.Context, secret string) (*member.Viewer, error)
	identities []member.Identity
	lookups    atomic.Int32
}

func (d *directory) ViewerByToken(ctx context.Context, secret string) (*member.Viewer, error) {
	d.lookups.Add(1)
	if d.byToken == nil {
		return nil, fault.New(fault.Unauthenticated, "unknown token")
	}
	return d.byToken(ctx, secret)
}

func (d *directory) ViewerByIdentity(_ context.Context, identity member.Identity) (*member.Viewer, error) {
	d.identities = append(d.identities, identity)
	return &member.Viewer{Member: &member.Member{Handle: identity.Handle}}, nil
}

func authenticator(t *testing.T, d Directory, config OIDCConfig) *Authenticator {
	t.Helper()
	a, err := New(d, config, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func wantCode(t *testing.T, a *Authenticator, credential string, want fault.Code) {
	t.Helper()
	if _, err := a.Authenticate(t.Context(), credential); fault.CodeOf(err) != want {
		t.Errorf("got %v (%s), want %q", err, fault.CodeOf(err), want)
	}
}

// slowDirectory takes 100 ms to answer with what was true when it was asked.
func slowDirectory(viewer member.Viewer, revoked *atomic.Bool) *directory {
	return &directory{byToken: func(context.Context, string) (*member.Viewer, error) {
		defer time.Sleep(100 * time.Millisecond)
		if revoked.Load() {
			return nil, fault.New(fault.Unauthenticated, "revoked")
		}
		return &viewer, nil
	}}
}

func TestCallersShareALookupForTwoSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var revoked atomic.Bool
		d := slowDirectory(member.Viewer{}, &revoked)
		a := authenticator(t, d, OIDCConfig{})
		var callers sync.WaitGroup
		for range 50 {
			callers.Go(func() { wantCode(t, a, "qrt_a", "") })
		}
		callers.Wait()
		revoked.Store(true)
		time.Sleep(1899 * time.Millisecond)
		wantCode(t, a, "qrt_a", "")
		if n := d.lookups.Load(); n != 1 {
			t.Errorf("%d look-ups", n)
		}
		time.Sleep(time.Millisecond)
		wantCode(t, a, "qrt_a", fault.Unauthenticated)
		revoked.Store(false) // a refusal is not remembered
		wantCode(t, a, "qrt_a", "")
	})
}

func TestForgetIsForOneSpaceAndOvertakesALookup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var revoked atomic.Bool
		space := uuid.New()
		a := authenticator(t, slowDirectory(member.Viewer{SpaceID: space}, &revoked), OIDCConfig{})
		wantCode(t, a, "cached", "")
		go func() { _, _ = a.Authenticate(t.Context(), "under way") }()
		synctest.Wait()

		revoked.Store(true)
		a.Forget(uuid.New())
		wantCode(t, a, "cached", "")
		a.Forget(space)
		wantCode(t, a, "under way", fault.Unauthenticated)
		wantCode(t, a, "cached", fault.Unauthenticated)
	})
}

func TestCachedTokenExpiresOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := authenticator(t, slowDirectory(member.Viewer{ExpiresAt: time.Now().Add(time.Second)}, &atomic.Bool{}), OIDCConfig{})
		wantCode(t, a, "qrt_a", "")
		time.Sleep(time.Second)
		wantCode(t, a, "qrt_a", fault.Unauthenticated)
	})
}

func TestCallerThatLeavesFailsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := authenticator(t, &directory{byToken: func(ctx context.Context, _ string) (*member.Viewer, error) {
			time.Sleep(time.Second)
			return &member.Viewer{}, ctx.Err()
		}}, OIDCConfig{})
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := a.Authenticate(ctx, "qrt_a"); fault.CodeOf(err) != fault.Unavailable {
			t.Errorf("got %v", err)
		}
		wantCode(t, a, "qrt_a", "")
	})
}

func TestDirectoryThatHangsOrPanics(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := authenticator(t, &directory{byToken: func(ctx context.Context, secret string) (*member.Viewer, error) {
			if secret == "panics" {
				panic("broken")
			}
			<-ctx.Done()
			return nil, ctx.Err()
		}}, OIDCConfig{})
		wantCode(t, a, "hangs", fault.Unavailable)
		wantCode(t, a, "panics", fault.Internal)
	})
}

func TestValidate(t *testing.T) {
	const issuer = "https://id.example.com"
	for config, valid := range map[OIDCConfig]bool{
		{}:                              true,
		{Issuer: issuer, ClientID: "c"}: true,
		{Issuer: issuer}:                false,
		{Audience: "a"}:                 false,
		{Issuer: "id.example.com", Audience: "a"}:       false,
		{Issuer: issuer, Audience: "a", Access: "ROOT"}: false,

		{Issuer: issuer, Audience: "a", Require: `claims.hd == "example.com"`, AgentWhen: `claims.robot`}: true,
		{Issuer: issuer, Audience: "a", Require: `hd == "example.com"`}:                                   false,
		{Issuer: issuer, Audience: "a", AgentWhen: `"yes"`}:                                               false,
		{Issuer: issuer, Audience: "a", AgentWhen: `claims.sub.matches("(")`}:                             false,
		{Require: `true`}: false,

		{Issuer: issuer, ClientID: "c", ClientSecret: "s", AuthParams: "prompt=consent"}: true,
		{Issuer: issuer, Audience: "a", ClientSecret: "s"}:                               false,
		{Issuer: issuer, ClientID: "c", AuthParams: "client_secret=s"}:                   false,
	} {
		if err := config.Validate(); (err == nil) != valid {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}
