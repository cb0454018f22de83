package main

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/tidwall/gjson"
)

const (
	listedRun = `id title status issueId createdAt workflow { name } createdBy { name } steps { stepId status }`
	// fewSamples are taken of counts, and of a page that takes longer than slowPage.
	fewSamples = 3
	slowPage   = 200 * time.Millisecond
)

// list is a connection. Its document takes $first and $after, and has a %s for the selection.
type list struct {
	label, document, path, node string
	variables                   object
	reader                      member
	// shallow lists have no deep page.
	shallow bool
	// empty lists have conditions that each pass many runs, and together none.
	empty bool
}

func runList(label string, variables object) list {
	return list{
		label: label, path: "runs", node: listedRun, variables: variables,
		document: `query($filter: RunFilter, $order: RunOrder! = NEWEST_FIRST, $offset: Int, $first: Int, $after: String) {
			runs(filter: $filter, order: $order, offset: $offset, first: $first, after: $after) { %s } }`,
	}
}

func inboxList(label string, variables object) list {
	return list{
		label: label, path: "viewer.inbox", node: `kind since stepRun { stepId run { id title } }`, variables: variables,
		document: `query($kind: InboxKind, $workflow: ID, $first: Int, $after: String) {
			viewer { inbox(kind: $kind, workflowId: $workflow, first: $first, after: $after) { %s } } }`,
	}
}

func (a *archive) lists() []list {
	lists := a.wholeLists()
	for i := range lists {
		lists[i].reader = a.ana
	}
	return append(lists, a.restrictedLists()...)
}

func by(label string, filter object) list { return runList(label, object{"filter": filter}) }

func shallow(l list) list { l.shallow = true; return l }

func empty(l list) list { l.shallow, l.empty = true, true; return l }

// restrictedLists are read by members who may not read every run.
func (a *archive) restrictedLists() (lists []list) {
	add := func(who string, reader member, theirs ...list) {
		for _, l := range theirs {
			l.label, l.reader = who+": "+l.label, reader
			lists = append(lists, l)
		}
	}
	all, routine := runList("all runs", nil), by("by a restricted workflow", object{"workflowId": "routine"})
	decisions := list{label: "decisions", path: "decisions", node: `verdict decider { name }`, shallow: true,
		document: `query($first: Int, $after: String) { decisions(first: $first, after: $after) { %s } }`}
	add("a non-reader", a.nonReader, all, by("by creator", object{"createdById": "ben"}), by("by participant", object{"participantId": "ana"}),
		by("by a large issue", object{"issueId": epic}), decisions, empty(routine), empty(by("stuck, all hidden", object{"stuck": true})))
	common := by("search for a common word", object{"search": "invoice"})
	add("a starter", a.starter, all, routine, common, by("by participant", object{"participantId": "ana"}), decisions)
	add("a guest", a.guest, all, shallow(routine), shallow(common), members)
	return lists
}

var members = list{label: "members", path: "members", node: `id name groups`, shallow: true,
	document: `query($first: Int, $after: String) { members(first: $first, after: $after) { %s } }`}

