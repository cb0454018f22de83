package member

import (
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

func TestEachAccessIncludesThoseBelowIt(t *testing.T) {
	rising := []Access{"", AccessViewer, AccessMember, AccessEditor, AccessAdmin}
	for has, access := range rising {
		m := &Member{Handle: "ana", Access: access, Active: true}
		for needs := 1; needs < len(rising); needs++ {
			err := m.Require(rising[needs], "trying")
			if (err == nil) != (has >= needs) {
				t.Errorf("%q asked for %s and got %v", access, rising[needs], err)
			}
			if err != nil && (fault.CodeOf(err) != fault.Forbidden || !strings.HasPrefix(err.Error(), "trying needs "+string(rising[needs]))) {
				t.Errorf("the refusal is %s: %v", fault.CodeOf(err), err)
			}
		}
		if m.CanWork() != (has >= 2) {
			t.Errorf("with %q, CanWork = %v", access, m.CanWork())
		}
		if m.Active = false; m.CanWork() {
			t.Errorf("an inactive %q can work", access)
		}
	}
}

func TestConfirm(t *testing.T) {
	now := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	active, tokenID := &Member{Active: true}, uuid.New()
	for name, c := range map[string]struct {
		viewer  Viewer
		current *Member
		token   *Token
		refusal string
	}{
		"a token":            {Viewer{TokenID: tokenID}, active, &Token{}, ""},
		"a JWT":              {Viewer{ExpiresAt: now.Add(time.Microsecond)}, active, nil, ""},
		"an expired JWT":     {Viewer{ExpiresAt: now}, active, nil, "expired"},
		"a deleted token":    {Viewer{TokenID: tokenID}, active, nil, "not known"},
		"a revoked token":    {Viewer{TokenID: tokenID}, active, &Token{RevokedAt: now}, "revoked"},
		"an unknown member":  {Viewer{}, nil, nil, "not known"},
		"an inactive member": {Viewer{TokenID: tokenID}, &Member{}, &Token{}, "deactivated"},
	} {
		err := c.viewer.Confirm(c.current, c.token, now)
		if (err == nil) != (c.refusal == "") || (err != nil && (fault.CodeOf(err) != fault.Unauthenticated || !strings.Contains(err.Error(), c.refusal))) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
}

func TestViewerFrom(t *testing.T) {
	viewer := &Viewer{}
	if got, err := ViewerFrom(WithViewer(t.Context(), viewer)); got != viewer || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := ViewerFrom(t.Context()); fault.CodeOf(err) != fault.Unauthenticated {
		t.Errorf("no viewer: got %v", err)
	}
	if _, err := ViewerFrom(WithViewer(t.Context(), nil)); fault.CodeOf(err) != fault.Unauthenticated {
		t.Errorf("a nil viewer: got %v", err)
	}
}
