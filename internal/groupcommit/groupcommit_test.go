package groupcommit

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
)

var (
	light       = Demand{Weight: 1}
	heavy       = Demand{Weight: laneWeight}
	errRollback = errors.New("a unique key was taken")
)

func TestJobsThatArriveDuringACommitShareTheNext(t *testing.T) {
	onStage(t, func(s *stage) {
		a := s.submit("a", light)
		first := s.expect("a")
		b, c := s.submit("b", light), s.submit("c", light)
		s.expectNone()
		s.expectAnswer(a, unanswered)
		first.commit()
		s.expectAnswer(a, "")
		s.expect("b c").commit(fault.New(fault.Forbidden, "no"))
		s.expectAnswer(b, fault.Forbidden)
		s.expectAnswer(c, "")
	})
}

func TestGroupsDoNotWaitForEachOther(t *testing.T) {
	onStage(t, func(s *stage) {
		s.submit("a", light)
		first := s.expect("a")
		s.submitTo(context.Background(), uuid.UUID{1}, "b", light)
		s.expect("b").commit()
		first.commit()
	})
}

func TestASlowCommitOpensAnotherLane(t *testing.T) {
	onStage(t, func(s *stage) {
		s.submit("slow", light)
		slow := s.expect("slow")
		b := s.submit("b", light)
		time.Sleep(laneStall - time.Nanosecond)
		s.expectNone()
		time.Sleep(time.Nanosecond)
		s.expect("b").commit()
		s.expectAnswer(b, "")
		slow.commit()
	})
}

func TestHeavyBatchesOpenLanesUpToTheLimit(t *testing.T) {
	onStage(t, func(s *stage) {
		var open []*transaction
		for range maxLanes {
			s.submit("heavy", heavy)
			open = append(open, s.expect("heavy"))
		}
		s.submit("last", heavy)
		time.Sleep(time.Minute)
		s.expectNone()
		open[1].commit()
		open[1] = s.expect("last")
		for _, tx := range open {
			tx.commit()
		}
	})
}

func TestALaneThatClosesLeavesItsJobsToTheOther(t *testing.T) {
	onStage(t, func(s *stage) {
		s.submit("a", heavy)
		first := s.expect("a")
		s.submit("b", heavy)
		second := s.expect("b")
		s.submit("c", light)
		first.commit()
		s.expectNone()
		second.commit()
		s.expect("c").commit()
	})
}

func TestOneLockIsNeverInTwoTransactions(t *testing.T) {
	onStage(t, func(s *stage) {
		locking := Demand{Lock: uuid.UUID{1}, Weight: 1}
		s.submit("a", locking)
		first := s.expect("a")
		s.submit("b", locking)
		s.submit("c", locking)
		s.submit("other", heavy)
		s.expect("other").commit()
		time.Sleep(time.Minute)
		s.expectNone()
		first.commit()
		s.expect("b c").commit()
	})
}

func TestABatchIsBounded(t *testing.T) {
	for _, full := range []Demand{{Weight: maxBatchWeight}, {Bytes: maxBatchBytes}} {
		onStage(t, func(s *stage) {
			go s.Submit(uuid.Nil, NewJob(context.Background(), "full", full), NewJob(context.Background(), "more", light))
			s.expect("full").commit()
			s.expect("more").commit()
		})
	}
}

func TestAfterARollbackEachJobRunsAlone(t *testing.T) {
	onStage(t, func(s *stage) {
		s.submit("a", light)
		first := s.expect("a")
		bad, good := s.submit("bad", light), s.submit("good", light)
		first.commit()
		s.expect("bad good").fail(errRollback)
		for range triesAlone {
			alone := s.expect("bad")
			if !alone.Alone {
				t.Error("the batch is not marked as alone")
			}
			alone.end <- func() error { panic("a fault") }
		}
		s.expect("good").commit()
		s.expectAnswer(bad, fault.Internal)
		s.expectAnswer(good, "")
	})
}

func TestACommitInDoubtIsNeverRepeated(t *testing.T) {
	onStage(t, func(s *stage) {
		a := s.submit("a", light)
		s.expect("a").fail(fault.New(fault.Unavailable, "no answer"))
		s.expectAnswer(a, fault.Unavailable)
	})
}

func TestABusyJobIsTriedAgainUntilItsPatienceEnds(t *testing.T) {
	onStage(t, func(s *stage) {
		a := s.submit("a", light)
		s.expect("a").commit(ErrBusy)
		s.expectAnswer(a, unanswered)
		time.Sleep(patience / 2)
		s.expect("a").commit(ErrBusy)
		time.Sleep(patience)
		s.expect("a").commit(ErrBusy)
		s.expectAnswer(a, fault.Unavailable)
	})
}

