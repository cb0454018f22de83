package workflow_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/sandbox"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

// TestScenarios runs the scripts in testdata, whose README explains them.
func TestScenarios(t *testing.T) {
	scripts, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("found no scripts: %v", err)
	}
	for _, path := range scripts {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			var w *world
			datadriven.RunTest(t, path, func(t *testing.T, block *datadriven.TestData) string {
				if block.Cmd == "workflow" {
					w = newWorld(t)
					w.define(block.Input)
					return ""
				}
				if block.Cmd == "define" {
					w.defineAs(block.CmdArgs[0].Key, block.Input)
					return ""
				}
				if block.Cmd == "revise" {
					w.define(block.Input)
					return ""
				}
				first := block.Cmd
				for _, arg := range block.CmdArgs {
					if first += " " + arg.Key; len(arg.Vals) > 0 {
						first += "=(" + strings.Join(arg.Vals, ", ") + ")"
					}
				}
				return w.play(first + "\n" + block.Input)
			})
		})
	}
}

// line is one line of a script: its words, and its options, which are written key=value.
type line struct {
	words   []string
	options map[string]string
}

func (l line) word(i int) string {
	if i < len(l.words) {
		return l.words[i]
	}
	return ""
}

func (l line) has(word string) bool { return slices.Contains(l.words, word) }

func (l line) optional(key string) *string {
	if value, given := l.options[key]; given {
		return &value
	}
	return nil
}

// json reads an option in which PAD stands for enough text to be stored apart from the run.
func (l line) json(key string) jsontext.Value {
	return jsontext.Value(strings.ReplaceAll(l.options[key], "PAD", padding()))
}

func padding() string { return strings.Repeat("x", 600) }

// play runs a script's lines and returns what they print.
func (w *world) play(script string) string {
	var out []string
	for text := range strings.Lines(strings.TrimSpace(script)) {
		first, args, err := datadriven.ParseLine(text)
		if err != nil {
			w.t.Fatalf("%v", err)
		}
		l := line{words: []string{first}, options: map[string]string{}}
		for _, arg := range args {
			if len(arg.Vals) == 0 {
				l.words = append(l.words, arg.Key)
			} else {
				l.options[arg.Key] = strings.Join(arg.Vals, ", ")
			}
		}
		given := first == "given"
		if given {
			l.words = l.words[1:]
		}
		if number := l.optional("run"); number != nil {
			if w.run = w.Run(sandbox.RunID(w.number(*number))); w.run == nil {
				w.t.Fatalf("%s: there is no such run", strings.TrimSpace(text))
			}
		}
		printed, err := w.playLine(l)
		w.run = w.Run(w.presentID)
		switch {
		case given && err != nil:
			w.t.Fatalf("%s: %v", strings.TrimSpace(text), err)
		case err != nil:
			out = append(out, fmt.Sprintf("%s: %v", fault.CodeOf(err), err))
		case !given:
			out = append(out, printed...)
		}
	}
	return strings.ReplaceAll(strings.Join(out, "\n"), padding(), "PAD")
}

func (w *world) playLine(l line) ([]string, error) {
	flow := cmp.Or(w.Workflow(l.options["workflow"]), w.flow)
	switch l.word(0) {
	case "hold-mail":
		w.holdsMail = true
		return nil, nil
	case "deliver":
		return w.deliver(l), nil
	case "preview":
		return w.preview(l)
	case "limit":
		*map[string]*int{"items": &w.Limits.Items, "depth": &w.Limits.Depth, "questions": &w.Limits.Questions,
			"payload": &w.Limits.PayloadBytes, "children-at-once": &w.ChildrenAtOnce}[l.word(1)] = w.number(l.word(2))
		return nil, nil
	case "show":
		return w.show(l.word(1), l.word(2)), nil
	case "wait":
		w.Now = w.Now.Add(w.duration(l.word(1)))
		return nil, nil
	case "member":
		w.changeMember(l)
		return nil, nil
	case "workflow-status":
		flow.Status = blueprint.Status(l.word(1))
		return nil, nil
	case "access":
		groups := func(key string) []string {
			if list := l.optional(key); list != nil {
				return append([]string{}, strings.Fields(*list)...)
			}
			return nil
		}
		flow.Access = member.WorkflowAccess{Owners: l.options["owners"], Starters: groups("starters"), Readers: groups("readers")}
		return nil, nil
	case "max-seats":
		w.Limits.Seats = w.number(l.word(1))
		return nil, nil
	case "reconcile":
		return w.report(w.apply(nil, &workflow.Reconcile{RunID: w.run.NodeID(), Releases: l.word(1)}))
	}
	actor := w.named(l.word(0))
	switch l.word(1) {
	case "away":
		w.setAway(actor, l)
		return nil, nil
	case "start":
		start := &workflow.Start{WorkflowID: cmp.Or(l.options["workflow"], w.flow.Key), Input: l.json("input"), Hold: l.has("hold"), IdempotencyKey: l.options["key"]}
		start.RevisionNumber = w.optionalNumber(l, "revision")
		if priority := l.optional("priority"); priority != nil {
			start.Priority = new(definition.Priority(*priority))
		}
		for label := range strings.FieldsSeq(l.options["labels"]) {
			name, value, _ := strings.Cut(label, ":")
			start.Labels = append(start.Labels, workflow.Label{Name: name, Value: value})
		}
		for seat := range strings.SplitSeq(l.options["seats"], ", ") {
			if words := strings.Fields(seat); len(words) > 0 {
				start.Seats = append(start.Seats, seatInput(words[0], words[1], line{words: words}))
			}
		}
		return w.report(w.start(actor, start))
	case "retry":
		old := w.run
		if l.has("earlier") {
			old = w.Run(w.earlierID)
		}
		return w.report(w.retry(actor, &workflow.Retry{RunID: old.NodeID(), IdempotencyKey: l.options["key"], RevisionNumber: w.optionalNumber(l, "revision"), Cancel: l.has("move")}))
	case "do":
		if !actor.IsAgent() {
			l.words[1] = "submit"
			break
		}
		claim, err := w.apply(actor, &workflow.Claim{RunID: w.run.ID, Lease: time.Minute})
		if err != nil {
			return nil, err
		}
		w.lastClaim = cmp.Or(claim.Answer.Task, w.lastClaim)
		l.words[1] = "complete"
	}
	return w.report(w.apply(actor, w.command(actor, l)))
}

