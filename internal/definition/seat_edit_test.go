package definition_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/seatedit"
	"github.com/quorate-project/quorate/internal/fault"
)

// editSeat runs "set|remove STEP ROLE HANDLE [required=BOOL] [position=N]".
func editSeat(text, command string) string {
	words := strings.Fields(command)
	edit := seatedit.Edit{StepID: words[1], Role: definition.Role(strings.ToUpper(words[2])), Holder: who(words[3])}
	for _, option := range words[4:] {
		key, value, _ := strings.Cut(option, "=")
		if position, _ := strconv.Atoi(value); key == "position" {
			edit.Position = &position
		} else {
			edit.DecisionRequired = new(value == "true")
		}
	}
	apply := seatedit.Set
	if words[0] == "remove" {
		apply = seatedit.Remove
	}
	edited, err := apply(text, edit)
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return fmt.Sprintf("%s %s: %s\n", refusal.Code, refusal.Extensions["field"], refusal.Message)
	}
	return edited
}

func TestSeatEdits(t *testing.T) {
	runScripts(t, "seats.txt", func(t *testing.T, s script) string {
		t.Helper()
		got := editSeat(s.text, s.command)
		if strings.HasPrefix(got, "INVALID_INPUT") {
			return got
		}
		for _, eol := range []string{"\r\n", "\r"} {
			saved := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", eol) }
			if again := editSeat(saved(s.text), s.command); again != saved(got) {
				t.Errorf("with a byte-order mark and %q: %q", eol, again)
			}
		}
		if again := editSeat(got, s.command); again != got {
			t.Errorf("a repeat changed the text:\n%s", again)
		}
		return got
	})
}

func TestAddingAndRemovingASeatRestoresTheText(t *testing.T) {
	for _, name := range exampleNames() {
		for _, text := range []string{example(t, name), strings.TrimSpace(example(t, name))} {
			for _, step := range compile(t, text).Steps {
				if step.Kind() != definition.KindTask && step.Kind() != definition.KindReview {
					continue
				}
				added := editSeat(text, "set "+step.ID+" watcher dana position=4")
				want := append(slices.Clone(step.Seats), definition.TemplateSeat{Role: definition.Watcher, HolderID: who("dana").ID, Position: 4})
				if got := compile(t, added).StepByID(step.ID).Seats; !slices.Equal(got, want) {
					t.Errorf("%s, %s: seats are %v, want %v", name, step.ID, got, want)
				}
				if removed := editSeat(added, "remove "+step.ID+" watcher dana"); removed != text {
					t.Errorf("%s, %s: the text is now\n%s", name, step.ID, removed)
				}
			}
		}
	}
}

func TestSeatEditsFindAHolderWrittenAsAnID(t *testing.T) {
	const text = "steps: {step_id: r, type: review, seats: [{role: reviewer, member: %s%s}]}"
	ana := who("ana").NodeID()
	if got, want := editSeat(fmt.Sprintf(text, ana, ""), "set r reviewer ana position=1"), fmt.Sprintf(text, ana, ", position: 1"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := editSeat(fmt.Sprintf(text, ana, ""), "remove r reviewer ana"); got != "steps: {step_id: r, type: review}" {
		t.Errorf("got %s", got)
	}
}
