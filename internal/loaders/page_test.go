package loaders

import (
	"testing"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

// FuzzCursor checks that any text is a usable cursor or INVALID_INPUT, for every kind of list.
func FuzzCursor(f *testing.F) {
	for list, key := range map[string]string{
		"member": "ana", "event": "12", "revision": "99999999999", "run": "019b5488-0a00-7000-8000-000000000000",
		"inbox item": "2030-01-01T00:00:00Z 019b5488-0a00-7000-8000-000000000000 3", "workflow": "a\x00",
	} {
		f.Add(list, bounds{list: list}.cursor(key))
	}
	f.Add("run", "%%%")
	l := &Loaders{Shared: &Shared{limits: new(limits.Default())}}
	f.Fuzz(func(t *testing.T, list, cursor string) {
		window := Window{After: &cursor}
		b, err := window.check(l.limits, list)
		if err == nil && b.after != limits.Storable(b.after) {
			t.Errorf("%q gives the key %q, which PostgreSQL would refuse", cursor, b.after)
		}
		number, numberErr := b.number()
		_, inboxErr := inboxPosition(b)
		_, _, runErr := l.runBounds(window)
		for _, err := range []error{err, numberErr, inboxErr, runErr} {
			if code := fault.CodeOf(err); code != "" && code != fault.InvalidInput {
				t.Errorf("%q gives %v", cursor, err)
			}
		}
		if number < 0 || number >= 1<<30 {
			t.Errorf("%q gives the number %d", cursor, number)
		}
	})
}
