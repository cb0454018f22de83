package testfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/workflow"
)

// named is a run with the path by which a script names it.
type named struct {
	name  string
	runID uuid.UUID
}

// find follows a path such as second/each/0: the name of a run, which may be left out for the main one, and then
// workflow steps, each with an item's number or * if it has a for_each. A * passes over ended children unless withEnded is set.
func (p *player) find(path string, withEnded bool) ([]named, error) {
	tokens := strings.Split(path, "/")
	if _, isName := p.runs[tokens[0]]; !isName {
		tokens = slices.Insert(tokens, 0, mainRun)
	}
	runID, started := p.runs[tokens[0]]
	if !started {
		return nil, errors.New("the case's run was not started")
	}
	found, err := p.descend(named{tokens[0], runID}, tokens[1:], withEnded)
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s names no child that has been started and has not ended", wording.Quote(path))
	}
	return found, err
}

func (p *player) descend(from named, tokens []string, withEnded bool) (found []named, err error) {
	if from.runID = p.lastRetryOf(from.runID); len(tokens) == 0 {
		return []named{from}, nil
	}
	step, err := stepOf(p.space.Run(from.runID), tokens[0])
	if err != nil {
		return nil, fmt.Errorf("%s is neither a run that the case has started nor a step: %w", wording.Quote(tokens[0]), err)
	}
	if step.Spec().Child == nil {
		return nil, fmt.Errorf("%q is a %s, and starts no runs", step.StepID(), step.Spec().Kind())
	}
	name, which, rest := from.name+"/"+step.StepID(), "0", tokens[1:]
	if step.Spec().Child.ForEach != nil {
		if len(rest) == 0 {
			return nil, fmt.Errorf("%q has a for_each, so name one of its items, as in %[1]s/0, or all with %[1]s/*", step.StepID())
		}
		which, rest = rest[0], rest[1:]
	}
	items, err := p.pickItems(step, which, withEnded)
	for _, item := range items {
		child := named{name, item.ChildID}
		if step.Spec().Child.ForEach != nil {
			child.name += "/" + strconv.Itoa(item.Number)
		}
		below, err := p.descend(child, rest, withEnded)
		if err != nil {
			return nil, err
		}
		found = append(found, below...)
	}
	return found, err
}

func (p *player) pickItems(step *workflow.StepRun, which string, withEnded bool) ([]*workflow.Item, error) {
	started := p.space.Items(step.Children.Of)[:step.Children.Started]
	if which == "*" {
		return slices.DeleteFunc(slices.Clone(started), func(item *workflow.Item) bool {
			return !withEnded && p.space.Run(p.lastRetryOf(item.ChildID)).Status.Ended()
		}), nil
	}
	number, err := strconv.Atoi(which)
	if err != nil || number < 0 || number >= len(started) {
		return nil, fmt.Errorf("%q is %s and has started %s, numbered from 0, so %s names none",
			step.StepID(), step.Status, wording.Count(len(started), "run"), wording.Quote(which))
	}
	return started[number : number+1], nil
}

// lastRetryOf lets a name follow its run through retries and moves.
func (p *player) lastRetryOf(runID uuid.UUID) uuid.UUID {
	for p.space.RetryOf(runID) != uuid.Nil {
		runID = p.space.RetryOf(runID)
	}
	return runID
}
