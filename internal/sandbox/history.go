package sandbox

import (
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Runs lists every run as it is now, oldest first.
func (s *Space) Runs() []*workflow.Run {
	runs := make([]*workflow.Run, len(s.runIDs))
	for i, runID := range s.runIDs {
		runs[i] = s.Run(runID)
	}
	return runs
}

// Events lists a run's events, oldest first.
func (s *Space) Events(runID uuid.UUID) []workflow.Event { return s.of(runID).events }

// Decisions lists a run's decisions, superseded ones included, oldest first.
func (s *Space) Decisions(runID uuid.UUID) []*workflow.Decision {
	return slices.SortedFunc(maps.Values(s.of(runID).decisions), func(a, b *workflow.Decision) int { return a.Number - b.Number })
}

// Attempts lists a run's attempts, running ones included, oldest first.
func (s *Space) Attempts(runID uuid.UUID) []*workflow.Attempt {
	attempts := slices.Collect(maps.Values(s.of(runID).attempts))
	for _, step := range s.Run(runID).Latest {
		for _, task := range step.Tasks {
			if task.Live != nil {
				attempts = append(attempts, task.Live)
			}
		}
	}
	slices.SortFunc(attempts, func(a, b *workflow.Attempt) int { return a.Serial - b.Serial })
	return attempts
}

// Value reads the part of a run's input or output that a pointer names.
func (s *Space) Value(runID uuid.UUID, blob workflow.Blob, pointer string) jsontext.Value {
	whole := blob.Text
	if blob.Payload != 0 {
		whole = s.of(runID).payloads[blob.Payload]
	}
	part, _ := whole.At(pointer)
	return part
}
