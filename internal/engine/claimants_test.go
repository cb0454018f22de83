package engine

import (
	"context"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/member"
)

// waitingRoom has claims of one agent, and records whose jobs are queued.
type waitingRoom struct {
	*claimants
	viewer viewerCaller
	names  map[*job]string
	queued []string
}

func newWaitingRoom() *waitingRoom {
	room := &waitingRoom{viewer: viewerCaller{&member.Viewer{Member: &member.Member{}}}, names: map[*job]string{}}
	room.claimants = newClaimants(func(_ uuid.UUID, jobs ...*job) {
		for _, j := range jobs {
			room.queued = append(room.queued, room.names[j])
		}
	})
	return room
}

func (room *waitingRoom) parkAs(name string, c *claimant) bool {
	look := newJob(context.Background(), room.viewer, c.newWork())
	room.names[look] = name
	return room.park(c, look)
}

func (room *waitingRoom) parkNew(name string, most int) *claimant {
	c := room.enter(room.viewer, &Claim{Max: most})
	room.parkAs(name, c)
	return c
}

func (room *waitingRoom) expectQueued(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(room.queued, want) {
		t.Errorf("queued %v, want %v", room.queued, want)
	}
	room.queued = nil
}

func TestTasksWakeOnlyTheOldestClaimsThatTheyCanFeed(t *testing.T) {
	room := newWaitingRoom()
	first, _, third := room.parkNew("first", 2), room.parkNew("second", 1), room.parkNew("third", 1)
	room.wake(agentKey{agentID: uuid.UUID{1}}, 3)
	room.expectQueued(t)
	room.wake(agentKey{}, 3)
	room.expectQueued(t, "first", "second")
	if room.unpark(first) || !room.unpark(third) || room.anyParked() {
		t.Error("a job was given back after it was taken, or kept after it was not")
	}
}

func TestATaskMadeDuringALookIsNotMissed(t *testing.T) {
	room := newWaitingRoom()
	looking := room.enter(room.viewer, &Claim{Max: 1})
	room.wake(agentKey{}, 1)
	if room.parkAs("looking", looking) || !room.parkAs("looking", looking) {
		t.Error("the claim must look exactly once more before it parks")
	}
}

func TestAClaimThatLeavesPassesItsNewsOn(t *testing.T) {
	room := newWaitingRoom()
	leaving := room.enter(room.viewer, &Claim{Max: 1})
	room.wake(agentKey{}, 1)
	room.parkNew("staying", 1)
	room.leave(room.enter(room.viewer, &Claim{Max: 1}))
	room.expectQueued(t)
	room.leave(leaving)
	room.expectQueued(t, "staying")
}

func TestAnErrorNeverHidesACompletionThatMayHaveCommitted(t *testing.T) {
	revoked, unknown := fault.New(fault.Unauthenticated, "revoked"), fault.New(fault.Unavailable, "no answer")
	for _, c := range []struct {
		err     error
		results []error
		want    bool
	}{
		{revoked, nil, true},
		{revoked, []error{revoked, revoked}, true},
		{revoked, []error{nil, revoked}, false},
		{revoked, []error{unknown, revoked}, false},
		{unknown, []error{unknown, revoked}, true},
		{unknown, []error{nil, unknown}, false},
	} {
		if got := speaksForAll(c.err, c.results); got != c.want {
			t.Errorf("%v after %v: got %v", c.err, c.results, got)
		}
	}
}
