package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/quorate-project/quorate/client"
)

// File is a definition and where it came from.
type File struct {
	// Path is empty for standard input.
	Path string
	Text string
}

// stem is the file's name without its folder and extension. A definition with no name goes by it.
func (f File) stem() string {
	if f.Path == "" {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path))
}

// Checked is a file with the server's opinion of it.
type Checked struct {
	File
	*client.DefinitionCheck
}

// Check has the server read a file.
func Check(ctx context.Context, api *client.Client, file File) (Checked, error) {
	check, err := api.CheckDefinitionNamed(ctx, file.Text, file.stem())
	return Checked{file, check}, err
}

// Change says what Apply did.
type Change string

// The changes.
const (
	Created   Change = "created"
	Updated   Change = "updated"
	Unchanged Change = "unchanged"
)

// applyTries bounds the rounds of reading and saving when others save too.
const applyTries = 3

// Apply makes the workflow match the file, creating it if need be. Unless key is given, it comes
// from the definition's name, or else from the file's. Such a key never replaces a workflow
// of another name. The status changes only to publish.
func Apply(ctx context.Context, api *client.Client, file Checked, key string, publish bool) (*client.Workflow, Change, error) {
	wanted := client.CreateWorkflowInput{
		Name: cmp.Or(file.Name, key, file.stem()), Key: cmp.Or(key, file.Key), Description: file.Description, Definition: file.Text,
	}
	if wanted.Key == "" {
		return nil, "", errors.New("the definition has no name to make a key from; add a name, or give --key")
	}
	if publish {
		wanted.Status = client.WorkflowPublished
	}
	for try := 1; ; try++ {
		workflow, change, err := save(ctx, api, file, wanted, key != "")
		if code := client.CodeOf(err); try == applyTries || (code != client.CodeRevisionConflict && code != client.CodeAlreadyExists) {
			return workflow, change, err
		}
	}
}

func save(ctx context.Context, api *client.Client, file Checked, wanted client.CreateWorkflowInput, keyChosen bool) (*client.Workflow, Change, error) {
	current, err := api.Workflow(ctx, wanted.Key)
	if client.CodeOf(err) == client.CodeNotFound {
		created, err := api.CreateWorkflow(ctx, wanted)
		return created, Created, err
	} else if err != nil {
		return nil, "", err
	}
	before, err := api.CheckDefinitionNamed(ctx, current.Definition, current.Name)
	if client.CodeOf(err) == client.CodeLimitExceeded {
		// It was saved under higher limits, which must not keep it from being replaced.
		before, err = &client.DefinitionCheck{}, nil
	}
	if err != nil {
		return nil, "", err
	}
	// A file with no name still reaches a workflow that has been renamed since.
	renamed := file.Name == "" && before.Key != wanted.Key
	if !keyChosen && !renamed && !sameName(wanted.Name, current.Name) && !sameName(wanted.Name, before.Name) {
		return nil, "", fmt.Errorf("%q makes the key %s, which belongs to the workflow %q; give --key with another key to keep both, or --key %[2]s to replace it",
			wanted.Name, wanted.Key, current.Name)
	}
	update := client.UpdateWorkflowInput{
		WorkflowID: current.ID, ExpectedRevision: current.RevisionNumber,
		Name: file.Name, Definition: wanted.Definition, Status: wanted.Status,
	}
	// A description that the file never had was written elsewhere, and stays.
	if wanted.Description != "" || before.Description != "" {
		update.Description = &wanted.Description
	}
	saved, err := api.UpdateWorkflow(ctx, update)
	if err == nil && saved.RevisionNumber == current.RevisionNumber {
		return saved, Unchanged, nil
	}
	return saved, Updated, err
}

// sameName reports whether two names differ only in letter case and in what separates their words.
func sameName(a, b string) bool {
	words := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || r == '-' || r == '_' })
	}
	return slices.EqualFunc(words(a), words(b), strings.EqualFold)
}
