package id

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
)

const hexUUID = "0190aabbccdd7eeff001122334455667"

func TestFormatAndParse(t *testing.T) {
	of := uuid.MustParse(hexUUID)
	for text, want := range map[string]ID{
		"run_" + hexUUID:                  {Kind: Run, UUID: of, Numbers: [3]int{}},
		"seat_" + hexUUID + "_2147483647": {Kind: Seat, UUID: of, Numbers: [3]int{1<<31 - 1}},
		"step_" + hexUUID + "_0_1":        {Kind: StepRun, UUID: of, Numbers: [3]int{0, 1}},
		"task_" + hexUUID + "_4_5_6":      {Kind: Task, UUID: of, Numbers: [3]int{4, 5, 6}},
	} {
		if got, ok := want.Kind.Parse(text); !ok || got != want {
			t.Errorf("Parse(%q) = %v, %v", text, got, ok)
		}
		if got := want.Kind.Format(of, want.Numbers[:want.Kind.numbers()]...); got != text {
			t.Errorf("Format = %q, want %q", got, text)
		}
		if got, ok := Member.Parse(text); ok || got != (ID{}) {
			t.Errorf("%q was read as a member's ID", text)
		}
	}
}

func TestAnInboxItemNamesItsMemberAndStepRun(t *testing.T) {
	owner, run := New(), New()
	got, ok := Parse(InboxItem.Format(owner) + "_" + StepRun.Format(run, 2, 1))
	if want := (ID{Kind: InboxItem, UUID: run, Numbers: [3]int{2, 1}, Owner: owner}); !ok || got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func malformed() []string {
	run, seat := "run_"+hexUUID, "seat_"+hexUUID
	return []string{
		"", "run", "run_", hexUUID, "job_" + hexUUID, "inbox_" + hexUUID, "inbox_" + hexUUID + "_" + run, " " + run, run + "0", run + "_1", run[:len(run)-1] + "g",
		"run_" + strings.ToUpper(hexUUID), "run_" + uuid.MustParse(hexUUID).String(),
		seat, seat + "_", seat + "_01", seat + "_+1", seat + "_-1", seat + "_2147483648", "task_" + hexUUID + "_1_2_3_4",
	}
}

func TestParseRefusesWhatFormatDoesNotWrite(t *testing.T) {
	for _, text := range malformed() {
		if got, ok := Parse(text); ok || got != (ID{}) {
			t.Errorf("Parse(%q) = %v, %v", text, got, ok)
		}
	}
}

// Each thing has one ID, so IDs can be compared as text.
func FuzzParse(f *testing.F) {
	for _, text := range append(malformed(), "run_"+hexUUID, "task_"+hexUUID+"_1_2_3") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, ok := Parse(text)
		if !ok {
			return
		}
		if parsed.Kind == InboxItem {
			parsed.Kind, text = StepRun, strings.TrimPrefix(text, InboxItem.Format(parsed.Owner)+"_")
		}
		if again := parsed.Kind.Format(parsed.UUID, parsed.Numbers[:parsed.Kind.numbers()]...); again != text {
			t.Errorf("%q and %q name the same thing", text, again)
		}
		if min(parsed.Numbers[0], parsed.Numbers[1], parsed.Numbers[2]) < 0 {
			t.Errorf("%q has a negative number", text)
		}
	})
}

func TestIDsSortByTimeAndThenOrder(t *testing.T) {
	at := time.Date(2030, time.January, 1, 0, 0, 0, 998_000, time.UTC)
	var ids []uuid.UUID
	for range 4 { // across a millisecond's end
		ids = append(ids, Floor(at), At(at, 0), At(at, 1), At(at, 256), At(at, 16383))
		at = at.Add(time.Microsecond)
	}
	for i := 1; i < len(ids); i++ {
		if bytes.Compare(ids[i-1][:], ids[i][:]) >= 0 {
			t.Errorf("ID %d, %s, does not sort after %s", i, ids[i], ids[i-1])
		}
	}
}

func TestIDsAreDistinctVersion7(t *testing.T) {
	now := time.Now()
	seen := map[uuid.UUID]bool{}
	for _, made := range []uuid.UUID{New(), New(), At(now, 0), At(now, 0)} {
		if made.Version() != 7 || made.Variant() != uuid.RFC4122 || seen[made] {
			t.Errorf("%s is not a new UUIDv7", made)
		}
		seen[made] = true
	}
}
