package engine

import (
	"testing"

	"github.com/google/uuid"
)

// The engine has no store, so any transaction would panic.
func TestALeaderLeftWithNoJobsRunsNothingAndFreesItsLane(t *testing.T) {
	e := New(Config{})
	if !e.lead(uuid.New(), nil) {
		t.Error("nobody led an idle space")
	}
	e.Close()
	if len(e.spaces) != 0 {
		t.Errorf("%d spaces still have lanes", len(e.spaces))
	}
}
