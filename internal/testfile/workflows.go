package testfile

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/member"
)

// maxWorkflows bounds the definitions that a file lists.
const maxWorkflows = 100

// saved is a workflow that every case of a file begins with.
type saved struct {
	at     document.Place
	key    string
	plan   *definition.Plan
	access member.WorkflowAccess
}

// workflow reads a definition's path, or a mapping that has it under file.
func (r *reader) workflow(at document.Place) {
	if len(r.workflows) >= maxWorkflows {
		r.Fail(at, "a test file has at most %d workflows", maxWorkflows)
		return
	}
	f := document.Fields{"file": at}
	if !at.IsScalar() {
		f = r.Fields(at, "file", "key", "owners", "starters", "readers")
	}
	if f == nil || !r.Require(at, f, "file") {
		return
	}
	plan, name := r.compile(f["file"])
	flow := &saved{at: at, key: cmp.Or(member.Lower(r.Word(f["key"])), blueprint.KeyFor(name)), plan: plan, access: member.WorkflowAccess{
		Owners: member.Fold(r.Word(f["owners"])), Starters: r.groups(f["starters"]), Readers: r.groups(f["readers"]),
	}}
	if r.hasWorkflow(flow.key) {
		r.Fail(at, "another workflow already has the key %s; write {file: …, key: …}", wording.Quote(flow.key))
	}
	r.workflows = append(r.workflows, flow)
}

// compile reads a definition, and returns it with its own name or else its file's. The plan is nil after an error.
func (r *reader) compile(at document.Place) (_ *definition.Plan, name string) {
	path := filepath.FromSlash(r.Word(at))
	if path == "" {
		return nil, ""
	}
	if name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)); !filepath.IsAbs(path) {
		path = filepath.Join(r.dir, path)
	}
	text, err := r.readFile(path)
	var compiled compiler.Result
	if err == nil {
		compiled, err = r.space.Compile(text)
	}
	if err != nil {
		r.Fail(at, "%v", err)
	} else if compiled.Plan == nil && !slices.ContainsFunc(r.invalid, func(file *File) bool { return file.Path == path }) {
		isWarning := func(problem definition.Problem) bool { return problem.Severity == definition.SeverityWarning }
		r.Fail(at, "%s has errors, with the members that this file lists", path)
		r.invalid = append(r.invalid, &File{path, text, slices.DeleteFunc(compiled.Problems, isWarning)})
	}
	return compiled.Plan, cmp.Or(compiled.Name, name)
}

func (r *reader) hasWorkflow(key string) bool {
	return slices.ContainsFunc(r.workflows, func(flow *saved) bool { return flow.key == key })
}

func (r *reader) requireChildren(at document.Place, plan *definition.Plan) {
	if plan == nil {
		return
	}
	for _, step := range plan.Steps {
		if step.Child != nil && !r.hasWorkflow(step.Child.Workflow) {
			r.Fail(at, "its step %s starts the workflow %s; list that one's file under children", wording.Quote(step.ID), wording.Quote(step.Child.Workflow))
		}
	}
}

// workflowKey reads the key of one of the file's workflows. With no value, it is the one under test.
func (r *reader) workflowKey(at document.Place) string {
	key := member.Lower(r.Word(at))
	switch {
	case len(r.workflows) == 0:
	case key == "":
		return r.workflows[0].key
	case !r.hasWorkflow(key):
		r.Fail(at, "none of the file's workflows has the key %s", wording.Quote(key))
	}
	return key
}

func (r *reader) revise(subject document.Place, f document.Fields) action {
	key := r.workflowKey(f["workflow"])
	plan, _ := r.compile(subject)
	r.requireChildren(subject, plan)
	return func(s *scene) error {
		s.space.Save(key, plan)
		return nil
	}
}
