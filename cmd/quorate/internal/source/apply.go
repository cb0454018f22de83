package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/quorate-project/quorate/client"
)

// File is a definition and where it came from.
type File struct {
	// Path is empty for standard input.
	Path string
	Text string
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
// from the definition's name, or else from the file's. The status changes only to publish.
func Apply(ctx context.Context, api *client.Client, file File, key string, publish bool) (*client.Workflow, Change, error) {
	top, err := readHeader(file.Text)
	if err != nil {
		return nil, "", fmt.Errorf("cannot read the definition's name: %w", err)
	}
	name := cmp.Or(top["name"], key)
	if name == "" && file.Path != "" {
		name = strings.TrimSuffix(filepath.Base(file.Path), filepath.Ext(file.Path))
	}
	if key = cmp.Or(key, Key(name)); key == "" {
		return nil, "", errors.New("the definition has no name to make a key from; add a name, or give --key")
	}
	wanted := client.CreateWorkflowInput{Name: name, Key: key, Description: top["description"], Definition: file.Text}
	if publish {
		wanted.Status = client.WorkflowPublished
	}
	for try := 1; ; try++ {
		workflow, change, err := save(ctx, api, wanted, top)
		if code := client.CodeOf(err); try == applyTries || (code != client.CodeRevisionConflict && code != client.CodeAlreadyExists) {
			return workflow, change, err
		}
	}
}

func save(ctx context.Context, api *client.Client, wanted client.CreateWorkflowInput, top header) (*client.Workflow, Change, error) {
	current, err := api.Workflow(ctx, wanted.Key)
	if client.CodeOf(err) == client.CodeNotFound {
		created, err := api.CreateWorkflow(ctx, wanted)
		return created, Created, err
	} else if err != nil {
		return nil, "", err
	}
	update := client.UpdateWorkflowInput{
		WorkflowID: current.ID, ExpectedRevision: current.RevisionNumber,
		Name: top["name"], Definition: wanted.Definition, Status: wanted.Status,
	}
	// A description that the file never had was written elsewhere, and stays.
	if before, _ := readHeader(current.Definition); wanted.Description != "" || before["description"] != "" {
		update.Description = &wanted.Description
	}
	saved, err := api.UpdateWorkflow(ctx, update)
	if err == nil && saved.RevisionNumber == current.RevisionNumber {
		return saved, Unchanged, nil
	}
	return saved, Updated, err
}