// command reads a line of the form "actor verb subject ...".
func (w *world) command(actor *member.Member, l line) workflow.Command {
	run, subject := w.run.NodeID(), l.word(2)
	holder := workflow.LeaseHolder{RunID: run, Owner: subject}
	switch verb := l.word(1); verb {
	case "cancel":
		return &workflow.Cancel{RunID: run, Reason: l.options["reason"], Force: l.has("force")}
	case "signal":
		signal := &workflow.SendSignal{RunID: run, StepID: subject, Payload: l.json("payload")}
		if round := l.optional("round"); round != nil {
			signal.Round = new(w.number(*round))
		}
		return signal
	case "move-run":
		return &workflow.TransitionRun{RunID: run, ExpectedStatus: workflow.RunStatus(subject), NewStatus: workflow.RunStatus(l.word(3)), ErrorMessage: l.options["error"]}
	case "move":
		return &workflow.TransitionStep{
			StepRunID: w.stepID(subject), ExpectedStatus: workflow.StepStatus(l.word(3)), NewStatus: workflow.StepStatus(l.word(4)),
			TaskID: l.options["task-id"], TaskRunID: l.options["task-run-id"], Output: l.json("output"), ErrorMessage: l.options["error"],
		}
	case "submit":
		return &workflow.Submit{StepRunID: w.stepID(subject), Output: l.json("output")}
	case "claim":
		return &workflow.Claim{RunID: w.run.ID, Lease: w.duration(cmp.Or(l.options["lease"], "1m"))}
	case "ask":
		return &workflow.Ask{Fence: w.fence(actor, l), Text: cmp.Or(l.options["text"], "Which?"), ToID: l.options["to"], AnswerSchema: l.json("schema"), Checkpoint: l.json("checkpoint")}
	case "answer":
		ref := w.stepRef(subject)
		return &workflow.AnswerQuestion{QuestionID: id.Question.Format(ref.RunID, ref.Index, ref.Round, w.number(cmp.Or(l.options["question"], "1"))), Answer: l.json("with")}
	case "retry-task":
		return &workflow.RetryTask{StepRunID: w.stepID(subject), AgentID: l.word(3)}
	case "heartbeat":
		return &workflow.Heartbeat{Fence: w.fence(actor, l), LeaseSeconds: 60}
	case "complete":
		return &workflow.Complete{Fence: w.fence(actor, l), Output: l.json("output"), OutputSummary: l.options["summary"]}
	case "fail":
		return &workflow.Fail{Fence: w.fence(actor, l), ErrorMessage: cmp.Or(l.options["error"], "it broke"), Retryable: !l.has("for-good")}
	case "approve", "changes", "reject":
		decide := &workflow.Decide{StepRunID: w.stepID(subject), Verdict: verdict(verb), Comment: l.options["comment"], Note: l.options["note"]}
		if name := l.optional("role"); name != nil {
			decide.Role = new(role(*name))
		}
		if seat := l.optional("seat"); seat != nil {
			decide.SeatID = w.partID(id.Seat, *seat)
		}
		return decide
	case "withdraw":
		return &workflow.Withdraw{DecisionID: w.partID(id.Decision, l.options["decision"])}
	case "override":
		return &workflow.Override{StepRunID: w.stepID(subject), Verdict: verdict(l.word(3)), Reason: l.options["reason"]}
	case "reset-votes":
		return &workflow.SupersedeDecisions{RunID: run, Reason: l.options["reason"]}
	case "clear-votes":
		return &workflow.ClearDecisions{StepRunID: w.stepID(subject), Reason: l.options["reason"]}
	case "rework":
		return &workflow.RequestRework{StepRunID: w.stepID(subject), Comment: l.options["comment"]}
	case "seat":
		return &workflow.AddSeat{RunID: run, SeatInput: seatInput(subject, l.word(3), l), ClaimAuto: !l.has("beside")}
	case "ensure":
		return &workflow.EnsureRoleSeat{RunID: run, StepID: l.optional("at"), Role: role(l.word(3)), HolderID: subject}
	case "remove":
		return &workflow.RemoveSeat{SeatID: w.partID(id.Seat, l.options["seat"])}
	case "reassign":
		return &workflow.ReassignSeat{SeatID: w.partID(id.Seat, l.options["seat"]), HolderID: l.options["to"], ExpectedHolderID: l.optional("from")}
	case "set-runner":
		return &workflow.SetRunner{ClearRunner: workflow.ClearRunner{RunID: run, StepID: subject}, HolderID: l.word(3)}
	case "clear-runner":
		return &workflow.ClearRunner{RunID: run, StepID: subject}
	case "lease":
		return &workflow.ClaimLease{LeaseHolder: holder, LeaseSeconds: 30}
	case "renew":
		return &workflow.RenewLease{ClaimLease: workflow.ClaimLease{LeaseHolder: holder, LeaseSeconds: 30}}
	case "release":
		release := &workflow.ReleaseLease{LeaseHolder: holder}
		if next := l.optional("next"); next != nil {
			release.NextReconcileAt = new(w.Now.Add(w.duration(*next)))
		}
		return release
	}
	w.t.Fatalf("unknown verb in %v", l.words)
	return nil
}

