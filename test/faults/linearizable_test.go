package faults

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/quorate-project/quorate/internal/servertest"
)

const (
	objects          = 8
	callersPerObject = 6
	callsPerCaller   = 10
)

// call is one request, with what its answer must be in each state of the object.
type call[State comparable] struct {
	name string
	// model is the specification: the answer, and the state afterwards.
	model func(State) (string, State)
	// send returns "" for an answer that says nothing.
	send func(*client) string
}

// TestLinearizable has callers race over two replicas, and asks porcupine for
// one order of their calls that respects real time and explains every answer.
func TestLinearizable(t *testing.T) {
	first := servertest.Start(t)
	replicas := []*servertest.Server{first, first.Replica(t)}
	members := newTeam(first.Admin(t))
	t.Run("guarded transitions", func(t *testing.T) { checkLinearizable(t, replicas, members, guardedRun) })
	t.Run("revisions", func(t *testing.T) { checkLinearizable(t, replicas, members, revisedWorkflow) })
	t.Run("run leases", func(t *testing.T) { checkLinearizable(t, replicas, members, leasedRun) })
	t.Run("task leases", func(t *testing.T) { checkLinearizable(t, replicas, members, leasedTask) })
}

// object makes the nth thing to race over. It returns who calls, and a source of calls on it, which starts from the zero State.
type object[State comparable] func(members team, n int) (caller *client, next func(*rand.Rand) call[State])

func checkLinearizable[State comparable](t *testing.T, replicas []*servertest.Server, members team, create object[State]) {
	model := porcupine.Model{
		Init: func() any { return *new(State) },
		Step: func(state, input, output any) (bool, any) {
			answer, next := input.(call[State]).model(state.(State))
			return answer == output, next
		},
	}
	for n := range objects {
		caller, next := create(members, n)
		var (
			mu      sync.Mutex
			history []porcupine.Operation
			callers sync.WaitGroup
		)
		began := time.Now()
		for id := range callersPerObject {
			callers.Go(func() {
				random := rand.New(rand.NewPCG(*seed, uint64(n*callersPerObject+id)))
				for range callsPerCaller {
					request, sent := next(random), time.Since(began)
					if answer := request.send(caller.At(replicas[id%len(replicas)])); answer != "" {
						operation := porcupine.Operation{ClientId: id, Input: request, Call: int64(sent), Output: answer, Return: int64(time.Since(began))}
						mu.Lock()
						history = append(history, operation)
						mu.Unlock()
					}
				}
			})
		}
		callers.Wait()
		if result := porcupine.CheckOperationsTimeout(model, history, time.Minute); result != porcupine.Ok {
			var lines strings.Builder
			for _, op := range history {
				fmt.Fprintf(&lines, "caller %d, %d to %d µs: %s: %s\n", op.ClientId, op.Call/1000, op.Return/1000, op.Input.(call[State]).name, op.Output)
			}
			t.Fatalf("the %d calls on object %d are not linearizable (%s):\n%s", len(history), n, result, &lines)
		}
	}
}

// outcome is an answer's error code, or else the values at some paths.
func outcome(answer servertest.Answer, paths ...string) string {
	if answer.Code() != "" {
		return answer.Code()
	}
	var values []string
	for _, path := range paths {
		values = append(values, answer.Data(path).String())
	}
	return "ok " + strings.Join(values, " ")
}
