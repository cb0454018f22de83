package client_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"

	"github.com/quorate-project/quorate/client"
)

// A whole round: publish a workflow, do its task as an agent, and sign it off as a person.
func Example() {
	url, adminToken, stop := exampleServer()
	defer stop()
	ctx := context.Background()

	admin := try(client.New(url, adminToken))
	try(admin.CreateAgent(ctx, client.CreateAgentInput{Handle: "shouter"}))
	try(admin.CreateWorkflow(ctx, client.CreateWorkflowInput{Name: "Shout", Status: client.WorkflowPublished, Definition: `
steps:
  - {step_id: shout, target: shouter, prompt: Say it louder.}
  - {step_id: check, type: review, seats: [{role: approver, member: admin}]}
result: {from_step: shout}`}))
	run := try(admin.StartRun(ctx, client.StartRunInput{WorkflowID: "shout", Input: json.RawMessage(`"ship it"`)}))

	_, secret, err := admin.CreateToken(ctx, client.CreateTokenInput{MemberID: "shouter"})
	if err != nil {
		log.Panic(err)
	}
	err = try(client.New(url, secret)).Work(ctx, func(_ context.Context, task *client.Task) (any, error) {
		var text string
		err := json.Unmarshal(task.Value("input"), &text)
		return strings.ToUpper(text), client.Permanent(err)
	}, client.WorkOptions{MaxTasks: 1})
	if err != nil {
		log.Panic(err)
	}

	for item, err := range admin.Inbox(ctx) {
		if err == nil {
			fmt.Println(item.Kind, item.StepRun.StepID)
			_, _, err = admin.RecordDecision(ctx, client.RecordDecisionInput{StepRunID: item.StepRun.ID, Verdict: client.Approved})
		}
		if err != nil {
			log.Panic(err)
		}
	}
	run = try(admin.Run(ctx, run.ID))
	fmt.Println(run.Status, string(run.Result))
	// Output:
	// DECIDE check
	// SUCCEEDED "SHIP IT"
}

// An agent that works and reviews until Ctrl-C, and then finishes what it has in hand.
func ExampleClient_Work() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	agent := try(client.New(os.Getenv("QUORATE_URL"), os.Getenv("QUORATE_TOKEN")))
	err := agent.Work(ctx, func(_ context.Context, task *client.Task) (any, error) {
		if task.Kind == client.TaskReview {
			return client.Review{Verdict: client.Approved, Comment: "Short enough."}, nil
		}
		return map[string]int{"words": len(strings.Fields(task.Message))}, nil
	}, client.WorkOptions{Concurrency: 8})
	if err != nil {
		log.Panic(err)
	}
}

func ExampleClient_Watch() {
	url, adminToken, stop := exampleServer()
	defer stop()
	ctx := context.Background()
	admin := try(client.New(url, adminToken))
	try(admin.CreateWorkflow(ctx, client.CreateWorkflowInput{Name: "Count", Status: client.WorkflowPublished,
		Definition: "steps: [{step_id: count, type: human_task, target: admin, prompt: Count the stock.}]"}))
	started := try(admin.StartRun(ctx, client.StartRunInput{WorkflowID: "count"}))

	for run, err := range admin.Watch(ctx, started.ID) {
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(run.Status, string(run.Result))
		for _, wait := range run.WaitingOn {
			try(admin.SubmitStep(ctx, wait.StepRun.ID, json.RawMessage("18446744073709551617")))
		}
	}
	// Output:
	// RUNNING null
	// SUCCEEDED 18446744073709551617
}

func ExampleClient_Do() {
	url, adminToken, stop := exampleServer()
	defer stop()
	var data struct {
		Viewer struct{ Space struct{ Slug string } }
	}
	err := try(client.New(url, adminToken)).Do(context.Background(), "{ viewer { space { slug } } }", nil, &data)
	fmt.Println(data.Viewer.Space.Slug, err)
	// Output: default <nil>
}

func try[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}
