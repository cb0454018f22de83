package store

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/search"
)

// This file writes the SQL of lists of runs.
//
// Each way to find runs is an index that ends in (status, position). So the runs
// with one status, in one workflow or in all, are a range of an index in list
// order. A page merges the heads of those ranges, and costs the same at any depth.

// Every statement takes the same arguments, and answers once for each workflow in $2.
// runParameters declares their types, since PostgreSQL cannot infer that of one which a statement leaves unused.
const (
	runParameters = `
WITH parameters AS (SELECT $2::uuid[], $3::text[], $4::uuid, $5::uuid, $6::int, $7::int, $8::uuid, $9::uuid, $10::text, $11::uuid, $12::uuid[], $13::uuid[],
                           $14::text, $15::text[], $16::timestamptz, $17::timestamptz)`

	creatorParameter     = `$8`
	participantParameter = `$9`
	readerParameter      = `$11`

	// These are the workflows whose ranges a scan reads.
	listedWorkflow      = `ARRAY[listed.workflow]`
	grantedWorkflows    = `$12`
	restrictedWorkflows = `$13`
)

func runArguments(filters []RunFilter, window RunWindow) []any {
	f, reader, ended := filters[0], Readership{}, Period{}
	if f.Ended != nil {
		ended = *f.Ended
	}
	if f.Readership != nil {
		reader = *f.Readership
	}
	return []any{
		column(filters, func(f RunFilter) uuid.UUID { return f.WorkflowID }), f.Statuses, f.After, f.Before, window.Limit, window.Offset,
		f.CreatedByID, f.ParticipantID, f.IssueID, reader.MemberID, reader.Granted, reader.Restricted,
		f.AtStep, column(f.Terms, search.Term.Pattern), ended.After, ended.Before,
	}
}

// runCondition is one condition of a filter, in two forms.
type runCondition struct {
	// index is the range of the index that holds the runs which meet it.
	index string
	// check tests the row r of run.
	check string
	// inRunMember is true if the range's rows are those of run_member, which lack the run's other columns.
	inRunMember bool
}

const (
	inRange = ` AND r.space_id = $1 AND r.status = wanted.status AND r.position > $4 AND r.position < $5`
	// participants gives run_member the column names that inRange uses.
	participants = `(SELECT space_id, member_id, workflow_id, status, run_id AS position FROM run_member WHERE space_id = $1) r`
	sameWorkflow = `r.workflow_id = wanted.workflow`

	hasStatus     = `r.status = ANY ($3)`
	isNotStuck    = `NOT r.stuck`
	isAtStep      = `$14 = ANY (r.open_steps)`
	hasTerms      = `r.terms LIKE ALL ($15)`
	endedInPeriod = `r.ended_at > $16 AND r.ended_at < $17`
)

var (
	anyRun     = runCondition{index: `run r WHERE r.status <> ''` + inRange}
	ofWorkflow = onRun(sameWorkflow)
	ofIssue    = onRun(`r.issue_id = $10`)
	isStuck    = onRun(`r.stuck`)
	isReadable = `(r.workflow_id = ANY (` + grantedWorkflows + `) OR r.created_by = ` + readerParameter + ` OR ` + joinedBy(readerParameter).check + `)`
)

func onRun(check string) runCondition {
	return runCondition{index: `run r WHERE ` + check + inRange, check: check}
}

func startedBy(member string) runCondition { return onRun(`r.created_by = ` + member) }

func joinedBy(member string) runCondition {
	return runCondition{
		index:       participants + ` WHERE r.member_id = ` + member + inRange,
		check:       `(SELECT true FROM run_member WHERE space_id = $1 AND member_id = ` + member + ` AND status = r.status AND run_id = r.position)`,
		inRunMember: true,
	}
}

// The conditions below also keep to one workflow. The first column of each one's index is an
// expression that has the workflow in it, so that the planner cannot choose the index of either part alone.

var (
	ofIssueInWorkflow = ofIssue.inWorkflow(`run r`, `r.workflow_id::text || r.issue_id = wanted.workflow::text || $10`)
	isStuckInWorkflow = isStuck.inWorkflow(`run r`, `uuid_send(r.workflow_id) = uuid_send(wanted.workflow) AND r.stuck::int = 1`)
)

func startedInWorkflow(member string) runCondition {
	return startedBy(member).inWorkflow(`run r`, pairedWithWorkflow(`r.created_by`, member))
}

func joinedInWorkflow(member string) runCondition {
	return joinedBy(member).inWorkflow(participants, pairedWithWorkflow(`r.member_id`, member))
}

func pairedWithWorkflow(memberColumn, member string) string {
	return `uuid_send(` + memberColumn + `) || uuid_send(r.workflow_id) = uuid_send(` + member + `) || uuid_send(wanted.workflow)`
}

