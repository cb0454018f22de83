package testfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/tally"
)

// line is one item of a script.
type line struct {
	at document.Place
	// in names the runs to act on, and as the member who acts. Each is empty for its default.
	in, as string
	// refused is the code with which the action must be refused, or "".
	refused fault.Code
	action  action
	// ofNoRun says that the action needs no run, and observes that it changes none.
	ofNoRun, observes bool
}

// action does what a line says. A *fault.Error is a refusal by the rules, and any other error a mistake in the script.
type action func(s *scene) error

// verb is the key of a line that says what is done. Its value is the subject, which is most often a step.
type verb struct {
	name string
	// keys are those that the line may also have, and required those among them that it must.
	keys, required string
	read           func(r *reader, subject document.Place, f document.Fields) action
	// bare says that the subject may be left out.
	bare bool
}

// onRun are the keys of a line in which a member acts on a run.
const onRun = "as in refused "

var verbs = []verb{
	{name: "expect", keys: "in", read: (*reader).expect},
	{name: "wait", read: (*reader).wait},
	{name: "wait_until", read: (*reader).waitUntil},
	{name: "member", keys: strings.Join(memberKeys, " "), read: (*reader).changeMember},
	{name: "away", keys: "for delegate", required: "for", read: (*reader).away},
	{name: "revise", keys: "workflow", read: (*reader).revise},

	{name: "start", keys: "as refused workflow " + strings.Join(startKeys, " "), read: (*reader).startAnother},
	{name: "cancel", keys: onRun + "force", read: (*reader).cancel, bare: true},
	{name: "retry", keys: onRun + "move", read: (*reader).retry, bare: true},
	{name: "transition_run", keys: onRun + "error", read: (*reader).transitionRun},
	{name: "transition", keys: onRun + "to output error", required: "to", read: (*reader).transition},
	{name: "signal", keys: onRun + "payload round", read: (*reader).signal},
	{name: "rework", keys: onRun + "comment", read: (*reader).rework},

	{name: "complete", keys: onRun + "output", read: (*reader).complete},
	{name: "fail", keys: onRun + "error retryable", read: (*reader).fail},
	{name: "claim", keys: onRun + "lease", read: (*reader).claim},
	{name: "heartbeat", keys: onRun + "lease", read: (*reader).heartbeat},
	{name: "ask", keys: onRun + "text to answer_schema checkpoint", required: "text", read: (*reader).ask},
	{name: "answer", keys: onRun + "with", read: (*reader).answer},
	{name: "retry_task", keys: onRun + "agent", required: "agent", read: (*reader).retryTask},

	{name: "approve", keys: onRun + "comment role", required: "as", read: decide(tally.Approved)},
	{name: "request_changes", keys: onRun + "comment role", required: "as", read: decide(tally.ChangesRequested)},
	{name: "reject", keys: onRun + "comment role", required: "as", read: decide(tally.Rejected)},
	{name: "withdraw", keys: onRun, required: "as", read: (*reader).withdraw},
	{name: "override", keys: onRun + "verdict reason", required: "verdict", read: (*reader).override},
	{name: "reset_votes", keys: onRun, read: (*reader).resetVotes, bare: true},
	{name: "clear_votes", keys: onRun, read: (*reader).clearVotes},

	{name: "seat", keys: onRun + "role at waived", required: "role", read: (*reader).seat},
	{name: "unseat", keys: onRun + "role at", read: (*reader).unseat},
	{name: "hand_over", keys: onRun + "role at to", required: "to", read: (*reader).handOver},
	{name: "set_runner", keys: onRun + "to", required: "to", read: (*reader).setRunner},
	{name: "clear_runner", keys: onRun, read: (*reader).clearRunner},
}

func verbNamed(name string) *verb {
	if i := slices.IndexFunc(verbs, func(v verb) bool { return wording.FoldKey(v.name) == wording.FoldKey(name) }); i >= 0 {
		return &verbs[i]
	}
	return nil
}

func (r *reader) line(at document.Place) line {
	v, f := r.verbOf(at)
	if v == nil {
		return line{}
	}
	if !v.bare {
		r.Require(at, f, v.name)
	}
	for key := range strings.FieldsSeq(v.required) {
		r.Require(at, f, key)
	}
	return line{
		at: at, in: r.Word(f["in"]), as: r.member(f["as"]), refused: r.code(f["refused"]), action: v.read(r, f[v.name], f),
		ofNoRun: !slices.Contains(strings.Fields(v.keys), "in"), observes: v.name == "expect",
	}
}

// verbOf finds a line's verb and reads its keys. A verb that needs nothing more may stand alone. It returns nil after an error.
func (r *reader) verbOf(at document.Place) (*verb, document.Fields) {
	if v := verbNamed(at.Text); v != nil && v.bare {
		return v, nil
	}
	if len(at.Entries) == 0 {
		r.Fail(at, "a line of a script is a mapping such as {complete: draft}, not %s", at.Describe())
		return nil, nil
	}
	for _, entry := range at.Entries {
		if v := verbNamed(entry.Key.Text); v != nil {
			return v, r.Fields(at, append([]string{v.name}, strings.Fields(v.keys)...)...)
		}
	}
	var names []string
	for _, v := range verbs {
		names = append(names, v.name)
	}
	first := at.Entries[0].Key
	r.Fail(at.Child(first.Text, first), "%s is not something that a script can do%s", wording.Quote(first.Text),
		cmp.Or(r.Suggest(first.Text, names), "; it can "+wording.OneOf(names)))
	return nil, nil
}
