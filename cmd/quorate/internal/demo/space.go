// Package demo fills a new space with the example workflows, their members and some work in progress.
package demo

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/source"
	"github.com/quorate-project/quorate/examples"
)

// Admin is the handle of every new space's first user.
const Admin = "admin"

// Demo is a space and the credentials of its members.
type Demo struct {
	Space *client.Space
	// Secrets and Clients are by handle.
	Secrets map[string]string
	Clients map[string]*client.Client
}

func people() []client.CreateUserInput {
	return []client.CreateUserInput{
		{Handle: "ana", Email: "ana@example.com", Groups: []string{"maintainers"}},
		{Handle: "ben", Email: "ben@example.com", Groups: []string{"finance"}},
		{Handle: "cleo", Email: "cleo@example.com", Groups: []string{"finance"}},
		{Handle: "dana", Email: "dana@example.com", Groups: []string{"maintainers"}},
	}
}

// People returns the handles that a person can sign in with, the reviewers first.
func People() (handles []string) {
	for _, person := range people() {
		handles = append(handles, person.Handle)
	}
	return append(handles, Admin)
}

// Create makes a space with the members and workflows. It never touches one that exists,
// so an earlier demo keeps whatever was done in it. Connect returns a client for a token.
func Create(ctx context.Context, owner *client.Client, connect func(token string) (*client.Client, error)) (*Demo, error) {
	d := &Demo{Secrets: map[string]string{}, Clients: map[string]*client.Client{}}
	var err error
	if d.Space, d.Secrets[Admin], err = newSpace(ctx, owner); err != nil {
		return nil, err
	}
	admin, err := connect(d.Secrets[Admin])
	if err != nil {
		return nil, err
	}
	d.Clients[Admin] = admin

	admit := func(member *client.Member, err error) error {
		if err != nil {
			return err
		}
		if _, d.Secrets[member.Handle], err = admin.CreateToken(ctx, client.CreateTokenInput{MemberID: member.ID, Name: "demo"}); err != nil {
			return err
		}
		d.Clients[member.Handle], err = connect(d.Secrets[member.Handle])
		return err
	}
	for _, person := range people() {
		if err := admit(admin.CreateUser(ctx, person)); err != nil {
			return nil, err
		}
	}
	for _, agent := range agents() {
		if err := admit(admin.CreateAgent(ctx, agent.CreateAgentInput)); err != nil {
			return nil, err
		}
	}
	return d, publishExamples(ctx, admin)
}

// newSpace takes the first free slug of demo, demo-2, demo-3 and so on.
func newSpace(ctx context.Context, owner *client.Client) (*client.Space, string, error) {
	for n, slug := 1, "demo"; ; n, slug = n+1, fmt.Sprintf("demo-%d", n+1) {
		space, secret, err := owner.CreateSpace(ctx, slug, "Demo")
		if client.CodeOf(err) != client.CodeAlreadyExists {
			return space, secret, err
		}
	}
}

// publishExamples publishes those that the demo has agents for.
func publishExamples(ctx context.Context, admin *client.Client) error {
	for _, path := range []string{"code-change.yaml", "linear.json", "refund.yaml", "release-notes.yaml"} {
		text, err := examples.Files.ReadFile(path)
		if err != nil {
			return err
		}
		file, err := source.Check(ctx, admin, source.File{Path: path, Text: string(text)})
		if err != nil {
			return err
		}
		if _, _, err = source.Apply(ctx, admin, file, "", true); err != nil {
			return err
		}
	}
	return nil
}

// Work runs a worker for each agent until ctx ends or one of them fails.
func (d *Demo) Work(ctx context.Context, log *slog.Logger, handlerOf func(handle string) client.Handler) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	options := client.WorkOptions{Name: "demo", Finished: func(_ *client.Task, err error) {
		// Rework cancels tasks as a matter of course.
		if err != nil && client.CodeOf(err) != client.CodeLeaseLost {
			log.Warn("an agent's task failed", "error", err)
		}
	}}
	all := agents()
	failures := make([]error, len(all))
	var workers sync.WaitGroup
	for i, agent := range all {
		workers.Go(func() {
			defer stop()
			failures[i] = d.Clients[agent.Handle].Work(ctx, handlerOf(agent.Handle), options)
		})
	}
	workers.Wait()
	return errors.Join(failures...)
}