func (a *archive) wholeLists() []list {
	return []list{
		runList("all runs", nil),
		runList("oldest first", object{"order": "OLDEST_FIRST"}),
		shallow(runList("at offset 1,000", object{"offset": 1000})),
		by("by status", object{"status": "FAILED"}),
		by("by two statuses", object{"status": []string{"PENDING", "RUNNING"}}),
		by("by workflow", object{"workflowId": "approved"}),
		by("by workflow and status", object{"workflowId": "open", "status": "RUNNING"}),
		by("by creator", object{"createdById": "ben"}),
		by("by participant", object{"participantId": "ana"}),
		by("by a large issue", object{"issueId": epic}),
		shallow(by("by a small issue", object{"issueId": "BUG-1"})),
		by("stuck", object{"stuck": true}),
		by("not stuck", object{"stuck": false}),
		shallow(by("created before", object{"createdBefore": a.middle})),
		shallow(by("created after", object{"createdAfter": a.middle})),
		by("by workflow and creator", object{"workflowId": "approved", "createdById": "ben"}),
		by("by participant and workflow", object{"participantId": "ana", "workflowId": "open"}),
		empty(by("by a workflow and a creator that never meet", object{"workflowId": "routine", "createdById": "ana"})),
		by("search for a common word", object{"search": "invoice"}),
		by("search for two words' beginnings", object{"search": "mull ref"}),
		shallow(by("search for one run's number", object{"search": "003042"})),
		shallow(by("search for a common word and a number", object{"search": "invoice 003040"})),
		shallow(by("search for what begins 100 numbers", object{"search": "0030"})),
		by("search for what begins every number", object{"search": "0"}),
		by("search, by workflow and status", object{"search": "acme", "workflowId": "open", "status": "RUNNING"}),
		empty(by("search for a word that no run has", object{"search": "invoice zebra"})),
		by("by label", object{"labels": object{"name": "region", "value": "north"}}),
		by("by label and search", object{"labels": object{"name": "region", "value": "north"}, "search": "refund"}),
		by("by revision", object{"workflowId": "routine", "revisionNumber": 1}),
		by("at a step", object{"workflowId": "open", "atStep": "review"}),
		shallow(by("ended before", object{"endedBefore": a.middle})),
		shallow(by("ended after", object{"endedAfter": a.middle})),
		shallow(runList("ended after, oldest first", object{"filter": object{"endedAfter": a.middle}, "order": "OLDEST_FIRST"})),
		shallow(by("failed within an hour", object{"status": "FAILED", "endedAfter": a.middle, "endedBefore": a.middle.Add(copyGap)})),
		{label: "a workflow's runs", path: "workflow.runs", node: listedRun,
			document: `query($first: Int, $after: String) { workflow(id: "open") { runs(first: $first, after: $after) { %s } } }`},
		{label: "workflows, with their latest runs", path: "workflows", node: `name runs(first: 5) { nodes { id status } }`, shallow: true,
			document: `query($first: Int, $after: String) { workflows(first: $first, after: $after) { %s } }`},
		members,
		inboxList("the inbox", nil),
		inboxList("the inbox, by kind", object{"kind": "SUBMIT"}),
		inboxList("the inbox, by workflow", object{"workflow": "open"}),
	}
}

func (l list) request(selection string, more object) []byte {
	variables := object{"first": 50}
	maps.Copy(variables, l.variables)
	maps.Copy(variables, more)
	return requestBody(fmt.Sprintf(l.document, selection), variables)
}

func (l list) page(more object) []byte {
	return l.request(`nodes { `+l.node+` } pageInfo { hasNextPage endCursor }`, more)
}

func (a *archive) read(l list, body []byte) (gjson.Result, error) {
	data, err := l.reader.post(body)
	return data.Get(l.path), err
}

// middleCursor finds the place halfway down a list: by time for runs, and by paging for the inbox.
func (a *archive) middleCursor(l list) (string, error) {
	const cursorOnly = `pageInfo { endCursor }`
	if l.node == listedRun {
		all := runList("", object{"filter": object{"createdBefore": a.middle}, "first": 1})
		all.reader = a.ana
		found, err := a.read(all, all.request(cursorOnly, nil))
		return found.Get("pageInfo.endCursor").Str, err
	}
	counted, err := a.read(l, l.request(`totalCount`, nil))
	var cursor string
	for left := int(counted.Get("totalCount").Int()) / 2; left > 0 && err == nil; left -= 500 {
		var page gjson.Result
		page, err = a.read(l, l.request(cursorOnly, object{"first": min(left, 500), "after": cursor}))
		cursor = page.Get("pageInfo.endCursor").Str
	}
	return cursor, err
}

