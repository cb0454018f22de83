package source

import (
	"cmp"
	"fmt"
)

// ChildrenFirst orders files so that each comes after those that its workflow steps run, and otherwise keeps their order.
// Files that run each other in a circle have no such order; they can be saved only if one of them exists already.
func ChildrenFirst(files []Checked) ([]Checked, error) {
	indexOf := map[string]int{}
	for i, file := range files {
		if earlier, taken := indexOf[file.Key]; taken && file.Key != "" {
			return nil, fmt.Errorf("%s and %s both make the key %s; apply them apart, and give one of them --key",
				cmp.Or(files[earlier].Path, "stdin"), cmp.Or(file.Path, "stdin"), file.Key)
		}
		indexOf[file.Key] = i
	}
	var ordered []Checked
	visited := make([]bool, len(files))
	var visit func(i int)
	visit = func(i int) {
		if visited[i] {
			return
		}
		visited[i] = true
		for _, step := range files[i].Steps {
			if child, given := indexOf[step.WorkflowKey]; given && step.WorkflowKey != "" {
				visit(child)
			}
		}
		ordered = append(ordered, files[i])
	}
	for i := range files {
		visit(i)
	}
	return ordered, nil
}
