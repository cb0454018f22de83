// Package id writes and reads the API's opaque IDs.
//
// An ID is a kind, a UUIDv7 and, for a part of something, its numbers there:
// "step_<run>_2_1" is the first round of a run's third step. So a command finds
// the run to lock without a look-up, and the pure core makes IDs by counting.
package id

import (
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// Kind is the prefix of an ID.
type Kind string

// The kinds, with what follows the prefix.
const (
	Space          Kind = "spc"
	Member         Kind = "mem"
	Token          Kind = "tok"
	Workflow       Kind = "wf"
	Run            Kind = "run"
	Webhook        Kind = "hook"
	Delivery       Kind = "msg"
	Viewer         Kind = "viewer" // member
	AgentRevision  Kind = "arev"   // agent, number
	Revision       Kind = "rev"    // workflow, number
	StepDefinition Kind = "def"    // workflow, revision, step
	StepRun        Kind = "step"   // run, step, round
	Quorum         Kind = "quorum" // run, step, round
	Task           Kind = "task"   // run, step, round, task
	Question       Kind = "ask"    // run, step, round, number
	Attempt        Kind = "try"    // run, number
	Seat           Kind = "seat"   // run, number
	Decision       Kind = "dec"    // run, number
	Event          Kind = "evt"    // run, seq
	AuditEntry     Kind = "audit"  // space, seq
	InboxItem      Kind = "inbox"  // member, then the step run
)

// numbers is how many follow the UUID in an ID of this kind, or -1 for a kind of another form.
func (k Kind) numbers() int {
	switch k {
	case Space, Member, Token, Workflow, Run, Webhook, Delivery, Viewer:
		return 0
	case AgentRevision, Revision, Attempt, Seat, Decision, Event, AuditEntry:
		return 1
	case StepDefinition, StepRun, Quorum:
		return 2
	case Task, Question:
		return 3
	default:
		return -1
	}
}

// ID is a parsed ID.
type ID struct {
	Kind    Kind
	UUID    uuid.UUID
	Numbers [3]int
	// Owner is the member of an inbox item. The UUID and Numbers are then its step run's.
	Owner uuid.UUID
}

// Format writes an ID of this kind.
func (k Kind) Format(of uuid.UUID, numbers ...int) string {
	text := append(append(make([]byte, 0, 64), k...), '_')
	text = hex.AppendEncode(text, of[:])
	for _, n := range numbers {
		text = strconv.AppendInt(append(text, '_'), int64(n), 10)
	}
	return string(text)
}

// Parse reads an ID of this kind.
func (k Kind) Parse(text string) (ID, bool) {
	parsed, ok := Parse(text)
	if !ok || parsed.Kind != k {
		return ID{}, false
	}
	return parsed, true
}

// Parse reads an ID of any kind. It accepts only what Format writes.
func Parse(text string) (ID, bool) {
	if rest, found := strings.CutPrefix(text, string(InboxItem)+"_"); found {
		ownerText, stepText, _ := strings.Cut(rest, "_")
		return parseInboxItem(ownerText, stepText)
	}
	parts := strings.SplitN(text, "_", 6)
	parsed := ID{Kind: Kind(parts[0])}
	count := parsed.Kind.numbers()
	if count < 0 || len(parts) != count+2 || len(parts[1]) != 32 {
		return ID{}, false
	}
	if _, err := hex.Decode(parsed.UUID[:], []byte(parts[1])); err != nil {
		return ID{}, false
	}
	for i, part := range parts[2:] {
		n, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			return ID{}, false
		}
		parsed.Numbers[i] = int(n)
	}
	if parsed.Kind.Format(parsed.UUID, parsed.Numbers[:count]...) != text {
		return ID{}, false
	}
	return parsed, true
}

func parseInboxItem(ownerText, stepText string) (ID, bool) {
	owner, isMember := Member.Parse(string(Member) + "_" + ownerText)
	if !isMember || !strings.HasPrefix(stepText, string(StepRun)) {
		return ID{}, false
	}
	item, isStep := StepRun.Parse(stepText)
	if !isStep {
		return ID{}, false
	}
	item.Kind, item.Owner = InboxItem, owner.UUID
	return item, true
}