// timePage compares one page of a list in two archives, once it is sure that they answer with as much.
func timePage(ctx context.Context, samples int, archives []*archive, index int, deep bool) ([][]time.Duration, error) {
	var probes []probe
	var sizes []int64
	for _, a := range archives {
		l, more := a.lists()[index], object{}
		if deep {
			cursor, err := a.middleCursor(l)
			if err != nil {
				return nil, err
			}
			more["after"] = cursor
		}
		data, took, err := l.reader.timedPost(l.page(more))
		if err != nil {
			return nil, err
		}
		probes, sizes = append(probes, l.reader.probe(l.page(more))), append(sizes, data.Get(l.path+".nodes.#").Int())
		if size := sizes[len(sizes)-1]; size != sizes[0] || (size == 0) != l.empty {
			return nil, fmt.Errorf("the pages have %v items, so they cannot be compared; is -few-runs too small?", sizes)
		}
		if took > slowPage {
			samples = min(samples, fewSamples)
		}
	}
	return inTurn(ctx, samples, probes...)
}

// timeCount reports a count that fails, as one may at the statement timeout, without losing the other figures.
func (a *archive) timeCount(index int) string {
	l, timings := a.lists()[index], make([]time.Duration, fewSamples)
	for i := range timings {
		var err error
		if _, timings[i], err = l.reader.timedPost(l.request(`totalCount`, object{"first": 0})); err != nil {
			fmt.Printf("count %s: %v\n", l.label, err)
			return "fails"
		}
	}
	return millis(median(timings))
}

// overOpenRuns are the queries that read all of a workflow's open runs.
var overOpenRuns = []list{
	{label: "`openSteps`", document: `{ workflow(id: "open") { openSteps { stepId count } } }`},
	{label: "a step at which no run is open", document: `{ runs(filter: {workflowId: "open", atStep: "none"}) { nodes { id } } }`},
}

func lists(ctx context.Context, l *lab) (r result, err error) {
	few, err := l.newArchive(ctx, l.fewRuns)
	if err != nil {
		return r, err
	}
	many, err := l.newArchive(ctx, l.manyRuns)
	if err != nil {
		return r, err
	}
	archives, goal := []*archive{few, many}, "within 2× the time at "+whole(l.fewRuns)
	pair := func(timings [][]time.Duration) string {
		return millis(median(timings[0])) + " → " + millis(median(timings[1]))
	}
	r.Table = table{{"list, at " + whole(l.fewRuns) + " → " + whole(l.manyRuns) + " runs", "first page", "deep page", "worse ratio", "`totalCount`"}}
	// The worst ratio among the lists that have items, and among the empty ones.
	worst, worstLabel := map[bool]float64{}, map[bool]string{}
	for i, each := range few.lists() {
		cells, slower := []string{"–", "–"}, 0.0
		for depth, deep := range []bool{false, true} {
			if deep && each.shallow {
				continue
			}
			timings, err := timePage(ctx, l.samples, archives, i, deep)
			if err != nil {
				return r, fmt.Errorf("%s: %w", each.label, err)
			}
			cells[depth], slower = pair(timings), max(slower, ratio(median(timings[1]), median(timings[0])))
		}
		r.Table.add(each.label, cells[0], cells[1], times(slower), few.timeCount(i)+" → "+many.timeCount(i))
		if slower > worst[each.empty] {
			worst[each.empty], worstLabel[each.empty] = slower, each.label
		}
	}
	for _, each := range overOpenRuns {
		timings, err := inTurn(ctx, l.samples, few.ana.probe(requestBody(each.document, nil)), many.ana.probe(requestBody(each.document, nil)))
		if err != nil {
			return r, fmt.Errorf("%s: %w", each.label, err)
		}
		slower := ratio(median(timings[1]), median(timings[0]))
		r.Table.add(each.label, pair(timings), "–", times(slower), "–")
		r.judge("With a tenth of the runs open in one workflow, "+each.label, goal, slower <= 2, "%s (%s)", times(slower), pair(timings))
	}
	r.judge("Every list, filter and the inbox, first and deep pages, at "+whole(l.manyRuns)+" runs", goal, worst[false] <= 2, "%s at worst (%s)", times(worst[false]), worstLabel[false])
	r.judge("Two conditions that no run passes together", goal, worst[true] <= 2, "%s at worst (%s)", times(worst[true]), worstLabel[true])
	return r, nil
}
