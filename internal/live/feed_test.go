package live

import (
	"log/slog"
	"testing"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/loaders"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
)

type wakeCounter int

func (n *wakeCounter) Wake()    { *n++ }
func (*wakeCounter) Rest()      {}
func (*wakeCounter) StepAside() {}

func TestAFeedThatCannotGoOnSaysWhy(t *testing.T) {
	spaceID := uuid.New()
	for want, upset := range map[fault.Code]func(*Hub){
		fault.Unavailable: func(hub *Hub) { hub.wakeAll(true) },
		fault.LimitExceeded: func(hub *Hub) {
			for range maxBehind + 10 {
				hub.Announce(store.Change{SpaceID: spaceID, RunIDs: []uuid.UUID{uuid.New()}})
			}
		},
	} {
		hub := NewHub(&loaders.Source{Store: &store.Store{}}, slog.New(slog.DiscardHandler), Listener{Changed: func(store.Change) {}, Missed: func() {}})
		var wakes wakeCounter
		stream, err := hub.RunsChanged(member.WithViewer(WithSubscriber(t.Context(), &wakes), &member.Viewer{SpaceID: spaceID, Member: &member.Member{}}), nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		if upset(hub); wakes == 0 {
			t.Errorf("%s: the subscriber was not woken", want)
		}
		if held := len(stream.(*feed).pending); held > 0 {
			t.Fatalf("%s: the feed still holds %d runs", want, held)
		}
		if _, _, err := stream.Next(t.Context()); fault.CodeOf(err) != want {
			t.Errorf("the feed ended with %v, want %s", err, want)
		}
		stream.Close()
	}
}
