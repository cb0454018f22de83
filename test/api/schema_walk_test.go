package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/graph/generated"
	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/member"
)

// The helpers here write queries from the schema itself, so a test that uses them covers each field as soon as it is added.

var schema = generated.NewExecutableSchema(generated.Config{}).Schema()

// walkArguments are the values that a walk gives to arguments, by name. It leaves out other optional ones.
var walkArguments = map[string]string{"stepId": `"draft"`, "number": "1", "history": "true", "includeSuperseded": "true"}

// requiredArguments are given only where the argument is required, since elsewhere they would filter a list.
var requiredArguments = map[string]string{"verdict": "REJECTED", "role": "WATCHER"}

// allowWalks lifts the limits that a query for every field would pass.
func allowWalks(config *app.Config) {
	config.HTTP.MaxQueryCost, config.HTTP.MaxQueryDepth, config.HTTP.MaxSelections, config.Limits.PageSize = 1<<40, 100, 100_000, 5000
}

func isNode(typeName string) bool { return slices.Contains(schema.Types[typeName].Interfaces, "Node") }

func isLeaf(field *ast.FieldDefinition) bool { return schema.Types[field.Type.Name()].IsLeafType() }

// withArguments writes a field with its arguments. It reports false if one is required and has no value here.
func withArguments(field *ast.FieldDefinition) (string, bool) {
	var arguments []string
	for _, argument := range field.Arguments {
		if value, known := walkArguments[argument.Name]; known {
			arguments = append(arguments, argument.Name+": "+value)
		} else if argument.Type.NonNull && argument.DefaultValue == nil {
			if value, known = requiredArguments[argument.Name]; !known {
				return "", false
			}
			arguments = append(arguments, argument.Name+": "+value)
		}
	}
	if len(arguments) == 0 {
		return field.Name, true
	}
	return field.Name + "(" + strings.Join(arguments, ", ") + ")", true
}

// walkField selects a field and all below it. It enters as many nodes on each path as hops says, and takes only the ID of the next.
func walkField(t *testing.T, field *ast.FieldDefinition, hops int) string {
	text, callable := withArguments(field)
	if !callable {
		t.Fatalf("add a value to walkArguments for each argument that %s requires", field.Name)
	}
	if isLeaf(field) {
		return text
	}
	target := schema.Types[field.Type.Name()]
	if isNode(target.Name) {
		if hops == 0 {
			return text + " { __typename id }"
		}
		hops--
	}
	text += " { __typename"
	for _, object := range schema.GetPossibleTypes(target) {
		text += " ... on " + object.Name + " {"
		for _, inner := range object.Fields {
			text += " " + walkField(t, inner, hops)
		}
		text += " }"
	}
	return text + " }"
}

// rootWalks are queries of every field of Query that needs no argument.
func rootWalks(t *testing.T, hops int) (queries []string) {
	for _, field := range schema.Query.Fields {
		if _, callable := withArguments(field); callable && !strings.HasPrefix(field.Name, "__") {
			queries = append(queries, "{ "+walkField(t, field, hops)+" }")
		}
	}
	return queries
}

// nodeWalk is a query of some fields of the nodes in $ids.
func nodeWalk(t *testing.T, typeName string, fields ast.FieldList, hops int) string {
	query := "query($ids: [ID!]!) { nodes(ids: $ids) { __typename id ... on " + typeName + " {"
	for _, field := range fields {
		query += " " + walkField(t, field, hops)
	}
	return query + " } } }"
}

// eachObject visits every object in an answer that has a __typename.
func eachObject(value gjson.Result, visit func(typeName string, object gjson.Result)) {
	if !value.IsObject() && !value.IsArray() {
		return
	}
	if typeName := value.Get("__typename").Str; schema.Types[typeName] != nil {
		visit(typeName, value)
	}
	value.ForEach(func(_, inner gjson.Result) bool {
		eachObject(inner, visit)
		return true
	})
}

// crawled is all that one caller reached.
type crawled struct {
	// ids are those of the nodes, by type.
	ids map[string][]string
	// filled has each "Type.field" that was neither null nor empty somewhere.
	filled map[string]bool
	// text is every answer.
	text string
}

// crawl follows every field from every root, and fetches each node that it meets again through `nodes`.
// A root may be FORBIDDEN. Any other error fails the test, as does a node that cannot be fetched again.
func crawl(t *testing.T, caller *Client) crawled {
	t.Helper()
	found := crawled{ids: map[string][]string{}, filled: map[string]bool{}}
	met, unvisited := map[string]bool{}, map[string][]string{}
	take := func(data gjson.Result) {
		found.text += data.Raw
		eachObject(data, func(typeName string, object gjson.Result) {
			for name, value := range object.Map() {
				found.filled[typeName+"."+name] = found.filled[typeName+"."+name] || (value.Raw != "null" && value.Raw != "[]")
			}
			if nodeID := object.Get("id").Str; isNode(typeName) && !met[nodeID] && nodeID != member.Hidden.NodeID() {
				met[nodeID], unvisited[typeName] = true, append(unvisited[typeName], nodeID)
			}
		})
	}
	for _, query := range rootWalks(t, 1) {
		answer := caller.Try(query, nil)
		if code := answer.Code(); code != "" && code != "FORBIDDEN" {
			t.Fatalf("%.100s answered %.1000s", query, answer.Raw)
		}
		take(answer.Result)
	}
	for len(unvisited) > 0 {
		typeName := slices.Min(slices.Collect(maps.Keys(unvisited)))
		ids := unvisited[typeName]
		delete(unvisited, typeName)
		found.ids[typeName] = append(found.ids[typeName], ids...)
		data := caller.Do(nodeWalk(t, typeName, schema.Types[typeName].Fields, 0), Vars{"ids": ids})
		for i, node := range data.Get("nodes").Array() {
			// A decision shows its token to all who read the run, but only the token's member and admins can look it up.
			if someoneElses := typeName == "Token" && node.Raw == "null"; !someoneElses && (node.Get("id").Str != ids[i] || node.Get("__typename").Str != typeName) {
				t.Errorf("the %s %s was fetched again as %.200s", typeName, ids[i], node.Raw)
			}
		}
		take(data)
	}
	return found
}