func TestAJobThatJoinsSharesTheBatchsFate(t *testing.T) {
	onStage(t, func(s *stage) {
		s.submit("a", light)
		first, joiner := s.expect("a"), NewJob(context.Background(), "joiner", light)
		first.Join(joiner)
		first.fail(errRollback)
		s.expect("a").commit()
		s.expectAnswer(joiner, unanswered)
		s.expect("joiner").commit()
		s.expectAnswer(joiner, "")
	})
}

func TestAFullQueueRefuses(t *testing.T) {
	onStage(t, func(s *stage) {
		s.submit("a", light)
		first := s.expect("a")
		for range s.config.MaxQueued {
			s.submit("b", Demand{})
		}
		s.expectAnswer(s.submit("too many", Demand{}), fault.Unavailable)
		first.commit()
		s.expect(strings.TrimSpace(strings.Repeat("b ", s.config.MaxQueued))).commit()
	})
}

func TestACallerWhoLeavesIsNotKeptWaiting(t *testing.T) {
	onStage(t, func(s *stage) {
		s.submit("a", light)
		first := s.expect("a")
		ctx, leave := context.WithCancel(context.Background())
		b := s.submitTo(ctx, uuid.Nil, "b", light)
		leave()
		if err := b.Wait(); fault.CodeOf(err) != fault.Unavailable {
			t.Errorf("the caller got %v", err)
		}
		first.commit()
		s.expect("b").commit()
	})
}

func TestCloseFinishesQueuedJobsAndRefusesNewOnes(t *testing.T) {
	onStage(t, func(s *stage) {
		s.submit("a", light)
		first := s.expect("a")
		queued, closed := s.submit("queued", light), make(chan struct{})
		go func() {
			s.Close()
			close(closed)
		}()
		synctest.Wait()
		s.expectAnswer(s.submit("late", light), fault.Unavailable)
		first.commit()
		last := s.expect("queued")
		select {
		case <-closed:
			t.Error("Close returned with a transaction in flight")
		default:
		}
		last.commit()
		s.expectAnswer(queued, "")
	})
}

// Whatever the timing and the failures, a job that succeeds was committed once, and one that is refused never was.
func TestRandomSchedulesCommitEachJobAtMostOnce(t *testing.T) {
	for seed := range uint64(50) {
		synctest.Test(t, func(t *testing.T) {
			var mu sync.Mutex
			random, commits, held := rand.New(rand.NewPCG(seed, 0)), map[int]int{}, map[uuid.UUID]*Batch[int]{}
			roll := func(n int) int {
				mu.Lock()
				defer mu.Unlock()
				return random.IntN(n)
			}
			hold := func(batch, holder *Batch[int]) {
				mu.Lock()
				defer mu.Unlock()
				for _, job := range batch.Jobs {
					if other := held[job.Demand.Lock]; other != nil && other != batch {
						t.Errorf("seed %d: two transactions hold one lock", seed)
					}
					held[job.Demand.Lock] = holder
				}
			}
			committer := New(Config[int]{Patience: patience, MaxQueued: 1000, Transact: func(batch *Batch[int]) error {
				hold(batch, batch)
				defer hold(batch, nil)
				if time.Sleep(time.Duration(roll(50)) * time.Millisecond); roll(5) == 0 {
					return errRollback
				}
				for _, job := range batch.Jobs {
					if job.Err = ErrBusy; roll(5) > 0 {
						mu.Lock()
						job.Err = nil
						commits[job.Work]++
						mu.Unlock()
					}
				}
				return nil
			}})
			errs := make([]error, 200)
			var callers sync.WaitGroup
			for n := range errs {
				callers.Go(func() {
					time.Sleep(time.Duration(roll(500)) * time.Millisecond)
					job := NewJob(context.Background(), n, Demand{Lock: uuid.UUID{byte(1 + roll(20))}, Weight: 1 + roll(8)})
					committer.Submit(uuid.Nil, job)
					errs[n] = job.Wait()
				})
			}
			callers.Wait()
			committer.Close()
			for n, err := range errs {
				if got := fmt.Sprint(err == nil, commits[n]); got != "true 1" && got != "false 0" {
					t.Errorf("seed %d: job %d got %v after %d commits", seed, n, err, commits[n])
				}
			}
		})
	}
}
