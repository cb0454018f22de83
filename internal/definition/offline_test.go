package definition_test

import (
	"slices"
	"testing"

	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/limits"
)

func checkOffline(t *testing.T, text string) []string {
	t.Helper()
	result, err := compiler.CheckOffline(text, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	return show(result.Problems)
}

func TestOfflineCheckPassesTheExamples(t *testing.T) {
	for _, name := range exampleNames() {
		if problems := checkOffline(t, example(t, name)); len(problems) > 0 {
			t.Errorf("%s: %q", name, problems)
		}
	}
}

func TestOfflineCheckFindsAllThatNeedsNoMembers(t *testing.T) {
	for _, text := range []string{
		task("timeout: 5"),
		review("quorum: {need: 2}"),
		review("quorum: {need: 2, group: finance, cast: 1}"),
		"steps: {step_id: r, type: review, seats: [{role: approver, member: ana}, {role: approver, member: ana}]}",
	} {
		if _, problems := check(t, text); len(problems) == 0 || !slices.Equal(checkOffline(t, text), show(problems)) {
			t.Errorf("offline %q, and with members %q", checkOffline(t, text), show(problems))
		}
	}
	if problems := checkOffline(t, review("quorum: {need: 9, group: unheard-of}", "escalate: {after: 1h, to: stranger}")); len(problems) > 0 {
		t.Errorf("it judged members that it cannot know: %q", problems)
	}
}
