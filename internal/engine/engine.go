package engine

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/groupcommit"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
	"github.com/quorate-project/quorate/proof"
)

// Config is what an Engine works with.
type Config struct {
	Store  *store.Store
	Limits limits.Limits
	// Signer signs a receipt for each review that settles. With none, there are no receipts.
	Signer *proof.Signer
	// Patience is how long a command waits for a run that another transaction holds.
	Patience time.Duration
	// Announce is told of each commit. It must pass the change to WakeClaims.
	Announce func(store.Change)
	Outbox   Outbox
	// Observe is told of each transaction.
	Observe func(commands int, took time.Duration, err error)
	Logger  *slog.Logger
}

// Engine is safe for concurrent use.
type Engine struct {
	Config
	commits   *groupcommit.Committer[request]
	claimants *claimants
	mailbox   *service.Keyed[uuid.UUID]
	// draining is closed by StopWaiting.
	draining chan struct{}
}

// New returns an engine. It runs goroutines only while it has commands.
func New(config Config) *Engine {
	e := &Engine{Config: config, draining: make(chan struct{})}
	e.commits = groupcommit.New(groupcommit.Config[request]{Transact: e.transact, Patience: config.Patience, MaxQueued: config.Limits.QueuedCommands})
	e.claimants = newClaimants(e.commits.Enqueue)
	e.mailbox = service.NewKeyed("mailbox", mailboxGap, config.Store.SpacesWithLetters, e.deliverLetters)
	return e
}

// Close refuses further commands, and returns once no transaction is in flight.
func (e *Engine) Close() { e.commits.Close() }

// Result is a command's answer, with the catalog that was current when it committed.
type Result struct {
	*workflow.Answer
	Catalog *store.Catalog
}

// work is what a job does inside a transaction.
type work interface {
	demand() groupcommit.Demand
	// decide may be called many times, and keeps only the answer of the last call.
	decide(s *stage) error
}

// request is a piece of work and who asks for it.
type request struct {
	work
	caller caller
}

type job = groupcommit.Job[request]

func newJob(ctx context.Context, by caller, piece work) *job {
	return groupcommit.NewJob(ctx, request{piece, by}, piece.demand())
}

// submit queues pieces of work together, and waits for each one's error.
func (e *Engine) submit(ctx context.Context, by caller, pieces ...work) []error {
	jobs := make([]*job, len(pieces))
	for i, piece := range pieces {
		jobs[i] = newJob(ctx, by, piece)
	}
	e.commits.Submit(by.space(), jobs...)
	errs := make([]error, len(jobs))
	for i, j := range jobs {
		errs[i] = j.Wait()
	}
	return errs
}
