package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

const (
	runsInPage = 100

	draftAndReview = `
steps:
  - {step_id: draft, target: worker, prompt: Draft it.}
  - ` + threeReviewers + `
  - {step_id: publish, target: worker, prompt: Publish it.}
`
	who = `{ id handle name }`

	pageOfRuns = `{ runs(first: 100) { nodes { id title status createdAt createdBy ` + who + `
		steps { id stepId status runner ` + who + `
			seats { id role holder ` + who + ` }
			decisions { id verdict comment decider ` + who + ` }
			quorum { outcome rules { required approvals met } } } } } }`

	oneRun = `query($id: ID!) { run(id: $id) { id title status createdBy ` + who + `
		steps { id stepId status runner ` + who + ` seats { role holder ` + who + ` } } } }`
)

type memberAnswer struct{ ID, Handle, Name string }

// pageAnswer has the shape of pageOfRuns, so that the same JSON can be encoded from plain structs.
type pageAnswer struct {
	Runs struct {
		Nodes []struct {
			ID, Title, Status, CreatedAt string
			CreatedBy                    memberAnswer
			Steps                        []stepAnswer
		}
	}
}

type stepAnswer struct {
	ID, StepID, Status string
	Runner             *memberAnswer
	Seats              []struct {
		ID, Role string
		Holder   memberAnswer
	}
	Decisions []struct {
		ID, Verdict, Comment string
		Decider              memberAnswer
	}
	Quorum *struct {
		Outcome string
		Rules   []struct {
			Required, Approvals int
			Met                 bool
		}
	}
}

func reads(ctx context.Context, l *lab) (r result, err error) {
	s, err := l.newSite(ctx, 1)
	if err != nil {
		return r, err
	}
	runIDs, err := seedReviews(s)
	if err != nil {
		return r, err
	}
	page := requestBody(pageOfRuns, nil)
	encode, size, err := encodingProbe(s.admin, page)
	if err != nil {
		return r, err
	}
	counted, counter, err := l.addCountedReplica(ctx, s)
	if err != nil {
		return r, err
	}
	var statements []int64
	countedAdmin := s.admin.through(counted)
	sql := func() (time.Duration, error) {
		before := counter.count()
		_, err := countedAdmin.post(page)
		used := counter.since(before)
		statements = append(statements, used.statements)
		return used.busy, err
	}
	large, err := inTurn(ctx, l.samples, s.admin.probe(page), sql, encode)
	if err != nil {
		return r, err
	}
	small, err := inTurn(ctx, 10*l.samples, s.admin.probe(requestBody(oneRun, object{"id": runIDs[0]})), s.admin.probe(requestBody(`{ __typename }`, nil)))
	if err != nil {
		return r, err
	}

	r.Table = table{{"work", "median", "range"}}
	r.Table.addTimings(fmt.Sprintf("100 runs with all their parts (%d KB)", size/1000), large[0])
	r.Table.addTimings("its SQL", large[1])
	r.Table.addTimings("encoding its JSON from structs", large[2])
	r.Table.addTimings("one run with its steps and members", small[0])
	r.Table.addTimings("`{ __typename }`", small[1])
	const work = "100 runs with their steps, seats, decisions, quorum and members"
	overhead, delay := ratio(median(large[0]), median(large[1])+median(large[2])), ratio(median(small[0]), median(small[1]))
	r.judge(work, "at most 15 statements", median(statements) <= 15, "%d", median(statements))
	r.judge("The same", "at most 3× its SQL and encoding its JSON", overhead <= 3, "%s", times(overhead))
	r.judge("One run by ID with its steps and members", "under 5× a bare `{ __typename }`", delay < 5, "%s", times(delay))
	return r, nil
}

// seedReviews leaves a page of runs at their review, each with two of its three decisions.
func seedReviews(s *site) ([]string, error) {
	worker, workerErr := s.newAgent("worker")
	reviewers, usersErr := s.newUsers("ana", "ben", "cleo")
	workflowID, workflowErr := s.publish("Draft and review", draftAndReview)
	if err := errors.Join(workerErr, usersErr, workflowErr); err != nil {
		return nil, err
	}
	runIDs, err := s.admin.startMany(workflowID, runsInPage)
	if err != nil {
		return nil, err
	}
	if err := worker.doAllTasks(); err != nil {
		return nil, err
	}
	for _, runID := range runIDs {
		for _, reviewer := range reviewers[:2] {
			if err := reviewer.decide(runID, "APPROVED"); err != nil {
				return nil, err
			}
		}
	}
	return runIDs, nil
}

// encodingProbe checks the page, and times encoding/json on a copy of it.
func encodingProbe(c *client, page []byte) (_ probe, size int, _ error) {
	data, err := c.post(page)
	if err != nil {
		return nil, 0, err
	}
	var answer pageAnswer
	if err := json.Unmarshal([]byte(data.Raw), &answer); err != nil {
		return nil, 0, err
	}
	if decided := len(data.Get("runs.nodes.#.steps.1.decisions|@flatten").Array()); decided != 2*runsInPage {
		return nil, 0, fmt.Errorf("the page has %d decisions, not %d", decided, 2*runsInPage)
	}
	return func() (time.Duration, error) {
		began := time.Now()
		encoded, err := json.Marshal(&answer)
		if err == nil && len(encoded) != len(data.Raw) {
			err = fmt.Errorf("the copy of the page is %d bytes, not %d", len(encoded), len(data.Raw))
		}
		return time.Since(began), err
	}, len(data.Raw), nil
}
