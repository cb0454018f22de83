package forecast

import (
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/tally"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Forecast is what a command would do to the reviews that are open.
type Forecast struct {
	Settles []Settlement
	// Reworks are the IDs of the steps, other than reviews, that would get a new round.
	Reworks  []string
	FailsRun bool
}

// Settlement is a review that a command would close with a verdict.
type Settlement struct {
	StepID  string
	Outcome tally.Verdict
}

// Verdict foresees the principal's verdict. seatID may be empty. Like the methods below, it returns nil for a refusal.
func (t *Trial) Verdict(step *workflow.StepRun, verdict tally.Verdict, seatID string) *Forecast {
	// The note makes it differ from a decision that the principal has already given.
	return forecastOf(t.try(&workflow.Decide{StepRunID: step.NodeID(), Verdict: verdict, SeatID: seatID, Comment: someText, Note: someText}, nil))
}

// Override foresees an override.
func (t *Trial) Override(step *workflow.StepRun, verdict tally.Verdict) *Forecast {
	return forecastOf(t.try(&workflow.Override{StepRunID: step.NodeID(), Verdict: verdict, Reason: someText}, nil))
}

// Removal foresees the removal of a seat.
func (t *Trial) Removal(seat *workflow.Seat) *Forecast {
	return forecastOf(t.try(&workflow.RemoveSeat{SeatID: seat.NodeID()}, nil))
}

// Waiver foresees that a seat's holder is no longer waited for, wherever the seat applies.
func (t *Trial) Waiver(seat *workflow.Seat) *Forecast {
	holder := t.Facts.Member(seat.HolderID)
	if holder == nil || !seat.DecisionRequired || !seat.RemovedAt.IsZero() {
		return nil
	}
	waiver := workflow.SeatInput{Role: seat.Role, HolderID: holder.NodeID(), DecisionRequired: new(false)}
	if seat.StepID != "" {
		waiver.StepID = new(string(seat.StepID))
	}
	return forecastOf(t.try(&workflow.AddSeat{RunID: t.Run.NodeID(), SeatInput: waiver}, holder))
}

func forecastOf(writes *workflow.Writes) *Forecast {
	if writes == nil {
		return nil
	}
	forecast := &Forecast{}
	for index, before := range writes.Before.Latest {
		spec, after := writes.Run.Plan.Steps[index], writes.Run.Latest[index]
		if after.Round > before.Round {
			if spec.Kind() != definition.KindReview {
				forecast.Reworks = append(forecast.Reworks, spec.ID)
			}
			after = writes.PastSteps[slices.IndexFunc(writes.PastSteps, func(past *workflow.Step) bool { return past.Key() == before.Key() })]
		}
		if !before.Status.Open() || after.Closed == nil {
			continue
		}
		if outcome := tally.Verdict(after.Closed.Outcome); outcome.Valid() {
			forecast.Settles = append(forecast.Settles, Settlement{spec.ID, outcome})
			forecast.FailsRun = forecast.FailsRun || (after.Status == workflow.StepFailed && failsRun(writes, spec))
		}
	}
	return forecast
}

// failsRun reports whether a step's failure makes the run fail, now or once its final steps have ended.
func failsRun(writes *workflow.Writes, failed *definition.Step) bool {
	if failed.Final {
		return writes.Before.FixedOutcome == workflow.RunSucceeded
	}
	return writes.Run.Status == workflow.RunFailed || writes.Run.FixedOutcome == workflow.RunFailed
}
