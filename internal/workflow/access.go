package workflow

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/member"
)

// access is who may do what with the run's workflow, as it is now.
func (r *Run) access(roster Roster) member.WorkflowAccess {
	if flow := roster.Workflow(id.Workflow.Format(r.WorkflowID)); flow != nil {
		return flow.Access
	}
	return member.WorkflowAccess{}
}

func (t *turn) access() member.WorkflowAccess { return t.Run.access(t.env.Facts) }

// require returns FORBIDDEN unless the actor has, in the run's workflow, the access that action needs.
func (t *turn) require(level member.Access, action string) error {
	return t.access().Require(t.actor, level, action)
}

// requireReader treats a run that a member may not read as one that does not exist.
func (r *Run) requireReader(access member.WorkflowAccess, who *member.Member) error {
	if access.MayReadAll(who) || r.Includes(who.ID) {
		return nil
	}
	return NotFound("run", r.NodeID())
}

func (r *Run) requireStarterOrEditor(access member.WorkflowAccess, who *member.Member, action string) error {
	if slices.Contains(r.starters(), who.ID) {
		return nil
	}
	return access.Require(who, member.AccessEditor, action)
}

func requireStarter(flow *blueprint.Workflow, who *member.Member) error {
	if flow.Access.MayStart(who) {
		return nil
	}
	return fault.New(fault.Forbidden, "%s is in none of the groups that may start %q; an admin can change who may", who.Handle, flow.Key)
}

// requireUsable refuses an agent that belongs to other owners than the workflow's.
func requireUsable(access member.WorkflowAccess, agent *member.Member) error {
	if access.MayUse(agent) {
		return nil
	}
	return fault.New(fault.Forbidden, "%s belongs to the group %q, and works only in workflows that the same group owns; an admin can change the owners of either",
		agent.Handle, agent.Owners)
}

// mayUse is false only for an agent that belongs to other owners than the workflow's.
func (r *Run) mayUse(roster Roster, who *member.Member) bool {
	return who.Owners == "" || r.access(roster).MayUse(who)
}

// canWork reports whether a member can work or decide in this run now.
func (r *Run) canWork(roster Roster, memberID uuid.UUID) bool {
	who := lookUp(roster, memberID)
	return who.CanWork() && r.mayUse(roster, who)
}

// withholdTasks takes a step's tasks out of the queue while the workflow may not use their agent, and puts them back once it may.
// Owners can change in the middle of a run, and an admin sets the agent's and the workflow's one after the other.
func (t *turn) withholdTasks(step *Step) {
	for i := range step.Tasks {
		switch task := &step.Tasks[i]; {
		case task.Queued() && !t.mayUse(t.env.Facts, t.member(task.MemberID)):
			task.ReadyAt, task.Withheld = time.Time{}, true
		case task.Withheld && t.mayUse(t.env.Facts, t.member(task.MemberID)):
			task.ReadyAt, task.Withheld = t.env.Now, false
		}
	}
}