// readableTypes lists the object types that a query can reach, but for those that only a root with an argument gives.
func readableTypes() map[string]*ast.Definition {
	types := map[string]*ast.Definition{}
	var enter func(fields ast.FieldList)
	enter = func(fields ast.FieldList) {
		for _, field := range fields {
			for _, object := range schema.GetPossibleTypes(schema.Types[field.Type.Name()]) {
				if types[object.Name] == nil && object.Kind == ast.Object {
					types[object.Name] = object
					enter(object.Fields)
				}
			}
		}
	}
	enter(slices.DeleteFunc(slices.Clone(schema.Query.Fields), func(field *ast.FieldDefinition) bool {
		_, callable := withArguments(field)
		return strings.HasPrefix(field.Name, "__") || (!callable && field.Name != "node")
	}))
	return types
}

const storyFlow = `description: %[1]s
steps:
- {step_id: draft, target: %[1]s-agent, prompt: Draft %[1]s., output_schema: {type: string}, bindings: [{name: log, from_input: ""}]}
- step_id: review
  type: review
  quorum: {role: reviewer, need: 1}
  seats: [{role: reviewer, member: %[1]s-reviewer}, {role: reviewer, member: %[1]s-agent}, {role: reviewer, member: admin}]
- {step_id: sign, type: human_task, target: admin, prompt: Sign.}`

// story is a workflow with members of its own, whose runs between them fill every relation in the schema.
// Its name is in its key, its members' handles and all its text.
type story struct {
	name                     string
	starter, reviewer, agent *Client
	// retried was canceled after its review. Its retry waits for a submission, and reviewing for decisions.
	retried, retry, reviewing string
}

func newStory(admin *Client, name string) story {
	s := story{
		name: name, agent: admin.AddAgent(name+"-agent", name),
		starter: admin.AddUser(name+"-starter", "MEMBER", name), reviewer: admin.AddAgent(name+"-reviewer", name),
	}
	editor := admin.AddUser(name+"-editor", "EDITOR", name)
	editor.Publish(name, fmt.Sprintf(storyFlow, name))
	editor.Mutate("updateWorkflow", Vars{"workflowId": name, "expectedRevision": 1, "description": name + " again"}, "__typename")
	editor.Mutate("createToken", Vars{}, "__typename")
	admin.Mutate("createToken", Vars{}, "__typename")
	long := func(text string) string { return strings.Repeat(name+" "+text+" ", 80) }
	reworked := func() string {
		run := s.starter.StartRun(name, long("log"))
		attempt := s.agent.Claim("").Get("taskRunId").Str
		s.agent.Mutate("reportTask", Vars{"taskRunId": attempt, "log": long("logged"), "progress": name}, "__typename")
		s.agent.Mutate("completeTask", Vars{"taskRunId": attempt, "output": long("first"), "usage": Vars{"costUsd": 1}}, "__typename")
		s.reviewer.Decide(run, "review", "CHANGES_REQUESTED", long("again"))
		s.agent.Work(long("second"), "")
		return run
	}

	s.retried = reworked()
	admin.AddUser(name+"-watcher", "MEMBER")
	watcher := editor.Mutate("addSeat", Vars{"runId": s.retried, "role": "WATCHER", "holderId": name + "-watcher"}, "seat { id }")
	editor.Mutate("removeSeat", Vars{"seatId": watcher.Get("seat.id").Str}, "__typename")
	s.reviewer.Decide(s.retried, "review", "APPROVED", "")
	admin.Mutate("cancelRun", Vars{"runId": s.retried}, "__typename")
	s.retry = admin.Mutate("retryRun", Vars{"runId": s.retried}, "run { id }").Get("run.id").Str

	s.reviewing = reworked()
	admin.Mutate("addSeat", Vars{"runId": s.reviewing, "stepId": "review", "role": "APPROVER", "holderId": name + "-starter"}, "__typename")
	admin.Mutate("claimRunLease", Vars{"runId": s.reviewing, "owner": name, "leaseSeconds": 300}, "__typename")
	editor.Mutate("updateAgent", Vars{"agentId": name + "-agent", "expectedRevision": 1, "instructions": name + " anew"}, "__typename")
	return s
}
