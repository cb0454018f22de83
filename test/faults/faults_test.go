package faults

import (
	"context"
	"flag"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/localpg"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/service"
)

var (
	soak     = flag.Bool("soak", false, "run TestFaults with 6,000 root runs and 125 faults")
	startFor = flag.Duration("start-for", time.Hour, "how long TestFaults goes on starting runs, at most")
	seed     = flag.Uint64("seed", 1, "chooses the faults, and what workers and reviewers do")
)

const (
	runsInFlight = 100
	// stallLimit is how long the whole system may go without finishing a run.
	stallLimit = 90 * time.Second
)

// deployment is three replicas, each with its own way to one database.
type deployment struct {
	postgres *localpg.Cluster
	replicas []*replica
	links    []*proxy
}

func newDeployment(t *testing.T) (*deployment, []fault) {
	env := []string{"QUORATE_STATEMENT_TIMEOUT=3s", "QUORATE_WEBHOOK_ALLOW=127.0.0.1"}
	if pgtest.OnCitus() {
		return deployOnCitus(t, env)
	}
	d := &deployment{postgres: startPostgres(t, localpg.Config{Settings: map[string]string{"fsync": "on", "synchronous_commit": "on"}})}
	for range 3 {
		link, url := databaseProxy(t, d.postgres.URL("postgres"))
		d.links, d.replicas = append(d.links, link), append(d.replicas, startReplica(t, url, env...))
	}
	return d, d.faults()
}

// fault breaks something, and returns once it is mended. It reports false if it found nothing to break.
type fault struct {
	name   string
	inject func(ctx context.Context, victim int, lasts time.Duration) (bool, error)
}

func (d *deployment) faults() []fault {
	return []fault{
		{"replica killed", func(ctx context.Context, victim int, lasts time.Duration) (bool, error) {
			d.replicas[victim].kill()
			service.Sleep(ctx, lasts)
			return true, d.replicas[victim].start()
		}},
		{"replica paused", func(ctx context.Context, victim int, lasts time.Duration) (bool, error) {
			if err := d.replicas[victim].signal(syscall.SIGSTOP); err != nil {
				return false, err
			}
			service.Sleep(ctx, 8*lasts) // At times longer than a lease, and than a transaction may stay idle.
			return true, d.replicas[victim].signal(syscall.SIGCONT)
		}},
		{"PostgreSQL crashed", func(ctx context.Context, _ int, lasts time.Duration) (bool, error) {
			if err := d.postgres.Crash(ctx); err != nil {
				return false, err
			}
			service.Sleep(ctx, lasts)
			return true, d.postgres.Restart(ctx)
		}},
		{"connections cut", func(_ context.Context, victim int, _ time.Duration) (bool, error) {
			d.links[victim].cut()
			d.replicas[(victim+1)%len(d.replicas)].front.cut()
			return true, nil
		}},
		{"COMMIT's answer lost", func(ctx context.Context, victim int, _ time.Duration) (bool, error) {
			select {
			case <-d.links[victim].loseCommitAnswer():
				return true, nil
			case <-ctx.Done():
			case <-time.After(10 * time.Second):
			}
			return d.links[victim].trap.Swap(nil) == nil, nil
		}},
	}
}

// TestFaults has runs worked, reviewed and watched while things break, and then holds what
// the clients were told against what is stored. The seed fixes the plan, though not the timing.
func TestFaults(t *testing.T) {
	runs, faults := 200, 10
	if *soak {
		runs, faults = 6_000, 125
	}
	d, kinds := newDeployment(t)
	ctx, stop := context.WithCancel(t.Context())
	w := newWorkload(t, ctx, d.replicas)
	var driving, breaking sync.WaitGroup
	defer func() {
		stop()
		driving.Wait()
		breaking.Wait()
		w.crew.Wait()
	}()
	began := time.Now()

	slots := make(chan struct{}, runsInFlight)
	takeSlot := func() bool {
		select {
		case slots <- struct{}{}:
			return !t.Failed()
		case <-time.After(stallLimit):
			t.Errorf("no run has finished for %s", stallLimit)
			return false
		}
	}
	random, runsPerFault := rand.New(rand.NewPCG(*seed, 0)), runs/faults
	for n := 0; n < runs && takeSlot(); n++ {
		if time.Since(began) > *startFor {
			runs, faults = n, n/runsPerFault
			<-slots
			break
		}
		driving.Go(func() {
			w.drive(n)
			<-slots
		})
		if n%runsPerFault != runsPerFault/2 {
			continue
		}
		breaking.Wait()
		if err := d.hastenTick(ctx); err != nil {
			t.Errorf("hasten a tick: %v", err)
		}
		turn := n / runsPerFault % len(kinds)
		if turn == 0 {
			random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		}
		kind, victim, lasts := kinds[turn], random.IntN(len(d.replicas)), time.Duration(random.IntN(500))*time.Millisecond
		breaking.Go(func() {
			if happened, err := kind.inject(ctx, victim, lasts); err != nil {
				t.Errorf("%s: %v", kind.name, err)
			} else if happened {
				w.ledger.tally("faults")
				w.ledger.tally("faults: " + kind.name)
			}
		})
	}
	for held := 0; held < runsInFlight && !t.Failed() && takeSlot(); held++ {
	}
	breaking.Wait()
	db := connect(t, d.postgres.URL("postgres"))
	w.finish(t, db)

	audit(t, w, db, runs)
	t.Logf("seed %d, %s\n%s", *seed, time.Since(began).Round(time.Second), w.ledger.summary())
	if injected := w.ledger.counts["faults"]; injected < faults*4/5 {
		t.Errorf("only %d of %d faults happened", injected, faults)
	}
}
