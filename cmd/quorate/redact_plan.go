package main

import (
	"context"
	"slices"

	"github.com/quorate-project/quorate/client"
)

// redactionPlan is the runs that hold the content of those that were chosen, in the order in which to erase them.
//
// An erased run loses the title and labels that it was found by. So in each chain of retries the chosen runs go last,
// and only if the others could go: the same command, run again, then finds whatever is left.
type redactionPlan struct {
	runs []*client.RunSummary
	// chains holds, for each run with no parent, its chain of retries.
	chains map[string]*retryChain
	// roots holds the root's ID for each chosen child.
	roots map[string]string
}

// retryChain is a run with all that it retries and all that retry it.
type retryChain struct {
	// obstacle is a run of the chain that cannot be erased now, or nil.
	obstacle *client.RunSummary
}

func planRedaction(ctx context.Context, api *client.Client, chosen []*client.RunSummary) (*redactionPlan, error) {
	plan := &redactionPlan{chains: map[string]*retryChain{}, roots: map[string]string{}}
	known, isChosen := runReader{api, map[string]*client.RunSummary{}}, map[string]bool{}
	for _, run := range chosen {
		known.runs[run.ID], isChosen[run.ID] = run, true
	}
	var children []*client.RunSummary
	for _, run := range chosen {
		switch {
		case run.Parent != nil:
			ancestors, err := known.follow(ctx, run, parentID)
			if err != nil {
				return nil, err
			}
			children, plan.roots[run.ID] = append(children, run), ancestors[len(ancestors)-1].ID
		case plan.chains[run.ID] == nil:
			earlier, err := known.follow(ctx, run, func(run *client.RunSummary) string { return run.RetryOf.ID })
			if err != nil {
				return nil, err
			}
			later, err := known.follow(ctx, run, func(run *client.RunSummary) string { return run.RetriedAs.ID })
			if err != nil {
				return nil, err
			}
			plan.addChain(slices.Concat(earlier, []*client.RunSummary{run}, later), isChosen)
		}
	}
	plan.runs = append(plan.runs, children...)
	return plan, nil
}

func (p *redactionPlan) addChain(runs []*client.RunSummary, isChosen map[string]bool) {
	chain := &retryChain{}
	var last []*client.RunSummary
	for _, run := range runs {
		if p.chains[run.ID] = chain; !run.Status.Ended() {
			chain.obstacle = run
		}
		if isChosen[run.ID] {
			last = append(last, run)
		} else {
			p.runs = append(p.runs, run)
		}
	}
	p.runs = append(p.runs, last...)
}

// leave says why a run gets no request of its own: with a result if that is as it should be, else with a refusal.
// Both are zero for a run that is to be erased.
func (p *redactionPlan) leave(run *client.RunSummary) (runResult, error) {
	switch rootID, chain := p.roots[run.ID], p.chains[run.ID]; {
	case !run.RedactedAt.IsZero():
		return skipped("it was redacted before"), nil
	case rootID != "" && p.chains[rootID] == nil:
		return runResult{}, invalidState("it is a child, and its parent holds copies of its content; redact %s, which takes all its children with it", rootID)
	case rootID != "" && p.chains[rootID].obstacle != nil:
		return runResult{}, invalidState("it goes with its root, %s, which is not erased", rootID)
	case rootID != "":
		return skipped("it goes with its root, %s", rootID), nil
	case !run.Status.Ended():
		return runResult{}, invalidState("it is %s; let it end or cancel it, and then redact it", word(run.Status))
	case chain.obstacle != nil:
		return runResult{}, invalidState("it is linked by a retry to %s, which cannot be erased now", chain.obstacle.ID)
	}
	return runResult{}, nil
}

func (p *redactionPlan) erasable() (runs []*client.RunSummary) {
	for _, run := range p.runs {
		if result, err := p.leave(run); err == nil && result.Result == "" {
			runs = append(runs, run)
		}
	}
	return runs
}

// holdBack keeps the rest of a chain as it is, after the server has refused one of its runs.
func (p *redactionPlan) holdBack(refused *client.RunSummary) { p.chains[refused.ID].obstacle = refused }

// runReader reads each run once.
type runReader struct {
	api  *client.Client
	runs map[string]*client.RunSummary
}

// follow returns the runs that a link leads to, one after another, until it is empty.
func (r runReader) follow(ctx context.Context, run *client.RunSummary, link func(*client.RunSummary) string) (reached []*client.RunSummary, err error) {
	for id := link(run); id != ""; id = link(run) {
		if run = r.runs[id]; run == nil {
			if run, err = r.api.RunSummary(ctx, id); err != nil {
				return nil, err
			}
			r.runs[id] = run
		}
		reached = append(reached, run)
	}
	return reached, nil
}

func parentID(run *client.RunSummary) string {
	if run.Parent == nil {
		return ""
	}
	return run.Parent.Run.ID
}
