package auth

import (
	"errors"
	"fmt"
	"net/url"

	"github.com/quorate-project/quorate/internal/member"
)

// OIDCConfig says whose JWTs to accept. Each comment starts with the setting's flag.
type OIDCConfig struct {
	// oidc-issuer: the issuer's URL, exactly as its tokens give it. Empty turns OpenID Connect off.
	Issuer string
	// oidc-audience: what a token's aud must include. Empty means ClientID.
	Audience string
	// oidc-client-id: the public client that the console signs in as. Empty leaves the console with tokens alone.
	ClientID string
	// oidc-scopes: what the console asks for. Empty means "openid profile email".
	Scopes string
	// oidc-groups-claim: the claim that lists a member's groups, with dots to reach into objects.
	// A token without it empties the member's groups. Empty leaves groups to the space's admins.
	GroupsClaim string
	// oidc-space: the slug of the space that new members join. Empty means the default space.
	Space string
	// oidc-access: the access that new members get. Empty means MEMBER.
	Access member.Access
}

// Validate refuses settings under which nobody could sign in.
func (c OIDCConfig) Validate() error {
	if c.Issuer == "" {
		if c.Audience != "" || c.ClientID != "" {
			return errors.New("oidc-audience and oidc-client-id need oidc-issuer")
		}
		return nil
	}
	if parsed, err := url.Parse(c.Issuer); err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return fmt.Errorf("oidc-issuer: %q is not a URL such as https://id.example.com", c.Issuer)
	}
	if c.Audience == "" && c.ClientID == "" {
		return errors.New("oidc-issuer needs oidc-audience or oidc-client-id, so that tokens meant for other services are refused")
	}
	switch c.Access {
	case "", member.AccessAdmin, member.AccessEditor, member.AccessMember, member.AccessViewer:
		return nil
	}
	return fmt.Errorf("oidc-access: %q is not ADMIN, EDITOR, MEMBER or VIEWER", c.Access)
}
