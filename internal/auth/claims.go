package auth

import (
	"cmp"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// identify reads a verified token. Only its issuer and subject decide which member it is.
func (i *issuer) identify(token *oidc.IDToken) (member.Identity, error) {
	var claims map[string]any
	if err := token.Claims(&claims); err != nil || token.Subject == "" {
		return member.Identity{}, fault.New(fault.Unauthenticated, "the JWT was refused: it names no subject")
	}
	text := func(name string) string {
		value, _ := claims[name].(string)
		return strings.TrimSpace(value)
	}
	handle, _, _ := strings.Cut(cmp.Or(text("preferred_username"), text("email")), "@")
	identity := member.Identity{
		Issuer:  i.config.Issuer,
		Subject: token.Subject,
		Handle:  cmp.Or(handle, token.Subject),
		Name:    cmp.Or(text("name"), handle, token.Subject),
		Email:   text("email"),
		Space:   i.config.Space,
		Access:  i.config.Access,
	}
	if i.config.GroupsClaim != "" && i.isNewest(token) {
		identity.Groups = groupsIn(claimAt(claims, i.config.GroupsClaim))
	}
	return identity, nil
}

// isNewest keeps an older token that is still in use from bringing back the groups that it lists.
func (i *issuer) isNewest(token *oidc.IDToken) bool {
	if newest, ok := i.newest.Get(token.Subject); ok && token.IssuedAt.Before(newest) {
		return false
	}
	i.newest.Add(token.Subject, token.IssuedAt)
	return true
}

// claimAt tries the whole name first, since a claim's own name may be a URL with dots in it.
func claimAt(claims map[string]any, name string) any {
	if value, ok := claims[name]; ok {
		return value
	}
	outer, inner, _ := strings.Cut(name, ".")
	if object, ok := claims[outer].(map[string]any); ok {
		return claimAt(object, inner)
	}
	return nil
}

// groupsIn never returns nil: providers leave the claim out for someone who has left their last group.
func groupsIn(claim any) []string {
	items, isList := claim.([]any)
	if !isList {
		items = []any{claim}
	}
	groups := []string{}
	for _, item := range items {
		if name, _ := item.(string); strings.TrimSpace(name) != "" {
			groups = append(groups, name)
		}
	}
	return groups
}
