package main

import (
	"context"
	"errors"
	"fmt"
)

// threeReviewers is a step that ana, ben and cleo must all approve.
const threeReviewers = `{step_id: review, type: review, prompt: Is it right?,
     seats: [{role: reviewer, member: ana}, {role: reviewer, member: ben}, {role: reviewer, member: cleo}]}`

const recordDecision = `mutation($step: ID!, $verdict: Verdict!) {
	recordDecision(input: {stepRunId: $step, verdict: $verdict, comment: "Checked against the source."}) { stepRun { status quorum { outcome } } } }`

// panel starts reviews, and has each of its reviewers approve them.
type panel struct {
	site          *site
	workflowID    string
	reviewers     []member
	start, decide operation
}

func enterReviews(ctx context.Context, l *lab) (_ *entrant, err error) {
	p := &panel{
		start:  prepare(`mutation($workflow: ID!) { startRun(input: {workflowId: $workflow}) { run { steps { id } } } }`),
		decide: prepare(recordDecision),
	}
	if p.site, err = l.newSite(ctx, 1); err != nil {
		return nil, err
	}
	if p.reviewers, err = p.site.newUsers("ana", "ben", "cleo"); err != nil {
		return nil, err
	}
	if p.workflowID, err = p.site.publish("Review", "steps: ["+threeReviewers+"]"); err != nil {
		return nil, err
	}
	return &entrant{label: "Quorate, a request for each", system: p, servers: p.site.servers}, nil
}

func decisions(ctx context.Context, l *lab) (r result, err error) {
	e, err := enterReviews(ctx, l)
	if err != nil {
		return r, err
	}
	entrants := []*entrant{e}
	if err := l.race(ctx, entrants, l.inFlight, l.round/2); err != nil {
		return r, err
	}
	r.Table = rateTable(entrants, "decision", len(e.system.(*panel).reviewers))
	return r, nil
}

func (p *panel) wake(context.Context) (func(), error) { return func() {}, nil }

func (p *panel) drive(ctx context.Context, l *load) error {
	return l.eachRun(ctx, func(context.Context, int, value) error {
		started, err := p.site.admin.post(p.start.with(`{"workflow":"%s"}`, p.workflowID))
		if err != nil {
			return err
		}
		approval := p.decide.with(`{"step":"%s","verdict":"APPROVED"}`, started.Get("startRun.run.steps.0.id").Str)
		for _, reviewer := range p.reviewers {
			if _, err := reviewer.post(approval); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *panel) verify(ctx context.Context, runs int) error {
	var stored int
	err := p.site.database.pool.QueryRow(ctx, `SELECT count(*) FROM decision`).Scan(&stored)
	if want := runs * len(p.reviewers); err == nil && stored != want {
		err = fmt.Errorf("%d decisions are stored, not %d", stored, want)
	}
	return errors.Join(err, p.site.admin.expectRuns(object{"status": "SUCCEEDED"}, runs))
}
