// Package sandbox runs workflows in memory, on a clock that moves only when it is told to. It carries out the
// caller's duties that package workflow lists, as the engine and the store do on a server, and is as pure as the rules.
//
// A command leaves its messages in Space.Mail. Settle delivers them, and Advance also fires the timers on its way.
// A test of the rules may instead deliver them late, twice or in any order.
package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Space holds members, workflows and runs. It is not safe for concurrent use.
type Space struct {
	// Now is the clock. Setting it lets time pass with no timer fired.
	Now    time.Time
	Limits limits.Limits
	// Mail holds the messages that have been sent and not delivered, oldest first.
	Mail []workflow.Message
	// ChildrenAtOnce is how many children one command may create.
	ChildrenAtOnce int
	// LateFacts answers each question of the rules only when a command is applied again, as a server does.
	LateFacts bool
	// FixedOpenReviews, if it is set, replaces the count of each member's open reviews that casting goes by.
	FixedOpenReviews map[uuid.UUID]int

	members map[uuid.UUID]*member.Member
	// revisedAt is when each agent got each revision after its first.
	revisedAt map[uuid.UUID][]time.Time
	workflows map[string]*blueprint.Workflow
	revisions map[blueprint.RevisionKey]revision
	records
}

type revision struct {
	status blueprint.Status
	plan   *definition.Plan
}

// New returns an empty space with the default limits.
func New(now time.Time) *Space {
	return &Space{
		Now: now, Limits: limits.Default(), ChildrenAtOnce: 200, records: newRecords(),
		members: map[uuid.UUID]*member.Member{}, revisedAt: map[uuid.UUID][]time.Time{},
		workflows: map[string]*blueprint.Workflow{}, revisions: map[blueprint.RevisionKey]revision{},
	}
}

// MemberID is the ID of the member who has a handle, in any space.
func MemberID(handle string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(member.Fold(handle))) }

// PutMember adds a member, or replaces the one who has the same handle. Runs notice at their next command.
func (s *Space) PutMember(who member.Member) *member.Member {
	who.ID, who.FoldedHandle = MemberID(who.Handle), member.Fold(who.Handle)
	if old := s.members[who.ID]; old != nil && who.RevisionNumber > old.RevisionNumber {
		s.revisedAt[who.ID] = append(s.revisedAt[who.ID], s.Now)
	}
	s.members[who.ID] = &who
	return &who
}

// Members lists the members in the order of their handles.
func (s *Space) Members() []*member.Member {
	return slices.SortedFunc(maps.Values(s.members), func(a, b *member.Member) int { return cmp.Compare(a.FoldedHandle, b.FoldedHandle) })
}

// Compile checks a definition against the space's members. Its plan has been through its stored form.
func (s *Space) Compile(text string) (compiler.Result, error) {
	result, err := compiler.Compile(text, s.Limits, s.roster)
	if result.Plan == nil {
		return result, err
	}
	stored, err := result.Plan.Encode()
	if err != nil {
		return compiler.Result{}, fmt.Errorf("store the plan: %w", err)
	}
	result.Plan, err = definition.Decode(stored)
	return result, err
}

func (s *Space) roster(refs, groups []string) (definition.Roster, error) {
	roster := definition.Roster{Members: map[string]*member.Member{}, GroupSizes: map[string]int{}}
	for _, ref := range refs {
		roster.Members[ref] = s.MemberByRef(ref)
	}
	for _, group := range groups {
		roster.GroupSizes[group] = len(slices.DeleteFunc(s.Group(group), func(who *member.Member) bool { return !who.Active }))
	}
	return roster, nil
}

// Save makes a plan the next revision of the workflow that has the key, and returns that workflow. A new one is
// published. The caller may change its Name, Status and Access in place.
func (s *Space) Save(key string, plan *definition.Plan) *blueprint.Workflow {
	flow := s.workflows[key]
	if flow == nil {
		flow = &blueprint.Workflow{ID: uuid.NewSHA1(uuid.Max, []byte(key)), Key: key, Name: cmp.Or(plan.Name, key), Status: blueprint.Published, CreatedAt: s.Now}
		s.workflows[key], s.workflows[flow.NodeID()] = flow, flow
	}
	flow.RevisionNumber++
	s.revisions[flow.Newest()] = revision{flow.Status, plan}
	return flow
}
