package auth

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// issuerTimeout leaves time within lookupTimeout to ask the directory.
const issuerTimeout = 3 * time.Second

// issuer verifies the JWTs of one OpenID Connect provider.
type issuer struct {
	config OIDCConfig
	// require and agentWhen are nil when they are not set.
	require, agentWhen *claimRule
	now                func() time.Time

	published  atomic.Pointer[published]
	refreshing singleflight.Group
	refreshes  *rate.Limiter

	log *slog.Logger
	// keysLog and ruleLog keep a cause that lasts from writing a line for every request.
	keysLog, ruleLog rate.Sometimes
}

func newIssuer(config OIDCConfig, log *slog.Logger) (*issuer, error) {
	require, agentWhen, err := config.rules()
	return &issuer{
		config: config.WithDefaults(), require: require, agentWhen: agentWhen, now: time.Now, refreshes: rate.NewLimiter(2, 10),
		log: log, keysLog: rate.Sometimes{Interval: keysRetryGap}, ruleLog: rate.Sometimes{Interval: time.Second},
	}, err
}

// looksLikeJWT reports whether credential is three parts, of which the first encodes a JSON object.
func looksLikeJWT(credential string) bool {
	return strings.HasPrefix(credential, "e") && strings.Count(credential, ".") == 2
}

// verify returns what a good JWT says of its bearer, and when it expires.
func (i *issuer) verify(ctx context.Context, jwt string) (member.Identity, time.Time, error) {
	keys := &keyCheck{issuer: i}
	// Access tokens may use an algorithm that the issuer does not list for ID tokens. None here is symmetric.
	algorithms := []string{
		oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512,
		oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA,
	}
	config := &oidc.Config{SkipClientIDCheck: true, SupportedSigningAlgs: algorithms, Now: i.now}
	token, err := oidc.NewVerifier(i.config.Issuer, keys, config).Verify(ctx, jwt)
	if keys.fetchErr != nil {
		return member.Identity{}, time.Time{}, unavailable("the sign-in provider's keys could not be fetched; try again", keys.fetchErr)
	}
	if late, ok := errors.AsType[*oidc.TokenExpiredError](err); ok {
		return member.Identity{}, time.Time{}, expired(late.Expiry)
	}
	if err != nil {
		return member.Identity{}, time.Time{}, refused("%.300s", strings.TrimPrefix(err.Error(), "oidc: "))
	}
	if !slices.ContainsFunc(token.Audience, i.isOurAudience) {
		return member.Identity{}, time.Time{}, refused("expected audience %q got %.100q", i.config.Audience, token.Audience)
	}
	identity, err := i.identify(ctx, token)
	return identity, token.Expiry, err
}

// isOurAudience takes the client ID too, because the console's credential is an ID token, which is always for the client.
func (i *issuer) isOurAudience(audience string) bool {
	return audience != "" && (audience == i.config.Audience || audience == i.config.ClientID)
}

func refused(format string, args ...any) *fault.Error {
	return fault.New(fault.Unauthenticated, "the JWT was refused: "+format, args...)
}
