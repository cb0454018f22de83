package groupcommit

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

const patience = time.Second

// stage holds every transaction open until the test ends it, so each test forces one interleaving.
type stage struct {
	*Committer[string]
	t    *testing.T
	mu   sync.Mutex
	open []*transaction
}

type transaction struct {
	*Batch[string]
	end chan func() error
}

func onStage(t *testing.T, play func(*stage)) {
	synctest.Test(t, func(t *testing.T) {
		s := &stage{t: t}
		s.Committer = New(Config[string]{Patience: patience, MaxQueued: 300, Transact: func(batch *Batch[string]) error {
			tx := &transaction{batch, make(chan func() error)}
			s.mu.Lock()
			s.open = append(s.open, tx)
			s.mu.Unlock()
			return (<-tx.end)()
		}})
		play(s)
		s.expectNone()
		s.Close()
		if len(s.queues) > 0 {
			t.Errorf("%d groups still have a queue", len(s.queues))
		}
	})
}

// submit sends a job from a goroutine of its own, as a request would.
func (s *stage) submit(work string, demand Demand) *Job[string] {
	return s.submitTo(context.Background(), uuid.Nil, work, demand)
}

func (s *stage) submitTo(ctx context.Context, group uuid.UUID, work string, demand Demand) *Job[string] {
	job := NewJob(ctx, work, demand)
	go s.Submit(group, job)
	synctest.Wait()
	return job
}

func (s *stage) begun() []*transaction {
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	begun := s.open
	s.open = nil
	return begun
}

// expect returns the one transaction that has begun since the last call, which must hold these jobs.
func (s *stage) expect(jobs string) *transaction {
	s.t.Helper()
	begun := s.begun()
	if len(begun) != 1 {
		s.t.Fatalf("%d transactions began, want one with %q", len(begun), jobs)
	}
	var got []string
	for _, job := range begun[0].Jobs {
		got = append(got, job.Work)
	}
	if strings.Join(got, " ") != jobs {
		s.t.Fatalf("the transaction has %q, want %q", got, jobs)
	}
	return begun[0]
}

func (s *stage) expectNone() {
	s.t.Helper()
	if begun := s.begun(); len(begun) > 0 {
		s.t.Fatalf("a transaction began with %q", begun[0].Jobs[0].Work)
	}
}

// commit gives the first jobs their own errors, and the rest none.
func (tx *transaction) commit(own ...error) {
	for i, job := range tx.Jobs {
		if job.Err = nil; i < len(own) {
			job.Err = own[i]
		}
	}
	tx.fail(nil)
}

func (tx *transaction) fail(err error) {
	tx.end <- func() error { return err }
	synctest.Wait()
}

const unanswered = "unanswered"

func (s *stage) expectAnswer(job *Job[string], want fault.Code) {
	s.t.Helper()
	got := fault.Code(unanswered)
	select {
	case <-job.Done():
		got = fault.CodeOf(job.Wait())
	default:
	}
	if got != want {
		s.t.Errorf("%s got %q, want %q", job.Work, got, want)
	}
}
