package workflow

import (
	"cmp"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// Command is a request to change one run.
type Command interface {
	// Prepare makes the checks that need no state, tidies the command's text,
	// and names the run to lock. It must be called before Apply.
	Prepare(check *limits.Checker) (runID uuid.UUID)
	// Access is the least access that the caller needs, and the action's name for a refusal.
	Access() (member.Access, string)
	apply(t *turn) error
}

// Env is the world in which a command is applied.
type Env struct {
	Now       time.Time
	Principal member.Principal
	Facts     Facts
	Limits    limits.Limits
	// Catalog changes whenever a member or workflow does. It only saves work, and may be zero.
	Catalog uuid.UUID
	// Signing says that the caller stores a receipt for each ReviewSettled effect. Without it there are no such effects.
	Signing bool
	// NewChild returns the ID for a child run whose input has the given size, or zero if the transaction has no room
	// for it. The parent then sends itself a message, and goes on when that arrives. Nil never has room.
	NewChild func(inputBytes int) uuid.UUID
}

// Authorize refuses a principal who may not give the command on any run. Apply calls it too.
// A caller who cannot find the run asks it first, so that FORBIDDEN comes before NOT_FOUND.
func Authorize(command Command, principal member.Principal) error {
	switch command.(type) {
	case *Reconcile, *Deliver:
		if principal.Via == member.ViaServer {
			return nil
		}
	}
	return principal.Require(command.Access())
}

// Apply returns all that follows from a command. Timers that are due fire first,
// so no answer depends on how prompt the reconciler was. A refusal changes nothing.
func Apply(run *Run, command Command, env Env) (*Outcome, error) {
	if err := Authorize(command, env.Principal); err != nil {
		return nil, err
	}
	if who := env.Principal.Member; who != nil {
		access := run.access(env.Facts)
		level, action := command.Access()
		if err := cmp.Or(run.requireReader(access, who), access.Require(who, level, action)); err != nil {
			return nil, err
		}
	}
	t := beginTurn(run, env, run.allowsNarrowTurn(command, env))
	if remembering, ok := command.(interface{ memory() *memo }); ok {
		t.memo = remembering.memory()
	}
	before := t.catchUp()
	t.actor = env.Principal.Member
	if err := command.apply(t); err != nil {
		return nil, err
	}
	if err := t.refuseSteering(before); err != nil {
		return nil, err
	}
	return t.finish(), nil
}

// NotFound is the refusal for an ID that names nothing in the caller's space.
func NotFound(what, ref string) *fault.Error {
	return fault.New(fault.NotFound, "there is no %s %q in this space", what, summarize(ref))
}

// runOf returns the run that an ID of the given kind belongs to.
func runOf(check *limits.Checker, kind id.Kind, what, ref string) uuid.UUID {
	parsed, ok := kind.Parse(ref)
	if !ok {
		check.Refuse(NotFound(what, ref))
	}
	return parsed.UUID
}
