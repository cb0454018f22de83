package loaders

import (
	"cmp"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/forecast"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/store"
	"github.com/quorate-project/quorate/internal/workflow"
)

const (
	// maxTrialWork bounds what one answer may spend on trying commands, in the units of forecast.Trial.Work.
	maxTrialWork = 5_000_000
	// poolSize is how many members are read for a list of choices.
	poolSize = 2000
)

// trialLedger is what one answer has spent on trials, and the members that it has read for them.
type trialLedger struct {
	work  int
	pools map[string][]*member.Member
}

func (t *trialLedger) check() error {
	if t.work > maxTrialWork {
		return fault.New(fault.LimitExceeded, "ask for less at once: this answer has too many viewerCan, forecast and choices fields for runs of this size")
	}
	return nil
}

// Try answers a question by trying commands on a run as the viewer. What the rules ask for is read in batches.
func Try[T any](l *Loaders, viewer *member.Viewer, run *workflow.Run, ask func(*forecast.Trial) T) (none T, err error) {
	if err := l.trials.check(); err != nil {
		return none, err
	}
	facts := &trialFacts{roster{loaders: l}}
	trial := &forecast.Trial{Run: run, Principal: viewer.Principal(facts.Member(viewer.Member.ID)), Facts: facts, Limits: *l.limits}
	answer := ask(trial)
	l.trials.work += trial.Work
	return answer, facts.err
}

// trialFacts reads for the rules, and keeps the first error. As in a real command, the rules also see what the viewer may not.
type trialFacts struct{ roster }

func (f *trialFacts) Member(memberID uuid.UUID) *member.Member {
	found, err := f.loaders.anyMember(memberID)
	f.err = cmp.Or(f.err, err)
	return found
}

func (f *trialFacts) Revision(key blueprint.RevisionKey) *blueprint.Revision {
	found, err := f.loaders.Revision(key)
	f.err = cmp.Or(f.err, err)
	return found
}

func (f *trialFacts) Plan(key blueprint.RevisionKey) *definition.Plan {
	found, err := f.loaders.Plan(key)
	f.err = cmp.Or(f.err, err)
	return found
}

func (f *trialFacts) RetryOf(runID uuid.UUID) uuid.UUID {
	found, err := retryOfRun.load(f.loaders.Shared, runID, (*seen).loadedRunIDs)
	f.err = cmp.Or(f.err, err)
	return found
}

func (f *trialFacts) Event(key workflow.Key) *workflow.Event {
	rangeOf := func(runID uuid.UUID, seq int) store.EventRange {
		return store.EventRange{RunID: runID, After: seq - 1, Through: seq}
	}
	found, err := eventsInRange.load(f.loaders.Shared, rangeOf(key.RunID, key.Number), func(s *seen) []store.EventRange {
		return mapped(s.runs, func(run *workflow.Run) store.EventRange { return rangeOf(run.ID, run.Version) })
	})
	if f.err = cmp.Or(f.err, err); len(found) == 0 {
		return nil
	}
	return found[0]
}

// Choices is the schema's MemberChoices.
type Choices struct {
	Members []*member.Member
	HasMore bool
}

// Pool is the members from whom a list of choices is made.
type Pool struct {
	members []*member.Member
	first   int
}

// ChoicePool finds the first members that the viewer sees and a search matches. All lists with one search share its statement.
func (l *Loaders) ChoicePool(search *string, first *int) (Pool, error) {
	bounds, err := Window{First: first}.check(l.limits, "member")
	if err := cmp.Or(err, l.trials.check()); err != nil {
		return Pool{}, err
	}
	filter := store.MemberFilter{Search: searchText(search)}
	if members, read := l.trials.pools[filter.Search]; read {
		return Pool{members, bounds.first}, nil
	}
	if filter.Only, err = l.listedMembers(); err != nil {
		return Pool{}, err
	}
	members, err := l.db.MemberPage(l.ctx, filter, "", poolSize+1)
	if err != nil {
		return Pool{}, err
	}
	l.note(func(s *seen) { s.members = append(s.members, members...) })
	if l.trials.pools == nil {
		l.trials.pools = map[string][]*member.Member{}
	}
	const workPerMemberRead = 50
	l.trials.pools[filter.Search], l.trials.work = members, l.trials.work+workPerMemberRead*len(members)
	return Pool{members, bounds.first}, nil
}

// Choose lists those of the pool for whom a command is allowed.
func (p Pool) Choose(trial *forecast.Trial, seating forecast.Seating) Choices {
	chosen, more := trial.Choose(seating, p.members, p.first)
	return Choices{chosen, more || len(p.members) > poolSize}
}

// PreviewRetry says what a retry of a run would keep. revision is nil for the run's own.
func (l *Loaders) PreviewRetry(run *workflow.Run, revision *int) ([]*workflow.RetryStep, error) {
	facts := &trialFacts{roster{loaders: l}}
	steps, err := run.PreviewRetry(revision, facts)
	return steps, cmp.Or(facts.err, err)
}