func seatInput(holder, roleName string, l line) workflow.SeatInput {
	seat := workflow.SeatInput{StepID: l.optional("at"), Role: role(roleName), HolderID: holder}
	if l.has("waived") {
		seat.DecisionRequired = new(false)
	}
	if l.has("first") {
		seat.Position = new(-1)
	}
	return seat
}

func role(name string) definition.Role { return definition.Role(strings.ToUpper(name)) }

func verdict(verb string) tally.Verdict {
	return map[string]tally.Verdict{"approve": tally.Approved, "changes": tally.ChangesRequested, "reject": tally.Rejected}[verb]
}

func (w *world) changeMember(l line) {
	changed := *w.named(l.word(1))
	changed.Active = l.has("active") || (changed.Active && !l.has("inactive"))
	changed.Access = cmp.Or(member.Access(l.options["access"]), changed.Access)
	if groups := l.optional("groups"); groups != nil {
		changed.Groups = strings.Fields(*groups)
	}
	if l.has("revised") {
		changed.RevisionNumber++
	}
	if owners := l.optional("owners"); owners != nil {
		changed.Owners = strings.Trim(*owners, "-")
	}
	changed.Guest = changed.Guest || l.has("guest")
	if count := l.optional("open-reviews"); count != nil {
		w.FixedOpenReviews[changed.ID] = w.number(*count)
	}
	w.witness.sawGroups(w.PutMember(changed))
}

func (w *world) named(handle string) *member.Member {
	found := w.MemberByRef(handle)
	if found == nil {
		w.t.Fatalf("no member is called %q", handle)
	}
	return found
}

// stepRef reads "draft" as the step's latest round, and "draft@1" as its first.
func (w *world) stepRef(name string) workflow.StepRef {
	name, round, named := strings.Cut(name, "@")
	step := w.run.Step(name)
	if step == nil {
		w.t.Fatalf("no step is called %q", name)
	}
	ref := step.Ref()
	if named {
		ref.Round = w.number(round)
	}
	return ref
}

func (w *world) stepID(name string) string { return w.stepRef(name).NodeID() }

func (w *world) partID(kind id.Kind, number string) string {
	return kind.Format(w.run.ID, w.number(number))
}

// fence names the attempt given as try=N, or else the actor's latest.
func (w *world) fence(actor *member.Member, l line) workflow.Fence {
	serial := 0
	for _, attempt := range w.Attempts(w.run.ID) {
		if attempt.MemberID == actor.ID {
			serial = attempt.Serial
		}
	}
	return workflow.Fence{TaskRunID: w.partID(id.Attempt, cmp.Or(l.options["try"], strconv.Itoa(serial)))}
}

func (w *world) number(text string) int {
	number, err := strconv.Atoi(text)
	if err != nil {
		w.t.Fatalf("%v", err)
	}
	return number
}

func (w *world) optionalNumber(l line, key string) *int {
	if text := l.optional(key); text != nil {
		return new(w.number(*text))
	}
	return nil
}

func (w *world) duration(text string) time.Duration {
	duration, err := time.ParseDuration(text)
	if err != nil {
		w.t.Fatalf("%v", err)
	}
	return duration
}