func (c runCondition) inWorkflow(table, key string) runCondition {
	c.index, c.check = table+` WHERE `+key+inRange, sameWorkflow+` AND `+c.check
	return c
}

// runScan reads one index, in a range for each of its workflows and each wanted status.
type runScan struct {
	workflows string
	leading   runCondition
	// probes skip a range if another condition's index has no run there. Checks are then made run by run.
	probes, checks []string
}

// newRunScan reads the index of the first condition, and checks the others.
func newRunScan(workflows string, stuck *bool, conditionLists ...[]runCondition) runScan {
	scan := runScan{workflows: workflows, leading: anyRun}
	for i, condition := range slices.Concat(conditionLists...) {
		if i == 0 {
			scan.leading = condition
			continue
		}
		scan.probes = append(scan.probes, `(SELECT true FROM `+condition.index+` ORDER BY r.position LIMIT 1)`)
		scan.checks = append(scan.checks, condition.check)
	}
	if stuck != nil && !*stuck {
		scan.checks = append(scan.checks, isNotStuck)
	}
	return scan
}

func (s runScan) ranges() string {
	return `(SELECT * FROM unnest(` + s.workflows + `) AS w(workflow), unnest($3::text[]) AS s(status)) wanted`
}

// rows is the FROM and WHERE of one range. The checks are wrapped so that the planner cannot take an index for them.
func (s runScan) rows() string {
	conditions := append([]string{s.leading.index}, s.probes...)
	if checks := strings.Join(s.checks, ` AND `); checks != "" && s.leading.inRunMember {
		conditions = append(conditions, `(SELECT `+checks+` FROM (SELECT * FROM run WHERE space_id = $1 AND id = r.position OFFSET 0) r)`)
	} else if checks != "" {
		conditions = append(conditions, `(`+checks+`) IS TRUE`)
	}
	return strings.Join(conditions, "\nAND ")
}

// heads selects enough of each range to fill a page.
func (s runScan) heads(direction string) string {
	const pageLength = `$6 + $7`
	head := func(length string) string {
		return `LATERAL (SELECT r.position FROM ` + s.rows() + ` ORDER BY r.position ` + direction + ` LIMIT ` + length + `) head`
	}
	ranges := s.ranges()
	if s.workflows != listedWorkflow {
		// Of many ranges, only as many as the page is long can reach it: those whose first runs come first.
		ranges = `(SELECT wanted.* FROM ` + ranges + `, ` + head(`1`) + ` ORDER BY head.position ` + direction + ` LIMIT ` + pageLength + `) wanted`
	}
	return `SELECT head.position FROM ` + ranges + `, ` + head(pageLength)
}

const forEachListed = ` FROM unnest($2::uuid[]) WITH ORDINALITY AS listed(workflow, n), LATERAL `

func directionOf(oldestFirst bool) string {
	if oldestFirst {
		return `ASC`
	}
	return `DESC`
}

func pageOfRuns(scans []runScan, oldestFirst bool) string {
	direction := directionOf(oldestFirst)
	heads := column(scans, func(s runScan) string { return s.heads(direction) })
	return runParameters + ` SELECT listed.n, page.position` + forEachListed +
		`(` + strings.Join(heads, "\nUNION ") + ` ORDER BY 1 ` + direction + ` LIMIT $6 OFFSET $7) page`
}

func countOfRuns(scans []runScan) string {
	counts := column(scans, func(s runScan) string {
		return `SELECT range.count FROM ` + s.ranges() + `, LATERAL (SELECT count(*) FROM ` + s.rows() + `) range`
	})
	return runParameters + ` SELECT listed.n, sum(ranges.count)::bigint` + forEachListed + `(` + strings.Join(counts, "\nUNION ALL ") + `) ranges GROUP BY listed.n`
}

// countOfOpenSteps first counts the runs that have each set of open steps, since those sets are few.
func countOfOpenSteps(scans []runScan) string {
	sets := column(scans, func(s runScan) string {
		open := `r.open_steps`
		if s.leading.inRunMember {
			open = `(SELECT open_steps FROM run WHERE space_id = $1 AND id = r.position)`
		}
		return `SELECT range.* FROM ` + s.ranges() + `, LATERAL (SELECT ` + open + ` AS open, count(*) FROM ` + s.rows() + ` GROUP BY 1) range`
	})
	return runParameters + ` SELECT listed.n, step, sum(sets.count)::bigint` + forEachListed + `(` + strings.Join(sets, "\nUNION ALL ") + `) sets,
LATERAL (SELECT DISTINCT unnest(sets.open) AS step) open GROUP BY listed.n, step`
}
