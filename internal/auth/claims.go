package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/quorate-project/quorate/internal/member"
)

// maxClockLead is how far ahead of the server's clock a JWT's iat is believed.
const maxClockLead = 5 * time.Minute

// identify reads a verified token, and applies the operator's conditions to it.
func (i *issuer) identify(ctx context.Context, token *oidc.IDToken) (member.Identity, error) {
	var claims map[string]any
	if err := token.Claims(&claims); err != nil || token.Subject == "" {
		return member.Identity{}, refused("it names no subject")
	}
	kind, err := i.kindOf(ctx, token.Subject, claims)
	if err != nil {
		return member.Identity{}, err
	}
	text := func(name string) string {
		value, _ := claims[name].(string)
		return strings.TrimSpace(value)
	}
	handle, _, _ := strings.Cut(cmp.Or(text("preferred_username"), text("email")), "@")
	identity := member.Identity{
		Issuer:   i.config.Issuer,
		Subject:  token.Subject,
		IssuedAt: token.IssuedAt,
		Kind:     kind,
		Handle:   cmp.Or(handle, token.Subject),
		Name:     cmp.Or(text("name"), handle, token.Subject),
		Email:    text("email"),
		// Entra's claim says that the owner of the address's domain has been verified.
		EmailVerified: isTrue(claims["email_verified"]) || isTrue(claims["xms_edov"]),
		Space:         i.config.Space,
		Access:        i.config.Access,
	}
	// A time far ahead would keep later JWTs from counting. Whole minutes keep such a JWT from being new at every request.
	if now := i.now(); identity.IssuedAt.Unix() <= 0 || identity.IssuedAt.After(now.Add(maxClockLead)) {
		identity.IssuedAt = now.Truncate(time.Minute)
	}
	if name := i.config.GroupsClaim; name != "" {
		if listed := claimAt(claims, name); listed == nil && groupsAreElsewhere(claims, name) {
			identity.GroupsProblem = "the issuer left the claim " + name + " out of the JWT, as it does for someone in too many groups (overage)"
		} else {
			identity.Groups = groupsIn(listed)
		}
	}
	return identity, nil
}

// kindOf applies oidc-require and oidc-agent-when. A condition that has no answer refuses the JWT,
// so that a misspelled claim can neither admit a stranger nor pass a program for a person.
func (i *issuer) kindOf(ctx context.Context, subject string, claims map[string]any) (member.Kind, error) {
	refuse := func(rule *claimRule, cause error) error {
		i.ruleLog.Do(func() {
			i.log.WarnContext(ctx, "a JWT was refused", "setting", rule.setting, "subject", subject, "cause", cause)
		})
		return refused("it does not pass the server's %s: %v", rule.setting, cause)
	}
	if i.require != nil {
		if allowed, err := i.require.holds(claims); !allowed {
			return "", refuse(i.require, cmp.Or(err, errors.New("this account may not use Quorate")))
		}
	}
	if i.agentWhen == nil {
		return member.KindUser, nil
	}
	isAgent, err := i.agentWhen.holds(claims)
	if err != nil {
		return "", refuse(i.agentWhen, fmt.Errorf("%w (guard a claim that some JWTs lack with has())", err))
	}
	if isAgent {
		return member.KindAgent, nil
	}
	return member.KindUser, nil
}

// isTrue also takes the text that some issuers, such as Cognito, send for a boolean.
func isTrue(claim any) bool { return claim == true || claim == "true" }

// groupsAreElsewhere reports whether the JWT only points to its groups, by a distributed claim or by Entra's hasgroups.
func groupsAreElsewhere(claims map[string]any, name string) bool {
	distributed, _ := claims["_claim_names"].(map[string]any)
	return distributed[name] != nil || name == "groups" && isTrue(claims["hasgroups"])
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
