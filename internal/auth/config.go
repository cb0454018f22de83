package auth

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/quorate-project/quorate/internal/member"
)

// OIDCConfig says whose JWTs to accept. Each comment starts with the setting's flag.
type OIDCConfig struct {
	// oidc-issuer: the issuer's URL, exactly as its tokens give it. Empty turns OpenID Connect off.
	Issuer string
	// oidc-audience: what a token's aud must include, unless it includes ClientID.
	Audience string
	// oidc-client-id: the client that the console signs in as. Empty leaves the console with tokens alone.
	ClientID string
	// oidc-client-secret: that client's secret, if the issuer insists on one. It stays on the server.
	ClientSecret string
	// oidc-auth-params: more parameters for the console's authorization request, as a URL's query.
	AuthParams string
	// oidc-scopes: what the console asks for. Empty means "openid profile email".
	Scopes string
	// oidc-groups-claim: the claim that lists a member's groups, with dots to reach into objects.
	// A token without it empties the member's groups. Empty leaves groups to the space's admins.
	GroupsClaim string
	// oidc-space: the slug of the space that new members join. Empty means the default space.
	Space string
	// oidc-access: the access that new members get. Empty means MEMBER.
	Access member.Access
	// oidc-require: a CEL condition on claims that every JWT must meet. Empty admits all.
	Require string
	// oidc-agent-when: a CEL condition on claims that marks a JWT as an agent's. Empty marks none.
	AgentWhen string
	// oidc-token-lapse: how long a linked member's tokens outlast their last sign-in. Zero is for ever.
	TokenLapse time.Duration
}

// DefaultTokenLapse is the default of oidc-token-lapse.
const DefaultTokenLapse = 30 * 24 * time.Hour

// WithDefaults fills in the settings that are empty and have a default.
func (c OIDCConfig) WithDefaults() OIDCConfig {
	c.Audience = cmp.Or(c.Audience, c.ClientID)
	c.Scopes = cmp.Or(c.Scopes, "openid profile email")
	c.Space = cmp.Or(c.Space, member.DefaultSpace)
	c.Access = cmp.Or(c.Access, member.AccessMember)
	return c
}

func (c OIDCConfig) rules() (require, agentWhen *claimRule, err error) {
	require, requireErr := compileRule("oidc-require", c.Require)
	agentWhen, agentErr := compileRule("oidc-agent-when", c.AgentWhen)
	return require, agentWhen, errors.Join(requireErr, agentErr)
}

// AuthorizationParameters reads AuthParams. It refuses a parameter that the console's flow sets itself.
func (c OIDCConfig) AuthorizationParameters() (map[string]string, error) {
	values, err := url.ParseQuery(c.AuthParams)
	if err != nil {
		return nil, fmt.Errorf("oidc-auth-params: write a URL's query, such as access_type=offline&prompt=consent: %w", err)
	}
	parameters := map[string]string{}
	for name := range values {
		switch name {
		case "client_id", "client_secret", "code_challenge", "code_challenge_method", "nonce", "redirect_uri", "response_mode", "response_type", "scope", "state":
			return nil, fmt.Errorf("oidc-auth-params: %s cannot be set here, since it is part of the console's own flow", name)
		}
		parameters[name] = values.Get(name)
	}
	return parameters, nil
}

// Validate refuses settings under which nobody could sign in.
func (c OIDCConfig) Validate() error {
	if c.ClientID == "" && (c.ClientSecret != "" || c.AuthParams != "") {
		return errors.New("oidc-client-secret and oidc-auth-params need oidc-client-id")
	}
	if c.Issuer == "" {
		if c.Audience != "" || c.ClientID != "" || c.Require != "" || c.AgentWhen != "" {
			return errors.New("oidc-audience, oidc-client-id, oidc-require and oidc-agent-when need oidc-issuer")
		}
		return nil
	}
	if parsed, err := url.Parse(c.Issuer); err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return fmt.Errorf("oidc-issuer: %q is not a URL such as https://id.example.com", c.Issuer)
	}
	if c.Audience == "" && c.ClientID == "" {
		return errors.New("oidc-issuer needs oidc-audience or oidc-client-id, so that tokens meant for other services are refused")
	}
	if _, _, err := c.rules(); err != nil {
		return err
	}
	if _, err := c.AuthorizationParameters(); err != nil {
		return err
	}
	switch c.Access {
	case "", member.AccessAdmin, member.AccessEditor, member.AccessMember, member.AccessViewer:
		return nil
	}
	return fmt.Errorf("oidc-access: %q is not ADMIN, EDITOR, MEMBER or VIEWER", c.Access)
}
